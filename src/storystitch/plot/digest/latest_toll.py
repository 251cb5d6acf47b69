"""The count that a reader looks for first, which often stands far down the last article."""

from collections.abc import Mapping, Sequence

from storystitch.lang import en
from storystitch.model import Development, Event, MentionRef
from storystitch.plot.digest.assertions import Assertion, report_of
from storystitch.plot.tolls import latest_value


def latest_toll(rows: Sequence[Assertion], event_of: Mapping[MentionRef, Event]) -> list[int]:
    """Return the rows that give the newest total of the dead, if the sources revised it."""
    counts = [
        (at, event_of[row.ref(mention)], figure.value)
        for at, row in enumerate(rows)
        for mention in row.mentions
        if en.TOLLS.get(mention.lemma) == en.TOLLS["dead"]
        for figure in report_of(mention).figures
    ]
    toll = max((event for _, event, _ in counts), key=_totals_reported, default=None)
    if toll is None or _totals_reported(toll) < 2:
        return []
    newest = latest_value((toll.development or Development()).figures)
    return [at for at, event, value in counts if event is toll and value == newest]


def _totals_reported(event: Event) -> int:
    figures = (event.development or Development()).figures
    return len({one.figure.value for one in figures if one.reported})
