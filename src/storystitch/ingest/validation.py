"""Checking fragments, whoever made them: their types, their size, and that no id is repeated."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace

from storystitch.errors import InputError
from storystitch.lang.codes import required_code
from storystitch.model import Fragment, Passage
from storystitch.support import limits
from storystitch.times.typed_dates import parse_date


def check_story(fragments: Collection[Fragment]) -> None:
    """Raise InputError if a story cannot hold so much, or two of its parts have one address."""
    limits.FRAGMENTS.check(len(fragments), "The story")
    limits.PASSAGES.check(sum(len(fragment.passages) for fragment in fragments), "The story")
    limits.MENTIONS.check(sum(len(p.mentions) for f in fragments for p in f.passages), "The story")
    for fragment in fragments:
        for passage in fragment.passages:
            where = f"Passage {passage.id} of {fragment.name}"
            limits.PASSAGE_LENGTH.check(len(passage.text), where)
    for name in _repeated(fragment.name for fragment in fragments):
        raise InputError(f"Two fragments are called {name!r}. Give each its own name.")
    for fragment in fragments:
        for name in _repeated(passage.id for passage in fragment.passages):
            raise InputError(f"Two passages of {fragment.name!r} have the id {name!r}.")
        for name in _repeated(f"{m.passage}@{m.start}-{m.end}" for m, _ in fragment.mentions()):
            raise InputError(f"{fragment.name!r} has the mention {name!r} twice.")


def checked(fragments: Iterable[Fragment]) -> list[Fragment]:
    """Return the fragments with their dates in ISO 8601, or raise InputError."""
    alone = isinstance(fragments, str) or not isinstance(fragments, Iterable)
    return [_checked(fragment) for fragment in ([fragments] if alone else fragments)]


def _checked(fragment: object) -> Fragment:
    if not isinstance(fragment, Fragment):
        raise InputError(f"{fragment!r:.60} is not a Fragment. Use storystitch.read for files.")
    where = f"Fragment {fragment.name!r}"
    optional = fragment.url, fragment.outlet, fragment.language
    if not isinstance(fragment.name, str) or not all(isinstance(x, str | None) for x in optional):
        raise InputError(f"{where}: its name, url, outlet and language must be strings.")
    passages = tuple(fragment.passages)
    for passage in passages:
        if not isinstance(passage, Passage):
            raise InputError(f"{where}: {passage!r:.60} is not a Passage(id, text).")
        if not (isinstance(passage.id, str) and isinstance(passage.text, str)):
            raise InputError(f"{where}, passage {passage.id!r}: its id and text must be strings.")
        spoken = passage.speaker, passage.question, passage.locator
        if not all(isinstance(one, str | None) for one in spoken):
            raise InputError(
                f"{where}, passage {passage.id!r}: "
                "its speaker, question and locator must be strings or None."
            )
    date = parse_date(str(fragment.date), where) if fragment.date else None
    language = fragment.language and required_code(fragment.language, where)
    return replace(fragment, passages=passages, date=date, language=language)


def _repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]
