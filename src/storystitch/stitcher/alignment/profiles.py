"""What alignment needs of one telling. It is worked out once, whatever that is set beside."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer

from storystitch.learned.protocols import Encoded
from storystitch.model import Passage
from storystitch.support.folding import folded
from storystitch.support.vectors import Indices, Vectors, unit

_WINDOW = 16  # Subwords: about a clause.
# Runs of four characters survive typos and inflection.
_GRAMS = HashingVectorizer(
    analyzer="char", ngram_range=(4, 4), n_features=2**18, binary=True, norm=None, dtype=np.float32
)


class Profile:
    def __init__(self, passages: Sequence[Passage], encoded: Sequence[Encoded]) -> None:
        self._passages, self._encoded = passages, encoded
        self.texts = [folded(passage.text) for passage in passages]
        self.length = np.log([len(text) + 10 for text in self.texts], dtype=np.float32)
        self.speech = np.array([np.mean([m.quoted for m in p.mentions] or 0) for p in passages])
        self.grams = sparse.csr_array(_GRAMS.transform(self.texts))
        self.sentences: Vectors = np.stack([one.sentence for one in encoded])

        parts = [_parts(one) for one in encoded]
        self.parts: Vectors = np.vstack(parts)
        self.first_part: Indices = np.cumsum([0, *map(len, parts[:-1])])

        self.vocabulary: dict[str, int] = {}
        self.words = [
            [self.vocabulary.setdefault(w.lemma.lower(), len(self.vocabulary)) for w in p.words]
            for p in passages
        ]
        self.has = sparse.lil_array((len(passages), len(self.vocabulary)), dtype=np.float32)
        sums = np.zeros((len(self.vocabulary), encoded[0].tokens.shape[1]), np.float32)
        for row, (passage, one, words) in enumerate(
            zip(passages, encoded, self.words, strict=True)
        ):
            np.add.at(sums, words, one.spans([(w.start, w.end) for w in passage.words]))
            self.has.rows[row] = sorted(set(words))
            self.has.data[row] = [1] * len(set(words))
        self.has = self.has.tocsr()
        self.word_vectors = unit(sums)
        """For each lemma of the vocabulary, the mean of its uses in this telling."""

    def __len__(self) -> int:
        return len(self.texts)

    def only(self, rows: Indices) -> Self:
        if len(rows) == len(self):
            return self
        return type(self)([self._passages[n] for n in rows], [self._encoded[n] for n in rows])


def _parts(encoded: Encoded) -> Vectors:
    """Return a passage's vector and, if it is long, those of overlapping windows on it."""
    tokens, step = unit(encoded.tokens.astype(np.float32)), _WINDOW // 2
    long = len(tokens) > _WINDOW + step and tokens.shape[1] == len(encoded.sentence)
    starts = range(1, len(tokens) - step, step) if long else ()
    return unit(
        np.array([encoded.sentence, *(tokens[n : n + _WINDOW].sum(axis=0) for n in starts)])
    )
