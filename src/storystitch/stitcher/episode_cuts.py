"""Cutting a timeline into scenes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from storystitch.graph.passages import Passages
from storystitch.support.vectors import Vectors

Runs = Sequence[Sequence[int]]


@dataclass(frozen=True)
class EpisodeSettings:
    detail: float = 1
    longest: int = 80
    scene_cost: float = 1.1
    least_cost: float = 0.2
    parting_cost: float = 0.15
    opening_bonus: float = 0.3
    repeat_discount: float = (
        0.75  # Four tellings of a moment say little more of its scene than one.
    )


def cut_into_scenes(
    passages: Passages,
    runs: Runs,
    parallels: Iterable[tuple[int, int]],
    opening: Vectors,
    settings: EpisodeSettings,
) -> list[int]:
    """Return the numbers of the runs of passages at which scenes start.

    A scene earns the length of the sum of its vectors, which is greatest when they point one way.
    It costs less where its first words sound like an opening, and more for each parallel that
    its start would part. The best total is found exactly.
    """
    sums = np.zeros((len(runs) + 1, passages.meaning.shape[1]))
    cost = settings.scene_cost + settings.parting_cost * _parted(runs, parallels)
    for number, rows in enumerate(runs):
        meaning = passages.meaning[list(rows)].sum(axis=0) / len(rows) ** settings.repeat_discount
        sums[number + 1] = sums[number] + meaning
        firsts = [row for row in rows if row - 1 not in rows or not passages.place[row]]
        cost[number] -= settings.opening_bonus * opening[firsts].mean()
    cost = np.maximum(cost, settings.least_cost) / settings.detail
    longest = round(settings.longest / min(settings.detail, 1))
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
