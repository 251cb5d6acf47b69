"""Corrections that call a character by name, as `NAME` or `TELLING#NAME`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import get_close_matches

from storystitch.corrections import WordReferences
from storystitch.errors import InputError
from storystitch.model import Appearance, Correction, Span, TimelineData
from storystitch.model.correction import ON_CHARACTERS
from storystitch.support.display import some_of
from storystitch.support.folding import folded


def with_names_pinned(
    corrections: Sequence[Correction], stitched: Callable[[Sequence[Correction]], TimelineData]
) -> Sequence[Correction]:
    """Replace each name by a reference to words that bear it, which stay as the cast changes.

    `stitched` gives the timeline whose cast is meant, from the corrections that hold no name.
    """
    nameless = [one for one in corrections if not (_is_name(one, one.a) or _is_name(one, one.b))]
    if len(nameless) == len(corrections):
        return corrections
    timeline = stitched(nameless)
    references = WordReferences(timeline.fragments)

    def pinned(correction: Correction, typed: str) -> str:
        if not _is_name(correction, typed):
            return typed
        return references.write(_first_called(typed, timeline, references), lasting=True)

    return [replace(one, a=pinned(one, one.a), b=pinned(one, one.b)) for one in corrections]


def _is_name(correction: Correction, typed: str) -> bool:
    return correction.kind in ON_CHARACTERS and bool(typed) and "@" not in typed


def _first_called(typed: str, timeline: TimelineData, references: WordReferences) -> Span:
    tellings = (
        f.name for f in timeline.fragments if folded(typed).startswith(folded(f.name) + "#")
    )
    telling = max(tellings, key=lambda name: (typed.startswith(name), len(name)), default=None)
    name = folded(typed).removeprefix(f"{folded(telling)}#" if telling else "").strip()
    casts = [
        (
            character.name,
            [one for one in character.appearances if telling in (None, one.at.fragment)],
        )
        for character in timeline.characters
    ]
    within = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-]|'s\b)")
    # A whole name outranks part of one: "Mary" is not ambiguous beside "Mary Magdalene".
    for fits in within.fullmatch, within.search:
        found = [first.at for cast in casts if (first := _first_fit(fits, *cast))]
        if len(found) > 1:
            choices = some_of([repr(references.write(span)) for span in found])
            raise InputError(f"{typed!r} is more than one character. Write one of {choices}.")
        if found:
            return found[0]
    known = sorted({folded(one.called) for _, seen in casts for one in seen})
    guess = "".join(f"Did you mean {close!r}? " for close in get_close_matches(name, known, n=1))
    raise InputError(
        f"{telling or 'The story'} has no character called {name!r}. {guess}"
        "Write NAME or TELLING#NAME as `storystitch cast` shows them, or ID@WORDS."
    )


def _first_fit(
    fits: Callable[[str], object], title: str, appearances: Sequence[Appearance]
) -> Appearance | None:
    called = [one for one in appearances if fits(folded(one.called))]
    meant = called or (appearances if fits(folded(title)) else [])
    return min(meant, key=lambda one: one.pronoun, default=None)
