"""The count that a reader looks for first, which often stands far down the last article."""

from collections.abc import Mapping, Sequence

from storystitch.lang import en
from storystitch.model import Development, Event, MentionRef
from storystitch.plot.digest.assertions import Assertion, report_of


def latest_toll(rows: Sequence[Assertion], event_of: Mapping[MentionRef, Event]) -> list[int]:
    """Return the rows that give the newest total of the dead, if the sources revised it."""
    counts = [
        (at, event_of[row.ref(mention)], figure.value)
        for at, row in enumerate(rows)
        for mention in row.mentions
        if en.TOLLS.get(mention.lemma) == en.TOLLS["dead"]
        for figure in report_of(mention).figures
    ]
    revised = [event for _, event, _ in counts if len(_reports(event)) > 1]
    toll = max(revised, key=lambda event: len(_reports(event)), default=None)
    if toll is None:
        return []
    newest = max(_reports(toll).items(), key=lambda report: (report[1], report[0]))[0]
    return [at for at, event, value in counts if event is toll and value == newest]


def _reports(event: Event) -> dict[float, str]:
    """Return the last day on which each total was reported."""
    figures = (event.development or Development()).figures
    return {one.figure.value: one.reported for one in figures if one.reported}
