"""Turning a merged graph and a chosen path into a Plan."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from storystitch.graph.event_graph import EventGraph
from storystitch.graph.event_labels import label
from storystitch.graph.rulings import Rulings
from storystitch.learned import memory
from storystitch.model import (
    Episode,
    Event,
    MentionRef,
    Merge,
    Parallel,
    PassageRef,
    Plan,
    Ruling,
    Selection,
    Suspended,
    TimelineData,
    content_id,
)
from storystitch.model.fragments import ENGLISH, prevailing_language

NO_PLACE = "What it names has no place on the timeline."


def event_id(mentions: Iterable[MentionRef]) -> str:
    return content_id(*sorted(mentions))


def assemble(
    graph: EventGraph[MentionRef],
    merges: Sequence[Merge],
    rulings: Rulings,
    *,
    path: Sequence[MentionRef],
    starts: Iterable[int],
    title: Callable[[Sequence[Event]], str],
    parallels: Iterable[Parallel] = (),
    finish: Callable[[Event], Event] = lambda event: event,
    lead: str | None = None,
) -> Plan:
    """Build the plan for a graph that holds every mention of `rulings.fragments`.

    `path` has one mention of each placed event, in story order, and `starts` the positions in it
    where episodes begin, before any correction. `finish` may add to each event. Labels are
    in the language of the `lead`, where they can be.
    """
    events = [finish(event) for event in _events(graph, merges, rulings, lead)]
    event_of = {ref: event for event in events for ref in event.mentions}
    order = {(event_of[a].id, event_of[b].id) for a, b in graph.steps} - {
        (event.id, event.id) for event in events
    }
    placed = [event_of[ref] for ref in path]
    placed[1:] = [
        event if (previous.id, event.id) in order else replace(event, guessed=True)
        for previous, event in pairwise(placed)
    ]
    on_path = {event.id for event in placed}
    listed = tuple(sorted(parallels, key=lambda parallel: (parallel.a, parallel.b)))
    cuts = _Cuts(placed, starts, rulings, listed)
    timeline = TimelineData(
        kind=rulings.kind,
        settings={},
        fragments=tuple(sorted(rulings.fragments, key=lambda fragment: fragment.name)),
        episodes=cuts.episodes(title),
        unplaced=tuple(event for event in events if event.id not in on_path),
        order=tuple(sorted(order)),
        parallels=rulings.confirm(listed, graph),
        merges=tuple(merges),
        suspended=(*rulings.suspended, *cuts.suspended),
    )
    return Plan(timeline, tuple(dict.fromkeys(graph.steps)))


def _events(
    graph: EventGraph[MentionRef], merges: Sequence[Merge], rulings: Rulings, lead: str | None
) -> list[Event]:
    language = prevailing_language(rulings.fragments, lead)
    in_it = {one.name for one in rulings.fragments if (one.language or ENGLISH) == language}
    mentions = {ref: one for fragment in rulings.fragments for ref, one in fragment.mentions()}
    told_at = {ref: number for number, ref in enumerate(mentions)}  # Free of names and ids.
    merges_at = defaultdict(list)
    for merge in merges:
        merges_at[merge.a].append(merge)
    inputs = memory.content(rulings.fragments), lead
    named = memory.held("labels", inputs, dict[tuple[MentionRef, ...], tuple[str, str]])
    events = []
    for refs in sorted(tuple(sorted(members)) for members in graph.events()):
        own = [merge for ref in refs for merge in merges_at.get(ref, ())]
        if refs not in named:
            told = sorted(
                [ref for ref in refs if ref.fragment in in_it] or refs, key=told_at.__getitem__
            )
            words = ((mentions[ref], rulings.passages[ref.passage_ref].text) for ref in told)
            named[refs] = event_id(refs), label(words)
        events.append(
            Event(
                *named[refs],
                refs,
                confidence=min((merge.confidence for merge in own), default=None),
                confirmed=any(merge.confirmed for merge in own),
            )
        )
    return events


class _Cuts:
    """Where episodes start, once a person has had their say."""

    def __init__(
        self,
        path: Sequence[Event],
        starts: Iterable[int],
        rulings: Rulings,
        parallels: Sequence[Parallel],
    ) -> None:
        self._path, self._rulings, self._parallels = path, rulings, parallels
        self._position = {ref: at for at, event in enumerate(path) for ref in event.mentions}
        self._starts = {0, *starts} if path else set()
        self._confirmed: set[int] = set()
        self.suspended: list[Suspended] = []
        for ruling in rulings.holding:
            if ruling.correction.kind in ("split", "join"):
                self._apply(ruling)

    def episodes(self, title: Callable[[Sequence[Event]], str]) -> tuple[Episode, ...]:
        episodes = []
        for start, end in pairwise([*sorted(self._starts), len(self._path)]):
            events = tuple(self._path[start:end])
            episodes.append(
                Episode(
                    content_id(*(event.id for event in events)),
                    title(events),
                    events,
                    confirmed=any(start <= at < end for at in self._confirmed),
                )
            )
        return tuple(episodes)

    def _apply(self, ruling: Ruling) -> None:
        places = [self._places(side) for side in (ruling.a, ruling.b) if side]
        if not all(places):
            self.suspended.append(Suspended(ruling.correction, NO_PLACE))
            return
        first, last = min(map(min, places)), max(map(max, places))
        if ruling.correction.kind == "split":
            self._starts.add(first if ruling.a.mention else self._with_partners(first, ruling.a))
        else:
            self._starts.difference_update(range(first + 1, last + 1))
        self._confirmed.add(first)

    def _places(self, selection: Selection) -> list[int]:
        return [self._position[m] for m in self._rulings.mentions(selection) if m in self._position]

    def _with_partners(self, start: int, selection: Selection) -> int:
        """Move a cut back over the opening words of the passage's own parallels."""
        passage = selection.passages[0]
        partners: set[PassageRef] = {
            end for one in self._parallels if passage in (one.a, one.b) for end in (one.a, one.b)
        }
        while start and all(m.passage_ref in partners for m in self._path[start - 1].mentions):
            start -= 1
        return start
