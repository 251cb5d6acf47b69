"""News reports of one event that give it different figures or days."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from storystitch.differences.particulars import Clash, Particular, Span
from storystitch.model import Event, MentionRef, PassageRef, TimelineData

_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def reported_clashes(timeline: TimelineData, event: Event) -> Iterator[Clash]:
    by_unit = defaultdict(list)
    for reported in event.development.figures if event.development else ():
        figure = reported.figure
        span = Span(*reported.mention.passage_ref, figure.start, figure.end)
        by_unit[figure.unit].append(Particular("number", span, frozenset([figure.value])))
    # A noun takes the day of its sentence, as "the blaze" does of the day it was put out.
    verbs = (ref for ref in event.mentions if timeline.mention(ref).form == "verb")
    days = [day for ref in verbs for day in _days(timeline, ref)]
    for given in *by_unit.values(), days:
        yield from _across_reports(given)


def _days(timeline: TimelineData, ref: MentionRef) -> Iterator[Particular]:
    report = timeline.mention(ref).report
    for link in report.time_links if report else ():
        if link.type != "contains" or link.passage is None:
            continue
        for time in timeline.passage(PassageRef(ref.fragment, link.passage)).times:
            if time.start == link.start and (day := _DAY.match(time.value or "")):
                span = Span(ref.fragment, link.passage, time.start, time.end)
                yield Particular("time", span, frozenset([day[0]]))


def _across_reports(given: Sequence[Particular]) -> Iterator[Clash]:
    """Tie all the values into one difference, if the reports do not all give the same ones."""
    by_report = defaultdict(set)
    for particular in given:
        by_report[particular.span.fragment].add(particular.values)
    if len({frozenset(values) for values in by_report.values()}) > 1:
        yield from (Clash(given[0], other) for other in given[1:])
