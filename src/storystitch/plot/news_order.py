"""The order of a news story: corrections first, then dates, then the best-supported plot links."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import chain, combinations, pairwise, product
from typing import NamedTuple

import networkx as nx

from storystitch.graph.event_graph import EventGraph
from storystitch.plot.expected_order import Slot
from storystitch.plot.happenings import Happening
from storystitch.times import comparing

Step = tuple[Happening, Happening]

_HUBS = 8  # Of each date's events, those that are tied to every event of a neighbouring date.


class _Midnight(NamedTuple):
    """The start of a day. Dated events lie between two, which orders them all in few steps."""

    day: int


_Node = Happening | _Midnight


class Order:
    """All that is established about the order of some events. It never holds a cycle."""

    def __init__(
        self, events: Sequence[Happening], ruled: Iterable[Step], corrected: Collection[Happening]
    ) -> None:
        """A person gave the `ruled` steps, and the dates of the `corrected` events."""
        self._events = events
        spans = {event: comparing.ordinals(event.date) for event in events if event.date}
        days = sorted({day for start, end in spans.values() for day in (start, end + 1)})
        midnights = [_Midnight(day) for day in days]
        self._graph = EventGraph[_Node]([*midnights, *events], [*pairwise(midnights), *ruled])
        self.overruled: list[Happening] = []
        """Events that a correction puts where their dates cannot be."""
        for event in sorted(spans, key=lambda one: (one not in corrected, -one.prominence)):
            after, before = _Midnight(spans[event][0]), _Midnight(spans[event][1] + 1)
            if self._graph.reaches(event, after) or self._graph.reaches(before, event):
                self.overruled.append(event)
            else:
                self._graph.add_step(after, event)
                self._graph.add_step(event, before)
        self._heed_clocks(corrected)

    def _heed_clocks(self, corrected: Collection[Happening]) -> None:
        """Order a day by the clock, but only against a person's: articles mix time zones."""
        clocks = {e: e.date for e in self._events if e.date and re.search(r"T\d\d:", e.date)}
        ruled = [event for event in clocks if event in corrected]
        for one, other in chain(combinations(ruled, 2), product(ruled, clocks)):
            if clocks[one] != clocks[other] and comparing.gap(clocks[one], clocks[other]) == 0:
                self.add(*sorted((one, other), key=clocks.__getitem__))

    def contradicts(self, earlier: Happening, later: Happening) -> bool:
        return self._graph.reaches(later, earlier)

    def add(self, earlier: Happening, later: Happening) -> bool:
        return self._graph.add_step(earlier, later)

    def date_steps(self) -> Iterator[Step]:
        """Yield steps between the events of neighbouring dates."""
        by_span = defaultdict(list)
        for event in self._events:
            if event.date and event not in self.overruled:
                by_span[comparing.ordinals(event.date)].append(event)
        hubs = {s: nlargest(_HUBS, of, key=lambda one: one.prominence) for s, of in by_span.items()}
        for span in sorted(by_span):
            earlier = [other for other in by_span if other[1] < span[0]]
            latest_start = max((start for start, _ in earlier), default=0)
            for other in (other for other in earlier if other[1] >= latest_start):
                yield from product(hubs[other], by_span[span])
                yield from product(by_span[other], hubs[span])

    def path(self, expected: Mapping[Happening, Slot]) -> dict[Happening, Slot]:
        """Return the events in an order that agrees with every step, each with its final slot.

        The more prominent of two events keeps its expected slot, and the other gives way.
        """
        graph = nx.DiGraph()
        graph.add_nodes_from(self._events)
        graph.add_edges_from(self._graph.steps)
        earliest: dict[_Node, Slot] = {}
        latest: dict[_Node, Slot] = {}
        ranked = sorted(self._events, key=lambda one: (one.date is None, -one.prominence))
        for event in ranked:
            slot = max(expected[event], earliest.get(event, expected[event]))
            slot = min(slot, latest.get(event, slot))
            _spread(graph.succ, event, slot, earliest, forwards=True)
            _spread(graph.pred, event, slot, latest, forwards=False)

        def priority(node: _Node) -> tuple[tuple[float, ...], float]:
            return ((), 0) if isinstance(node, _Midnight) else (earliest[node], -node.prominence)

        nodes = nx.lexicographical_topological_sort(graph, key=priority)
        return {node: earliest[node] for node in nodes if isinstance(node, Happening)}


def _spread(
    neighbours: Mapping[_Node, Iterable[_Node]],
    origin: _Node,
    slot: Slot,
    bounds: dict[_Node, Slot],
    *,
    forwards: bool,
) -> None:
    """Tighten the bound of `origin`, and of all that it reaches, to `slot`."""
    waiting = [origin]
    while waiting:
        node = waiting.pop()
        if node not in bounds or (bounds[node] < slot if forwards else bounds[node] > slot):
            bounds[node] = slot
            waiting += neighbours[node]
