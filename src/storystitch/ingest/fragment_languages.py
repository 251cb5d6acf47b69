"""Giving each fragment its language: the one that is stated, or else the one that it seems in."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from storystitch.errors import InputError
from storystitch.lang.codes import language_code, language_name, required_code
from storystitch.lang.detection import Guess, guess_language
from storystitch.model import Fragment
from storystitch.model.fragments import ENGLISH, prevailing_language
from storystitch.support.display import some_of

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class GivenLanguages:
    by_name: Mapping[str, str] = field(default_factory=dict)
    """These outrank what a file states."""
    otherwise: str | None = None

    @classmethod
    def of(cls, typed: str | Sequence[str] | None) -> Self:
        """Read values such as `de` and `grimm=de`."""
        codes: dict[str, str] = {}
        for one in [typed] if isinstance(typed, str) else typed or ():
            name, _, spelt = one.rpartition("=")
            code = required_code(spelt, "--language")
            if codes.setdefault(name.strip(), code) != code:
                raise InputError(
                    "--language gives a fragment two languages. Name each one, as in grimm=de."
                )
        otherwise = codes.pop("", None)
        return cls(codes, otherwise)

    def chosen(self, name: str, stated: str | None) -> str | None:
        return self.by_name.get(name) or language_code(stated or "") or self.otherwise

    def apply(self, fragments: Sequence[Fragment]) -> list[Fragment]:
        """Give fragments as read their languages, and warn where a file seems to misstate one."""
        names = [one.name for one in fragments]
        for name in self.by_name.keys() - names:
            raise InputError(f"--language names {name!r}, but the fragments are {some_of(names)}.")
        for one in fragments:
            if one.language and one.name not in self.by_name:
                _doubt(one.name, one.language, _guess(one))
        return with_languages(
            [replace(one, language=self.chosen(one.name, one.language)) for one in fragments]
        )


def with_languages(fragments: Sequence[Fragment]) -> list[Fragment]:
    """Detect what is not known. A text too short to tell goes with most of the others."""
    guesses = {one.name: _guess(one) for one in fragments if not (one.language or one.analysed_as)}
    told = [
        replace(one, language=guesses[one.name].code) if one.name in guesses else one
        for one in fragments
    ]
    usual = prevailing_language([one for one in told if one.language])
    told = [
        one if one.language or one.analysed_as else replace(one, language=usual) for one in told
    ]
    doubtful = [one for one in told if one.name in guesses and not guesses[one.name].sure]
    if doubtful and not all(one.is_english for one in told):
        log.warning(
            "There was little to go by, so these languages are a guess: %s. "
            "If one is wrong, give it with --language NAME=CODE.",
            some_of([f"{one.name} in {language_name(one.language)}" for one in doubtful], 8),
        )
    return told


def _guess(fragment: Fragment) -> Guess:
    return guess_language([passage.text for passage in fragment.passages])


def _doubt(name: str, stated: str, seeming: Guess) -> None:
    """A catalogue may give the language that a tale was first told in, and not its text's."""
    code = language_code(stated)
    if not code:
        log.warning("%s: %r names no one language, so it was passed over.", name, stated)
    elif seeming.sure and (code == ENGLISH) != (seeming.code == ENGLISH):
        log.warning(
            "%s is read as %s, as its file states, but seems to be %s. If so, add --language %s.",
            name,
            language_name(code),
            language_name(seeming.code),
            f"{name}={seeming.code}",
        )
