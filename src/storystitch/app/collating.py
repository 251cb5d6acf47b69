"""The last stages of every stitch: who is who, and where the tellings disagree."""

from dataclasses import replace

from storystitch.differences import differences
from storystitch.model import Difference, TimelineData


def collate(timeline: TimelineData) -> TimelineData:
    """Return the timeline with its characters, differences and agreements, and all else as it is."""
    found = (
        Difference(one.kind, tuple(v.spans for v in one.variants), one.events, 0.6)
        for one in differences(timeline)
    )
    return replace(timeline, differences=tuple(found), collated=True)
