"""A lane for each witness along the clock.

The clock is not to scale: a minute of one night may hold more than the week that follows. It has a
column for each time that is given, and that column runs until the next.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from storystitch.export.chronology_rows import Happening, Statement
from storystitch.export.edition import Edition
from storystitch.model import PassageRef


class Mark(NamedTuple):
    row: int
    """The happening's number in the chronology, from 1."""
    statement: Statement
    standing: Literal["alone", "attested", "disputed"]
    time: str
    """The witness's own words for the time, if any."""


@dataclass(slots=True)
class Stretch:
    label: str
    marks: dict[str, list[Mark]] = field(default_factory=lambda: defaultdict(list))
    """By telling."""


def stretches(edition: Edition) -> list[Stretch]:
    """Return nothing if no witness gives a time."""
    found: list[Stretch] = []
    for row, happening in enumerate(edition.happenings, start=1):
        label = happening.when if happening.firmness else ""
        if not found or label not in ("", found[-1].label):
            found.append(Stretch(label))
        agreed = {happening.told.ref, *(one.ref for one in happening.agreeing)}
        times = _disputed_times(edition, happening) | happening.stated_times
        for one in happening.statements:
            attested = one.ref in agreed and happening.agreeing
            disputed = one.ref in edition.differing
            found[-1].marks[one.ref.fragment].append(
                Mark(
                    row,
                    one,
                    "disputed" if disputed else "attested" if attested else "alone",
                    times.get(one.ref, ""),
                )
            )
    return found if any(stretch.label for stretch in found) else []


def _disputed_times(edition: Edition, happening: Happening) -> dict[PassageRef, str]:
    on_time = (c for c in happening.challenges if c.dispute.difference.kind == "time")
    spans = (span for challenge in on_time for span in (challenge.held, *challenge.against))
    return {span.passage_ref: edition.timeline.words(span) for span in spans}
