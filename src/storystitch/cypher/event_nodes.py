"""Events and the edges between them, brought from one timeline to the next.

An event whose mentions and merges are unchanged stands. Any other is built from its mentions,
behind the path check.
"""

from collections import defaultdict
from collections.abc import Set
from functools import cached_property
from itertools import pairwise
from typing import Any

from storystitch.cypher import guarded_merges
from storystitch.cypher.guarded_merges import Refused
from storystitch.cypher.packing import fields, pack
from storystitch.cypher.revising import changed, require_as_stored
from storystitch.cypher.transaction import Transaction
from storystitch.model import Event, Merge, Plan, TimelineData

_Edge = tuple[Any, ...]
"""The ids of two events, and then any property."""


def revise(tx: Transaction, stored: TimelineData, plan: Plan) -> Set[str]:
    """Make the stored events those of the plan, and return the ids of those that were built."""
    timeline = plan.timeline
    if _all_that_is_drawn(stored) == _all_that_is_drawn(timeline):
        return set()
    old, new = _Events(guarded_merges.replay(stored)), _Events(plan)
    standing = {
        id
        for id, event in new.by_id.items()
        if id in old.by_id
        and (old.by_id[id].mentions, old.merges[id]) == (event.mentions, new.merges[id])
    }

    def key(id: str) -> str:
        return tx.key(*new.by_id[id].mentions[0])

    def each(statement: str, rows: list[Any], **parameters: str) -> None:
        require_as_stored(tx.each(f"event_nodes.{statement}", rows, **parameters), len(rows))

    def thinned(type: str, drawn: set[_Edge], wanted: set[_Edge]) -> set[_Edge]:
        """Delete the unwanted edges between standing events, and return those that are left."""
        there = {edge for edge in drawn if edge[0] in standing and edge[1] in standing}
        each("disconnect", [[key(a), key(b)] for a, b, *_ in there - wanted], type=type)
        return there & wanted

    each("discard", [tx.key(*e.mentions[0]) for id, e in old.by_id.items() if id not in standing])
    each("update", [[key(id), change] for id in standing if (change := new.change(id, old))])
    was_at = {merge: position for position, merge in enumerate(stored.merges)}
    each(
        "renumber_merges",
        [
            [tx.key(*merge.a), tx.key(*merge.b), position]
            for position, merge in enumerate(timeline.merges)
            if new.home.get(merge.a) in standing and was_at[merge] != position
        ],
    )
    joined = thinned("NEXT", set(stored.order), set(timeline.order))
    guarded_merges.build_events(tx, plan, new.ranks, [new.by_id[id] for id in standing], joined)
    _describe(tx, new, standing)
    for type, edges in ("THEN", _path), ("CAUSES", _causes), ("RELATED", _related):
        wanted = edges(timeline)
        if not all(a in new.by_id and b in new.by_id for a, b, *_ in wanted):
            raise Refused("it names a cause, or a related event, that is not one of its events")
        missing = sorted(wanted - thinned(type, edges(stored), wanted))
        rows = [[key(a), key(b), *rest] for a, b, *rest in missing]
        tx.each(f"event_nodes.create_{type.lower()}", rows)
    first, last = (key(timeline.events[at].id) if timeline.events else None for at in (0, -1))
    tx.run("event_nodes.set_ends", first=first, last=last)
    _require_planned_order(tx, timeline)
    return new.by_id.keys() - standing


class _Events:
    def __init__(self, plan: Plan) -> None:
        self.timeline = timeline = plan.timeline
        self.ranks = guarded_merges.ranks(plan)
        self.all = timeline.events + timeline.unplaced
        self.by_id = {event.id: event for event in self.all}
        self.home = {mention: event.id for event in self.all for mention in event.mentions}
        self.merges: defaultdict[str | None, list[Merge]] = defaultdict(list)
        for merge in timeline.merges:
            self.merges[self.home.get(merge.a)].append(merge)
        self._positions = {event.id: at for at, event in enumerate(timeline.events)}

    def properties(self, id: str) -> dict[str, Any]:
        event = self.by_id[id]
        properties = fields(event, "id label confidence confirmed guessed")
        if told := event.development:
            properties |= fields(told, "date qualifier inferred sources climax background")
        if event.timing:
            properties |= fields(event.timing, "date basis earliest latest minute")
        return properties | {
            **self._place(event),
            "name": event.label[:60],
            "tellings": len({mention.fragment for mention in event.mentions}),
            "data": pack(event, label="", mentions=()),
        }

    def change(self, id: str, old: "_Events") -> dict[str, Any]:
        if (event := self.by_id[id]) != old.by_id[id]:
            return changed(old.properties(id), self.properties(id))
        was, now = old._place(event), self._place(event)
        return {} if was == now else changed(was, now)

    def _place(self, event: Event) -> dict[str, Any]:
        return {
            "position": self._positions.get(event.id),
            "rank": self.ranks[event.mentions[0]],
            "out_of_order": event.id in self._moved,
        }

    @cached_property
    def _moved(self) -> set[str]:
        passages = set(self.timeline.out_of_order)
        return {id for mention, id in self.home.items() if mention[:2] in passages}


def _all_that_is_drawn(one: TimelineData) -> object:
    return one.events, one.unplaced, one.order, one.merges, one.out_of_order


def _describe(tx: Transaction, events: _Events, standing: Set[str]) -> None:
    told = [ref for fragment in events.timeline.fragments for ref, _ in fragment.mentions()]
    sizes = [len(event.mentions) for event in events.all]
    if events.home.keys() != set(told) or sum(sizes) != len(told) or not all(sizes):
        raise Refused("it does not put each mention in exactly one event")
    rows = [
        {"mentions": [tx.key(*ref) for ref in event.mentions], "event": events.properties(event.id)}
        for event in events.all
        if event.id not in standing
    ]
    if len(events.by_id) < len(sizes) or sum(tx.each("event_nodes.describe", rows)) != len(rows):
        raise Refused("the merges did not give the planned events")


def _require_planned_order(tx: Transaction, timeline: TimelineData) -> None:
    """All edges are checked, the standing ones too: not all of a cycle's could raise the rank."""
    [(edges, backward)] = tx.run("timeline_nodes.read_order")
    if backward:
        raise Refused("its order has a cycle, or its path runs against its order")
    if sorted(map(tuple, edges)) != sorted(timeline.order):
        raise Refused("the merges did not give the planned order")


def _path(timeline: TimelineData) -> set[_Edge]:
    return {(earlier.id, later.id, later.guessed) for earlier, later in pairwise(timeline.events)}


def _causes(timeline: TimelineData) -> set[_Edge]:
    events = timeline.events + timeline.unplaced
    return {(cause, e.id) for e in events if e.development for cause in e.development.causes}


def _related(timeline: TimelineData) -> set[_Edge]:
    events = timeline.events + timeline.unplaced
    pairs = ((other, e.id) for e in events if e.development for other in e.development.related)
    return {(min(pair), max(pair)) for pair in pairs}
