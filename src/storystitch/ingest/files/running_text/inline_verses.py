"""Verse numbers that are raised, or stand in the middle of a line."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from storystitch.ingest.files.running_text.line_layout import (
    RAISED_DIGITS,
    Line,
    is_closed,
    was_ended,
)

_NUMBER = re.compile(
    rf"""(?P<raised>[{RAISED_DIGITS}]{{1,3}}+[ᵃᵇᶜ]?(?:[-–⁻][{RAISED_DIGITS}]{{1,3}}+)?)
      \ ?(?=[^\s.,;:]|$)
    | (?<!\S) \[(?P<bracketed>\d{{1,3}}[a-c]?(?:[-–]\d{{1,3}})?)\]\ ?
    | (?<!\S) (?P<plain>(?:\d{{1,3}}:)?\d{{1,3}}[a-c]?(?:[-–]\d{{1,3}})?)
      (?:\ |$|(?=[A-Z“][a-zA-Z]))
    | (?<![^\s。！？；，”」]) (?P<unspaced>\d{{1,3}}) \ ?(?=[\u3041-\u9fff“「])""",
    re.VERBOSE,
)
_OPENS, _AFTER_STOP, _AFTER_PAUSE, _MID_CLAUSE = 4, 3, 2, 0
"""How much a number's place speaks for its being a verse's."""
_SURE_RUN = 5
_LONGEST_FIRST_VERSE = 5
"""In lines."""
_CLOSING = re.compile(r" ?(?:[﴿﴾]|\u06dd ?)(\d{1,3})[﴿﴾]? ?")


class _Number(NamedTuple):
    line: int
    start: int
    end: int
    form: str
    label: str
    weight: int
    leans_on: bool
    """It has a space before it and none after, as no note mark does."""
    sign: str
    """The Chinese or Japanese character after it."""


class _Count(NamedTuple):
    """Numbers that count along the text, as a linked list from the last."""

    weight: int
    last: _Number
    rest: "_Count | None"


def a_verse_a_line(lines: Sequence[Line]) -> tuple[list[Line], list[int]] | None:
    """Start a line with each verse's number in plain digits, and list the lines that have one.

    Return None if the text has no raised verse numbers, and none within a line.
    """
    if any(_CLOSING.search(line.text) for line in lines):
        return _from_closing_numbers(lines)
    by_form, by_line = defaultdict(list), defaultdict(list)
    for number in _numbers(lines):
        by_form[number.form].append(number)
    counts = filter(_is_numbering, map(_best_count, by_form.values()))
    for number in max(counts, key=len, default=()):
        by_line[number.line].append(number)
    if not by_line:
        return None
    parted: list[Line] = []
    starts, wrapped_after = [], ""
    for n, line in enumerate(lines):
        for label, text in _cut(line.text, by_line[n]):
            label, wrapped_after = label or wrapped_after, "" if text else label
            if text:
                starts += [len(parted)] * bool(label)
                parted.append(replace(line, text=f"{label} {text}".lstrip()))
                line = replace(line, opens_paragraph=False)
    return parted, starts


def _from_closing_numbers(lines: Sequence[Line]) -> tuple[list[Line], list[int]]:
    """The Quran prints a verse's number after it, in an ornament."""
    parted: list[Line] = []
    starts, start = [], 0
    for line in lines:
        pieces = _CLOSING.split(line.text)
        start = len(parted) if line.opens_paragraph else start
        for text, number in zip_longest(pieces[::2], pieces[1::2]):
            parted += [replace(line, text=text)] * bool(text)
            if line.heading:
                start = len(parted)
            elif number and start < len(parted):
                parted[start] = replace(parted[start], text=f"{int(number)} {parted[start].text}")
                starts.append(start)
                start = len(parted)
    return parted, starts


def _numbers(lines: Sequence[Line]) -> Iterator[_Number]:
    for n, line in enumerate(lines):
        above = "" if line.opens_paragraph or not n or lines[n - 1].heading else lines[n - 1].text
        if above and was_ended(above, line.text, len(line.text)):
            above = ""
        for found in () if line.heading else _NUMBER.finditer(line.text):
            form, start = str(found.lastgroup), found.start()
            before = line.text[max(start - 9, 0) : start]
            following = line.text[found.end() : found.end() + 1]
            leans_back = (
                form != "unspaced"
                and before[-1:] not in ' "“‘('
                and (found[0][-1] == " " or not following or before[-1].isalnum())
            )
            if not leans_back:  # As a note mark does.
                label = unicodedata.normalize("NFKC", found[form]).replace("−", "-")
                sign, form = (following, "plain") if form == "unspaced" else ("", form)
                weight = _weight(before.rstrip(" “‘(") or above, following, form) + (not start)
                kind = form + ":" * (":" in label)
                leans_on = before.endswith(" ") and not found[0].endswith(" ")
                yield _Number(n, start, found.end(), kind, label, weight, leans_on, sign)


def _weight(before: str, following: str, form: str) -> int:
    if not before and not following.islower():
        return _OPENS
    if is_closed(before) and not following.islower():
        return _AFTER_STOP
    return _AFTER_PAUSE if form != "plain" or not before[-1:].isalnum() else _MID_CLAUSE


def _best_count(numbers: Sequence[_Number]) -> list[_Number]:
    """Return the heaviest run that counts up by one, starting again only with a paragraph."""
    ending_in: dict[int, _Count] = {}
    best: _Count | None = None
    opener: _Count | None = None
    for number in numbers:
        counted = [int(n) for n in re.findall(r"\d+", number.label.rpartition(":")[2])]
        first, may_start = counted[0], _may_start(number, counted[0])
        runs = [
            run
            for n in (first, first - 1, first - 2)  # Of two as heavy, the run that omits none.
            if (run := ending_in.get(n)) and _goes_on(run.last, number, first - n)
        ]
        if best and may_start and (first <= 2 or number.form != "plain"):
            runs.append(best)
        if first == 2 and opener and opener.last.line >= number.line - _LONGEST_FIRST_VERSE:
            runs.append(opener)
        if number.weight > _OPENS and first > 1:  # A chapter's number may stand for its verse 1.
            opener = _Count(number.weight + (best.weight if best else 0), number, best)
        if runs or may_start:
            rest = max(runs, key=lambda run: run.weight, default=None)
            run = _Count(number.weight + (rest.weight if rest else 0), number, rest)
            if counted[-1] not in ending_in or run.weight > ending_in[counted[-1]].weight:
                ending_in[counted[-1]] = run
            best = run if best is None or run.weight > best.weight else best
    chosen = []
    while best:
        chosen.append(best.last)
        best = best.rest
    return chosen[::-1]


def _goes_on(earlier: _Number, number: _Number, step: int) -> bool:
    """6b follows 6a. An edition may omit a verse, but a plain number must then open a line."""
    if step == 0:
        return earlier.label[-1].isalpha() and number.label[-1].isalpha()
    return step == 1 or number.form != "plain" or number.weight > _OPENS


def _may_start(number: _Number, verse: int) -> bool:
    if number.form == "raised" and number.leans_on and number.weight >= _AFTER_STOP and verse > 1:
        return True  # A chapter's first verse often has no number.
    return number.weight >= _OPENS or (verse == 1 and (":" in number.label or not number.start))


def _is_numbering(numbers: Sequence[_Number]) -> bool:
    """Where nearly every number starts a line, one within a line is more likely a quantity."""
    if len(numbers) < 2 or numbers[0].form == "raised":
        return len(numbers) > 1
    labels = [number.label for number in numbers]
    if numbers[0].weight < _OPENS and ":" not in labels[0] and len(numbers) < _SURE_RUN:
        return False  # "1 man died. 2 were hurt."
    if labels[1] == "2" and labels[0] != "1" and "3" not in labels:
        return False  # "40 Danes sailed. 2 Swedes swam."
    if numbers[-1].sign and (len(numbers) < 3 or len({one.sign for one in numbers[1:]}) == 1):
        return False  # The sign is what they count, such as months.
    within = [number.weight for number in numbers if number.start]
    evident = sum(weight >= _AFTER_STOP for weight in within)
    return bool(evident) or sum(weight >= _AFTER_PAUSE for weight in within) > 1


def _cut(text: str, numbers: Sequence[_Number]) -> Iterator[tuple[str, str]]:
    """Yield each number with its words, and with any quotation mark that opens just before it."""
    label, start, carried = "", 0, ""
    for number in numbers:
        words = text[start : number.start]
        opening = re.search(r'(?:(?<!\S)"|[“‘(]){,3}$', words[-4:])
        quotes = opening[0] if opening else ""
        if label or words.removesuffix(quotes):
            yield label, carried + words.removesuffix(quotes).strip()
        label, start, carried = number.label, number.end, quotes
    yield label, carried + text[start:]
