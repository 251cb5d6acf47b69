"""Adding, replacing and removing a story's fragments."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from storystitch.cypher import sources, stories, timelines
from storystitch.cypher.transaction import Transaction
from storystitch.errors import InputError
from storystitch.ingest import limits
from storystitch.model import Fragment, Kind


@dataclass(frozen=True)
class Ingested:
    """The names of the fragments given, by what became of them."""

    added: list[str]
    replaced: list[str]
    unchanged: list[str]
    stale: bool
    """The story has been stitched, but not as it is now."""


def ingest(tx: Transaction, fragments: Sequence[Fragment], kind: Kind) -> Ingested:
    header = stories.create(tx, kind)
    require_kind(tx.story, header, kind)
    known = header.digests
    added = [f for f in fragments if f.name not in known]
    replaced = [f for f in fragments if f.name in known and known[f.name] != sources.digest(f)]
    changed = {fragment.name for fragment in added + replaced}
    stale = header.stale
    if changed:
        stale = _make_way(tx, header, _names(replaced), changed.union(known))
        sources.write(tx, added + replaced)
        if replaced:
            tx.run("stories.sweep")
        _check_limits(tx)
    unchanged = [fragment.name for fragment in fragments if fragment.name not in changed]
    return Ingested(_names(added), _names(replaced), unchanged, stale)


def remove(tx: Transaction, header: stories.Header, fragment: str) -> None:
    if fragment not in header.digests:
        raise InputError(
            f"Story {tx.story!r} has no fragment {fragment!r}. "
            + (
                stories.suggestion(fragment, list(header.digests))
                or "`storystitch list --json` names those that it has."
            )
        )
    _make_way(tx, header, [fragment], set(header.digests) - {fragment})
    tx.run("stories.sweep")


def require_kind(story: str, header: stories.Header, kind: Kind) -> None:
    if header.kind != kind:
        raise InputError(
            f"Story {story!r} is of the kind {header.kind}, not {kind}. "
            "Leave the kind out to add to it. To change its kind, remove it and ingest again."
        )


def require_distinct(fragments: Sequence[Fragment]) -> None:
    """Raise InputError unless every fragment, passage and mention has an address of its own."""
    for name in _repeated(fragment.name for fragment in fragments):
        raise InputError(f"Two fragments are called {name!r}. Give each its own name.")
    for fragment in fragments:
        for name in _repeated(passage.id for passage in fragment.passages):
            raise InputError(f"Two passages of {fragment.name!r} have the id {name!r}.")
        for name in _repeated(f"{m.passage}@{m.start}-{m.end}" for m, _ in fragment.mentions()):
            raise InputError(f"{fragment.name!r} has the mention {name!r} twice.")


def _make_way(tx: Transaction, header: stories.Header, going: list[str], after: set[str]) -> bool:
    """Discard the fragments that are `going`, and return whether the timeline is now stale.

    A timeline that quotes one of them goes too, since it can no longer be shown whole.
    """
    broken = not set(header.stitched).isdisjoint(going)
    if broken:
        timelines.discard(tx)
    if going:
        tx.run("sources.discard_fragments", names=going)
    ever_stitched = header.options is not None
    stale = ever_stitched and (broken or header.timeline is None or set(header.stitched) != after)
    stories.update(tx, stale=stale)
    return stale


def _check_limits(tx: Transaction) -> None:
    [sizes] = tx.run("sources.sizes")
    for limit, size in zip(
        (limits.FRAGMENTS, limits.PASSAGES, limits.MENTIONS), sizes, strict=True
    ):
        limit.check(size, f"Story {tx.story!r}")


def _names(fragments: Collection[Fragment]) -> list[str]:
    return [fragment.name for fragment in fragments]


def _repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]
