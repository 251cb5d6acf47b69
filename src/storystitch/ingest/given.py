"""Checking fragments that a program made itself, which no file reader has seen."""

from collections.abc import Iterable
from dataclasses import replace

from storystitch.errors import InputError
from storystitch.ingest.files.dates import parse_date
from storystitch.model import Fragment, Passage


def checked(fragments: Iterable[Fragment]) -> list[Fragment]:
    """Return the fragments with their dates in ISO 8601, or raise InputError."""
    alone = isinstance(fragments, str) or not isinstance(fragments, Iterable)
    return [_checked(fragment) for fragment in ([fragments] if alone else fragments)]


def _checked(fragment: object) -> Fragment:
    if not isinstance(fragment, Fragment):
        raise InputError(f"{fragment!r:.60} is not a Fragment. Use storystitch.read for files.")
    where = f"Fragment {fragment.name!r}"
    if not isinstance(fragment.name, str) or not isinstance(fragment.url, str | None):
        raise InputError(f"{where}: its name and url must be strings.")
    passages = tuple(fragment.passages)
    for passage in passages:
        if not isinstance(passage, Passage):
            raise InputError(f"{where}: {passage!r:.60} is not a Passage(id, text).")
        if not (isinstance(passage.id, str) and isinstance(passage.text, str)):
            raise InputError(f"{where}, passage {passage.id!r}: its id and text must be strings.")
    date = parse_date(str(fragment.date), where) if fragment.date else None
    return replace(fragment, passages=passages, date=date)
