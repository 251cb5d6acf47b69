"""Which parallels can all hold in one order, and where that puts each passage."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import spsolve

from storystitch.graph.event_graph import EventGraph
from storystitch.graph.passages import Passages
from storystitch.support.vectors import Indices, components

_STIFFNESS = 4.0


class Backbone:
    """The order of the borders between passages.

    Parallel passages overlap in time: each starts before the other ends. So one passage can
    answer to several, but two parallels cannot cross, even by way of other tellings.
    """

    def __init__(self, passages: Passages, rough_position: NDArray[np.float64]) -> None:
        self._telling: list[int] = passages.telling.tolist()
        self._overlaps: defaultdict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        self._start: list[int] = (np.arange(len(passages)) + passages.telling).tolist()
        position = np.zeros(len(passages) + len(passages.sizes))
        position[np.add(self._start, 1)] = rough_position + 0.5
        position[self._start] = rough_position - 0.5
        chains = np.split(np.arange(len(position)), np.cumsum(passages.sizes + 1)[:-1])
        for chain in chains:
            position[chain] = np.maximum.accumulate(position[chain])
        self._graph = EventGraph[int](
            np.argsort(position, kind="stable").tolist(),
            (step for chain in chains for step in pairwise(chain.tolist())),
        )

    def put_before(self, a: int, b: int) -> None:
        self._graph.add_step(self._start[a] + 1, self._start[b])

    def start_before_end(self, a: int, b: int) -> None:
        self._graph.add_step(self._start[a], self._start[b] + 1)

    def overlap(self, a: int, b: int) -> bool:
        """Make two passages overlap, unless one already precedes the other."""
        a, b = sorted((a, b))
        pairs = self._overlaps[self._telling[a], self._telling[b]]
        at = bisect_left(pairs, (a, b))
        # Most refusals show in the two tellings' own pairs, which spares a long search.
        if any((a - x) * (b - y) < 0 for x, y in pairs[max(at - 1, 0) : at + 1]):
            return False
        if self._precedes(a, b) or self._precedes(b, a):
            return False
        pairs.insert(at, (a, b))
        self.start_before_end(a, b)
        self.start_before_end(b, a)
        return True

    def _precedes(self, a: int, b: int) -> bool:
        return self._graph.reaches(self._start[a] + 1, self._start[b])


def lay_out(
    passages: Passages, a: Indices, b: Indices, pull: Sequence[float] | NDArray[np.floating]
) -> NDArray[np.float64]:
    """Return a position for each passage, as if tellings were springs tied at their parallels.

    Each passage wants to lie one step after the last, and `a[n]` wants to lie level with `b[n]`.
    """
    size = len(passages)
    earlier = np.flatnonzero(passages.has_neighbour(np.arange(size), 1))
    starts, ends = np.r_[earlier, a], np.r_[earlier + 1, b]
    springs = np.arange(len(starts))
    stretch = sparse.csr_array(
        (np.repeat([-1.0, 1.0], len(springs)), (np.tile(springs, 2), np.r_[starts, ends])),
        shape=(len(springs), size),
    )
    stiffness = np.r_[np.ones(len(earlier)), _STIFFNESS * np.asarray(pull, float)]
    length = np.r_[np.ones(len(earlier)), np.zeros(len(a))]
    # A faint pull towards zero keeps tellings that are tied to nothing from drifting.
    system = stretch.T @ sparse.diags_array(stiffness) @ stretch + 1e-9 * sparse.eye_array(size)
    position = spsolve(system.tocsc(), stretch.T @ (stiffness * length), "MMD_AT_PLUS_A")
    return np.round(np.atleast_1d(position), 4)


def families(passages: Passages, a: Indices, b: Indices) -> Indices:
    """Return a number for each passage, shared by all the tellings that the pairs join up."""
    telling = passages.telling
    return components(len(passages.sizes), telling[a], telling[b])[telling]
