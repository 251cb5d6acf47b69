"""Finding time expressions. What each says is gathered as named fields, for `resolving`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from storystitch.lang import en
from storystitch.times.clocks import Clock, read_clock
from storystitch.times.date_lists import Expression, fields_of, with_lists

_COMPILED = [
    (shape, re.compile(rf"(?<![\w$£€#]){pattern}(?!\w)", re.IGNORECASE | re.ASCII))
    for shape, pattern in en.TIME_PATTERNS
]
_NAMES_A_DAY = frozenset({"named", "then", "shift", "period", "season", "decade", "onward"})
_NO_TIME_ALONE = ({"part"}, {"offset_alone"})


def expressions(text: str) -> list[Expression]:
    """Return the time expressions of a text, in order, with "8 am on Friday" as one.

    >>> [found.fields for found in expressions("It sank at 8 am on Friday, 3 May.")]
    [{'hour': '8', 'half': 'a', 'weekday': 'friday', 'day': '3', 'month': 'may'}]
    """
    found: list[Expression] = []
    for piece in _pieces(text) if en.TIME_HINT.search(text) else ():
        if found and _restates(found[-1], piece, text):
            piece = _closed(replace(found.pop(), end=piece.end), text)
        elif found and _continues(found[-1], piece, text):
            last = found.pop()
            piece = Expression(last.start, piece.end, "point", last.fields | piece.fields)
            piece = _closed(piece, text)
        found.append(piece)
    return with_lists([one for one in found if set(one.fields) not in _NO_TIME_ALONE], text)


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
            yield match.start("time"), reached, read_clock(fields_of(match))


def _pieces(text: str) -> Iterator[Expression]:
    """Yield the matches that do not overlap: the leftmost first, and of those the longest."""
    reached = 0
    for one in sorted([*_matches(text), *_spoken_hours(text)], key=lambda m: (m.start, -m.end)):
        if one.start >= reached:
            reached = one.end
            yield one


def _matches(text: str) -> Iterator[Expression]:
    for shape, pattern in _COMPILED:
        for match in pattern.finditer(text):
            fields = fields_of(match)
            if not _is_another_word(match, fields):
                if "weekday" in fields:
                    fields.pop("month", None)  # Only looked ahead at.
                yield Expression(*match.span(), shape, fields)


def _spoken_hours(text: str) -> Iterator[Expression]:
    """Yield "half past five" and the "5" of "at 5 in the evening", less the part of the day."""
    for start, end, clock in clock_times(text) if en.SPOKEN_HOUR.search(text) else ():
        sign = en.SPOKEN_HOUR.search(text, start, end)
        led = en.LEADS_INTO_AN_HOUR.search(text, max(start - 20, 0), start)
        if sign and (led or not sign["bare"]):
            part = en.PART_AFTER_AN_HOUR.search(text, start, end)
            fields = {"hour": str(clock.hour), "minute": f"{clock.minute:02}"}
            if not clock.half_known:
                fields["on_the_dial"] = "yes"
            elif clock.hour < 12:
                fields["half"] = "a"
            yield Expression(start, part.start() if part else end, "point", fields)


def _is_another_word(match: re.Match[str], fields: dict[str, str]) -> bool:
    """Tell "20 may die", "a second blast" and "the Daily Post" from times."""
    if fields.get("month") in en.MONTHS_ONLY_IF_CAPITALISED and match["month"].islower():
        return True
    if "often" in fields:
        return match[0].istitle()
    return fields.get("unit") == "second" and not match[0].lower().endswith("seconds")


def _restates(last: Expression, piece: Expression, text: str) -> bool:
    """Tell whether a piece gives the same moment in another zone: "9 pm (0100 GMT)"."""
    zoned = "zone" in piece.fields and piece.fields["zone"] != last.fields.get("zone")
    opened = en.OPENS_A_RESTATEMENT.fullmatch(text, last.end, piece.start)
    return "hour" in last.fields and zoned and opened is not None


def _closed(joined: Expression, text: str) -> Expression:
    """Take in the bracket that ends "Saturday (24 July)"."""
    words = text[joined.start : joined.end]
    bracket = re.match(r" ?\)", text[joined.end : joined.end + 2])
    unclosed = words.count("(") > words.count(")")
    return replace(joined, end=joined.end + bracket.end()) if bracket and unclosed else joined


def _continues(last: Expression, piece: Expression, text: str) -> bool:
    if last.shape != "point" or piece.shape != "point" or last.fields.keys() & piece.fields.keys():
        return False
    if len(_NAMES_A_DAY & (last.fields.keys() | piece.fields.keys())) > 1:
        return False
    return en.TIME_GLUE.fullmatch(text, last.end, piece.start) is not None
