"""Holding an account back until the other witnesses' times allow it to go on.

On the axis all accounts move at a like pace, so one that is mostly about the aftermath starts on
it too soon.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from storystitch.graph.passages import Passages
from storystitch.times.clocks import HOUR
from storystitch.times.story_clock import Reading, StoryClock

_LONG_BEFORE = 12 * HOUR
_LEAST_PACE = 0.2  # What a delayed stretch keeps of its length, if it must run past the end.
_JUST_AFTER = 1e-3


def delayed(
    position: NDArray[np.float64], passages: Passages, clock: StoryClock, pinned: Container[int]
) -> NDArray[np.float64]:
    """`pinned` rows have a sure partner, and no guess from a time takes them from it."""
    position = position.copy()
    timed: defaultdict[int, list[tuple[Reading, int]]] = defaultdict(list)
    for reading in sorted(clock.readings, key=lambda one: one.earliest):
        if not reading.background and not reading.period:
            row = passages.index[reading.mention.passage_ref]
            timed[int(passages.telling[row])].append((reading, row))
    for reading, row in sorted((t for some in timed.values() for t in some), key=_earliest):
        own = int(passages.telling[row])
        rest = range(row, passages.rows(own).stop)
        if any(one in pinned for one in rest):
            continue
        others = [some for telling, some in timed.items() if telling != own]
        start = max(
            _outvoted(reading, others, position),
            *_ended_before(reading, others, position, passages),
            position[row],
        )
        first, length = position[row], position[rest[-1]] - position[row]
        pace = max(1 - (start - first) / length, _LEAST_PACE) if length > 0 else 1
        position[rest] = start + (position[rest] - first) * pace
    return position


def _earliest(timed: tuple[Reading, int]) -> int:
    return timed[0].earliest


def _outvoted(
    reading: Reading, others: Sequence[Sequence[tuple[Reading, int]]], position: NDArray[np.float64]
) -> float:
    """Return where the story first gets to a time, if two others or more pass into it."""
    reached = [
        min(position[row] for one, row in some if one.earliest >= reading.earliest)
        for some in others
        if any(reading.earliest <= one.earliest <= reading.latest for one, _ in some)
    ]
    begun = any(one.surely_before(reading) for some in others for one, _ in some)
    return float(min(reached)) if begun and len(reached) > 1 else 0


def _ended_before(
    reading: Reading,
    others: Sequence[Sequence[tuple[Reading, int]]],
    position: NDArray[np.float64],
    passages: Passages,
) -> Iterator[float]:
    """Yield the ends of accounts whose last time is long before: few reach a new day unsaid."""
    for some in others:
        last, row = max(some, key=lambda timed: timed[0].latest)
        if last.surely_before(reading) and reading.earliest - last.latest > _LONG_BEFORE:
            yield position[passages.rows(passages.telling[row])].max() + _JUST_AFTER
