"""Finding time expressions. What each says is gathered as named fields, for `resolving`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from storystitch.lang import en

_COMPILED = [
    (shape, re.compile(rf"(?<![\w$£€#]){pattern}(?!\w)", re.IGNORECASE | re.ASCII))
    for shape, pattern in en.TIME_PATTERNS
]
# The stop after "am" is the sentence's, and that after "a.m" is its own.
_CLOCK = re.compile(rf"\b{en.CLOCK}(?:(?<=\.m)\.)?", re.IGNORECASE)
_NAMES_A_DAY = frozenset({"named", "then", "shift", "period", "season", "decade"})


Clock = tuple[int, int]
"""The hour of 24, and the minute."""


@dataclass(frozen=True, slots=True)
class Expression:
    start: int
    end: int
    shape: en.TimeShape
    fields: dict[str, str]


def expressions(text: str) -> list[Expression]:
    """Return the time expressions of a text, in order, with "8 am on Friday" as one.

    >>> [found.fields for found in expressions("It sank at 8 am on Friday, 3 May.")]
    [{'hour': '8', 'half': 'a', 'weekday': 'friday', 'day': '3', 'month': 'may'}]
    """
    found: list[Expression] = []
    for piece in _pieces(text) if en.TIME_HINT.search(text) else ():
        if found and _continues(found[-1], piece, text):
            last = found.pop()
            piece = Expression(last.start, piece.end, "point", last.fields | piece.fields)
        found.append(piece)
    return [one for one in found if one.fields.keys() != {"part"}]


def clock_times(text: str) -> Iterator[tuple[int, int, Clock]]:
    """Yield the start, end and value of each time that says which half of the day it is in.

    >>> list(clock_times("At 9.40 p.m. it sank."))
    [(3, 12, (21, 40))]
    """
    for match in _CLOCK.finditer(text):
        hour = hour_of_24(int(match["hour"]), match["half"].lower())
        yield *match.span(), (hour, int(match["minute"] or 0))


def hour_of_24(hour: int, half: str) -> int:
    return hour % 12 + 12 * (half == "p") if hour <= 12 else hour


def _pieces(text: str) -> Iterator[Expression]:
    """Yield the matches that do not overlap: the leftmost first, and of those the longest."""
    matches = [
        (match.start(), -match.end(), rank, shape, match)
        for rank, (shape, pattern) in enumerate(_COMPILED)
        for match in pattern.finditer(text)
    ]
    reached = 0
    for start, _, _, shape, match in sorted(matches, key=lambda one: one[:3]):
        fields = {name: value.lower() for name, value in match.groupdict().items() if value}
        if start >= reached and not _is_another_word(match, fields):
            reached = match.end()
            if "weekday" in fields:
                fields.pop("month", None)  # Only looked ahead at.
            yield Expression(start, reached, shape, fields)


def _is_another_word(match: re.Match[str], fields: dict[str, str]) -> bool:
    """Tell "20 may die", "a second blast" and "the Daily Post" from times."""
    if fields.get("month") in en.MONTHS_ONLY_IF_CAPITALISED and match["month"].islower():
        return True
    if "often" in fields:
        return match[0].istitle()
    return fields.get("unit") == "second" and not match[0].lower().endswith("seconds")


def _continues(last: Expression, piece: Expression, text: str) -> bool:
    if last.shape != "point" or piece.shape != "point" or last.fields.keys() & piece.fields.keys():
        return False
    if len(_NAMES_A_DAY & (last.fields.keys() | piece.fields.keys())) > 1:
        return False
    return en.TIME_GLUE.fullmatch(text, last.end, piece.start) is not None
