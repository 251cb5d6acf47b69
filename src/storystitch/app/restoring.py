"""Removing and replacing in such a way that `restore` can take it back, and purging."""

import logging
import shlex
from dataclasses import dataclass, replace
from itertools import takewhile

from storystitch.app.correction_lists import before_replacement, without
from storystitch.corrections import adopt
from storystitch.cypher import (
    checks,
    dumps,
    fragment_changes,
    fragment_nodes,
    removals,
    story_node,
    timeline_nodes,
)
from storystitch.cypher.removals import RemovedFragment, RemovedStory, Replacement
from storystitch.cypher.store import Store
from storystitch.cypher.story_node import Header, KeptAliases
from storystitch.cypher.transaction import Transaction
from storystitch.errors import InputError
from storystitch.learned import memory
from storystitch.model import Correction, Fragment
from storystitch.support.folding import plain

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Restored:
    story: str
    what: removals.What
    fragments: list[str]
    """Those that came back."""
    corrections: list[Correction]
    """Those that came back."""
    withdrawn: list[Correction]
    """Those that had come with the import or the story that is now taken back."""
    displaced: bool = False
    """A story had to make way, and is now the one that `restore` brings back."""
    stale: bool = False
    """It changed a story that had been stitched, which therefore needed stitching again."""


def remove_story(tx: Transaction, header: Header) -> None:
    _set_aside(tx, _whole(tx, header), displaced=False)
    tx.run("story_node.delete")


def remove_fragment(tx: Transaction, header: Header, fragment: str) -> None:
    fragment_changes.require_fragment(tx.story, header, fragment)
    [text], position = fragment_nodes.read(tx, [fragment]), list(header.digests).index(fragment)
    removals.keep(tx, RemovedFragment(text, position, header.aliases.tellings.get(fragment)))
    fragment_changes.remove(tx, header, fragment)


def load(tx: Transaction, dump: dumps.Dump, overwrite: bool) -> dumps.Dump | None:
    """Store a dump, and return the story that it displaced, unless that was just the same."""
    header, old = story_node.create(tx, dump.kind), None
    if _holds_work(header):
        if not overwrite:
            raise InputError(
                f"There is already a story {tx.story!r}. "
                "Choose another name with --as, or add --replace."
            )
        if (whole := _whole(tx, header)) != replace(dump, story=tx.story):
            _set_aside(tx, old := whole, displaced=True)
    dumps.put(tx, dump)
    dumps.require_sound(tx)
    return old


def restore(tx: Transaction, name: str | None, overwrite: bool) -> Restored:
    """Take back the newest removal, or with `name` or `overwrite` the newest of a whole story."""
    existed = story_node.lock_if_present(tx)
    header = story_node.create(tx, "narrative")  # A removed story has no node to lock.
    only_stories = name is not None or overwrite
    for entry in removals.entries(tx):
        if only_stories and entry.what != "story":
            continue
        match removals.take(tx, entry):
            case RemovedStory() as removed if name not in (None, tx.story):
                if not existed:
                    tx.run("story_node.delete")
                return _restore_as(Transaction(tx.neo4j, name or ""), removed, overwrite)
            case RemovedStory() as removed:
                return _restore_story(tx, header, removed, overwrite or removed.displaced)
            case Replacement() as replaced:
                return _restore_corrections(tx, header, replaced)
            # One that was ingested again would have been replaced then in any case.
            case RemovedFragment(fragment) as removed if fragment.name not in header.digests:
                return _restore_fragment(tx, header, removed)
    raise InputError(
        f"There is {'no removed story' if only_stories else 'nothing'} to restore under the name "
        f"{tx.story!r}. `storystitch list --removed` shows what there is."
    )


def purge(store: Store, story: str, fragment: str | None) -> None:
    from storystitch.learned.kept import forget_all_but

    def delete(tx: Transaction) -> list[str]:
        if fragment is None:
            _purge_story(tx)
        else:
            _purge_fragment(tx, fragment)
        texts: list[str] = tx.value("fragment_nodes.all_texts")
        return texts

    spared = store.transact(story, delete)
    memory.forget()
    forget_all_but(map(plain, spared))


def _purge_story(tx: Transaction) -> None:
    if not removals.entries(tx):
        story_node.lock(tx)
    story_node.create(tx, "narrative")  # For its lock, as in `restore`.
    removals.delete(tx, removals.entries(tx))
    tx.run("story_node.delete")


def _purge_fragment(tx: Transaction, fragment: str) -> None:
    header = story_node.lock(tx)
    copies = [entry for entry in removals.entries(tx) if fragment in entry.fragments]
    own = [entry for entry in copies if entry.what == "fragment"]
    removals.delete(tx, own)
    if fragment in header.digests or not own:
        fragment_changes.remove(tx, header, fragment)
    if copies != own:
        log.warning("A removed story of this name also has a %s, and keeps it.", fragment)


def _holds_work(header: Header) -> bool:
    return bool(header.digests or header.corrections)


def _whole(tx: Transaction, header: Header) -> dumps.Dump:
    """A damaged timeline could not be put back, and can be stitched anew."""
    if header.timeline and checks.violations(tx, header):
        header = replace(header, timeline=None, stitched=(), stale=True)
    return dumps.take(tx, header)


def _set_aside(tx: Transaction, dump: dumps.Dump, *, displaced: bool) -> None:
    own = list(takewhile(lambda entry: entry.what != "story", removals.entries(tx)))
    taken = (removals.take(tx, entry) for entry in reversed(own))
    earlier = tuple(one for one in taken if not isinstance(one, RemovedStory))
    removals.keep(tx, RemovedStory(dump, earlier, displaced))


def _restore_as(tx: Transaction, removed: RemovedStory, overwrite: bool) -> Restored:
    story_node.require_name(tx.story)
    header = story_node.create(tx, removed.dump.kind)
    if _holds_work(header) and not overwrite:
        raise InputError(f"There is already a story {tx.story!r}. Choose another name with --as.")
    return _restore_story(tx, header, removed, overwrite)


def _restore_story(
    tx: Transaction, header: Header, removed: RemovedStory, overwrite: bool
) -> Restored:
    dump, occupied = removed.dump, _holds_work(header)
    if occupied and not overwrite:
        done = _merge(tx, header, dump)
    else:
        if occupied:
            _set_aside(tx, _whole(tx, header), displaced=True)
        dumps.put(tx, dump)
        names = [fragment.name for fragment in dump.fragments]
        withdrawn = without(header.corrections, dump.corrections)
        done = Restored(tx.story, "story", names, list(dump.corrections), withdrawn, occupied)
    for removal in removed.earlier:
        removals.keep(tx, removal)
    return done


def _merge(tx: Transaction, header: Header, dump: dumps.Dump) -> Restored:
    """Bring a story back into the one that was made anew from its texts, keeping all of both."""
    old = {fragment.name: fragment for fragment in dump.fragments}
    now = fragment_nodes.read(tx, header.digests)
    same = [_words(one) == _words(old[one.name]) for one in now if one.name in old]
    if header.kind != dump.kind or not same or not all(same):
        command = f"storystitch restore {shlex.quote(tx.story)}"
        raise InputError(
            f"Another story {tx.story!r} was made since the removal, of another kind or text. "
            f"`{command} --as NAME` brings the old one back beside it, and `{command} --replace` "
            "swaps the two. Neither loses anything."
        )
    missing = [fragment for name, fragment in old.items() if name not in header.digests]
    aliases = dump.aliases.tellings
    own = {one.name: aliases[one.name] for one in missing if one.name in aliases}
    fragment_changes.ingest(tx, missing, dump.kind, own)
    fragment_nodes.arrange(tx, dict.fromkeys([*old, *header.digests]))
    kept = KeptAliases(dump.aliases.new | header.aliases.new, header.aliases.tellings | own)
    story_node.set_aliases(tx, kept)
    fragments = [*now, *missing]
    newer = adopt(header.corrections, fragments)
    back = without(adopt(dump.corrections, fragments), newer)
    header = replace(header, options=header.options or dump.options)
    story_node.update(tx, **story_node.last_stitch(header.options))
    stale = _set_corrections(tx, header, [*back, *newer])
    return Restored(tx.story, "story", [one.name for one in missing], back, [], stale=stale)


def _words(fragment: Fragment) -> list[str]:
    return " ".join(passage.text for passage in fragment.passages).split()


def _restore_fragment(tx: Transaction, header: Header, removed: RemovedFragment) -> Restored:
    name, order = removed.fragment.name, list(header.digests)
    aliases = {} if removed.aliases is None else {name: removed.aliases}
    stale = fragment_changes.ingest(tx, [removed.fragment], header.kind, aliases).stale
    order.insert(removed.position, name)
    fragment_nodes.arrange(tx, order)
    return Restored(tx.story, "fragment", [name], [], [], stale=stale)


def _restore_corrections(tx: Transaction, header: Header, replaced: Replacement) -> Restored:
    fragments = fragment_nodes.read(tx, header.digests)
    now = adopt(header.corrections, fragments)
    wanted = before_replacement(replaced, now, fragments)
    stale = _set_corrections(tx, header, wanted)
    back, withdrawn = without(wanted, now), without(now, wanted)
    return Restored(tx.story, "corrections", [], back, withdrawn, stale=stale)


def _set_corrections(tx: Transaction, header: Header, corrections: list[Correction]) -> bool:
    """Store them even if some now clash, and return whether that leaves the story stale."""
    stale = header.options is not None
    story_node.set_corrections(tx, corrections)
    timeline_nodes.discard(tx)
    story_node.update(tx, stale=stale)
    tx.run("story_node.sweep")
    return stale
