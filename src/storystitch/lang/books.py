"""The words of a book's headings and apparatus, in all languages at once.

They are needed before a text's language is told, and one edition may mix several.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Literal, NamedTuple

from unicode_rbnf import FormatPurpose, RbnfEngine

from storystitch.lang import en
from storystitch.lang.languages import described_languages, language
from storystitch.lang.numbers import numbers_in

_BOOKS = {code: language(code).book for code in described_languages()}
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


def _any_of(*fields: str) -> str:
    lists = (getattr(book, field) for book in _BOOKS.values() for field in fields)
    return f"(?i:{'|'.join(sorted(re.escape(word) for words in lists for word in words))})"


THE_END = re.compile(rf"{en.THE_END}|{_any_of('the_end')}\.?")
CONTENTS = re.compile(rf"(?i:{en.CONTENTS}|{_any_of('contents')})[.:]?")
PICTURE = re.compile(rf"(?i:{en.PICTURE}|{_any_of('picture')})\b")
PRINTED_NOTE = re.compile(rf"(?i:{en.PRINTED_NOTE}|{_any_of('note')})\b")
NOTES_HEADING = re.compile(rf"(?i:{en.NOTES_HEADING}|{_any_of('notes')})[:.]?")
TRANSCRIBERS_NOTE = re.compile(
    rf"[\[|*_ ]*(?i:{en.TRANSCRIBERS_NOTE}|{_any_of('transcribers_note')})\b(?! [a-z]+ )"
)

_KIND = rf"(?P<kind>{_any_of('chapter', 'part')})"
_LABEL_END = r"(?=$| ?[.:]| [–—-] )"
_LABELS = (
    re.compile(rf"{_KIND} (?P<number>[\w -]{{1,30}}?)['׳΄ʹ]?{_LABEL_END}"),
    re.compile(rf"(?P<number>(?P<ordinal>\d{{1,3}}\.|[^\W\d][\w -]{{,30}}?)) {_KIND}{_LABEL_END}"),
    re.compile(rf"[第제] ?(?P<number>\w{{1,6}}?) ?{_KIND}(?P<title> [^。！？]{{1,40}}$|$)"),
)
_TITLE = re.compile(r"\.?| ?[.:–—-] .{0,60}[^.!?]")


class Division(NamedTuple):
    kind: Literal["part", "chapter", "section"]
    number: int
    label: str
    """The words that say both."""


def division(text: str) -> Division | None:
    """Return the numbered division of a book that the text starts by naming.

    >>> [division(text).number for text in ("CHAPTER XIV. The Weir", "Erstes Kapitel", "第十二章")]
    [14, 1, 12]
    """
    if found := en.DIVISION.match(text):
        word, number = found["kind"].lower(), found["number"]
        value = _written(number) or sum(en.VALUES.get(x, 0) for x in number.lower().split("-"))
        if word in en.CHAPTERS:
            return Division("chapter", value, found[0])
        return Division("part" if word in en.ABOVE_CHAPTERS else "section", value, found[0])
    return next(_in_other_languages(text), None)


def is_division_heading(text: str) -> bool:
    """Tell a division's number, alone or with a title, from a sentence that starts with one."""
    if found := division(text):
        return bool(_TITLE.fullmatch(text, len(found.label)))
    return bool(re.fullmatch(r"[IVXLC]+\.?", text))


def _in_other_languages(text: str) -> Iterator[Division]:
    for found in filter(None, (label.match(text) for label in _LABELS)):
        word, number = found["kind"].lower(), found["number"]
        for code, book in _BOOKS.items():
            if word not in (*book.chapter, *book.part):
                continue
            value = _written(number.rstrip(".")) or _ordinals(code).get(number.lower())
            if "ordinal" not in found.groupdict():  # "Zwei Kapitel" names none.
                value = value or _cardinal(number, code) or _lettered(number, book.numerals)
            if value:
                yield Division("chapter" if word in book.chapter else "part", value, found[0])


def _written(number: str) -> int:
    """Read digits or a Roman numeral. Anything else is 0."""
    if number.isdecimal():
        return int(number)
    values = [_ROMAN[letter] for letter in number] if set(number) <= set(_ROMAN) else [0]
    return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))


@cache
def _ordinals(code: str) -> dict[str, int]:
    spelt: dict[str, int] = {}
    with suppress(ValueError):  # The CLDR has none for some languages.
        engine = RbnfEngine.for_language(code)
        for value in range(1, 100):
            forms = engine.format_number(value, FormatPurpose.ORDINAL).text_by_ruleset.values()
            spelt |= {re.sub("[第\xad]", "", words): value for words in forms}
    return spelt


def _cardinal(words: str, code: str) -> int | None:
    return next((x.value for x in numbers_in(words, code) if x.end - x.start == len(words)), None)


def _lettered(letters: str, numerals: str) -> int:
    """Hebrew and Greek count with letters, the greatest first."""
    places = [numerals.find(letter) for letter in letters.lower()]
    if -1 in places or places != sorted(set(places), reverse=True):
        return 0
    return sum(int((place % 9 + 1) * 10 ** (place // 9)) for place in places)
