"""From stated times to the times of events, and to the order that they establish."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from storystitch.graph.event_graph import EventGraph
from storystitch.graph.rulings import Rulings
from storystitch.model import Basis, Event, Fragment, MentionRef, PassageRef, Plan, Timing
from storystitch.times.clocks import DAY, HOUR
from storystitch.times.statements import Said, typed_time
from storystitch.times.story_clock import Reading, StoryClock

_DAY_LASTS = 3  # Passages. Further on, the account may have passed into another day unsaid.
_NEAR_MIDNIGHT = 3 * HOUR
_MOST_SUCCESSORS = 8


def ruled_times(rulings: Rulings) -> dict[MentionRef, Said]:
    """Return what `date` corrections say of each mention. The newest wins."""
    return {
        ref: typed_time(ruling.correction.title)
        for ruling in rulings.of("date")
        for ref in rulings.mentions(ruling.a)
    }


def order_by_time(graph: EventGraph[MentionRef], clock: StoryClock) -> None:
    """Add a step between events whose times cannot overlap, unless the accounts rule it out."""
    by_event = defaultdict(list)
    for reading in clock.readings:
        if not reading.background:
            by_event[graph.members(reading.mention)[0]].append(reading)
    timed = sorted(map(_whole, by_event.values()), key=lambda one: one.earliest)
    starts = [one.earliest for one in timed]
    for one in reversed(timed):
        first = bisect_right(starts, one.latest)
        for later in timed[first : first + _MOST_SUCCESSORS]:
            if one.surely_before(later) and not graph.reaches(one.mention, later.mention):
                graph.add_step(one.mention, later.mention)


class _Bounds(NamedTuple):
    since: Reading | None
    until: Reading | None
    fresh: bool
    """`since` was stated only just before."""


def with_times(plan: Plan, clock: StoryClock, accounts: Iterable[Fragment] = ()) -> Plan:
    """Give events their stated times, and carry those through `accounts`, in the order given."""
    timed = _timed(plan.timeline.events, clock, accounts)
    episodes = tuple(
        replace(one, events=tuple(islice(timed, len(one.events)))) for one in plan.timeline.episodes
    )
    return replace(plan, timeline=replace(plan.timeline, episodes=episodes))


def _timed(
    path: Sequence[Event], clock: StoryClock, accounts: Iterable[Fragment]
) -> Iterator[Event]:
    stated = defaultdict(list)
    for reading in clock.readings:
        stated[reading.mention].append(reading)
    told = [[one for ref in event.mentions for one in stated.get(ref, ())] for event in path]
    # Where clocks disagree on an event, what follows it is bounded by the earliest of them.
    widened = {
        one.mention: replace(_whole(some), mention=one.mention)
        for some in told
        for one in some
        if not one.background
    }
    bounds = dict(pair for account in accounts for pair in _bounds(account, widened))
    marks = [(at, _whole(some).minute) for at, some in enumerate(told) if some]
    if not marks:
        yield from path
        return
    at, minutes = np.array(marks).T
    opening = minutes.min() // DAY * DAY
    estimates = np.interp(range(len(path)), at, np.sort(minutes)).round().astype(int).tolist()
    for event, readings, estimate in zip(path, told, estimates, strict=True):
        around = [bounds[ref] for ref in event.mentions if ref in bounds]
        timing = _stated(readings, clock) if readings else _carried(around, estimate, clock)
        if timing and timing.minute is not None:
            timing = replace(timing, minute=int(timing.minute - opening))
        yield replace(event, timing=timing)


def _heeded(readings: Sequence[Reading]) -> list[Reading]:
    """A correction outranks a clock time, and that outranks a day."""
    best = max((one.corrected, one.on_the_clock, not one.reckoned) for one in readings)
    return [one for one in readings if (one.corrected, one.on_the_clock, not one.reckoned) == best]


def _whole(readings: Sequence[Reading]) -> Reading:
    """Return the most exact of an event's times, widened to allow for all of them."""
    heeded = _heeded(readings)
    return replace(
        min(heeded, key=lambda one: (one.latest - one.earliest, one.minute)),
        earliest=min(one.earliest for one in heeded),
        latest=max(one.latest for one in heeded),
    )


def _stated(readings: Sequence[Reading], clock: StoryClock) -> Timing:
    heeded, whole = _heeded(readings), _whole(readings)
    exact = min(heeded, key=lambda one: one.latest - one.earliest)
    agreed = all(one.earliest <= exact.latest and exact.earliest <= one.latest for one in heeded)
    if whole.on_the_clock and agreed:
        date = clock.value(whole.minute, whole)
    else:
        date = clock.day(whole.earliest, whole.latest, whole)
    basis: Basis = "corrected" if whole.corrected else "reckoned" if whole.reckoned else "stated"
    return Timing(
        date,
        basis,
        clock.value(whole.earliest, whole),
        clock.value(whole.latest, whole),
        whole.minute,
        tuple(span for one in heeded for span in one.sources),
    )


def _carried(around: Sequence[_Bounds], estimate: int, clock: StoryClock) -> Timing | None:
    after = max((one for one in around if one.since), key=_lower_bound, default=None)
    since = after.since if after else None
    until = min((one.until for one in around if one.until), key=lambda r: r.latest, default=None)
    if not (since or until) or (since and until and since.earliest > until.latest):
        return None
    date = None
    if since and until:
        date = clock.day(since.earliest, until.latest, since)
    if since and after and after.fresh and not date:
        soon = since.latest + _NEAR_MIDNIGHT * since.on_the_clock
        date = clock.day(since.earliest, soon, since)
    low, high = since.earliest if since else estimate, until.latest if until else estimate
    return Timing(
        date,
        "carried",
        clock.value(since.earliest, since) if since else None,
        clock.value(until.latest, until) if until else None,
        max(estimate, low) if until is None else min(max(estimate, low), high),
        tuple(span for one in (since, until) if one for span in one.sources),
    )


def _lower_bound(bounds: _Bounds) -> int:
    return bounds.since.earliest if bounds.since else 0


def _bounds(
    account: Fragment, stated: dict[MentionRef, Reading]
) -> Iterator[tuple[MentionRef, _Bounds]]:
    """Yield each mention with the times stated last before it, and first after it."""
    refs = [PassageRef(account.name, passage.id) for passage in account.passages]
    place = {ref: at for at, ref in enumerate(refs)}
    mentions = [ref for ref, _ in account.mentions()]
    marks = [(place[ref.passage_ref], stated[ref]) for ref in mentions if ref in stated]
    places = [at for at, _ in marks]
    for ref in mentions:
        at = place[ref.passage_ref]
        following = bisect_right(places, at)
        last_at, since = marks[following - 1] if following else (0, None)
        if since and last_at == at and ref.start < since.mention.start:
            # It is told before the time in its own sentence, and may be no later.
            following -= 1
            last_at, since = marks[following - 1] if following else (0, None)
        until = marks[following][1] if following < len(marks) else None
        yield ref, _Bounds(since, until, at - last_at <= _DAY_LASTS)
