"""What alignment needs of one telling. It is worked out once, whatever that is set beside."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from scipy import sparse

from storystitch.learned.protocols import Encoded
from storystitch.model import Fragment
from storystitch.model.fragments import ENGLISH
from storystitch.support.folding import folded
from storystitch.support.term_matrices import term_matrix
from storystitch.support.vectors import Indices, Vectors, unit

_WINDOW = 16  # Subwords: about a clause.


@dataclass(frozen=True, eq=False)
class Profile:
    """The first six have a row for each passage."""

    characters: Vectors
    speech: Vectors
    grams: sparse.csr_array
    sentences: Vectors
    part_counts: Indices
    words: sparse.csr_array
    """1 for each lemma of the vocabulary that it has."""
    parts: Vectors
    """Passage after passage: its own vector and, if it is long, those of windows on it."""
    vocabulary: list[str]
    word_vectors: Vectors
    """For each lemma, the mean of its uses in this telling."""
    language: str

    @classmethod
    def of(cls, telling: Fragment, encoded: Sequence[Encoded]) -> Self:
        passages = telling.passages
        texts = [folded(passage.text) for passage in passages]
        lemmas = [[word.lemma.lower() for word in passage.words] for passage in passages]
        column = {lemma: n for n, lemma in enumerate(dict.fromkeys(chain(*lemmas)))}
        sums = np.zeros((len(column), encoded[0].tokens.shape[1]), np.float32)
        for passage, one, own in zip(passages, encoded, lemmas, strict=True):
            for lemma, vector in zip(
                own, one.spans([(w.start, w.end) for w in passage.words]), strict=True
            ):
                sums[column[lemma]] += vector
        parts = [_parts(one) for one in encoded]
        return cls(
            np.array([len(text) for text in texts], np.float32),
            np.array([np.mean([m.quoted for m in p.mentions] or 0) for p in passages], np.float32),
            _grams(texts),
            np.stack([one.sentence for one in encoded]),
            np.array([len(some) for some in parts]),
            term_matrix(lemmas)[:, : len(column)],
            np.vstack(parts),
            list(column),
            unit(sums),
            telling.language or ENGLISH,
        )

    def __len__(self) -> int:
        return len(self.characters)

    @property
    def length(self) -> Vectors:
        return np.log(self.characters + 10)

    @property
    def first_part(self) -> Indices:
        return np.cumsum(self.part_counts) - self.part_counts

    def only(self, rows: Indices) -> Self:
        if len(rows) == len(self):
            return self
        used = np.unique(self.words[rows].indices)
        return type(self)(
            self.characters[rows],
            self.speech[rows],
            self.grams[rows],
            self.sentences[rows],
            self.part_counts[rows],
            self.words[rows][:, used],
            self.parts[np.repeat(np.isin(np.arange(len(self)), rows), self.part_counts)],
            [self.vocabulary[n] for n in used],
            self.word_vectors[used],
            self.language,
        )


def _parts(encoded: Encoded) -> Vectors:
    """Return a passage's vector and, if it is long, those of overlapping windows on it."""
    tokens, step = unit(encoded.tokens.astype(np.float32)), _WINDOW // 2
    long = len(tokens) > _WINDOW + step and tokens.shape[1] == len(encoded.sentence)
    starts = range(1, len(tokens) - step, step) if long else ()
    return unit(
        np.array([encoded.sentence, *(tokens[n : n + _WINDOW].sum(axis=0) for n in starts)])
    )


def _grams(texts: Sequence[str]) -> sparse.csr_array:
    """Runs of four characters survive typos and inflection."""
    from sklearn.feature_extraction.text import HashingVectorizer  # A correction needs none.

    hashed = HashingVectorizer(
        analyzer="char",
        ngram_range=(4, 4),
        n_features=2**18,
        binary=True,
        norm=None,
        dtype=np.float32,
    )
    return sparse.csr_array(hashed.transform(texts))
