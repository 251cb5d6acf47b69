"""Telling note marks from raised text that is read, such as m² and 2ⁿᵈ.

Verse numbers are taken first, by `inline_verses`.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.running_text.line_layout import RAISED_DIGITS, RAISED_LETTERS, Line
from storystitch.ingest.files.source_files import Source
from storystitch.lang import en
from storystitch.lang.languages import described_languages, language

AnyLine = TypeVar("AnyLine", bound=Line)

_RAISED = rf"[{RAISED_DIGITS}{RAISED_LETTERS}⁺⁻⁽⁾]"
_CLOSERS = "\"'”’»)"
MARK = re.compile(
    rf"""(?P<raised> \[{_RAISED}++\] | {_RAISED}++ (?:[,˒–-]\ ?[{RAISED_DIGITS}]++)*+ )
    | (?P<bracketed> \[ (?:\d{{1,3}}(?:[,–-]\ ?\d{{1,3}})*+ | [A-Za-z*†‡] | note\ \d{{1,3}}) \] )
    | (?:(?<=[.,;:!?{_CLOSERS}])|(?<=[\u0590-\u06ff])) (?P<parenthesised> \((?:\d{{1,3}}|[A-Z])\) )
    | (?<=\S) (?P<eastern> [①-⑳] | ※\d{{1,3}} | [［〔]\d{{1,3}}[］〕] )
    | (?<=[^\s*†‡]) (?P<symbol> [*†‡]++ ) (?!\w)
    | (?<=[.,;!?{_CLOSERS}]) (?P<digits> \d{{1,3}} ) (?=\ |$)""",
    re.VERBOSE,
)
_UNIT = rf"(?<![^\W\d])(?:{en.TAKES_A_POWER})|\d ?(?:in|[^\W\x00-\x7f]{{1,2}})|/s"
_POWER_OF = re.compile(rf"(?:(?<![\w.,])10|{_UNIT})$")
_BEFORE_A_NUMBER = en.BEFORE_A_NUMBER.union(
    *(language(code).abbreviations for code in described_languages())
)
_VARIABLE = re.compile(r"(?<![\w'’])[b-z]$")
_OPERATORS = ("=", "×", "+", "−", "÷")
_REACH = 30


def without_marks(source: Source, lines: Sequence[AnyLine]) -> list[AnyLine]:
    """Leave the note marks out of lines. One that holds nothing else is dropped."""
    kept = []
    for n, line in enumerate(lines):
        text = line.text
        if MARK.search(text):
            above = "" if line.opens_paragraph or not n else lines[n - 1].text
            below = lines[n + 1].text if n + 1 < len(lines) else ""
            text = _unmarked(source, line, above, below)
        if text or not line.text:
            kept.append(line if text == line.text else replace(line, text=text))
    return kept


def marks_in(text: str, above: str = "", below: str = "") -> Iterator[re.Match[str]]:
    """Yield the note marks in a line, given the lines around it.

    >>> [mark[0] for mark in marks_in("It sank.3 Then 2⁴ of the 10³ m² fell†, at No.3 Quay.")]
    ['3', '⁴', '†']
    """
    for found in MARK.finditer(text):
        start, end = found.span()
        before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
        match found.lastgroup:
            case "raised":
                is_mark = not _is_read(found[0], before, after)
            case "bracketed":
                is_mark = _is_bracketed_mark(found[0][1:-1], before, after, above)
            case "parenthesised":
                is_mark = not re.search(r"\d\W$|\(\w{1,4}\)$", before)  # Rule 26(b)(1)
            case "eastern":
                is_mark = True
            case "symbol":
                is_mark = _is_symbol_mark(
                    found[0], before, above[-200:] + text[start - min(start, 400) : start]
                )
            case _:
                is_mark = _is_fallen_mark(before, after.strip() or below)
        if is_mark:
            yield found


def _unmarked(source: Source, line: Line, above: str, below: str) -> str:
    pieces, at, text = [], 0, line.text
    for mark in marks_in(text, above, below):
        source.leave_out(mark[0], line.place, Reason.NOTE_MARK)
        before, following = text[at : mark.start()], text[mark.end() : mark.end() + 1]
        parts_words = following.isalnum() and re.search(r"[\w.,;:!?]$", before[-1:], re.ASCII)
        pieces.append(
            before.rstrip() if following in ".,;:!?" else before + " " * bool(parts_words)
        )
        at = mark.end()
    return _lowered(" ".join("".join([*pieces, text[at:]]).split()))


def _lowered(text: str) -> str:
    """Write 2ⁿᵈ and Mʳ as they are typed, so that dates and titles are recognised."""
    return re.sub(
        rf"(?:(?<=\d)|(?<=\b[A-Z]))[{RAISED_LETTERS}]++(?!\w)",
        lambda found: unicodedata.normalize("NFKC", found[0]),
        text,
    )


def _is_read(raised: str, before: str, after: str) -> bool:
    plain = unicodedata.normalize("NFKC", raised)
    if plain[0] in "([":
        return False
    if plain.isalpha():
        in_word = before[-1:].isalpha() and after[:1].isalpha()
        abbreviates = re.search(r"(?<![\w'’])(?![Ia])[^\W\d]$", before)
        is_number = re.search(r"(?:\d|\b[IVX]+)$", before)
        ends_number = is_number and plain in {*en.RAISED_ENDINGS, "d", "e", "o"}
        return len(plain) > 1 or bool(in_word or abbreviates or ends_number)
    if re.search("[+−]", plain) or after[:1] in ("/", "⁄"):
        return True
    is_isotope = not before[-1:].strip() and re.match(r"(?![AIO] )[A-Z]\b", after)
    in_formula = before[-1:].isalnum() and any(
        sign in before[-8:] + after[:3] for sign in _OPERATORS
    )
    is_small_power = plain in ("2", "3") or before.endswith("10")
    is_power = is_small_power and (_POWER_OF.search(before) or _VARIABLE.search(before))
    return bool(is_isotope or in_formula or is_power)


def _is_bracketed_mark(label: str, before: str, after: str, above: str) -> bool:
    """An editor also supplies words and letters in brackets: "had [3] sons", "walk[s]"."""
    if before[-1:].strip():
        if len(label) == 1 and label.isalpha():
            ends_word = before[-1].isalpha() and label in "sdentyS"
            return not (ends_word or after[:1].isalpha() or before[-1] in "\"'“‘(—-")
        return before[-1] not in "“‘("
    preceding = (before or above).rstrip()
    by_a_stop = preceding[-1:] in f".,;:!?]{_CLOSERS}" or after[:1] in ".,;:!?"
    return bool(preceding) and (label in "*†‡" or (by_a_stop and not label.isalpha()))


def _is_symbol_mark(symbols: str, before: str, earlier: str) -> bool:
    """Asterisks also close *emphasis*, and hide the rest of a name: "Mr. B**"."""
    if "*" not in symbols:
        return True
    is_emphasis = re.search(r"(?<![\w*])\*++[^\s*][^*]*+$", earlier)
    return len(symbols) < 3 and not is_emphasis and not re.search(r"(?<!\w)[^\W\d]$", before)


def _is_fallen_mark(before: str, after: str) -> bool:
    """Copying sets a raised number on the line, as in "sank.3 Then", which "No.3 Quay" is not."""
    found = re.search(rf"(\w+)[{_CLOSERS}]*([.,;!?])([{_CLOSERS}]*)$", before)
    if not found:
        return False
    word, next_word = found[1], re.sub(r"^\W+|\W.*", "", after)
    if found[2] in ",;" and not found[3]:  # In "bread,2 fish" a space is missing.
        return word.isalpha() and len(word) > 1 and next_word in en.CLAUSE_OPENERS
    if next_word[:1].islower() and not found[3]:
        return False
    if word[-1].isdigit():  # A year may end a sentence, but 6.1 is a number.
        return len(word) == 4 and next_word in en.SENTENCE_OPENERS
    abbreviations = en.BEFORE_A_NAME | en.MAY_END_A_SENTENCE
    return len(word) > 1 and word.lower() not in _BEFORE_A_NUMBER and word not in abbreviations
