"""A directed graph that refuses any step or merge that would close a cycle."""

from collections.abc import Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import pairwise
from typing import Generic, TypeVar

Node = TypeVar("Node", bound=Hashable)


class EventGraph(Generic[Node]):
    """Events as groups of nodes, with steps from earlier events to later ones.

    Every step leads to a higher rank, so a search for a path need only look at the ranks between
    its two ends, and only those are shuffled after a change (Pearce and Kelly's method). It is
    quickest when `nodes` come roughly in their final order.

    >>> graph = EventGraph("abcd", [("a", "b"), ("c", "d")])
    >>> graph.merge("b", "c"), graph.merge("d", "a")
    (True, False)
    >>> graph.path("a", "d")
    [('a',), ('b', 'c'), ('d',)]
    """

    def __init__(self, nodes: Iterable[Node], steps: Iterable[tuple[Node, Node]] = ()) -> None:
        self._event = {node: number for number, node in enumerate(nodes)}
        self._members = {number: [node] for node, number in self._event.items()}
        self._rank = list(self._members)
        self._next: list[set[int]] = [set() for _ in self._rank]
        self._previous: list[set[int]] = [set() for _ in self._rank]
        self._sides: dict[int, set[int]] = {}
        self._partings = 0
        self.steps: list[tuple[Node, Node]] = []
        for earlier, later in steps:
            if not self.add_step(earlier, later):
                raise ValueError(f"The step from {earlier} to {later} closes a cycle.")

    def __contains__(self, node: Node) -> bool:
        return node in self._event

    def members(self, node: Node) -> tuple[Node, ...]:
        """Return the nodes that are one event with `node`."""
        return tuple(self._members[self._event[node]])

    def same(self, a: Node, b: Node) -> bool:
        return self._event[a] == self._event[b]

    def events(self) -> list[tuple[Node, ...]]:
        """Return every event's nodes, in an order that agrees with all steps."""
        return [tuple(self._members[e]) for e in sorted(self._members, key=self._rank.__getitem__)]

    def reaches(self, earlier: Node, later: Node) -> bool:
        """Tell whether steps lead from one node's event to the other's, or the two are one."""
        return self._search(self._event[earlier], self._event[later])[1]

    def path(self, earlier: Node, later: Node) -> list[tuple[Node, ...]]:
        """Return the events along a path between two nodes, or nothing if there is none."""
        source, target = self._event[earlier], self._event[later]
        came_from, found = self._search(source, target)
        trail = [target] if found else []
        while trail and trail[-1] != source:
            trail.append(came_from[trail[-1]])
        return [tuple(self._members[event]) for event in reversed(trail)]

    def add_step(self, earlier: Node, later: Node) -> bool:
        """Put one event before another, unless the other already comes first or is the same."""
        source, target = self._event[earlier], self._event[later]
        if self._rank[source] >= self._rank[target]:
            following, cyclic = self._search(target, source)
            if cyclic:
                return False
            self._rerank(self._preceding(source, down_to=target), following)
        self._next[source].add(target)
        self._previous[target].add(source)
        self.steps.append((earlier, later))
        return True

    def keep_apart(self, these: Iterable[Node], those: Iterable[Node]) -> None:
        """Refuse from now on any merge that would put one of `these` with one of `those`."""
        self._partings += 1
        for side, nodes in ((self._partings, these), (-self._partings, those)):
            for node in nodes:
                self._sides.setdefault(self._event[node], set()).add(side)

    def kept_apart(self, a: Node, b: Node) -> bool:
        others = self._sides.get(self._event[b], ())
        return any(-side in others for side in self._sides.get(self._event[a], ()))

    def merge(self, a: Node, b: Node, *, neighbours: bool = False) -> bool:
        """Make two events one, unless they are already, are kept apart, or have a path between.

        With `neighbours`, a direct step between the two is dropped, and only a path through a
        third event refuses the merge.
        """
        low, high = sorted((self._event[a], self._event[b]), key=self._rank.__getitem__)
        if low == high or self.kept_apart(a, b):
            return False
        following, cyclic = self._search(low, high, skip_direct=neighbours)
        if cyclic:
            return False
        self._next[low].discard(high)
        self._previous[high].discard(low)
        # Whatever precedes either end now ranks below `low`, and whatever follows, above it.
        self._rerank(self._preceding(high, down_to=low), following)
        self._absorb(low, high)
        return True

    def _search(
        self, source: int, target: int, *, skip_direct: bool = False
    ) -> tuple[dict[int, int], bool]:
        """Return the events reached, each with the one it was reached from, and if `target` is."""
        rank, limit = self._rank, self._rank[target]
        came_from = {source: source}
        frontier = [(0, source)]
        while frontier and target not in came_from:
            _, event = heappop(frontier)
            for successor in self._next[event]:
                if rank[successor] <= limit and successor not in came_from:
                    if skip_direct and event == source and successor == target:
                        continue
                    came_from[successor] = event
                    heappush(frontier, (-rank[successor], successor))
        return came_from, target in came_from

    def _preceding(self, event: int, *, down_to: int) -> set[int]:
        rank, limit = self._rank, self._rank[down_to]
        reached, waiting = {event}, [event]
        while waiting:
            for predecessor in self._previous[waiting.pop()]:
                if rank[predecessor] > limit and predecessor not in reached:
                    reached.add(predecessor)
                    waiting.append(predecessor)
        return reached

    def _rerank(self, earlier: Iterable[int], later: Iterable[int]) -> None:
        by_rank = self._rank.__getitem__
        events = sorted(earlier, key=by_rank) + sorted(later, key=by_rank)
        for event, rank in zip(events, sorted(map(by_rank, events)), strict=True):
            self._rank[event] = rank

    def _absorb(self, kept: int, gone: int) -> None:
        for forward, backward in ((self._next, self._previous), (self._previous, self._next)):
            for neighbour in forward[gone]:
                backward[neighbour].remove(gone)
                backward[neighbour].add(kept)
            forward[kept] |= forward[gone]
            forward[gone].clear()
        for node in self._members[gone]:
            self._event[node] = kept
        self._members[kept] += self._members.pop(gone)
        if gone in self._sides:
            self._sides.setdefault(kept, set()).update(self._sides.pop(gone))


def chain_steps(chains: Iterable[Iterable[Node]]) -> Iterator[tuple[Node, Node]]:
    """Yield the step from each node to the next in its chain."""
    for chain in chains:
        yield from pairwise(chain)
