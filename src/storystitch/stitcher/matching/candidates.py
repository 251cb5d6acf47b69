"""Which pairs of passages are worth scoring. Their number grows in step with the story."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from scipy import sparse

from storystitch.graph.passages import Passages
from storystitch.support.vectors import Indices, Vectors, highest, unit

_CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class CandidateSettings:
    most_partners: int = 7  # Tellings.
    nearest: int = 3  # Passages of each.


class Pairs:
    """Pairs of passages from different tellings, as rows `a` < `b`, sorted."""

    def __init__(self, passages: Passages, a: Indices, b: Indices) -> None:
        self.passages = passages
        keys = np.unique(np.minimum(a, b) * len(passages) + np.maximum(a, b))
        self.a: Indices = keys // len(passages)
        self.b: Indices = keys % len(passages)

    def __len__(self) -> int:
        return len(self.a)

    @cached_property
    def sides(self) -> Indices:
        """Two rows of group numbers: pairs in a group vie for one passage, from one telling."""
        telling, count = self.passages.telling, len(self.passages.sizes)
        keys = np.stack([self.a * count + telling[self.b], self.b * count + telling[self.a]])
        return np.unique(keys, return_inverse=True)[1].reshape(keys.shape)

    @cached_property
    def couple(self) -> Indices:
        """A number for the two tellings that each pair joins."""
        telling, count = self.passages.telling, len(self.passages.sizes)
        return np.unique(telling[self.a] * count + telling[self.b], return_inverse=True)[1]

    def best(self, values: Vectors) -> Vectors:
        """Return, for both sides of each pair, the highest value among its rivals and itself."""
        return highest(values, self.sides)

    def total(self, values: Vectors) -> Vectors:
        sums = np.bincount(self.sides.ravel(), np.tile(values, 2))
        return sums.astype(np.float32)[self.sides]

    def matrix(self, values: Vectors) -> sparse.csr_array:
        """Return the values that are not zero, at row `a` and column `b`."""
        kept, size = values != 0, len(self.passages)
        return sparse.csr_array((values[kept], (self.a[kept], self.b[kept])), shape=(size, size))

    def sample(self, matrix: sparse.csr_array) -> Vectors:
        matrix.sort_indices()
        return np.asarray(matrix[self.a, self.b], np.float32)


def find_candidates(passages: Passages, settings: CandidateSettings) -> Pairs:
    """Pair each passage with its nearest in other tellings, and with those around the nearest."""
    found = [np.empty((2, 0), np.intp)]
    for one, other in _couples(passages, settings.most_partners):
        if passages.editions[one] == passages.editions[other]:
            found.append(np.stack([np.r_[passages.rows(one)], np.r_[passages.rows(other)]]))
            continue
        for couple in (one, other), (other, one):
            rows, nearest = _nearest(passages, *couple, settings.nearest)
            found += [np.stack([rows, column]) for column in nearest.T]
            for down, across in product((-1, 0, 1), repeat=2):
                best = nearest[:, 0]
                inside = passages.has_neighbour(rows, down) & passages.has_neighbour(best, across)
                found.append(np.stack([rows[inside] + down, best[inside] + across]))
    return Pairs(passages, *np.concatenate(found, axis=1))


def _couples(passages: Passages, most: int) -> Iterator[tuple[int, int]]:
    """Yield the tellings to compare: all of a few, or each with the likest of many."""
    count = len(passages.sizes)
    gist = unit(np.add.reduceat(passages.meaning, passages.starts))
    likeness = gist @ gist.T
    np.fill_diagonal(likeness, -np.inf)
    likest = np.argsort(-likeness, axis=1, kind="stable")[:, : min(most, count - 1)]
    chosen = {(one, int(other)) for one in range(count) for other in likest[one]}
    # Families of close tellings would only meet each other, so a spanning tree joins them up.
    tree = sparse.csgraph.minimum_spanning_tree(np.triu(2 - np.maximum(likeness, -1), k=1))
    chosen |= {(int(one), int(other)) for one, other in zip(*tree.nonzero(), strict=True)}
    yield from sorted({(min(couple), max(couple)) for couple in chosen})


def _nearest(passages: Passages, one: int, other: int, most: int) -> tuple[Indices, Indices]:
    """Return the rows of one telling, and for each its nearest rows in the other, best first."""
    rows, columns = np.r_[passages.rows(one)], passages.rows(other)
    meaning, lemmas = passages.meaning[columns].T, passages.lemmas[columns].T.tocsr()
    nearest = np.empty((len(rows), min(most, passages.sizes[other])), np.intp)
    step = max(1, _CELLS_AT_ONCE // passages.sizes[other])
    for start in range(0, len(rows), step):
        some = rows[start : start + step]
        likeness = passages.meaning[some] @ meaning + (passages.lemmas[some] @ lemmas).toarray()
        for rank in range(nearest.shape[1]):
            best = likeness.argmax(axis=1)
            nearest[start : start + step, rank] = best + columns.start
            likeness[np.arange(len(some)), best] = -np.inf
    return rows, nearest
