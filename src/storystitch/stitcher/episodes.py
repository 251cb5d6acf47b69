"""Cutting a timeline into scenes."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from storystitch.encoder import Vectors
from storystitch.stitcher.matching.passages import Passages

Runs = Sequence[Sequence[int]]

_LONGEST = 80
_SCENE_COST = 1.1
_LEAST_COST = 0.2
_PARTING_COST = 0.15
_OPENING_BONUS = 0.3
_REPEAT_DISCOUNT = 0.75  # Four tellings of one moment say little more about its scene than one.


def cut_into_scenes(
    passages: Passages,
    runs: Runs,
    parallels: Iterable[tuple[int, int]],
    opening: Vectors,
    detail: float,
) -> list[int]:
    """Return the numbers of the runs of passages at which scenes start.

    A scene earns the length of the sum of its vectors, which is greatest when they point one way.
    It costs less where its first words sound like an opening, and more for each parallel that
    its start would part. The best total is found exactly.
    """
    sums = np.zeros((len(runs) + 1, passages.meaning.shape[1]))
    cost = _SCENE_COST + _PARTING_COST * _parted(runs, parallels)
    for number, rows in enumerate(runs):
        meaning = passages.meaning[list(rows)].sum(axis=0) / len(rows) ** _REPEAT_DISCOUNT
        sums[number + 1] = sums[number] + meaning
        firsts = [row for row in rows if row - 1 not in rows or not passages.place[row]]
        cost[number] -= _OPENING_BONUS * opening[firsts].mean()
    cost = np.maximum(cost, _LEAST_COST) / detail
    longest = round(_LONGEST / min(detail, 1))
    best, start = np.zeros(len(runs) + 1), np.zeros(len(runs) + 1, int)
    for end in range(1, len(runs) + 1):
        some = slice(max(0, end - longest), end)
        totals = best[some] - cost[some] + np.linalg.norm(sums[end] - sums[some], axis=1)
        start[end], best[end] = some.start + totals.argmax(), totals.max()
    starts = [len(runs)]
    while starts[-1]:
        starts.append(int(start[starts[-1]]))
    return starts[:0:-1]


def _parted(runs: Runs, parallels: Iterable[tuple[int, int]]) -> NDArray[np.float64]:
    """Count the parallels that a cut before each run would part."""
    run_of = {row: number for number, rows in enumerate(runs) for row in rows}
    change = np.zeros(len(runs) + 1)
    for a, b in parallels:
        first, last = sorted((run_of[a], run_of[b]))
        change[first + 1] += 1
        change[last + 1] -= 1
    return np.cumsum(change)
