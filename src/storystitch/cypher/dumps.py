"""A whole story as one JSON file, to move it between databases or keep it safe."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import msgspec

from storystitch.cypher import checks, fragment_nodes, guarded_merges, story_node, timeline_nodes
from storystitch.cypher.transaction import Transaction
from storystitch.errors import InputError
from storystitch.model import Correction, Fragment, Kind, Options, Plan, TimelineData
from storystitch.support.atomic_writes import write_whole
from storystitch.support.limits import Limit

DUMP_SIZE = Limit("dump size", 2_000_000_000, "bytes", "No story is that large.")


@dataclass(frozen=True)
class Envelope:
    """What every format of dump begins with."""

    storystitch: Literal["dump"]
    format: int


@dataclass(frozen=True)
class Dump(Envelope):
    story: str
    kind: Kind
    fragments: tuple[Fragment, ...]
    corrections: tuple[Correction, ...]
    options: Options | None
    stale: bool
    stitched: tuple[str, ...]
    timeline: TimelineData | None
    """Less its fragments, which are the `stitched` ones above."""
    aliases: story_node.KeptAliases = field(default_factory=story_node.KeptAliases)


def take(tx: Transaction, header: story_node.Header) -> Dump:
    timeline = timeline_nodes.read(tx, header)
    others = fragment_nodes.read(tx, set(header.digests).difference(header.stitched))
    fragments = {one.name: one for one in (*(timeline.fragments if timeline else ()), *others)}
    return Dump(
        storystitch="dump",
        format=story_node.FORMAT,
        story=tx.story,
        kind=header.kind,
        fragments=tuple(fragments[name] for name in header.digests),
        corrections=header.corrections,
        options=header.options,
        stale=header.stale,
        stitched=header.stitched,
        timeline=timeline and replace(timeline, fragments=()),
        aliases=header.aliases,
    )


def write(dump: Dump, path: Path) -> None:
    write_whole(path, msgspec.json.encode(dump) + b"\n")


def read(path: Path) -> Dump:
    try:
        DUMP_SIZE.check(path.stat().st_size, path)
        content = path.read_bytes()
        story_node.require_format(msgspec.json.decode(content, type=Envelope).format, str(path))
        dump = msgspec.json.decode(content, type=Dump)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(
            f"{path} is not a whole file from `storystitch dump`: {error}. "
            "An export cannot be loaded; ingest the tellings themselves."
        ) from error
    return dump


def put(tx: Transaction, dump: Dump) -> None:
    """Make the locked story as it was. Its merges pass the same guard as those of a stitch."""
    timeline_nodes.discard(tx)
    tx.run("story_node.discard_all")
    fragment_nodes.write(tx, dump.fragments)
    fragment_nodes.arrange(tx, (fragment.name for fragment in dump.fragments))
    if dump.timeline:
        stitched = tuple(f for f in dump.fragments if f.name in dump.stitched)
        timeline_nodes.write(tx, _replay(replace(dump.timeline, fragments=stitched)))
    tx.run("story_node.sweep")
    story_node.set_corrections(tx, dump.corrections)
    story_node.set_aliases(tx, dump.aliases)
    story_node.update(tx, kind=dump.kind, stale=dump.stale, **story_node.last_stitch(dump.options))


def require_sound(tx: Transaction) -> None:
    for violation in checks.violations(tx, story_node.lock(tx)):
        raise InputError(f"The dump is damaged, and was not loaded. {violation}")


def _replay(timeline: TimelineData) -> Plan:
    known = {event.id for event in timeline.events + timeline.unplaced if event.mentions}
    if not all(a in known and b in known for a, b in timeline.order):
        raise InputError("The dump is damaged: it orders an event that it does not have.")
    return guarded_merges.replay(timeline)
