"""A timeline as its English tellings have it, for the stages that can read no other."""

from collections.abc import Iterable
from dataclasses import replace

from storystitch.model import Event, TimelineData


def only_english(timeline: TimelineData) -> TimelineData:
    """Events and episodes keep their ids, so that what is found holds for the whole."""
    english = tuple(one for one in timeline.fragments if one.is_english)
    names = {one.name for one in english}
    if len(english) == len(timeline.fragments):
        return timeline

    def told(events: Iterable[Event]) -> tuple[Event, ...]:
        own = ((one, tuple(m for m in one.mentions if m.fragment in names)) for one in events)
        return tuple(replace(one, mentions=mentions) for one, mentions in own if mentions)

    return replace(
        timeline,
        fragments=english,
        episodes=tuple(replace(one, events=told(one.events)) for one in timeline.episodes),
        unplaced=told(timeline.unplaced),
        parallels=tuple(p for p in timeline.parallels if {p.a.fragment, p.b.fragment} <= names),
    )
