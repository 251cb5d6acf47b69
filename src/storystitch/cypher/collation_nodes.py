"""Characters and differences in the graph."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from storystitch.cypher import revising
from storystitch.cypher.guarded_merges import Refused
from storystitch.cypher.packing import fields, pack, unpack
from storystitch.cypher.spoken_passages import spoken_by
from storystitch.cypher.transaction import Transaction
from storystitch.model import Character, Difference, Span, TimelineData

_MOST_PAIRED = 12
"""A dispute with more spans than this is drawn as a tree, and not with an edge for every pair."""

_Sided = tuple[int, Span]


def revise(tx: Transaction, stored: TimelineData, timeline: TimelineData, *, built: bool) -> None:
    """Draw them on a story whose events are written. Some of those may be newly `built`."""
    recast = stored.characters != timeline.characters
    disputed = stored.differences != timeline.differences
    if recast or disputed:
        _require_whole(timeline)
    if recast:
        new = revising.nodes(tx, "Character", _characters(tx, stored), _characters(tx, timeline))
        made = tx.each("collation_nodes.create_characters", new)
        if sum(made) != sum(len(row["acts"]) for row in new):
            raise Refused("it gives a character a mention that the story has not")
        spoken = [[row["properties"]["position"], row["speaks"]] for row in new if row["speaks"]]
        tx.each("collation_nodes.create_speakers", spoken)
    if disputed:
        new = revising.links(tx, "DIFFERS", _differences(tx, stored), _differences(tx, timeline))
        tx.each("collation_nodes.create_differences", new)
    if disputed or built:
        events = {event for difference in timeline.differences for event in difference.events}
        tx.run("collation_nodes.mark_disputed", events=list(events))


def read_characters(tx: Transaction) -> tuple[Character, ...]:
    return tuple(unpack(Character, data) for data in tx.value("collation_nodes.read_characters"))


def _require_whole(timeline: TimelineData) -> None:
    if not all(len(one.variants) > 1 and all(one.variants) for one in timeline.differences):
        raise Refused("it has a difference without two sides")
    lengths = {(f.name, p.id): len(p.text) for f in timeline.fragments for p in f.passages}
    spans = [span for one in timeline.differences for side in one.variants for span in side]
    spans += [seen.at for one in timeline.characters for seen in one.appearances]
    if not all(0 <= span.start <= span.end <= lengths.get(span.passage_ref, -1) for span in spans):
        raise Refused("it quotes words that the story has not")


def _characters(tx: Transaction, timeline: TimelineData) -> list[dict[str, Any]]:
    rows = [_character(tx, timeline, *one) for one in enumerate(timeline.characters)]
    for position, refs in spoken_by(timeline):
        rows[position]["speaks"] += [tx.key(*ref) for ref in refs]
    return rows


def _differences(tx: Transaction, timeline: TimelineData) -> list[dict[str, Any]]:
    return [row for one in enumerate(timeline.differences) for row in _edges(tx, timeline, *one)]


def _character(
    tx: Transaction, timeline: TimelineData, position: int, character: Character
) -> dict[str, Any]:
    seen = character.appearances
    acts = dict.fromkeys((tx.key(*mention), role) for one in seen for mention, role in one.roles)
    spelt = (timeline.words(one.at) for one in seen if not one.pronoun)
    properties = fields(character, "id name confidence confirmed") | {
        "names": list(dict.fromkeys([character.name, *(one.called for one in seen), *spelt])),
        "position": position,
        "tellings": len({one.at.fragment for one in seen}),
        "roles": len(acts),
        "data": pack(character),
    }
    return {"properties": properties, "acts": list(acts), "speaks": []}


def _edges(
    tx: Transaction, timeline: TimelineData, position: int, difference: Difference
) -> Iterator[dict[str, Any]]:
    shared = fields(difference, "kind confidence confirmed") | {"position": position}
    for number, ((side, a), (other, b)) in enumerate(_pairs(difference)):
        own = {"words": [timeline.words(a), timeline.words(b)], "sides": [side, other]}
        yield {
            "a": tx.key(*a.passage_ref),
            "b": tx.key(*b.passage_ref),
            "properties": shared | own | ({} if number else {"data": pack(difference)}),
        }


def _pairs(difference: Difference) -> list[tuple[_Sided, _Sided]]:
    """Pair words on different sides, so that each is in at least one pair."""
    sided = [(side, span) for side, spans in enumerate(difference.variants) for span in spans]
    if len(sided) <= _MOST_PAIRED:
        return [(a, b) for a, b in combinations(sided, 2) if a[0] != b[0]]
    first, rival = sided[0], sided[len(difference.variants[0])]
    return [(first, one) if one[0] else (one, rival) for one in sided[1:]]
