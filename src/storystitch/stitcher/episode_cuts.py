"""Cutting a timeline into scenes that its tellings share."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from storystitch.graph.passages import Passages
from storystitch.stitcher.reading_order import Moment
from storystitch.support.vectors import Indices, Vectors


@dataclass(frozen=True)
class EpisodeSettings:
    detail: float = 1
    bar: float = 0.25  # Two passages gain by sharing an episode if that is likelier than this.
    opening: float = 0.5  # What a unit of log-odds that a scene opens is worth, in such gains.
    cost: float = 2  # What an episode must gain in all,
    long: int = 200  # or in proportion less, in a story of fewer passages than this.
    inertia: float = 0.4  # What a passage must gain to move to the next episode.


def gains(affinity: sparse.csr_array, settings: EpisodeSettings) -> sparse.csr_array:
    """Return, both ways round, what each pair gains or loses by sharing an episode."""
    gain = affinity + affinity.T
    gain.data -= settings.bar ** (settings.detail**-0.5)
    return gain


def cut(
    gain: sparse.csr_array, order: Indices, allowed: Indices, settings: EpisodeSettings
) -> list[int]:
    """Return where in `order` episodes start, of the `allowed` places, for the most gain in all.

    This is correlation clustering into runs, which dynamic programming solves exactly.
    """
    earlier = sparse.tril(gain[order][:, order], format="coo")
    apart = earlier.row - earlier.col
    reach = apart.max(initial=0) + 1
    band = np.zeros((len(order), reach), np.float32)
    band[earlier.row, apart] = earlier.data
    # For each start: the best total before it, plus all gains from there to the passage in hand.
    total, start = np.full(len(order) + 1, -np.inf), np.zeros(len(order) + 1, np.intp)
    total[0], cost = 0, settings.cost * min(len(order) / settings.long, 1) / settings.detail**2
    for begin, end in pairwise([*allowed, len(order)]):
        first = max(min(begin, end - reach), 0)
        for row in range(begin, end):
            with_earlier = band[row, : row + 1 - first].cumsum()[::-1]
            total[row + 1 - len(with_earlier) : row + 1] += with_earlier
        start[end] = first + total[first : begin + 1].argmax()
        total[end] = total[start[end]] - cost
    starts = [len(order)]
    while starts[-1]:
        starts.append(int(start[starts[-1]]))
    return starts[:0:-1]


def scene_numbers(
    passages: Passages,
    gain: sparse.csr_array,
    order: Indices,
    opening: Vectors,
    settings: EpisodeSettings,
) -> Indices:
    """Number each passage's scene: cut the order, then let each telling move its own borders."""
    rough = np.empty(len(order), np.intp)
    rough[order] = np.searchsorted(
        cut(gain, order, np.arange(len(order)), settings), range(len(order)), "right"
    )
    choices, scene = rough[:, None] + np.arange(-1, 2), rough.copy()
    for rows in [*map(passages.rows, range(len(passages.sizes)))] * 2:
        near = gain[rows].tocoo()
        worth = np.stack(
            [
                np.bincount(near.row, near.data * (scene[near.col] == one[near.row]), len(one))
                for one in choices[rows].T
            ],
            axis=1,
        ) - [settings.inertia, 0, settings.inertia]
        scene[rows] = _best_rising(choices[rows], worth, settings.opening * opening[rows])
    return scene


def episode_starts(
    reading: Sequence[Moment], gain: sparse.csr_array, settings: EpisodeSettings
) -> list[int]:
    """Return the numbers of the events that start episodes. No moment is cut in two."""
    rows, events = (np.cumsum([0, *map(len, part)])[:-1] for part in zip(*reading, strict=True))
    order = np.array([row for moment in reading for row in moment.rows])
    starts: list[int] = events[np.searchsorted(rows, cut(gain, order, rows, settings))].tolist()
    return starts


def _best_rising(choices: Indices, worth: np.ndarray, change: Vectors) -> Indices:
    """Viterbi: take one choice a row, never a lower one, and add `change` wherever it is higher."""
    total, came_from = worth[0], []
    rise = choices[1:, None] - choices[:-1, :, None]
    moves = np.where(rise < 0, -np.inf, (rise > 0) * change[1:, None, None])
    for row, move in enumerate(moves, start=1):
        totals = total[:, None] + move
        came_from.append(totals.argmax(axis=0))
        total = totals.max(axis=0) + worth[row]
    taken = [total.argmax()]
    for before in reversed(came_from):
        taken.append(before[taken[-1]])
    best: Indices = choices[np.arange(len(choices)), taken[::-1]]
    return best
