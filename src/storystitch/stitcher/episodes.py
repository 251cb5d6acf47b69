"""Cutting a timeline into scenes."""

from collections.abc import Iterable, Sequence

import numpy as np

from storystitch.stitcher.matching.passages import Passages

_LONGEST = 80
_COST = 1.0
_CUT_COST = 0.1
_POWER = 0.5


def cut_into_scenes(
    passages: Passages,
    runs: Sequence[Sequence[int]],
    parallels: Iterable[tuple[int, int]],
    detail: float,
) -> list[int]:
    """Return the numbers of the runs of passages at which scenes start.

    A scene earns the length of the sum of its vectors, which is greatest when they point one way,
    and costs a fixed amount, as does each parallel that a cut would part. The best total is found
    exactly.
    """
    size = len(runs)
    sums = np.zeros((size + 1, passages.meaning.shape[1]))
    for number, rows in enumerate(runs):
        sums[number + 1] = (
            sums[number] + passages.meaning[list(rows)].sum(axis=0) / max(len(rows), 1) ** _POWER
        )
    cost = (_COST + _CUT_COST * _parted(runs, parallels)) / detail
    longest = round(_LONGEST / min(detail, 1))
    best, start = np.zeros(size + 1), np.zeros(size + 1, int)
    for end in range(1, size + 1):
        some = slice(max(0, end - longest), end)
        totals = best[some] - cost[some] + np.linalg.norm(sums[end] - sums[some], axis=1)
        start[end], best[end] = some.start + totals.argmax(), totals.max()
    starts = [size]
    while starts[-1]:
        starts.append(int(start[starts[-1]]))
    return starts[:0:-1]


def _parted(runs: Sequence[Sequence[int]], parallels: Iterable[tuple[int, int]]) -> np.ndarray:
    """Count the parallels that a cut before each run would part."""
    run_of = {row: number for number, rows in enumerate(runs) for row in rows}
    change = np.zeros(len(runs) + 1)
    for a, b in parallels:
        first, last = sorted((run_of[a], run_of[b]))
        change[first + 1] += 1
        change[last + 1] -= 1
    return np.cumsum(change)
