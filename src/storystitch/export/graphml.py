"""The event graph for NetworkX, and as GraphML for Gephi, Cytoscape and yEd."""

import io
import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import networkx as nx

from storystitch.export.news_highlights import development
from storystitch.model import Event, TimelineData
from storystitch.support.attributes import picked
from storystitch.support.display import printable


def render(timeline: TimelineData) -> bytes:
    graph = to_networkx(timeline)
    for attributes in graph.graph, *graph.nodes.values():
        attributes.update({name: _scalar(value) for name, value in attributes.items()})
    content = io.BytesIO()
    nx.write_graphml(graph, content, named_key_ids=True)
    return content.getvalue()


def _scalar(value: object) -> object:
    """GraphML has no lists or maps."""
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    return printable(value) if isinstance(value, str) else value


def to_networkx(timeline: TimelineData) -> "nx.DiGraph[str]":
    """Return the events, joined by edges flagged `next`, `then`, `causes` or `related`."""
    graph: nx.DiGraph[str] = nx.DiGraph(kind=timeline.kind, settings=dict(timeline.settings))
    for number, episode in enumerate(timeline.episodes, 1):
        for event in episode.events:
            place = {"position": len(graph), "episode": number, "title": episode.title}
            graph.add_node(event.id, **place, **_attributes(timeline, event))
    graph.add_nodes_from((event.id, _attributes(timeline, event)) for event in timeline.unplaced)
    for source, target, relation in _edges(timeline):
        if not graph.has_edge(source, target):
            graph.add_edge(source, target, next=False, then=False, causes=False, related=False)
        graph.edges[source, target][relation] = True
    return graph


def _edges(timeline: TimelineData) -> Iterator[tuple[str, str, str]]:
    for source, target in timeline.order:
        yield source, target, "next"
    for earlier, later in pairwise(timeline.events):
        yield earlier.id, later.id, "then"
    for event in *timeline.events, *timeline.unplaced:
        for consequence in development(event).consequences:
            yield event.id, consequence, "causes"
    position = {event.id: at for at, event in enumerate((*timeline.events, *timeline.unplaced))}
    for event in *timeline.events, *timeline.unplaced:
        after = (one for one in development(event).related if position[one] > position[event.id])
        yield from ((event.id, other, "related") for other in after)


def _attributes(timeline: TimelineData, event: Event) -> dict[str, Any]:
    attributes = {
        "label": event.label,
        "confidence": None if event.confidence is None else float(event.confidence),
        **picked(event, "confirmed guessed"),
        "mentions": [
            ref._asdict()
            | {"text": timeline.mention(ref).text, "locator": timeline.passage(ref).locator}
            for ref in event.mentions
        ],
    }
    if part := event.development:
        attributes |= picked(part, "date sources climax background")
    return {name: value for name, value in attributes.items() if value is not None}
