"""Finding time expressions. What each says is gathered as named fields, for `dates` to resolve."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from storystitch.ingest.news.numbers import NUMBER

Shape = Literal["point", "duration", "set"]

_LONG_MONTHS = "january|february|april|june|july|august|september|october|november|december"
_MONTH = (
    rf"(?P<month>{_LONG_MONTHS}|march|may|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b)"
    r"(?:(?<=\b[a-z]{3}) ?\.|(?<=sept) ?\.)?"
)
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b(?! ?[:%] ?\d|[.,]\d{1,3}\b)"
_YEAR = r"(?P<year>(?:1[5-9]|20)\d\d)"
_ZONE = r"(?:gmt|utc|bst|ist|[ecmp][sd]?t|[acew]{1,2}[sd]t|hrs|local time)\b"
_MINUTES = r"(?P<minute>[0-5]\d)(?: ?: ?[0-5]\d)?"
_UNIT = r"(?P<unit>second|minute|hour|day|night|week|month|year|decade|centur(?=y|ies))(?:s|y|ies)?"
_COUNT = rf"(?P<count>{NUMBER}|an?|(?:a )?few|several|a couple of|many)"
_WHICH = r"(?P<which>last|this|next|(?:the|this) (?:past|coming))"
_DIRECTED = rf"(?:{_WHICH} )?"
_SEASON = r"(?P<season>spring|summer|autumn|fall|winter)"
_LEAD_INTO_A_YEAR = (
    "a after and around before between by during early for from her his in its late mid of since "
    "the their through till to until"
)
_BEFORE_A_YEAR = "|".join(
    f"(?<={opening})"
    for opening in (r"\(", r"\( ", "mid-", "'s ", *(f"{w} " for w in _LEAD_INTO_A_YEAR.split()))
)
_NOT_A_COUNT = r"(?![,.]\d)(?! (?:people|homes|houses|[a-z]+ers)\b)"
_ISO_CLOCK = rf"(?:T(?P<hour>\d\d):{_MINUTES}Z?)?"
_HALF = r"(?P<half>[ap])[ .]{0,3}m\b(?:\.(?=.))?"
_THEN = r"(?P<then>next|following|previous|same|that)"

_PATTERNS: list[tuple[Shape, str]] = [
    ("point", rf"{_YEAR} ?- ?(?P<month>[01]\d) ?- ?(?P<day>[0-3]\d){_ISO_CLOCK}"),
    ("point", r"(?P<first>[0-3]?\d) ?/ ?(?P<second>[0-3]?\d) ?/ ?(?P<year>(?:19|20)?\d\d)"),
    ("point", rf"(?P<day>[0-3]?\d) ?[.-] ?(?P<month>[01]?\d) ?[.-] ?{_YEAR}"),
    ("point", rf"{_MONTH} {_DAY}(?: ?,? ?{_YEAR})?"),
    ("point", rf"(?:the )?{_DAY}(?: of | ?- ?| ){_MONTH}(?: ?[,-]? ?{_YEAR})?"),
    ("point", rf"{_MONTH}(?: ?,| of)? {_YEAR}"),
    ("point", rf"{_DIRECTED}(?-i:(?=[A-Z]))(?P<month>{_LONG_MONTHS})"),
    ("point", rf"(?:{_WHICH}|in|since|until|early|late|of) (?P<month>(?-i:March|May))"),
    ("point", rf"{_DIRECTED}(?P<weekday>{_WEEKDAY})"),
    ("point", rf"(?P<weekday>mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)(?=[ .,]+(?:\d|{_MONTH}))"),
    ("point", r"(?P<named>today|yesterday|tomorrow|tonight|last night|overnight)"),
    ("point", r"(?P<named>this) (?P<part>morning|afternoon|evening)"),
    ("point", r"(?:the )?(?:early |late )?(?P<part>morning|afternoon|evening|night|early hours)"),
    ("point", r"(?P<hour>noon|midday|midnight)"),
    ("point", rf"(?P<hour>[01]?\d)(?: ?[:.] ?{_MINUTES})? ?{_HALF}(?: {_ZONE})?"),
    ("point", rf"(?P<hour>[0-2]?\d) ?: ?{_MINUTES}(?: {_ZONE})?"),
    ("point", rf"(?P<hour>[0-2]\d)\.?{_MINUTES} ?{_ZONE}"),
    ("point", rf"{_WHICH} (?P<period>weekend|week|month|year)"),
    ("point", r"(?:over|at|during) the (?P<period>weekend)"),
    ("point", rf"{_WHICH} {_SEASON}"),
    ("point", rf"(?:the )?{_SEASON}(?: of)? {_YEAR}"),
    ("point", rf"{_COUNT} {_UNIT} (?P<shift>ago|earlier|later)"),
    ("point", rf"(?:the )?{_THEN} (?:day|(?P<part>morning|night))"),
    ("point", r"(?:the )?(?P<decade>(?:1[5-9]|20)\d)0'?s"),
    ("point", rf"(?:{_BEFORE_A_YEAR}){_YEAR}{_NOT_A_COUNT}"),
    ("set", rf"(?:every|each) (?:{_COUNT} )?{_UNIT}"),
    ("set", r"(?P<often>hourly|daily|weekly|monthly|yearly|annually)"),
    ("duration", rf"{_COUNT}(?:[ -]+(?:more|straight|consecutive))?[ -]+{_UNIT}(?![ -]+old)"),
    ("duration", r"(?P<unit>minute|hour|day|week|month|year|decade)s(?![ -]+old)"),
]
_COMPILED = [
    (shape, re.compile(rf"(?<![\w$£€#]){pattern}(?!\w)", re.IGNORECASE | re.ASCII))
    for shape, pattern in _PATTERNS
]
# Running the patterns is most of the cost, and most sentences hold none of these.
_HINT = re.compile(
    r"\d|day|daily|night|morning|noon|evening|tomorrow|second|minute|hour|week|month|year|annual"
    rf"|decade|centur|{_LONG_MONTHS}|march|may|spring|summer|autumn|fall|winter",
    re.IGNORECASE,
)
_GLUE = re.compile(
    r"(?:[ ,|.-]|\b(?:on|at|of|in|about|around|approximately|early|late|last updated)\b){0,12}",
    re.IGNORECASE,
)
_NAMES_A_DAY = frozenset({"named", "then", "shift", "period", "season", "decade"})


@dataclass(frozen=True, slots=True)
class Expression:
    start: int
    end: int
    shape: Shape
    fields: dict[str, str]


def expressions(text: str) -> list[Expression]:
    """Return the time expressions of a text, in order, with "8 am on Friday" as one.

    >>> [found.fields for found in expressions("It sank at 8 am on Friday, 3 May.")]
    [{'hour': '8', 'half': 'a', 'weekday': 'friday', 'day': '3', 'month': 'may'}]
    """
    found: list[Expression] = []
    for piece in _pieces(text) if _HINT.search(text) else ():
        if found and _continues(found[-1], piece, text):
            last = found.pop()
            piece = Expression(last.start, piece.end, "point", last.fields | piece.fields)
        found.append(piece)
    return [one for one in found if one.fields.keys() != {"part"}]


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
    if fields.get("month") in ("may", "march", "mar") and match["month"].islower():
        return True
    if "often" in fields:
        return match[0].istitle()
    return fields.get("unit") == "second" and not match[0].lower().endswith("seconds")


def _continues(last: Expression, piece: Expression, text: str) -> bool:
    if last.shape != "point" or piece.shape != "point" or last.fields.keys() & piece.fields.keys():
        return False
    if len(_NAMES_A_DAY & (last.fields.keys() | piece.fields.keys())) > 1:
        return False
    return _GLUE.fullmatch(text, last.end, piece.start) is not None
