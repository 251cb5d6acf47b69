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
    Plan,
    TimelineData,
    content_id,
)
from storystitch.model.fragments import ENGLISH, prevailing_language

_Named = dict[tuple[MentionRef, ...], tuple[str, str]]
"""The id and the label of each group of mentions that has been an event."""


def event_id(mentions: Iterable[MentionRef]) -> str:
    return content_id(*sorted(mentions))


def episode_id(events: Iterable[Event]) -> str:
    return content_id(*(event.id for event in events))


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
    where episodes begin. `finish` may add to each event. Labels are in the language of the
    `lead`, where they can be.
    """
    with memory.table("labels", (memory.content(rulings.fragments), lead), _Named) as named:
        events = [finish(event) for event in _events(graph, merges, rulings, lead, named)]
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
    borders = sorted({0, *starts, len(placed)})
    runs = (tuple(placed[start:end]) for start, end in pairwise(borders))
    timeline = TimelineData(
        kind=rulings.kind,
        settings={},
        fragments=tuple(sorted(rulings.fragments, key=lambda fragment: fragment.name)),
        episodes=tuple(Episode(episode_id(run), title(run), run) for run in runs),
        unplaced=tuple(event for event in events if event.id not in on_path),
        order=tuple(sorted(order)),
        parallels=rulings.confirm(listed, graph),
        merges=tuple(merges),
        suspended=tuple(rulings.suspended),
    )
    return Plan(timeline, tuple(dict.fromkeys(graph.steps)))


def _events(
    graph: EventGraph[MentionRef],
    merges: Sequence[Merge],
    rulings: Rulings,
    lead: str | None,
    named: _Named,
) -> list[Event]:
    language = prevailing_language(rulings.fragments, lead)
    in_it = {one.name for one in rulings.fragments if (one.language or ENGLISH) == language}
    mentions = {ref: one for fragment in rulings.fragments for ref, one in fragment.mentions()}
    told_at = {ref: number for number, ref in enumerate(mentions)}  # Free of names and ids.
    merges_at = defaultdict(list)
    for merge in merges:
        merges_at[merge.a].append(merge)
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
