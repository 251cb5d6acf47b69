"""Whole numbers in any language: in digits, or spelt out as the Unicode CLDR has them."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import regex
from unicode_rbnf import RbnfEngine

from storystitch.lang.languages import language
from storystitch.support.folding import folded

_SPELT = (*range(2, 100), *range(100, 1001, 100))
_PIECE = regex.compile(r"\d+(?:[.,:/'\s]\d+)*|[\p{Han}\p{Hiragana}\p{Katakana}]|[\p{L}\p{M}]+")
_LONGEST = 5  # Pieces.


class Number(NamedTuple):
    start: int
    end: int
    value: int | None
    """None if it is not plain: "1.500", "3:15", or one that runs on, as "two hundred" does."""


def numbers_in(text: str, code: str) -> list[Number]:
    """
    >>> [one.value for one in numbers_in("quatre-vingt-dix oies, 12 canards, 1.500 œufs", "fr")]
    [90, 12, None]
    """
    found: list[Number] = []
    for one in _numerals(text, _spellings(code)):
        if found and len(_PIECE.findall(text, found[-1].end, one.start)) < 2:
            is_listed = regex.search(r"\p{Terminal_Punctuation}", text[found[-1].end : one.start])
            one = one if is_listed else Number(found.pop().start, one.end, None)
        is_exact = language(code).halves.isdisjoint(text[: one.start].lower().split()[-1:])
        found.append(one if is_exact else one._replace(value=None))
    return found


def _numerals(text: str, spelt: Mapping[str, int]) -> Iterator[Number]:
    pieces, at = list(_PIECE.finditer(text)), 0
    while at < len(pieces):
        first, taken = pieces[at], 1
        if first[0][0].isdecimal():
            yield Number(*first.span(), int(first[0][:18]) if first[0].isdecimal() else None)
        for size in range(min(_LONGEST, len(pieces) - at), 0, -1):
            end = pieces[at + size - 1].end()
            if value := spelt.get(_key(text[first.start() : end])):
                yield Number(first.start(), end, value)
                taken = size
                break
        at += taken


@cache
def _spellings(code: str) -> dict[str, int]:
    """Return every case and gender of each cardinal; nothing, if the CLDR lacks the language."""
    if code not in RbnfEngine.get_supported_languages():
        return {}
    engine = RbnfEngine.for_language(code)
    return {
        _key(words): value
        for value in _SPELT
        for words in engine.format_number(value).text_by_ruleset.values()
    }


def _key(words: str) -> str:
    return regex.sub(r"[\p{Mn}\p{Cf}]", "", folded(words)).replace("-", " ")
