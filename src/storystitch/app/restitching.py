"""Stitching a stored story: plan with the lock released, then store under it."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from storystitch.app import correction_lists
from storystitch.app.public_timeline import Timeline, public
from storystitch.corrections import References, adopt
from storystitch.cypher import fragment_nodes, removals, story_node, timeline_nodes
from storystitch.cypher.store import Store
from storystitch.cypher.transaction import Transaction
from storystitch.errors import CorrectionError, DatabaseError, InputError
from storystitch.learned import memory
from storystitch.model import Correction, Fragment, Options, Plan, TimelineData
from storystitch.support import progress

log = logging.getLogger(__name__)

Amendment = Callable[[tuple[Correction, ...], References], Sequence[Correction]]
"""Takes a story's corrections and references, and returns the corrections that it should have."""

_ATTEMPTS = 20


@memory.remembering()
def restitch(
    store: Store,
    story: str,
    *,
    choose: Callable[[Options], Options] = lambda last: last,
    amend: Amendment | None = None,
    replacing: bool = False,
    returning: Sequence[Correction] = (),
) -> Timeline:
    """Stitch with options chosen in view of the last, and store any change to the corrections too.

    An amendment writes only what it changes. Without one, the graph is built anew.
    A change that is `replacing` them is recorded for `restore`.
    A new correction that cannot be applied is refused, unless it is only `returning` to the list.
    If another writer changes the story meanwhile, the plan is thrown away and made again.
    """
    from storystitch.app.planning import plan, references_of

    for _ in range(_ATTEMPTS):
        header, fragments = store.locked(story, read_sources)
        if not fragments:
            raise InputError(
                f"Story {story!r} has no fragments. Add some with `storystitch ingest`."
            )
        chosen = choose(_last_options(header))
        wanted = header.corrections
        if amend:
            wanted = tuple(amend(wanted, references_of(fragments)))
        planned = plan(fragments, kind=header.kind, options=chosen, corrections=wanted)
        _refuse_new_suspensions(planned.timeline, [*header.corrections, *returning])
        stored = kept_timeline(header, fragments) if amend else None
        before = adopt(header.corrections, fragments) if replacing else wanted
        replaced = removals.Replacement(tuple(before), wanted)
        progress.begin("saving")
        if store.locked(story, partial(_write, planned, stored, chosen, replaced, header)):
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
    return header, fragment_nodes.recall(tx, header.digests)


def kept_timeline(header: story_node.Header, fragments: Sequence[Fragment]) -> TimelineData | None:
    """Return the stored timeline as it was written, if it was written from here and is current."""
    found = None if header.stale else memory.recall("stored", header.edition, TimelineData)
    return found and replace(found, fragments=tuple(fragments))


def _last_options(header: story_node.Header) -> Options:
    last = header.options or Options()
    if last.lead is None or last.lead in header.digests:
        return last
    log.warning("The last stitch's lead, %s, is no longer in the story.", last.lead)
    return replace(last, lead=None)


def _write(
    planned: Plan,
    stored: TimelineData | None,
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
    edition = timeline_nodes.write(tx, planned, stored if now.edition == then.edition else None)
    memory.keep("stored", edition, replace(planned.timeline, fragments=()))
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
