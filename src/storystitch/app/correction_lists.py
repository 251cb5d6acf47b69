"""Changes to a story's list of corrections, and how each of them stands."""

import logging
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from storystitch import corrections
from storystitch.cypher import fragment_nodes, removals, story_node
from storystitch.cypher.packing import unpack
from storystitch.cypher.transaction import Transaction
from storystitch.errors import InputError
from storystitch.learned import memory
from storystitch.model import Correction, Fragment, TimelineData
from storystitch.support.display import count

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Standing:
    """A stored correction, with `a` and `b` as they would be written today."""

    correction: Correction
    a: str
    b: str
    suspended: str | None
    """Why it is not applied; None if it is."""


def add(
    new: Iterable[Correction],
    keep_others: bool,
    stored: Sequence[Correction],
    references: corrections.References,
) -> list[Correction]:
    """Put new corrections last. One that is made again moves there, since the newest wins."""
    # Stored ones are adopted again, or one whose words have moved could share an id with a new one.
    adopted = corrections.adopt([*(stored if keep_others else ()), *new], references)
    newest = {one.id: one for one in adopted}
    return [one for one in adopted if newest[one.id] is one]


def report(story: str, replaced: removals.Replacement) -> None:
    if gone := without(replaced.before, replaced.after):
        command = f"storystitch restore {shlex.quote(story)}"
        log.warning("Dropped %s. `%s` takes that back.", count(len(gone), "correction"), command)
    else:
        log.info("Dropped 0 corrections.")


def before_replacement(
    replaced: removals.Replacement, stored: Sequence[Correction], fragments: Sequence[Fragment]
) -> list[Correction]:
    """Return the list that there would be if all had been done but the replacement."""
    references = corrections.References(fragments)
    before, after, now = (
        corrections.adopt(some, references) for some in (replaced.before, replaced.after, stored)
    )
    undone, later = without(after, now), without(now, after)
    return [*without(before, [*undone, *later]), *later]


def without(these: Iterable[Correction], those: Iterable[Correction]) -> list[Correction]:
    known = {one.id for one in those}
    return [one for one in these if one.id not in known]


def undo(id: str | None, stored: Sequence[Correction], _: object) -> list[Correction]:
    if not stored:
        raise InputError("The story has no corrections to undo.")
    if id is None:
        return list(stored[:-1])
    ids = [one.id for one in stored]
    if id not in ids:
        raise InputError(
            f"The story has no correction {id!r}. "
            + (story_node.suggestion(id, ids) or "`storystitch corrections` lists their ids.")
        )
    return [one for one in stored if one.id != id]


@memory.remembering()
def standings(tx: Transaction, header: story_node.Header) -> list[Standing]:
    if not header.corrections:
        return []
    references = corrections.References(fragment_nodes.recall(tx, header.digests))
    rulings, unresolved = corrections.resolve(header.corrections, references)
    overruled = unpack(TimelineData, header.timeline).suspended if header.timeline else ()
    reasons = {one.correction: one.reason for one in (*overruled, *unresolved)}
    reader, today = corrections.readers(references), {}
    for ruling in rulings:
        write = reader(ruling.correction.kind).write
        today[ruling.correction] = write(ruling.a), write(ruling.b) if ruling.b else ""
    return [
        Standing(one, *today.get(one, (one.a, one.b)), reasons.get(one))
        for one in header.corrections
    ]
