"""How alike each passage of one telling is to each of another, by their own words alone."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from storystitch.learned.protocols import Features
from storystitch.stitcher.alignment.profiles import Profile
from storystitch.support.term_matrices import tfidf
from storystitch.support.vectors import Vectors, unit

_UNRELATED, _SYNONYMOUS = 0.2, 0.8  # Cosines of two words.


@dataclass(frozen=True)
class Likeness:
    """Each array has a row for each passage of the walker, and a column for each of the other."""

    topic: Vectors
    """The cosine of their sentence vectors."""
    meaning: Vectors
    """The same, less each telling's mean, which only holds its subject, names and style."""
    best_part: Vectors
    spelling: Vectors
    """Across languages it says little, and `covered` and `covering` stand in for it."""
    covered: Vectors
    """The share of the row's words, weighted by rarity, that the column has or has a synonym of."""
    covering: Vectors
    found: tuple[Vectors, Vectors]
    """How well each passage of the other has each word of the walker; and the other way round."""

    @classmethod
    def of(cls, walker: Profile, other: Profile) -> Self:
        own, others = own_centres(walker.sentences, other.sentences)
        parts = unit(walker.parts - own) @ unit(other.parts - others).T
        parts = np.maximum.reduceat(parts, other.first_part, axis=1)
        synonymy = _synonymy(walker, other)
        found = _found(other, np.ascontiguousarray(synonymy.T)), _found(walker, synonymy)
        covered, covering = _covered(walker, found[0]), _covered(other, found[1]).T
        across = walker.language != other.language
        return cls(
            walker.sentences @ other.sentences.T,
            unit(walker.sentences - own) @ unit(other.sentences - others).T,
            np.maximum.reduceat(parts, walker.first_part, axis=0),
            covered * covering if across else _spelling(walker, other),
            covered,
            covering,
            found,
        )

    def turned(self) -> Self:
        """Return it with the other telling as the walker."""
        either_way = self.topic.T, self.meaning.T, self.best_part.T, self.spelling.T
        return type(self)(*either_way, self.covering.T, self.covered.T, self.found[::-1])

    @cached_property
    def overall(self) -> Vectors:
        words = (self.covered + self.covering) / 2
        mean: Vectors = (self.meaning + self.best_part + self.spelling + words) / 4
        return mean

    def features(self) -> Features:
        """Say for each cell, row after row, how it stands out from its row and its column.

        A passage that is like everything would otherwise collect everyone's matches.
        """
        rows, columns = self.topic.shape
        features = {}
        for name in ("meaning", "best_part", "spelling", "covered"):
            values = getattr(self, name)
            values = values - values.sum(axis=1, keepdims=True) / (columns + 2)
            features[name] = (values - values.sum(axis=0) / (rows + 6)).ravel()
        return features


def _spelling(walker: Profile, other: Profile) -> Vectors:
    grams = tfidf(sparse.vstack([walker.grams, other.grams]))
    cosines: Vectors = (grams[: len(walker)] @ grams[len(walker) :].T).toarray()
    return cosines


def own_centres(these: Vectors, those: Vectors) -> list[Vectors]:
    """Return the mean of each. That of a short telling leans towards the mean of both."""
    both = _centre(these, those, doubt=4)
    return [(some.sum(axis=0) + 10 * both) / (len(some) + 10) for some in (these, those)]


def _centre(these: Vectors, those: Vectors, doubt: int) -> Vectors:
    """The mean of a few vectors is mostly their own content, so it is shrunk towards zero."""
    centre: Vectors = (these.sum(axis=0) + those.sum(axis=0)) / (len(these) + len(those) + doubt)
    return centre


def _synonymy(one: Profile, other: Profile) -> Vectors:
    """Return, from 0 to 1, how well each word of one telling stands for each of the other."""
    centre = _centre(one.word_vectors, other.word_vectors, doubt=20)
    cosines = unit(one.word_vectors - centre) @ unit(other.word_vectors - centre).T
    synonymy: Vectors = np.clip((cosines - _UNRELATED) / (_SYNONYMOUS - _UNRELATED), 0, 1)
    if one.language == other.language:
        _, these, those = np.intersect1d(one.vocabulary, other.vocabulary, return_indices=True)
        synonymy[these, those] = 1
    return synonymy


def _found(telling: Profile, synonymy: Vectors) -> Vectors:
    """`synonymy` has a row for each word of the telling."""
    by_passage = np.split(telling.words.indices, telling.words.indptr[1:-1])
    return np.stack([synonymy[words].max(axis=0, initial=0) for words in by_passage])


def _covered(walker: Profile, found: Vectors) -> Vectors:
    rarity = np.log((len(found) + 4) / ((found**2).sum(axis=0) + 1))
    share: Vectors = walker.words @ (found * rarity).T / (walker.words @ rarity + 1)[:, None]
    return share
