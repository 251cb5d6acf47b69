"""The events that a person has dated, or has given a place by marking or ruling on them."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import groupby

from storystitch.graph.dated_by_ruling import mention_dates
from storystitch.graph.rulings import Rulings
from storystitch.model import MentionRef
from storystitch.plot.happenings import Happening


def with_ruled_dates(
    events: Sequence[Happening], rulings: Rulings
) -> tuple[list[Happening], set[Happening]]:
    """Return all the events, and those of them whose date is now a person's."""
    number_of = {row.ref: number for number, event in enumerate(events) for row in event.rows}
    dates = {number_of[ref]: date for ref, date in mention_dates(rulings).items()}
    ruled = {number: replace(events[number], date=date) for number, date in dates.items()}
    return [ruled.get(number, one) for number, one in enumerate(events)], set(ruled.values())


def given_a_place(
    event_of: Mapping[MentionRef, Happening], rulings: Rulings, placed: Set[Happening]
) -> Iterator[Happening]:
    """Yield what must be on the timeline, besides what is `placed` on its merits."""
    yield from (
        event for ref, event in event_of.items() if rulings.passages[ref.passage_ref].marked
    )
    for a, b in rulings.ordered:
        if (these := rulings.mentions(a)) and (those := rulings.mentions(b)):
            yield from (event_of[ref] for ref in (*these, *those))
    for a, b in rulings.pairs("link"):
        yield from (event_of[ref] for ref in (a.mention, b.mention) if ref)
    for ruling in rulings.of("date"):
        for _, refs in groupby(rulings.mentions(ruling.a), lambda ref: ref.passage_ref):
            events = [event_of[ref] for ref in refs]
            if placed.isdisjoint(events):  # "Police said" needs no place beside what they said.
                yield from events
