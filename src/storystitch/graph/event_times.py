"""From stated times to the times of events, and to the order that they establish."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from storystitch.graph.event_graph import EventGraph
from storystitch.graph.rulings import Rulings
from storystitch.lang import en
from storystitch.model import Basis, Event, Fragment, MentionRef, Parallel, PassageRef, Plan, Timing
from storystitch.times.clocks import DAY, HOUR
from storystitch.times.statements import Said, typed_time
from storystitch.times.story_clock import SAME_OCCASION, Reading, StoryClock

_DAY_LASTS = 3  # Passages. Further on, the account may have passed into another day unsaid.
_NEAR_MIDNIGHT = 3 * HOUR
_MOST_SUCCESSORS = 8
_LIKELY = 0.5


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
    timed = _timed(plan.timeline.events, plan.timeline.parallels, clock, accounts)
    episodes = tuple(
        replace(one, events=tuple(islice(timed, len(one.events)))) for one in plan.timeline.episodes
    )
    return replace(plan, timeline=replace(plan.timeline, episodes=episodes))


def _timed(
    path: Sequence[Event],
    parallels: Iterable[Parallel],
    clock: StoryClock,
    accounts: Iterable[Fragment],
) -> Iterator[Event]:
    stated = defaultdict(list)
    for reading in clock.readings:
        stated[reading.mention].append(reading)
    told = [[one for ref in event.mentions for one in stated.get(ref, ())] for event in path]
    told = _on_one_day(told)
    rivals = _rivals(told, parallels)
    bounds = dict(pair for account in accounts for pair in _bounds(account, rivals))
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


def _on_one_day(told: Sequence[Sequence[Reading]]) -> list[list[Reading]]:
    """Read "9 a.m." against "9 p.m." as of one day, where only a guess put a night between them."""
    pairs = [
        (a, b)
        for some in told
        for a, b in combinations(sorted(some, key=lambda one: not one.day_known), 2)
        if a.on_the_clock and b.on_the_clock and a.mention.fragment != b.mention.fragment
    ]
    close = [pair for pair in pairs if abs(pair[0].minute - pair[1].minute) <= SAME_OCCASION]
    shifts = {one.mention.fragment: 0 for pair in close for one in pair}
    for a, b in pairs:
        if not b.day_known:
            moved = shifts.setdefault(a.mention.fragment, 0) * (not a.day_known)
            shifts.setdefault(b.mention.fragment, (a.minute // DAY - b.minute // DAY) * DAY + moved)
    return [
        [one if one.day_known else one.shifted(shifts.get(one.mention.fragment, 0)) for one in some]
        for some in told
    ]


def _rivals(
    told: Sequence[Sequence[Reading]], parallels: Iterable[Parallel]
) -> dict[MentionRef, list[Reading]]:
    """Return, for each dated mention, the times that a bound taken from it must allow for."""
    in_passage: dict[PassageRef, list[Reading]] = defaultdict(list)
    beside: dict[PassageRef, list[Reading]] = defaultdict(list)
    for reading in (one for some in told for one in some if not one.background):
        in_passage[reading.mention.passage_ref].append(reading)
    for parallel in parallels:
        if parallel.confidence >= _LIKELY:
            beside[parallel.a] += in_passage[parallel.b]
            beside[parallel.b] += in_passage[parallel.a]
    rivals: dict[MentionRef, list[Reading]] = {}
    for some in filter(None, told):
        heeded, whole = _heeded(some), _whole(some)
        others = [*some, *(other for one in some for other in beside[one.mention.passage_ref])]
        # A vaguer time, or that of a parallel passage, matters only if it contradicts.
        apart = [
            one for one in others if one.latest < whole.earliest or whole.latest < one.earliest
        ]
        allowed = heeded if whole.corrected else [*heeded, *apart]
        rivals |= {one.mention: allowed for one in some if not one.background}
    return rivals


def _heeded(readings: Sequence[Reading]) -> list[Reading]:
    """A correction outranks a clock time, that a day, and that a month or a year."""
    ranks = [(r.corrected, r.on_the_clock, not r.period, not r.reckoned) for r in readings]
    return [one for one, rank in zip(readings, ranks, strict=True) if rank == max(ranks)]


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
    # "March 2021" against "June 2023" is a range, and each end has its own precision.
    first = min(heeded, key=lambda one: one.earliest) if whole.period else whole
    last = max(heeded, key=lambda one: one.latest) if whole.period else whole
    if whole.period and agreed:
        date = whole.period
    return Timing(
        date,
        basis,
        clock.value(whole.earliest, first),
        clock.value(whole.latest, last),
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
    if since and after and after.fresh and not date and not since.period:
        soon = since.latest + _NEAR_MIDNIGHT * since.on_the_clock
        date = clock.day(since.earliest, soon, since)
    low, high = since.earliest if since else estimate, until.latest if until else estimate
    first = clock.value(since.earliest, since) if since else None
    last = clock.value(until.latest, until) if until else None
    # A bound that cannot be put in words is cited only where nothing else is.
    shown = [one for one, value in ((since, first), (until, last)) if value] or [since, until]
    return Timing(
        date,
        "carried",
        first,
        last,
        max(estimate, low) if until is None else min(max(estimate, low), high),
        tuple(span for one in shown if one for span in one.sources),
    )


def _lower_bound(bounds: _Bounds) -> int:
    return bounds.since.earliest if bounds.since else 0


def _bounds(
    account: Fragment, rivals: dict[MentionRef, list[Reading]]
) -> Iterator[tuple[MentionRef, _Bounds]]:
    """Yield each mention with the times stated last before it, and first after it.

    Where witnesses disagree on one of those, the bound is the reading that allows the most.
    """
    refs = [PassageRef(account.name, passage.id) for passage in account.passages]
    place = {ref: at for at, ref in enumerate(refs)}
    mentions = [ref for ref, _ in account.mentions()]
    marks = [(place[ref.passage_ref], ref) for ref in mentions if ref in rivals]
    places = [at for at, _ in marks]
    # A bound from its neighbours could contradict the date that a passage gives itself.
    unread = {at for at, one in enumerate(account.passages) if en.NUMERIC_DATE.search(one.text)}
    unread -= set(places)
    for ref in mentions:
        at = place[ref.passage_ref]
        if at in unread:
            continue
        following = bisect_right(places, at)
        last_at, since = marks[following - 1] if following else (0, None)
        if since and last_at == at and ref.start < since.start:
            # It is told before the time in its own sentence, and may be no later.
            following -= 1
            last_at, since = marks[following - 1] if following else (0, None)
        until = marks[following][1] if following < len(marks) else None
        earliest = min(rivals[since], key=lambda one: one.earliest) if since else None
        latest = max(rivals[until], key=lambda one: one.latest) if until else None
        yield ref, _Bounds(earliest, latest, at - last_at <= _DAY_LASTS)
