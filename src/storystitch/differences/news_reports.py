"""News reports of one event that give it different figures or days."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping

from storystitch.differences.clashes import Clash
from storystitch.model import (
    Difference,
    DifferenceKind,
    Event,
    MentionRef,
    Span,
    TimelineData,
)
from storystitch.times.own_times import own_times

_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def is_compared_in_news(clash: Clash) -> bool:
    """Figures and days are compared by event. "Today" in one report is "Monday" in the next.

    Reports that cite the police and the governor do not disagree on who spoke.
    """
    return clash.a.sort not in ("number", "time", "being")


def reported_differences(timeline: TimelineData) -> Iterator[Difference]:
    for event in (*timeline.events, *timeline.unplaced):
        if not event.development:
            continue
        by_unit: dict[str, dict[Span, Hashable]] = defaultdict(dict)
        for reported in event.development.figures:
            figure = reported.figure
            span = Span(*reported.mention.passage_ref, figure.start, figure.end)
            by_unit[figure.unit][span] = figure.value
        for figures in by_unit.values():
            yield from _across_reports("number", figures, event)
        # A noun takes the day of its sentence, as "the blaze" does of the day it was put out.
        verbs = (ref for ref in event.mentions if timeline.mention(ref).form == "verb")
        days = {span: day for ref in verbs for span, day in _days(timeline, ref)}
        yield from _across_reports("time", days, event)


def is_revised(difference: Difference, timeline: TimelineData) -> bool:
    """A count that grows from day to day has no sides: the latest supersedes the rest."""
    if timeline.kind != "news" or difference.kind != "number" or not difference.events:
        return False
    events = (one for one in (*timeline.events, *timeline.unplaced) if one.id in difference.events)
    told = [one for event in events if event.development for one in event.development.figures]
    counts = [(one.reported, one.figure.value) for one in told if one.reported]
    if len({day for day, _ in counts}) < 2 or any(one.figure.unit == "magnitude" for one in told):
        return False
    return max(counts)[1] == max(value for _, value in counts)


def _days(timeline: TimelineData, ref: MentionRef) -> Iterator[tuple[Span, str]]:
    for time in own_times(timeline.mention(ref), timeline.passage(ref)):
        if day := _DAY.match(time.value or ""):
            yield Span(*ref.passage_ref, time.start, time.end), day[0]


def _across_reports(
    kind: DifferenceKind, given: Mapping[Span, Hashable], event: Event
) -> Iterator[Difference]:
    """The reports differ, unless they all give the same values, as surely as it is one event."""
    by_report, sides = defaultdict(set), defaultdict(list)
    for span, value in sorted(given.items(), key=lambda one: one[0]):
        by_report[span.fragment].add(value)
        sides[value].append(span)
    if len({frozenset(values) for values in by_report.values()}) > 1:
        variants = tuple(map(tuple, sides.values()))
        yield Difference(kind, variants, (event.id,), round(event.confidence or 1.0, 3))
