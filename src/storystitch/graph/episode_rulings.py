"""The borders and titles that a person gave to episodes. No other stage depends on them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from storystitch.graph.assembly import episode_id
from storystitch.graph.rulings import Rulings
from storystitch.model import Episode, Event, Selection, Suspended, TimelineData

Title = Callable[[Sequence[Event]], str]

CUTS = ("split", "join")
_NO_PLACE = "What it names has no place on the timeline."


def recut(timeline: TimelineData, rulings: Rulings, title: Title) -> TimelineData:
    """Carry out each `split` and `join` in turn. Only the episodes that change get a `title`."""
    if not (cuts := [one for one in rulings.holding if one.correction.kind in CUTS]):
        return timeline
    path, suspended = timeline.events, []
    position = {ref: at for at, event in enumerate(path) for ref in event.mentions}
    drawn = [0, *accumulate(len(one.events) for one in timeline.episodes)]
    borders, confirmed = set(drawn), set()
    for ruling in cuts:
        sides = (rulings.mentions(side) for side in (ruling.a, ruling.b) if side)
        places = [[position[ref] for ref in side if ref in position] for side in sides]
        if not all(places):
            suspended.append(Suspended(ruling.correction, _NO_PLACE))
            continue
        first, last = min(map(min, places)), max(map(max, places))
        if ruling.correction.kind == "split":
            borders.add(first if ruling.a.mention else _with_partners(timeline, first, ruling.a))
        else:
            borders.difference_update(range(first + 1, last + 1))
        confirmed.add(first)
    unchanged = dict(zip(pairwise(drawn), timeline.episodes, strict=True))

    def episode(start: int, end: int) -> Episode:
        run = path[start:end]
        found = unchanged.get((start, end)) or Episode(episode_id(run), title(run), run)
        return replace(found, confirmed=any(start <= at < end for at in confirmed))

    episodes = tuple(episode(*ends) for ends in pairwise(sorted(borders)))
    return replace(timeline, episodes=episodes, suspended=(*timeline.suspended, *suspended))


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
            suspended.append(Suspended(ruling.correction, _NO_PLACE))
    return replace(timeline, episodes=tuple(episodes), suspended=(*timeline.suspended, *suspended))


def _with_partners(timeline: TimelineData, start: int, selection: Selection) -> int:
    """Move a cut back over the opening words of the passage's own parallels."""
    pairs = ((one.a, one.b) for one in timeline.parallels)
    partners = {end for pair in pairs if selection.passages[0] in pair for end in pair}
    while start and all(m.passage_ref in partners for m in timeline.events[start - 1].mentions):
        start -= 1
    return start
