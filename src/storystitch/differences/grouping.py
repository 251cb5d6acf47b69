"""Gathering clashes into differences: one entry for a dispute, with every telling on its side."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product

import networkx as nx

from storystitch.differences.clashes import Clash
from storystitch.differences.confirming import events_of
from storystitch.differences.particulars import Particular, say_the_same
from storystitch.differences.slots import Alignment, Slot
from storystitch.model import Difference, DifferenceKind, PassageRef, TimelineData

_KINDS: dict[str, DifferenceKind] = {
    "number": "number",
    "time": "time",
    "name": "name",
    "place": "place",
    "direction": "place",
    "answer": "negation",
    "being": "agent",
    "verb": "outcome",
}


@dataclass(eq=False)
class _Dispute:
    members: list[Particular]
    clashes: list[Clash] = field(default_factory=list)

    def admits(self, others: Iterable[Particular]) -> bool:
        """No telling is on two sides."""
        couples = product(self.members, others)
        return all(a.span.fragment != b.span.fragment or say_the_same(a, b) for a, b in couples)


def group(
    timeline: TimelineData, aligned: Alignment, clashes: Iterable[Clash], synonyms: Iterable[Slot]
) -> Iterator[Difference]:
    """`synonyms` are slots whose different words are taken to say the same."""
    same = {frozenset((slot.a.value, slot.b.value)) for slot in synonyms}
    episode = dict(zip(aligned.near.passages.refs, aligned.near.episode.tolist(), strict=True))
    uses: dict[Hashable, list[Particular]] = defaultdict(list)
    for own in aligned.particulars:
        for one in own:
            uses[one.claim].append(one)
    for dispute in _disputes(clashes, aligned.alike):
        members = _throughout(sorted(dispute.members, key=lambda one: one.span), uses, episode)
        sides = _sides(members, dispute.clashes, same)
        variants = tuple(tuple(one.span for one in side) for side in sides)
        events = events_of(timeline, [one.span for one in dispute.members])
        surest = dispute.clashes[0]
        yield Difference(_kind(surest), variants, events, round(surest.belief, 3))


def weight(difference: Difference) -> float:
    """A dispute weighs more the surer it is, and the more of the story it runs through."""
    return difference.confidence * math.log(sum(map(len, difference.variants)) + 2)


def _disputes(clashes: Iterable[Clash], alike: Iterable[Slot]) -> list[_Dispute]:
    """Kruskal's algorithm, surest first. Then those who say the same in the same slot join in."""
    of: dict[Hashable, _Dispute] = {}

    def join(a: Particular, b: Particular) -> _Dispute | None:
        one, other = (of.get(p.claim) or _Dispute([p]) for p in (a, b))
        if one is not other:
            if not one.admits(other.members):
                return None
            one.members += other.members
            one.clashes = sorted(one.clashes + other.clashes, key=lambda clash: -clash.belief)
        one.members += [p for p in (a, b) if p not in one.members]
        of.update((member.claim, one) for member in one.members)
        return one

    for clash in sorted(clashes, key=lambda one: -one.belief):
        if dispute := join(clash.a, clash.b):
            dispute.clashes.append(clash)
    disputed = {one.span for dispute in of.values() for one in dispute.members}
    for slot in alike:
        if slot.a.span in disputed or slot.b.span in disputed:
            join(slot.a, slot.b)
    return list(dict.fromkeys(of.values()))


def _throughout(
    members: Sequence[Particular],
    uses: Mapping[Hashable, list[Particular]],
    episode: Mapping[PassageRef, int],
) -> list[Particular]:
    """Add the other uses of each thing or being, in every scene where its rival appears too.

    Where one telling has both, the dispute is only about the passages in which it was found.
    """
    rivals = [(a, b) for a, b in product(members, repeat=2) if not say_the_same(a, b)]
    if any(len(uses[a.span.fragment, b.value]) > 1 for a, b in rivals):
        return list(members)
    scenes = defaultdict(list)
    for claim in dict.fromkeys(one.claim for one in members if one.sort != "adjective"):
        for one in uses[claim]:
            scenes[episode[one.span.passage_ref]].append(one)
    shared = (some for some in scenes.values() if not all(say_the_same(some[0], p) for p in some))
    return list({one.span: one for some in (members, *shared) for one in some}.values())


def _sides(
    members: Sequence[Particular], clashes: Iterable[Clash], synonyms: set[frozenset[Hashable]]
) -> list[list[Particular]]:
    """Values that say the same are one side, unless that would bring two that clash together."""
    opposed = [(clash.a.value, clash.b.value) for clash in clashes]
    said = {one.value: one for one in members}
    alike: nx.Graph[Hashable] = nx.empty_graph(said)
    for a, b in combinations(said, 2):
        if say_the_same(said[a], said[b]) or frozenset((a, b)) in synonyms:
            alike.add_edge(a, b)
            if any(nx.has_path(alike, *couple) for couple in opposed):
                alike.remove_edge(a, b)
    sides = ([p for p in members if p.value in side] for side in nx.connected_components(alike))
    return sorted(sides, key=lambda side: min(one.span for one in side))


def _kind(clash: Clash) -> DifferenceKind:
    if clash.a.negated != clash.b.negated:
        return "negation"
    sorts = {clash.a.sort, clash.b.sort}
    return next((kind for sort, kind in _KINDS.items() if sort in sorts), "thing")
