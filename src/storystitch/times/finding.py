"""Finding time expressions. What each says is gathered as named fields, for `resolving`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from storystitch.lang import en
from storystitch.times.clocks import Clock, read_clock

_COMPILED = [
    (shape, re.compile(rf"(?<![\w$£€#]){pattern}(?!\w)", re.IGNORECASE | re.ASCII))
    for shape, pattern in en.TIME_PATTERNS
]
_NAMES_A_DAY = frozenset({"named", "then", "shift", "period", "season", "decade"})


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
    """Yield the start, end and value of each clock time, however it is said.

    >>> text = "It struck at twenty minutes of twelve, and sank about 2.20 A. M."
    >>> [(text[start:end], clock.hour, clock.minute) for start, end, clock in clock_times(text)]
    [('twenty minutes of twelve', 11, 40), ('2.20 A. M.', 2, 20)]
    """
    patterns = en.CLOCK_PATTERNS if en.CLOCK_HINT.search(text) else ()
    matches = [match for pattern in patterns for match in pattern.finditer(text)]
    reached = 0
    for match in sorted(matches, key=lambda one: (one.start("time"), -one.end(), one.start())):
        if match.start("time") >= reached:
            reached = match.end()
            fields = {name: value.lower() for name, value in match.groupdict().items() if value}
            yield match.start("time"), reached, read_clock(fields)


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
