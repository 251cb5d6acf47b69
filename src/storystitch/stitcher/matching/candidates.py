"""Which pairs of passages are worth scoring. Their number grows in step with the story."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from scipy import sparse

from storystitch.graph.passages import Passages
from storystitch.learned.features import both_ways, chosen, stacked
from storystitch.learned.protocols import Features
from storystitch.stitcher.alignment.aligner import Aligner
from storystitch.stitcher.alignment.profiles import Profile
from storystitch.support.vectors import Indices, Vectors, highest, unit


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


class Candidates(NamedTuple):
    pairs: Pairs
    features: Features
    scenes: sparse.csr_array
    """For every two passages, near 1 if their tellings are there together. It is symmetric."""
    closest: Vectors
    """For each telling, how closely the telling most like it is worded."""


@dataclass(frozen=True)
class CandidateSettings:
    most_partners: int = 7  # Tellings.


def find_candidates(
    passages: Passages, aligner: Aligner, settings: CandidateSettings
) -> Candidates:
    """Align the tellings two by two."""
    profiles = [
        Profile.of(telling, passages.encoded[passages.rows(n)])
        for n, telling in enumerate(passages.tellings)
    ]
    size, closest = len(passages), np.zeros(len(profiles), np.float32)
    ends, features, cells = [np.empty((2, 0), np.intp)], [], [np.empty((3, 0))]
    for one, other in _couples(passages, settings.most_partners):
        found, starts = aligner(profiles[one], profiles[other]), passages.starts[[[one], [other]]]
        closest[[one, other]] = np.maximum(closest[[one, other]], found.shared["closeness"].mean())
        ends.append(np.stack([found.a, found.b]) + starts)
        cells.append(np.vstack([np.stack(found.scenes.coords) + starts, found.scenes.data]))
        sides = (both_ways(name, [found.from_a[name], found.from_b[name]]) for name in found.from_a)
        features.append(reduce(or_, sides, found.shared))
    (a, b), (rows, columns, values) = np.hstack(ends), np.hstack(cells)
    scenes = sparse.csr_array((values, (rows.astype(int), columns.astype(int))), (size, size))
    in_order = chosen(stacked(features), np.lexsort((b, a))) if features else {}
    return Candidates(
        Pairs(passages, a, b), in_order, (scenes + scenes.T).astype(np.float32), closest
    )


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
