"""Guarded merges: Neo4j builds the events, and refuses any merge that would close a cycle.

Every event has a rank. Neo4j checks that no NEXT edge lowers it and that only equals merge, and
so may confine its search for a path to one rank. Wrong ranks get a plan refused, never a cycle in.
"""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import pairwise

from storystitch.cypher.packing import fields, pack
from storystitch.cypher.transaction import Transaction
from storystitch.errors import DatabaseError
from storystitch.model import Event, MentionRef, Merge, Plan, TimelineData


class Refused(DatabaseError):
    """Neo4j would not store a timeline as planned."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"Neo4j refused the timeline: {reason}. The story is as it was.")


def build_events(
    tx: Transaction,
    plan: Plan,
    ranked: Mapping[MentionRef, int],
    standing: Iterable[Event] = (),
    joined: Container[tuple[str, ...]] = (),
) -> None:
    """Build all but the `standing` events, which have their new ranks. NEXT has `joined` some."""
    home = {mention: event for event in standing for mention in event.mentions}

    def missing(a: MentionRef, b: MentionRef) -> bool:
        if a in home and b in home:
            return home[a] is not home[b] and (home[a].id, home[b].id) not in joined
        return True

    def first(mention: MentionRef) -> MentionRef:
        return home[mention].mentions[0] if mention in home else mention

    steps = [(first(a), first(b)) for a, b in plan.steps if missing(a, b)]
    seed(tx, {mention: rank for mention, rank in ranked.items() if mention not in home}, steps)
    neighbours = plan.timeline.settings.get("method") == "paper"
    if refused := merge(tx, plan.timeline.merges, neighbours=neighbours, made=home):
        a, b = (f"{m.fragment}#{m.passage}@{m.start}" for m in (refused[0].a, refused[0].b))
        raise Refused(f"merging {a} with {b} would put an event before itself")


def replay(timeline: TimelineData) -> Plan:
    """Return a plan that arrives at a finished timeline."""
    first = {e.id: m for e in timeline.events + timeline.unplaced for m in e.mentions[:1]}
    return Plan(timeline, tuple((first[a], first[b]) for a, b in timeline.order))


def ranks(plan: Plan) -> dict[MentionRef, int]:
    """Give each mention the depth of its planned event, along the steps and the story path.

    Events on or after a cycle share the last rank, so the search that refuses them is unpruned.
    """
    events = plan.timeline.events + plan.timeline.unplaced
    home = {mention: number for number, event in enumerate(events) for mention in event.mentions}
    if not all(a in home and b in home for a, b in plan.steps):
        raise Refused("it orders a mention that is in no event")
    edges = {(home[a], home[b]) for a, b in plan.steps}
    following: list[list[int]] = [[] for _ in events]
    waiting_for = [0] * len(events)
    for earlier, later in edges.union(pairwise(range(len(plan.timeline.events)))):
        if earlier != later:
            following[earlier].append(later)
            waiting_for[later] += 1
    depths = {number: 0 for number, count in enumerate(waiting_for) if not count}
    for number in (ready := list(depths)):  # Kahn's algorithm, which meets them in order of depth.
        for later in following[number]:
            waiting_for[later] -= 1
            if not waiting_for[later]:
                depths[later] = depths[number] + 1
                ready.append(later)
    depth = max(depths.values(), default=-1) + 1
    return {mention: depths.get(number, depth) for mention, number in home.items()}


def seed(
    tx: Transaction, ranks: Mapping[MentionRef, int], steps: Sequence[tuple[MentionRef, MentionRef]]
) -> None:
    """Make one event for each mention, and a NEXT edge for each step."""
    mentions = [[tx.key(*mention), rank] for mention, rank in ranks.items()]
    if sum(tx.each("guarded_merges.seed", mentions)) != len(mentions):
        raise Refused("it has a mention that the story has not")
    edges = [[tx.key(*a), tx.key(*b)] for a, b in dict.fromkeys(steps)]
    if sum(tx.each("guarded_merges.connect", edges)) != len(edges):
        raise Refused("one of its NEXT edges lowers the rank")


def merge(
    tx: Transaction, merges: Sequence[Merge], *, neighbours: bool, made: Container[MentionRef] = ()
) -> list[Merge]:
    """Carry out the merges in turn, and return those that Neo4j refused.

    With `neighbours`, as in the paper, only a path through a third event is an obstacle. The events
    of the mentions that are `made` are already whole.
    """
    due = [(position, merge) for position, merge in enumerate(merges) if merge.a not in made]
    rows = [
        {
            "a": tx.key(*merge.a),
            "b": tx.key(*merge.b),
            "position": position,
            "properties": fields(merge, "confidence confirmed") | {"data": pack(merge)},
        }
        for position, merge in due
    ]
    batches = tx.each("guarded_merges.merge", rows, neighbours=neighbours)
    done = {position for batch in batches for position in batch}
    return [merge for position, merge in due if position not in done]


def path_between(
    tx: Transaction, sources: Sequence[MentionRef], targets: Sequence[MentionRef]
) -> list[tuple[MentionRef, ...]]:
    """Return the events along a shortest NEXT path from any source to any target, or []."""
    events = tx.value(
        "guarded_merges.path_between",
        sources=[tx.key(*mention) for mention in sources],
        targets=[tx.key(*mention) for mention in targets],
    )
    return [tuple(sorted(MentionRef(*mention) for mention in event)) for event in events]
