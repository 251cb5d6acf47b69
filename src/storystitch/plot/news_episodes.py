"""Cutting a news timeline into episodes."""

import math
from collections.abc import Collection, Iterator, Mapping
from heapq import heappop, heappush, nlargest
from itertools import groupby, islice, pairwise

import numpy as np

from storystitch.plot.expected_order import Slot
from storystitch.plot.happenings import Happening
from storystitch.plot.mention_table import MentionTable
from storystitch.support.vectors import Vectors, unit

_FULL_EPISODE = 4  # Events. Within a day, cutting off fewer is worth less.


def episode_starts(
    story: MentionTable,
    path: Mapping[Happening, Slot],
    background: Collection[Happening],
    detail: float,
) -> list[int]:
    """Cut where the day changes, or within a day the subject, before what matters most.

    Background is cut only where it turns to another time that several sources recall. `detail`
    multiplies the number of episodes.
    """
    events = list(path)
    if not events:
        return []
    clauses = story.meanings.clause
    topics = np.array([unit(clauses[list(event.members)].sum(axis=0)) for event in events])
    weights = np.array([event.prominence for event in events], np.float32)
    days = [list(run) for _, run in groupby(range(len(events)), lambda at: path[events[at]].day)]
    # A cut that is worth less than 1 is made only for extra detail.
    strengths = dict.fromkeys(range(1, len(events)), 0.0)
    most = 7 + math.sqrt(len(events)) / 3
    for day in days:
        changes = _changes_of_subject(topics, weights, day[0], day[-1] + 1)
        for at, gain in islice(changes, math.ceil(min(most * detail, len(day)))):
            strengths[at] = gain / (1 + gain) if events[at] in background else 2 * gain
    for before, day in pairwise(days):
        last, first = events[before[-1]], events[day[0]]
        lapse = math.log1p(abs(path[first].day - path[last].day))
        strength = 1 + (1 + lapse) * float(weights[day].sum())
        if first not in background:
            strengths[day[0]] = math.inf if last in background else strength
        elif any(events[at].sources > 1 for at in day):
            strengths[day[0]] = strength
        else:
            strengths[day[0]] = strength / (1 + strength)
    usual = min(1 + sum(strength >= 1 for strength in strengths.values()), most)
    wanted = round(min(usual * detail, len(events)))
    return nlargest(max(wanted - 1, 0), strengths, key=strengths.__getitem__)


def _changes_of_subject(
    topics: Vectors, weights: Vectors, start: int, end: int
) -> Iterator[tuple[int, float]]:
    """Binary segmentation: yield the cuts, best first, with the variance that each explains."""
    waiting: list[tuple[float, int, int, int]] = []
    parts, most = [(start, end)], math.inf
    while True:
        for start, end in parts:
            if end - start > 1:
                at, gain = _best_cut(topics[start:end], weights[start:end])
                heappush(waiting, (-min(gain, most), start, start + at, end))
        if not waiting:
            return
        loss, start, cut, end = heappop(waiting)
        parts, most = [(start, cut), (cut, end)], -loss
        yield cut, most


def _best_cut(topics: Vectors, weights: Vectors) -> tuple[int, float]:
    masses = np.cumsum(weights, dtype=float)
    sums = np.cumsum(topics * weights[:, None], axis=0, dtype=float)
    left, right = masses[:-1], masses[-1] - masses[:-1]
    apart = sums[:-1] / left[:, None] - (sums[-1] - sums[:-1]) / right[:, None]
    sizes = np.arange(1, len(topics))
    fullness = np.minimum(np.minimum(sizes, sizes[::-1]) / _FULL_EPISODE, 1)
    gains = left * right / masses[-1] * (apart**2).sum(axis=1) * fullness**2
    return 1 + int(gains.argmax()), float(gains.max())
