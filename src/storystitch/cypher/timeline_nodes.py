"""What a stitch derives, written to the graph and read back along the story path."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from storystitch.cypher import (
    collation_nodes,
    digest_nodes,
    fragment_nodes,
    guarded_merges,
    story_node,
)
from storystitch.cypher.guarded_merges import Refused
from storystitch.cypher.packing import fields, pack, unpack
from storystitch.cypher.transaction import Transaction
from storystitch.errors import DatabaseError
from storystitch.model import (
    Difference,
    Episode,
    Event,
    Merge,
    Parallel,
    Plan,
    PlotLink,
    TimelineData,
)

_IN_THE_GRAPH = (
    *("fragments", "episodes", "unplaced", "order", "merges", "plot_links"),
    *("parallels", "characters", "differences"),
)


def discard(tx: Transaction) -> None:
    """Give up the timeline. The caller sweeps away its nodes."""
    tx.run("timeline_nodes.discard_nodes")
    tx.run("timeline_nodes.delete_links")
    story_node.update(tx, timeline=None, stitched=None, events=None, episodes=None)


def write(tx: Transaction, plan: Plan) -> None:
    """Replace the story's timeline. The caller holds the lock."""
    timeline = plan.timeline
    discard(tx)
    guarded_merges.build_events(tx, plan)
    _describe_events(tx, timeline)
    _write_episodes(tx, timeline.episodes)
    tx.run("timeline_nodes.create_path")
    [(edges, backward)] = tx.run("timeline_nodes.read_order")
    if backward:
        raise Refused("its order has a cycle, or its path runs against its order")
    if sorted(map(tuple, edges)) != sorted(timeline.order):
        raise Refused("the merges did not give the planned order")
    _write_plot(tx, timeline)
    _finish(tx, timeline)


def write_collation(tx: Transaction, timeline: TimelineData) -> None:
    """Replace only the stored timeline's characters, differences, agreements and digest."""
    tx.run("collation_nodes.discard")
    _finish(tx, timeline)


def is_collated(packed: str) -> bool:
    return unpack(TimelineData, packed).collated


def _finish(tx: Transaction, timeline: TimelineData) -> None:
    parallels = [(one, one.a, one.b) for one in timeline.parallels]
    _write_links(tx, "timeline_nodes.create_parallels", parallels, "confirmed agreement")
    collation_nodes.write(tx, timeline)
    digest_nodes.write(tx, timeline)
    tx.run("story_node.sweep")
    story_node.update(
        tx,
        timeline=pack(timeline, **dict.fromkeys(_IN_THE_GRAPH, ())),
        stitched=sorted(timeline.columns),
        events=len(timeline.events),
        episodes=len(timeline.episodes),
    )


def read(tx: Transaction, header: story_node.Header) -> TimelineData | None:
    if header.timeline is None:
        return None
    fragments = fragment_nodes.read(tx, (n for n in header.digests if n in header.stitched))
    refs = {tx.key(*ref): ref for fragment in fragments for ref, _ in fragment.mentions()}

    def event(data: str, label: str, keys: list[str]) -> Event:
        return unpack(Event, data, label=label, mentions=tuple(sorted(refs[key] for key in keys)))

    runs = defaultdict(list)
    for *found, episode in tx.value("timeline_nodes.read_path"):
        runs[episode].append(event(*found))
    episodes = tuple(
        unpack(Episode, data, title=title, events=tuple(runs[position]))
        for position, data, title in tx.value("timeline_nodes.read_episodes")
    )
    unplaced = [event(*found) for found in tx.value("timeline_nodes.read_unplaced")]
    events = [*unplaced, *(event for episode in episodes for event in episode.events)]
    if sum(len(event.mentions) for event in events) != len(refs):
        raise DatabaseError(
            f"The timeline of {tx.story!r} was changed from outside storystitch. "
            "`storystitch check` says how, and `storystitch stitch --keep-options` builds it anew."
        )
    links = dict(tx.run("timeline_nodes.read_links"))
    return unpack(
        TimelineData,
        header.timeline,
        fragments=fragments,
        episodes=episodes,
        unplaced=tuple(sorted(unplaced, key=lambda event: event.mentions)),
        order=tuple(sorted(map(tuple, tx.run("timeline_nodes.read_order")[0]["edges"]))),
        parallels=tuple(unpack(Parallel, data) for data in links.get("PARALLEL", ())),
        merges=tuple(unpack(Merge, data) for data in links.get("MERGED_WITH", ())),
        plot_links=tuple(unpack(PlotLink, data) for data in links.get("PLOT_LINK", ())),
        characters=collation_nodes.read_characters(tx),
        differences=tuple(unpack(Difference, data) for data in links.get("DIFFERS", ())),
    )


def _describe_events(tx: Transaction, timeline: TimelineData) -> None:
    events = timeline.events + timeline.unplaced
    if sorted(mention for event in events for mention in event.mentions) != sorted(
        ref for fragment in timeline.fragments for ref, _ in fragment.mentions()
    ) or not all(event.mentions for event in events):
        raise Refused("it does not put each mention in exactly one event")
    moved = set(timeline.out_of_order)
    rows = [
        {
            "mentions": [tx.key(*mention) for mention in event.mentions],
            "event": _event(event, position if position < len(timeline.events) else None)
            | {"out_of_order": any(ref.passage_ref in moved for ref in event.mentions)},
        }
        for position, event in enumerate(events)
    ]
    if sum(tx.each("timeline_nodes.describe_events", rows)) != len(rows):
        raise Refused("the merges did not give the planned events")


def _event(event: Event, position: int | None) -> dict[str, Any]:
    properties = fields(event, "id label confidence confirmed guessed")
    if event.development:
        properties |= fields(event.development, "date qualifier inferred sources climax background")
    if event.timing:
        properties |= fields(event.timing, "date basis earliest latest minute")
    return properties | {
        "position": position,
        "tellings": len({mention.fragment for mention in event.mentions}),
        "data": pack(event, label="", mentions=()),
    }


def _write_episodes(tx: Transaction, episodes: Sequence[Episode]) -> None:
    tx.each(
        "timeline_nodes.create_episodes",
        [
            {
                "episode": fields(episode, "id title confirmed")
                | {"position": position, "data": pack(episode, title="", events=())},
                "events": [tx.key(*event.mentions[0]) for event in episode.events],
            }
            for position, episode in enumerate(episodes)
        ],
    )


def _write_links(
    tx: Transaction,
    statement: str,
    links: Sequence[tuple[Parallel | PlotLink, Any, Any]],
    named: str,
) -> None:
    rows = [
        {
            "a": tx.key(*a),
            "b": tx.key(*b),
            "properties": fields(link, f"confidence conflict {named}")
            | {"position": position, "data": pack(link)},
        }
        for position, (link, a, b) in enumerate(links)
    ]
    if sum(tx.each(statement, rows)) != len(rows):
        raise Refused("it links a passage or a mention that the story has not")


def _write_plot(tx: Transaction, timeline: TimelineData) -> None:
    links = [(one, one.source, one.target) for one in timeline.plot_links]
    _write_links(tx, "timeline_nodes.create_plot_links", links, "type explicit signal")
    events = timeline.events + timeline.unplaced
    keys = {event.id: tx.key(*event.mentions[0]) for event in events}
    causes = [(cause, e.id) for e in events if e.development for cause in e.development.causes]
    if not all(cause in keys for cause, _ in causes):
        raise Refused("it names a cause that is not one of its events")
    tx.each(
        "timeline_nodes.create_causes", [[keys[cause], keys[effect]] for cause, effect in causes]
    )
    related = {
        (min(other, e.id), max(other, e.id))
        for e in events
        if e.development
        for other in e.development.related
    }
    if not all(a in keys and b in keys for a, b in related):
        raise Refused("it relates an event to one that it has not")
    tx.each("timeline_nodes.create_related", [[keys[a], keys[b]] for a, b in sorted(related)])
