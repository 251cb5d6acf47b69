"""What a stitch derives, written to the graph and read back along the story path."""

import hashlib
import logging
from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import replace
from typing import Any

import msgspec

from storystitch.cypher import (
    collation_nodes,
    digest_nodes,
    event_nodes,
    fragment_nodes,
    revising,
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

log = logging.getLogger(__name__)

_NOTHING = TimelineData(kind="narrative", settings={}, fragments=(), episodes=())
_IN_THE_GRAPH = (
    *("fragments", "episodes", "unplaced", "order", "merges", "plot_links"),
    *("parallels", "characters", "differences"),
)


def discard(tx: Transaction) -> None:
    """Give up the timeline. The caller sweeps away its nodes."""
    tx.run("timeline_nodes.discard_nodes")
    tx.run("timeline_nodes.delete_links")
    story_node.update(tx, timeline=None, stamp=None, stitched=None, events=None, episodes=None)


def write(tx: Transaction, plan: Plan, stored: TimelineData | None = None) -> story_node.Edition:
    """Replace the story's timeline. The caller holds the lock.

    Given the `stored` one, only the difference is written, unless the graph proves to be otherwise.
    """
    if stored:
        try:
            return _revise(tx, stored, plan)
        except Refused:
            log.info("%s was changed from outside, so it is written whole.", tx.story)
    discard(tx)
    return _revise(tx, _NOTHING, plan)


def write_collation(tx: Transaction, timeline: TimelineData) -> None:
    """Replace only the stored timeline's characters, differences, agreements and digest."""
    tx.run("collation_nodes.discard")
    _finish(tx, _NOTHING, timeline, built=True)


def is_collated(packed: str) -> bool:
    return unpack(TimelineData, packed).collated


def _revise(tx: Transaction, stored: TimelineData, plan: Plan) -> story_node.Edition:
    timeline = plan.timeline
    built = event_nodes.revise(tx, stored, plan)
    _revise_episodes(tx, stored.episodes, timeline.episodes, built)
    if stored.plot_links != timeline.plot_links:
        old, new = (
            _links(tx, [(o, o.source, o.target) for o in one.plot_links], "type explicit signal")
            for one in (stored, timeline)
        )
        _create_links(tx, "create_plot_links", revising.links(tx, "PLOT_LINK", old, new))
    return _finish(tx, stored, timeline, built=bool(built))


def _finish(
    tx: Transaction, stored: TimelineData, timeline: TimelineData, *, built: bool
) -> story_node.Edition:
    if stored.parallels != timeline.parallels:
        old, new = (
            _links(tx, [(o, o.a, o.b) for o in one.parallels], "confirmed agreement")
            for one in (stored, timeline)
        )
        _create_links(tx, "create_parallels", revising.links(tx, "PARALLEL", old, new))
    collation_nodes.revise(tx, stored, timeline, built=built)
    digest_nodes.revise(tx, stored, timeline)
    tx.run("story_node.sweep")
    edition = story_node.Edition(
        hashlib.sha256(msgspec.json.encode(replace(timeline, fragments=()))).hexdigest(),
        pack(timeline, **dict.fromkeys(_IN_THE_GRAPH, ())),
    )
    story_node.update(
        tx,
        **edition._asdict(),
        stitched=sorted(timeline.columns),
        events=len(timeline.events),
        episodes=len(timeline.episodes),
    )
    return edition


def read(tx: Transaction, header: story_node.Header) -> TimelineData | None:
    if header.timeline is None:
        return None
    fragments = fragment_nodes.recall(tx, header.stitched_digests)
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


def _revise_episodes(
    tx: Transaction, stored: Sequence[Episode], episodes: Sequence[Episode], built: Set[str]
) -> None:
    def rows(some: Sequence[Episode], new: Set[str]) -> list[revising.Row]:
        return [
            {
                "properties": fields(episode, "id title confirmed")
                | {"name": episode.title[:60], "position": position}
                | {"data": pack(episode, title="", events=())},
                "events": [event.mentions[0] for event in episode.events],
                "has_new_events": not new.isdisjoint(event.id for event in episode.events),
            }
            for position, episode in enumerate(some)
        ]

    missing = revising.nodes(tx, "Episode", rows(stored, set()), rows(episodes, built))
    tx.each(
        "timeline_nodes.create_episodes",
        [row | {"events": [tx.key(*ref) for ref in row["events"]]} for row in missing],
    )


def _links(
    tx: Transaction, links: Sequence[tuple[Parallel | PlotLink, Any, Any]], named: str
) -> list[revising.Row]:
    return [
        {
            "a": tx.key(*a),
            "b": tx.key(*b),
            "properties": fields(link, f"confidence conflict {named}")
            | {"position": position, "data": pack(link)},
        }
        for position, (link, a, b) in enumerate(links)
    ]


def _create_links(tx: Transaction, statement: str, rows: Sequence[revising.Row]) -> None:
    if sum(tx.each(f"timeline_nodes.{statement}", rows)) != len(rows):
        raise Refused("it links a passage or a mention that the story has not")
