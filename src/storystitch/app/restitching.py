"""Stitching a stored story: plan with the lock released, then store under it."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from storystitch.app import correction_lists
from storystitch.app.public_timeline import Timeline, public
from storystitch.corrections import adopt
from storystitch.cypher import fragment_nodes, removals, story_node, timeline_nodes
from storystitch.cypher.store import Store
from storystitch.cypher.transaction import Transaction
from storystitch.errors import CorrectionError, DatabaseError, InputError
from storystitch.model import Correction, Fragment, Options, Plan, TimelineData
from storystitch.support import progress

log = logging.getLogger(__name__)

Amendment = Callable[[tuple[Correction, ...], Sequence[Fragment]], Sequence[Correction]]
"""Takes a story's corrections and fragments, and returns the corrections that it should have."""

_ATTEMPTS = 20


def restitch(
    store: Store,
    story: str,
    *,
    choose: Callable[[Options], Options] = lambda last: last,
    amend: Amendment | None = None,
    replacing: bool = False,
) -> Timeline:
    """Stitch with options chosen in view of the last, and store any change to the corrections too.

    A change that is `replacing` them is recorded for `restore`.
    If another writer changes the story meanwhile, the plan is thrown away and made again.
    """
    from storystitch.app.planning import plan

    for _ in range(_ATTEMPTS):
        header, fragments = store.locked(story, read_sources)
        if not fragments:
            raise InputError(
                f"Story {story!r} has no fragments. Add some with `storystitch ingest`."
            )
        chosen = choose(_last_options(header))
        wanted = tuple(amend(header.corrections, fragments)) if amend else header.corrections
        planned = plan(fragments, kind=header.kind, options=chosen, corrections=wanted)
        _refuse_new_suspensions(planned.timeline, header.corrections)
        before = adopt(header.corrections, fragments) if replacing else wanted
        replaced = removals.Replacement(tuple(before), wanted)
        progress.begin("saving")
        if store.locked(story, partial(_write, planned, chosen, replaced, header)):
            if replacing:
                correction_lists.report(story, replaced)
            return public(planned.timeline)
    raise DatabaseError(
        f"Story {story!r} kept changing while it was being stitched. "
        "Try again when its other writers have finished."
    )


def read_sources(
    tx: Transaction, header: story_node.Header
) -> tuple[story_node.Header, Sequence[Fragment]]:
    return header, fragment_nodes.read(tx, header.digests)


def _last_options(header: story_node.Header) -> Options:
    last = header.options or Options()
    if last.lead is None or last.lead in header.digests:
        return last
    log.warning("The last stitch's lead, %s, is no longer in the story.", last.lead)
    return replace(last, lead=None)


def _write(
    planned: Plan,
    options: Options,
    replaced: removals.Replacement,
    then: story_node.Header,
    tx: Transaction,
    now: story_node.Header,
) -> bool:
    if now.inputs != then.inputs:
        return False
    if replaced.before != replaced.after:
        removals.keep(tx, replaced)
    timeline_nodes.write(tx, planned)
    if planned.timeline.corrections != now.corrections:
        story_node.set_corrections(tx, planned.timeline.corrections)
    story_node.update(tx, stale=False, **story_node.last_stitch(options))
    return True


def _refuse_new_suspensions(timeline: TimelineData, stored: Sequence[Correction]) -> None:
    if all(suspended.correction in stored for suspended in timeline.suspended):
        return
    old = {*stored, *adopt(stored, timeline.fragments)}  # As they were, and as written today.
    for suspended in timeline.suspended:
        if (new := suspended.correction) not in old:
            raise CorrectionError(f"`{new}` was refused. {suspended.reason}")
