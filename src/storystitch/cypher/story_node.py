"""The Story node: its lock, its state and its corrections."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple

import msgspec

from storystitch.cypher.connection import Connection
from storystitch.cypher.packing import fields, pack, unpack
from storystitch.cypher.statements import statement
from storystitch.cypher.transaction import Transaction
from storystitch.errors import DatabaseError, InputError
from storystitch.model import Correction, Kind, Options

FORMAT = 1
_LONGEST_NAME = 200


@dataclass(frozen=True)
class KeptAliases:
    """The user's names for other words. "I" may be another person in each telling."""

    new: dict[str, str] = field(default_factory=dict)
    """Those that a telling gets when it is added."""
    tellings: dict[str, dict[str, str]] = field(default_factory=dict)
    """Those that each was read with. Release 0.1.0 recorded none."""


class Edition(NamedTuple):
    """Tells one stored timeline from any other. Release 0.1.0 would change only the second part."""

    stamp: str | None
    """A digest of the whole timeline, less its fragments."""
    timeline: str | None


@dataclass(frozen=True)
class Header:
    """A story's state, as read under its lock."""

    kind: Kind
    digests: Mapping[str, str]
    """Of each fragment by its name, in the order in which they are shown."""
    corrections: tuple[Correction, ...]
    options: Options | None
    """Those of the last stitch; None if there has been none."""
    stitched: tuple[str, ...]
    """The fragments on the stored timeline."""
    timeline: str | None
    """The timeline's own fields, packed; None if there is no timeline."""
    stale: bool
    aliases: KeptAliases
    stamp: str | None = None

    @property
    def edition(self) -> Edition:
        return Edition(self.stamp, self.timeline)

    @property
    def stitched_digests(self) -> dict[str, str]:
        return {name: digest for name, digest in self.digests.items() if name in self.stitched}

    @property
    def inputs(self) -> object:
        """All that a stitch depends on."""
        return self.kind, self.digests, self.corrections, self.options


@dataclass(frozen=True)
class Summary:
    name: str
    kind: Kind
    state: Literal["not stitched", "stitched", "stale", "newer format"]
    fragments: list[str]
    corrections: int
    method: str | None
    events: int | None
    episodes: int | None


def prepare(connection: Connection) -> None:
    """Create our constraint and index, if this database has not got them."""
    steps = ("story_node.constrain_key", "story_node.index_story", "story_node.await_indexes")

    def run(name: str) -> list[Any]:
        return connection.write(lambda tx: list(tx.run(statement(name))))

    if len(run("story_node.indexes")) == 2:
        return
    for name in steps:
        try:
            run(name)
        except DatabaseError as error:
            # IF NOT EXISTS does not cover another client creating it at the same moment.
            if "AlreadyExists" not in getattr(error.__cause__, "code", ""):
                raise


def require_name(name: str) -> None:
    if not name.strip() or len(name) > _LONGEST_NAME or any(c < " " for c in name):
        raise InputError(
            f"A story's name is one line of 1 to {_LONGEST_NAME} characters, not {name[:60]!r}."
        )


def create(tx: Transaction, kind: Kind) -> Header:
    """Lock the story, having made it if it was not there."""
    name = tx.story
    properties = {"story": name, "name": name, "kind": kind, "format": FORMAT, "stale": False}
    while True:  # Goes round again only if the story is removed while we wait for its lock.
        tx.run("story_node.create", properties=properties)
        if header := lock_if_present(tx):
            return header


def lock(tx: Transaction) -> Header:
    """Hold the story until the transaction ends.

    Readers do so too: Neo4j lets a query see part of a commit that is being applied.
    """
    if header := lock_if_present(tx):
        return header
    names = [story.name for story in summaries(tx)]
    advice = [suggestion(tx.story, names)]
    if tx.run("removals.list_own"):
        advice.append(f"It was removed: `storystitch restore {shlex.quote(tx.story)}` undoes that.")
    raise InputError(
        f"There is no story {tx.story!r}. "
        + (" ".join(advice).strip() or "`storystitch list` shows those that there are.")
    )


def lock_if_present(tx: Transaction) -> Header | None:
    tx.run("story_node.lock")
    records = tx.run("story_node.header")
    if not records:
        return None
    [(story, fragments, corrections)] = records
    require_format(story["format"], f"Story {tx.story!r}")
    return Header(
        kind=story["kind"],
        digests=dict(fragments),
        corrections=tuple(unpack(Correction, data) for data in corrections),
        options=unpack(Options, story["options"]) if "options" in story else None,
        stitched=tuple(story.get("stitched", ())),
        timeline=story.get("timeline"),
        stale=story["stale"],
        aliases=unpack(KeptAliases, story.get("aliases", "{}")),
        stamp=story.get("stamp"),
    )


def peek(connection: Connection, story: str) -> str | None:
    """Return `Header.timeline` as an account that may only read can, or None for no such story."""
    with connection.session(read_only=True) as session:
        found = session.execute_read(
            lambda tx: Transaction(tx, story).run("story_node.peek", format=FORMAT)
        )
    return found[0]["timeline"] if found else None


def require_format(found: int, what: str) -> None:
    if found > FORMAT:
        raise DatabaseError(
            f"{what} is in format {found}, and this storystitch reads up to format {FORMAT}. "
            "Upgrade storystitch to use it."
        )


def suggestion(typed: str, names: Sequence[str]) -> str:
    return "".join(f"Did you mean {name!r}?" for name in get_close_matches(typed, names, n=1))


def update(tx: Transaction, **properties: Any) -> None:
    tx.run("story_node.update", properties=properties)


def last_stitch(options: Options | None) -> dict[str, str | None]:
    """Return the properties that record a stitch's options."""
    if options is None:
        return {"options": None, "method": None}
    return {"options": pack(options), "method": options.method}


def set_aliases(tx: Transaction, aliases: KeptAliases) -> None:
    update(tx, aliases=msgspec.json.encode(aliases, order="deterministic").decode())


def set_corrections(tx: Transaction, corrections: Sequence[Correction]) -> None:
    tx.run("story_node.delete_corrections")
    tx.each(
        "story_node.create_corrections",
        [
            fields(correction, "id kind a b title")
            | {"name": correction.kind, "position": position, "data": pack(correction)}
            for position, correction in enumerate(corrections)
        ],
    )


def summaries(tx: Transaction) -> list[Summary]:
    found = []
    for record in tx.run("story_node.list"):
        story = dict(record)
        newer, stale = story.pop("format") > FORMAT, story.pop("stale")
        if newer:
            story["state"] = "newer format"
        elif stale:
            story["state"] = "stale"
        else:
            story["state"] = "not stitched" if story["events"] is None else "stitched"
        found.append(Summary(**story))
    return found
