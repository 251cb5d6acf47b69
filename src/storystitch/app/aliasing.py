"""Reading a stored story's fragments with the aliases that it keeps."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from storystitch.app.planning import analyse_as
from storystitch.cypher import fragment_changes, fragment_nodes, story_node
from storystitch.cypher.fragment_changes import Ingested
from storystitch.cypher.store import Store
from storystitch.cypher.story_node import Header, KeptAliases
from storystitch.cypher.transaction import Transaction
from storystitch.errors import InputError
from storystitch.ingest.aliases import Aliases
from storystitch.ingest.analysis import with_words
from storystitch.ingest.validation import check_story, checked
from storystitch.model import Fragment, Kind, Word
from storystitch.support import progress
from storystitch.support.display import listed
from storystitch.support.folding import plain

log = logging.getLogger(__name__)


def ingest(
    store: Store,
    story: str,
    fragments: Iterable[Fragment],
    kind: Kind | None,
    aliases: Mapping[str, str],
    *,
    replacing: bool = True,
) -> Ingested:
    """Read each fragment with its own aliases, or the story's if it is new, and those given."""
    given, texts = _tidied(aliases), checked(fragments)
    if not texts:
        raise InputError("There is nothing to ingest. Give at least one fragment.")
    check_story(texts)
    kept = KeptAliases()
    if header := store.transact(story, story_node.lock_if_present):
        kind = kind or header.kind
        fragment_changes.require_kind(story, header, kind)
        kept = store.locked(story, known)
    kind = kind or "narrative"
    own = {one.name: kept.tellings.get(one.name, kept.new) | given for one in texts}
    progress.begin("analysing")
    analysed = _analyse(texts, kind, own)

    def write(tx: Transaction) -> Ingested:
        done = _write(analysed, kind, own, given, tx)
        if done.replaced and not replacing:
            raise InputError(
                f"The story already has another telling called {listed(done.replaced)}. "
                "Give the new one another name, or remove the old one first."
            )
        return done

    done = store.transact(story, write)
    if unsaid := {pair for one in own.values() for pair in one.items() if pair[0] not in given}:
        pairs = [f"{word}={name}" for word, name in sorted(unsaid)]
        log.info("Read with the story's aliases: %s.", listed(pairs))
    return done


def change(
    store: Store, story: str, changes: Mapping[str, str | None], fragment: str | None
) -> Ingested:
    """Set aliases, or drop those that are None, and read the stored text again."""
    given = _tidied({word: name for word, name in changes.items() if name is not None})
    changed = given | {word.strip(): None for word, name in changes.items() if name is None}

    def read(tx: Transaction, header: Header) -> tuple[Header, KeptAliases, Sequence[Fragment]]:
        if fragment is not None:
            fragment_changes.require_fragment(story, header, fragment)
        names = header.digests if fragment is None else [fragment]
        return header, known(tx, header), fragment_nodes.read(tx, names)

    def write(tx: Transaction, now: Header) -> Ingested | None:
        if (now.digests, now.aliases) != (header.digests, header.aliases):
            return None
        return _write(analysed, header.kind, own, changed if fragment is None else {}, tx)

    while True:  # Goes round again only if another writer changes the fragments meanwhile.
        header, kept, stored = store.locked(story, read)
        old = {one.name: kept.tellings[one.name] for one in stored}
        words = set(kept.new if fragment is None else ()).union(*old.values())
        for word in changed.keys() - given.keys() - words:
            advice = story_node.suggestion(word, list(words)) or "`storystitch aliases` lists them."
            raise InputError(f"{fragment or story!r} has no alias {word!r}. {advice}")
        own = {name: _changed(aliases, changed) for name, aliases in old.items()}
        texts = [_unread(one, old[one.name]) for one in stored if own[one.name] != old[one.name]]
        analysed = _analyse(texts, header.kind, own)
        if done := store.locked(story, write):
            return done


def known(tx: Transaction, header: Header) -> KeptAliases:
    """Return the aliases of every fragment, working out those that were not recorded."""
    recorded = header.aliases.tellings
    others = fragment_nodes.read(tx, (name for name in header.digests if name not in recorded))
    found = recorded | {one.name: dict(_evident(one)) for one in others}
    return replace(header.aliases, tellings={name: found[name] for name in header.digests})


def _evident(fragment: Fragment) -> Iterator[tuple[str, str]]:
    """Yield each word that stands for one name wherever it occurs, as it would not unaided."""
    named = _named(fragment)
    if not named:
        return
    unaided, _ = with_words(fragment, Aliases({}), first_hand=fragment.analysed_as == "testimony")
    left = named - _named(unaided)
    candidates = {(fragment.passages[n].text[w.start : w.end], w.lemma) for n, w in left}
    reach = {pair: _found(fragment, dict([pair])) for pair in sorted(candidates)}
    for pair in sorted(reach, key=lambda pair: -len(reach[pair])):  # "We" accounts for "Our".
        if reach[pair] & left and all(_within(named, one) for one in reach[pair] - named):
            left -= reach[pair]
            yield pair


def _named(fragment: Fragment) -> set[tuple[int, Word]]:
    passages = enumerate(fragment.passages)
    return {(n, word) for n, one in passages for word in one.words if word.kind == "pronoun"}


def _found(fragment: Fragment, aliases: Mapping[str, str]) -> set[tuple[int, Word]]:
    find = Aliases(aliases).find
    return {(n, word) for n, one in enumerate(fragment.passages) for word in find(plain(one.text))}


def _within(named: Iterable[tuple[int, Word]], found: tuple[int, Word]) -> bool:
    """Tell whether a longer alias holds the words, as "the Lord" holds "Lord"."""
    n, word = found
    holding = (w for at, w in named if at == n and w.start <= word.start and word.end <= w.end)
    return any(w.end - w.start > word.end - word.start for w in holding)


def _unread(fragment: Fragment, aliases: Mapping[str, str]) -> Fragment:
    """Take out what its aliases put in. Other names stay: a coreference file may give some."""
    words = defaultdict(list)
    for n, word in _named(fragment) - _found(fragment, aliases):
        words[n].append(word)
    passages = (replace(one, words=tuple(words[n])) for n, one in enumerate(fragment.passages))
    return replace(fragment, passages=tuple(passages), analysed_as=None)


def _analyse(
    fragments: Sequence[Fragment], kind: Kind, aliases: Mapping[str, Mapping[str, str]]
) -> list[Fragment]:
    alike = defaultdict(list)
    for one in fragments:
        alike[tuple(sorted(aliases[one.name].items()))].append(one)
    done = {f.name: f for own, some in alike.items() for f in analyse_as(some, kind, dict(own))}
    return [done[one.name] for one in fragments]


def _write(
    fragments: Sequence[Fragment],
    kind: Kind,
    own: Mapping[str, dict[str, str]],
    for_new: Mapping[str, str | None],
    tx: Transaction,
) -> Ingested:
    kept = story_node.create(tx, kind).aliases
    story_node.set_aliases(tx, replace(kept, new=_changed(kept.new, for_new)))
    return fragment_changes.ingest(tx, fragments, kind, own)


def _changed(aliases: Mapping[str, str], changes: Mapping[str, str | None]) -> dict[str, str]:
    return {word: name for word, name in {**aliases, **changes}.items() if name is not None}


def _tidied(aliases: Mapping[str, str]) -> dict[str, str]:
    Aliases(aliases)  # Refuses what is no alias.
    return {word.strip(): name.strip() for word, name in aliases.items()}
