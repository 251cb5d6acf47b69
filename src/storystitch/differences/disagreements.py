"""The stages that find differences, in a row."""

from dataclasses import replace
from itertools import compress

from storystitch.differences.agreement import with_agreement
from storystitch.differences.clashes import DifferenceModels, DifferenceSettings, judge
from storystitch.differences.grouping import group, weight
from storystitch.differences.news_reports import is_compared_in_news, reported_differences
from storystitch.differences.slots import align_particulars
from storystitch.graph.counterparts import Counterparts
from storystitch.model import TimelineData


def with_differences(
    timeline: TimelineData,
    near: Counterparts,
    models: DifferenceModels,
    settings: DifferenceSettings,
) -> TimelineData:
    """Return the timeline with its differences, weightiest first, and its parallels that agree."""
    aligned = align_particulars(near, timeline.characters)
    verdicts = judge(aligned, timeline.kind, models)
    clashes = list(verdicts.clashes(aligned.unlike, settings))
    if timeline.kind == "news":
        clashes = list(filter(is_compared_in_news, clashes))
    synonyms = compress(aligned.unlike, verdicts.stands & (verdicts.contrast < 0.3))
    found = [*group(timeline, aligned, clashes, synonyms), *reported_differences(timeline)]
    return replace(
        timeline,
        differences=tuple(sorted(found, key=lambda one: (-weight(one), one.variants))),
        parallels=with_agreement(timeline, aligned, verdicts, settings),
    )
