"""What matters in a news timeline, and how its dates and figures are put into words."""

import heapq
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from storystitch.export.text import listed, one_line
from storystitch.model import Development, Event, ReportedFigure, Timeline

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
_ISO_DATE = re.compile(
    r"(\d{4})(?:-(0[1-9]|1[0-2])(?:-(\d\d)(?:T(?:(\d\d):(\d\d)\S*|[A-Z]+|\d\d))?)?)?"
)
_MOST_MAIN_EVENTS = 8


class Moment(NamedTuple):
    """The parts of a date, as far as they are known."""

    year: int
    month: int | None = None
    day: int | None = None
    hour: int | None = None
    minute: int | None = None


@dataclass(frozen=True, slots=True)
class Count:
    """One value of a figure, with every report that gives it, earliest first."""

    reports: tuple[ReportedFigure, ...]

    @property
    def text(self) -> str:
        return one_line(self.reports[0].figure.text)

    @property
    def value(self) -> float:
        return self.reports[0].figure.value

    @property
    def reported(self) -> str | None:
        return self.reports[0].reported

    @property
    def source(self) -> str:
        """Who gives this value, and when it was first reported."""
        tellings = list(dict.fromkeys(report.mention.fragment for report in self.reports))
        return ", ".join(filter(None, [listed(tellings, most=1), date_in_words(self.reported)]))


def development(event: Event) -> Development:
    return event.development or Development()


def weight(event: Event) -> float:
    """How much an event matters: mostly how many sources tell it, then its part in the plot."""
    part = development(event)
    plot_links = min(len(part.causes) + len(part.consequences), 4)
    return 1000 * part.climax + part.sources + bool(part.figures) + plot_links / 8


def main_events(events: Sequence[Event], most: int = _MOST_MAIN_EVENTS) -> list[Event]:
    """Return the events that matter most, in story order."""
    kept = {event.id for event in heapq.nlargest(most, events, key=weight)}
    return [event for event in events if event.id in kept]


def figures(event: Event) -> dict[str, list[Count]]:
    """Return the values reported for each unit, in the order of their first report."""
    by_unit: dict[str, dict[float, list[ReportedFigure]]] = {}
    for report in sorted(development(event).figures, key=_report_order):
        by_value = by_unit.setdefault(report.figure.unit, {})
        by_value.setdefault(report.figure.value, []).append(report)
    return {
        unit: [Count(tuple(reports)) for reports in by_value.values()]
        for unit, by_value in by_unit.items()
    }


def _report_order(report: ReportedFigure) -> tuple[bool, str, float]:
    return report.reported is None, report.reported or "", report.figure.value


def attribution(timeline: Timeline, event: Event) -> str:
    """Say on whose word an event stands, if no report states it outright."""
    reports = [timeline.mention(ref).report for ref in event.mentions]
    claims = [report for report in reports if report and (report.speaker or report.hedge)]
    if len(claims) < len(reports):
        return ""
    speaker = claims[0].speaker and f"according to {claims[0].speaker}"
    return one_line(", ".join(filter(None, [claims[0].hedge, speaker])))


def moment(value: str | None) -> Moment | None:
    """Read a calendar date of any precision. Weeks, seasons and decades are not such dates."""
    if match := _ISO_DATE.fullmatch(value or ""):
        return Moment(*(int(part) for part in match.groups() if part))
    return None


def date_in_words(value: str | None) -> str:
    """Write a date no more precisely than it was given.

    >>> [date_in_words(value) for value in ("2004", "2004-12", "2004-12-26T07:58", "2013-W27")]
    ['2004', 'Dec 2004', '26 Dec 2004, 07:58', '2013-W27']
    """
    when = moment(value)
    if when is None:
        return value or ""
    day = " ".join(map(str, filter(None, [when.day, when.month and _MONTHS[when.month - 1]])))
    date = f"{day} {when.year}".lstrip()
    return date if when.hour is None else f"{date}, {when.hour:02}:{when.minute:02}"


def dates(events: Iterable[Event]) -> list[str]:
    """Return the events' dates in order, without times or any date that another refines."""
    days = {date.partition("T")[0] for event in events if (date := development(event).date)}
    return sorted(d for d in days if not any(other.startswith(f"{d}-") for other in days))


def period(events: Iterable[Event]) -> str:
    """Return the first and last date of some events in words, or "" if none is dated."""
    known = dates(events)
    return " – ".join(dict.fromkeys(map(date_in_words, known[:1] + known[-1:])))
