"""Adding, replacing and removing a story's fragments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from storystitch.cypher import fragment_nodes, story_node, timeline_nodes
from storystitch.cypher.transaction import Transaction
from storystitch.errors import InputError
from storystitch.model import Fragment, Kind
from storystitch.support import limits


@dataclass(frozen=True)
class Ingested:
    """The names of the fragments given, by what became of them."""

    added: list[str]
    replaced: list[str]
    unchanged: list[str]
    stale: bool
    """The story has been stitched, but not as it is now."""
    reordered: bool = False
    """All the story's fragments were given, in a new order, in which they are now shown."""


def ingest(
    tx: Transaction,
    fragments: Sequence[Fragment],
    kind: Kind,
    aliases: Mapping[str, dict[str, str]],
) -> Ingested:
    """Store fragments, and the aliases that each was read with.

    A replaced one keeps its place and new ones go last, unless all of the story's are given.
    """
    header = story_node.create(tx, kind)
    require_kind(tx.story, header, kind)
    known = header.digests
    added = [f.name for f in fragments if f.name not in known]
    replaced = [f.name for f in fragments if f.name in known and _differs(tx, f, known[f.name])]
    changed = {*added, *replaced}
    stale = header.stale
    if changed:
        stale = _make_way(tx, header, replaced, changed.union(known))
        fragment_nodes.write(tx, [f for f in fragments if f.name in changed])
        if replaced:
            tx.run("story_node.sweep")
        _check_limits(tx)
    names = [fragment.name for fragment in fragments]
    order = names if known.keys() <= set(names) else [*known, *added]
    fragment_nodes.arrange(tx, order)
    tellings = {**header.aliases.tellings, **aliases}
    story_node.set_aliases(tx, replace(header.aliases, tellings=tellings))
    unchanged = [name for name in names if name not in changed]
    reordered = [name for name in order if name in known] != list(known)
    return Ingested(added, replaced, unchanged, stale, reordered)


def remove(tx: Transaction, header: story_node.Header, fragment: str) -> None:
    require_fragment(tx.story, header, fragment)
    others = [name for name in header.digests if name != fragment]
    _make_way(tx, header, [fragment], set(others))
    fragment_nodes.arrange(tx, others)
    tellings = {name: own for name, own in header.aliases.tellings.items() if name != fragment}
    story_node.set_aliases(tx, replace(header.aliases, tellings=tellings))
    tx.run("story_node.sweep")


def require_fragment(story: str, header: story_node.Header, fragment: str) -> None:
    if fragment not in header.digests:
        advice = story_node.suggestion(fragment, list(header.digests))
        advice = advice or "`storystitch list --json` names those that it has."
        raise InputError(f"Story {story!r} has no fragment {fragment!r}. {advice}")


def require_kind(story: str, header: story_node.Header, kind: Kind) -> None:
    if header.kind != kind:
        raise InputError(
            f"Story {story!r} is of the kind {header.kind}, not {kind}. "
            "Leave the kind out to add to it. To change its kind, remove it and ingest again."
        )


def _differs(tx: Transaction, fragment: Fragment, digest: str) -> bool:
    """Another digest proves nothing, since it changes with each field that the model gains.

    A fragment that was stored with no locators gains them here, and keeps its timeline.
    """
    if fragment_nodes.digest(fragment) == digest:
        return False
    [stored] = fragment_nodes.read(tx, [fragment.name])
    if stored.is_english and fragment.is_english:  # The first release stored no language.
        stored = replace(stored, language=fragment.language)
    if stored != fragment == _located(stored, fragment):
        fragment_nodes.set_locators(tx, fragment)
        return False
    return stored != fragment


def _located(stored: Fragment, given: Fragment) -> Fragment:
    locators = {passage.id: passage.locator for passage in given.passages}
    passages = (replace(p, locator=p.locator or locators.get(p.id)) for p in stored.passages)
    return replace(stored, passages=tuple(passages))


def _make_way(
    tx: Transaction, header: story_node.Header, going: list[str], after: set[str]
) -> bool:
    """Discard the fragments that are `going`, and return whether the timeline is now stale.

    A timeline that quotes one of them goes too, since it can no longer be shown whole.
    """
    broken = not set(header.stitched).isdisjoint(going)
    if broken:
        timeline_nodes.discard(tx)
    if going:
        tx.run("fragment_nodes.discard_fragments", names=going)
    ever_stitched = header.options is not None
    stale = ever_stitched and (broken or header.timeline is None or set(header.stitched) != after)
    story_node.update(tx, stale=stale)
    return stale


def _check_limits(tx: Transaction) -> None:
    [sizes] = tx.run("fragment_nodes.sizes")
    for limit, size in zip(
        (limits.FRAGMENTS, limits.PASSAGES, limits.MENTIONS), sizes, strict=True
    ):
        limit.check(size, f"Story {tx.story!r}")
