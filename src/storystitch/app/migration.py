"""Giving a timeline that the first release stored its characters, differences and digest."""

import logging
from dataclasses import replace
from functools import partial

from storystitch.cypher import fragment_nodes, story_node, timeline_nodes
from storystitch.cypher.store import Store
from storystitch.cypher.transaction import Transaction
from storystitch.model import Ruling, TimelineData

log = logging.getLogger(__name__)


def migrate(store: Store, story: str) -> None:
    """Collate the story's timeline unless that was done: with the lock released, as a stitch is."""
    packed = story_node.peek(store.connection, story)
    if packed is None or timeline_nodes.is_collated(packed):
        return
    from storystitch.app.collating import collate
    from storystitch.app.model_choice import for_collation
    from storystitch.learned import encoder

    log.info("Finding the characters, differences and any digest of %s, which has none.", story)
    while True:  # Goes round again only if another writer changes the story and leaves it so.
        header, timeline = store.locked(story, lambda tx, now: (now, timeline_nodes.read(tx, now)))
        if timeline is None or timeline.collated:
            return
        # Opening a stored story fetches no new model. Stitching it again does.
        models = for_collation(encoder.load(), entailed=False)
        by_name = tuple(
            sorted(timeline.fragments, key=lambda one: one.name)
        )  # As a stitch has them.
        collated = collate(replace(timeline, fragments=by_name), models, _rulings(timeline))
        if store.locked(story, partial(_write, collated, header)):
            return


def _rulings(timeline: TimelineData) -> list[Ruling]:
    """Those that the stitch applied: a digest must not quote what a person has excluded."""
    from storystitch.corrections import resolve

    waiting = {one.correction for one in timeline.suspended}
    applied = [one for one in timeline.corrections if one not in waiting]
    return resolve(applied, timeline.fragments)[0]


def _write(
    timeline: TimelineData, then: story_node.Header, tx: Transaction, now: story_node.Header
) -> bool:
    if now == then:
        fragment_nodes.add_citations(tx, timeline.fragments)
        timeline_nodes.write_collation(tx, timeline)
    return now == then
