"""Pairs of passages whose order the witnesses state: by the clock, or by counting happenings."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from storystitch.graph.passages import Passages
from storystitch.lang import en
from storystitch.stitcher.witnesses.resemblance import say_the_same
from storystitch.times.story_clock import StoryClock

_NEAREST = 3


class Count(NamedTuple):
    """The "second shot" is number 2 in the series of bangs."""

    number: int
    series: str


def stated_order(passages: Passages, clock: StoryClock) -> list[tuple[int, int]]:
    """Return (earlier, later) rows. Each passage is paired with only the nearest few."""
    readings = sorted((r for r in clock.readings if not r.background), key=lambda r: r.earliest)
    timed = [passages.index[reading.mention.passage_ref] for reading in readings]
    pairs = {
        *_nearest(timed, lambda n, m: readings[n].surely_before(readings[m])),
        *counted_order(passages),
    }
    return sorted((a, b) for a, b in pairs if a != b)


def counted_order(passages: Passages) -> Iterator[tuple[int, int]]:
    """Passages that say much the same but for the count dispute it, and are in no order."""
    counted = sorted(
        (one, row)
        for row, passage in enumerate(passages.passages)
        if passages.english[row] and (one := count(passage.text))
    )

    def counted_before(n: int, m: int) -> bool:
        # One witness's second may be another's third, but is seldom later than it.
        one, other = counted[n][0], counted[m][0]
        return one.series == other.series and one.number < other.number

    pairs = _nearest([row for _, row in counted], counted_before)
    return ((a, b) for a, b in pairs if not say_the_same(passages, a, b))


def count(text: str) -> Count | None:
    """Return the one counted happening that a passage is about.

    >>> count("Then the second shot hit him."), count("After the second shot we ran.")
    (Count(number=2, series='bang'), None)
    """
    found = {
        None
        if match["beside"]
        else Count(en.PLACES_IN_A_COUNT[match["place"].lower()], en.SERIES[match["noun"].lower()])
        for match in en.COUNTED_HAPPENING.finditer(text)
    }
    return found.pop() if len(found) == 1 else None


def _nearest(rows: Sequence[int], before: Callable[[int, int], bool]) -> Iterator[tuple[int, int]]:
    for n, row in enumerate(rows):
        later = (rows[m] for m in range(n + 1, len(rows)) if before(n, m))
        sooner = (rows[m] for m in range(n - 1, -1, -1) if before(m, n))
        yield from ((row, other) for other in islice(later, _NEAREST))
        yield from ((other, row) for other in islice(sooner, _NEAREST))
