"""What matters in a news timeline, and how its figures stand over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from storystitch.export.date_wording import date_in_words
from storystitch.model import Development, Event, MentionRef, ReportedFigure, TimelineData
from storystitch.support.display import listed, one_line

_MOST_MAIN_EVENTS = 8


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
        tellings = {
            one.mention.fragment: f" citing {one_line(one.speaker)}" if one.speaker else ""
            for one in self.reports
        }
        named = listed([name + citing for name, citing in tellings.items()], most=1)
        return ", ".join(filter(None, [named, date_in_words(self.reported)]))


def development(event: Event) -> Development:
    return event.development or Development()


def weight(event: Event) -> float:
    """How much an event matters: mostly how many sources tell it, then its part in the plot."""
    part = development(event)
    plot_links = min(len(part.causes) + len(part.consequences) + len(part.related), 4)
    return 1000 * part.climax + part.sources + bool(part.figures) + plot_links / 8


def main_events(events: Sequence[Event], most: int = _MOST_MAIN_EVENTS) -> list[Event]:
    """Return the events that matter most, in story order, and no two under one label."""
    by_label: dict[str, Event] = {}
    for event in sorted(events, key=lambda one: (bool(one.timing), weight(one)), reverse=True):
        by_label.setdefault(event.label, event)
    kept = {event.id for event in islice(by_label.values(), most)}
    return [event for event in events if event.id in kept]


def witnesses(timeline: TimelineData, event: Event) -> list[MentionRef]:
    """Return an event's mentions, first those whose sentence best bears out its label."""
    words = event.label.casefold().split()

    def words_missing(ref: MentionRef) -> tuple[int, bool]:
        text, report = timeline.passage(ref).text.casefold(), timeline.mention(ref).report
        its_own = report is not None and event.label.startswith(report.gist)
        return sum(word not in text for word in words), not its_own

    return sorted(event.mentions, key=words_missing)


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


def _report_order(report: ReportedFigure) -> tuple[bool, str, float, bool]:
    return report.reported is None, report.reported or "", report.figure.value, not report.speaker


def attribution(timeline: TimelineData, event: Event) -> str:
    """Say on whose word an event's label stands, if no report states the event outright."""
    reports = [timeline.mention(ref).report for ref in witnesses(timeline, event)]
    claims = [report for report in reports if report and (report.speaker or report.hedge)]
    if len(claims) < len(reports):
        return ""
    if len({one.speaker for one in claims if one.figures}) > 1 and not event.label.startswith(
        claims[0].gist
    ):
        return ""  # The label gives several speakers' figures, and each is credited in its tally.
    speaker = claims[0].speaker and f"according to {claims[0].speaker}"
    return one_line(", ".join(filter(None, [claims[0].hedge, speaker])))
