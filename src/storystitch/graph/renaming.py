"""The titles that a person gave to episodes. No other stage depends on them."""

from dataclasses import replace

from storystitch.graph.assembly import NO_PLACE
from storystitch.graph.rulings import Rulings
from storystitch.model import Suspended, TimelineData


def renamed(timeline: TimelineData, rulings: Rulings) -> TimelineData:
    """Title the first episode that holds what each `rename` names. The newest wins."""
    if not (renames := rulings.of("rename")):
        return timeline
    episodes, suspended = list(timeline.episodes), []
    number = {
        m: n for n, one in enumerate(episodes) for event in one.events for m in event.mentions
    }
    for ruling in renames:
        if found := [number[ref] for ref in rulings.mentions(ruling.a) if ref in number]:
            first = min(found)
            episodes[first] = replace(
                episodes[first], title=ruling.correction.title, confirmed=True
            )
        else:
            suspended.append(Suspended(ruling.correction, NO_PLACE))
    return replace(timeline, episodes=tuple(episodes), suspended=(*timeline.suspended, *suspended))
