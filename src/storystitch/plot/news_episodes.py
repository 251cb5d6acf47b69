"""Cutting a news timeline into episodes."""

import math
from collections.abc import Collection, Iterator, Mapping
from heapq import nlargest
from itertools import groupby, pairwise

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
    for day in days:
        for at, gain in _changes_of_subject(topics, weights, day[0], day[-1] + 1):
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
    changes = sum(strength >= 1 for strength in strengths.values())
    usual = min(1 + changes, 7 + math.sqrt(len(events)) / 3)
    wanted = round(min(usual * detail, len(events)))
    return nlargest(max(wanted - 1, 0), strengths, key=strengths.__getitem__)


def _changes_of_subject(
    topics: Vectors, weights: Vectors, start: int, end: int
) -> Iterator[tuple[int, float]]:
    """Binary segmentation: yield each cut with the weighted variance that it explains.

    No cut is worth more than the one that it subdivides.
    """
    waiting = [(start, end, math.inf)]
    while waiting:
        start, end, most = waiting.pop()
        if end - start < 2:
            continue
        masses = np.cumsum(weights[start:end], dtype=float)
        sums = np.cumsum(topics[start:end] * weights[start:end, None], axis=0, dtype=float)
        left, right = masses[:-1], masses[-1] - masses[:-1]
        apart = sums[:-1] / left[:, None] - (sums[-1] - sums[:-1]) / right[:, None]
        gains = left * right / masses[-1] * (apart**2).sum(axis=1)
        sizes = np.arange(1, end - start)
        gains *= np.minimum(np.minimum(sizes, sizes[::-1]) / _FULL_EPISODE, 1) ** 2
        cut, gain = start + 1 + int(gains.argmax()), min(float(gains.max()), most)
        yield cut, gain
        waiting += [(start, cut, gain), (cut, end, gain)]
