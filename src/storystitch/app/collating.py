"""The last stages of every stitch: who is who, and where the tellings disagree."""

from collections.abc import Sequence
from dataclasses import replace

from storystitch.cast.rulings import rule_on_cast
from storystitch.differences import differences
from storystitch.differences.rulings import rule_on_differences
from storystitch.model import Difference, Ruling, TimelineData


def collate(timeline: TimelineData, rulings: Sequence[Ruling] = ()) -> TimelineData:
    """Return the timeline with its characters, differences and agreements, and all else as it is."""
    timeline = rule_on_cast(timeline, rulings)
    found = (
        Difference(one.kind, tuple(v.spans for v in one.variants), one.events, 0.6)
        for one in differences(timeline)
    )
    return rule_on_differences(replace(timeline, differences=tuple(found), collated=True), rulings)
