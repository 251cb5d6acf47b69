"""The paper's event vectors and its threshold."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from spacy.lang.en.stop_words import STOP_WORDS

from storystitch.model import Fragment, MentionRef, Options, Word
from storystitch.stitcher.paper.bert import bert_vectors
from storystitch.support.vectors import unit


class Terms:
    """Tf-idf over lemmas other than stop words, with each fragment as a document."""

    def __init__(self, fragments: Sequence[Fragment]) -> None:
        self._events = {}
        documents = []
        for fragment in fragments:
            documents.append(_lemmas(w for passage in fragment.passages for w in passage.words))
            words = {passage.id: passage.words for passage in fragment.passages}
            for ref, mention in fragment.mentions():
                arguments = [
                    word
                    for word in words[ref.passage]
                    if any(role.start <= word.start < role.end for role in mention.roles)
                ]
                self._events[ref] = [mention.lemma, *_lemmas(arguments)]
        # The vectoriser refuses an empty vocabulary, which a story of stop words would give it.
        vocabulary = sorted({lemma for document in documents for lemma in document}) or [" "]
        self._vectoriser = TfidfVectorizer(analyzer=list, vocabulary=vocabulary)
        self._fragments = self._vectoriser.fit_transform(documents)

    def threshold(self) -> float:
        """Return the mean of the highest and lowest similarity between two fragments.

        It is infinite, so that nothing merges, if no two fragments have a word in common.
        """
        cosines = (self._fragments @ self._fragments.T).toarray()
        between = cosines[np.triu_indices_from(cosines, k=1)]
        return float(between.max() + between.min()) / 2 if between.any() else np.inf

    def of(self, mentions: Sequence[MentionRef]) -> sparse.csr_matrix:
        return self._vectoriser.transform([self._events[ref] for ref in mentions])


def inner_products(
    fragments: Sequence[Fragment], mentions: Sequence[MentionRef], terms: Terms, options: Options
) -> NDArray[np.float64]:
    """Return the inner products of the mentions' vectors. Joining two vectors adds them."""
    products = np.zeros((len(mentions), len(mentions)))
    if options.variant != "bert":
        tfidf = terms.of(mentions)
        products += (tfidf @ tfidf.T).toarray()
    if options.variant != "tfidf":
        vectors = bert_vectors(fragments, mentions)
        if options.scaling == "centred":
            # Raw BERT vectors are long and all alike: they would drown tf-idf and merge everything.
            vectors = unit(vectors - vectors.mean(axis=0))
        precise = vectors.astype(np.float64)
        products += precise @ precise.T
    return products


def _lemmas(words: Iterable[Word]) -> list[str]:
    return [lemma for word in words if (lemma := word.lemma.lower()) not in STOP_WORDS]
