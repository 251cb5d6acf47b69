"""What `restore` can take back: for each story's name, a stack of nodes outside the schema."""

import zlib
from dataclasses import dataclass
from typing import Literal, NamedTuple

import msgspec

from storystitch.cypher import story_node
from storystitch.cypher.dumps import Dump
from storystitch.cypher.transaction import Transaction
from storystitch.model import Correction, Fragment

What = Literal["story", "fragment", "corrections"]


class Replacement(msgspec.Struct, frozen=True, tag="corrections"):
    """The corrections on either side of a replacing import."""

    before: tuple[Correction, ...]
    after: tuple[Correction, ...]


class RemovedFragment(msgspec.Struct, frozen=True, tag="fragment"):
    fragment: Fragment
    position: int
    aliases: dict[str, str] | None
    """None if they were not recorded."""


class RemovedStory(msgspec.Struct, frozen=True, tag="story"):
    dump: Dump
    earlier: tuple[Replacement | RemovedFragment, ...]
    """What it could itself have taken back, oldest first."""
    displaced: bool
    """Another story was put in its place, rather than made after it had gone."""


Removal = RemovedStory | RemovedFragment | Replacement


class Entry(NamedTuple):
    position: int
    what: What
    fragments: list[str]


@dataclass(frozen=True)
class Summary:
    """Something that can be restored."""

    story: str
    what: What
    fragments: list[str]
    corrections: int
    """How many went with it."""


def keep(tx: Transaction, removal: Removal) -> None:
    """Put a removal on top of the stack. The caller holds the story's lock."""
    match removal:
        case RemovedStory(dump):
            what, fragments, gone = "story", dump.fragments, len(dump.corrections)
        case RemovedFragment(fragment):
            what, fragments, gone = "fragment", (fragment,), 0
        case Replacement(before, after):
            dropped = {one.id for one in before} - {one.id for one in after}
            what, fragments, gone = "corrections", (), len(dropped)
    properties = {
        "what": what,
        "fragments": [fragment.name for fragment in fragments],
        "corrections": gone,
        "format": story_node.FORMAT,
        "position": max((entry.position + 1 for entry in entries(tx)), default=0),
        "data": zlib.compress(msgspec.json.encode(removal)),
    }
    tx.run("removals.keep", properties=properties)


def entries(tx: Transaction) -> list[Entry]:
    """Return the stack, the newest first."""
    return [Entry(*record) for record in tx.run("removals.list_own")]


def take(tx: Transaction, entry: Entry) -> Removal:
    """Take a removal off the stack."""
    [(format, data)] = tx.run("removals.take", position=entry.position)
    story_node.require_format(format, f"What was removed of {tx.story!r}")
    removal: Removal = msgspec.json.decode(zlib.decompress(data), type=Removal)
    return removal


def delete(tx: Transaction, going: list[Entry]) -> None:
    tx.run("removals.delete", positions=[entry.position for entry in going])


def summaries(tx: Transaction) -> list[Summary]:
    return [Summary(**record) for record in tx.run("removals.list")]
