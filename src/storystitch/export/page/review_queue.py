"""The order in which a person had best check the machine's matches."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from typing import NamedTuple

from storystitch.export.synopsis import DOUBTFUL_BELOW
from storystitch.model import Merge, Parallel, PassageRef, TimelineData


class Queued(NamedTuple):
    match: Parallel | Merge
    stake: int
    """How many passages or mentions could move if it were rejected."""


def review_queue(timeline: TimelineData) -> list[Queued]:
    """Return the doubtful matches by their doubt times their stake, then the rest by doubt."""
    others = {ref: len(e.mentions) - 1 for e in timeline.events for ref in e.mentions}
    found = [
        *map(Queued, timeline.parallels, _held_in_place(timeline)),
        *(Queued(merge, others.get(merge.a, 1)) for merge in timeline.merges),
    ]

    def urgency(one: Queued) -> tuple[float, float]:
        confidence = one.match.confidence
        return (confidence - 1) * one.stake * (confidence < DOUBTFUL_BELOW), confidence

    across = (one for one in found if one.match.a.fragment != one.match.b.fragment)
    return sorted((one for one in across if not one.match.confirmed), key=urgency)


def _held_in_place(timeline: TimelineData) -> list[int]:
    """Count for each parallel the passages up to its tellings' next parallels on either side."""
    sizes = {fragment.name: len(fragment.passages) for fragment in timeline.fragments}
    place = {(f.name, p.id): n for f in timeline.fragments for n, p in enumerate(f.passages)}
    ties = defaultdict(list)
    for one in timeline.parallels:
        for here, there in ((one.a, one.b), (one.b, one.a)) * (not one.conflict):
            ties[here.fragment, there.fragment].append(place[here])
    for tied in ties.values():
        tied.sort()

    def loosed(here: PassageRef, there: PassageRef) -> int:
        tied = ties[here.fragment, there.fragment]
        first, after = bisect_left(tied, place[here]), bisect_right(tied, place[here])
        if after - first > 1:
            return 0
        end = tied[after] if after < len(tied) else sizes[here.fragment]
        return end - (tied[first - 1] + 1 if first else 0)

    return [
        1
        if one.conflict or timeline.kind == "news"
        else max(1, loosed(one.a, one.b) + loosed(one.b, one.a))
        for one in timeline.parallels
    ]
