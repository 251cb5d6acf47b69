"""The patterns of time expressions. Their named groups are the fields that `times` resolves."""

import re
from typing import Literal

from storystitch.lang.en.numerals import NUMBER

TimeShape = Literal["point", "duration", "set"]
_LONG_MONTHS = "january|february|april|june|july|august|september|october|november|december"
_MONTH = (
    rf"(?P<month>{_LONG_MONTHS}|march|may|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b)"
    r"(?:(?<=\b[a-z]{3}) ?\.|(?<=sept) ?\.)?"
)
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b(?! ?[:%] ?\d|[.,]\d{1,3}\b)"
_YEAR = r"(?P<year>(?:1[5-9]|20)\d\d)"
_NO_YEAR = r"(?!(?: ?,| of)? (?:1[5-9]|20)\d\d\b)"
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
AM_OR_PM = r"(?P<half>[ap])[ .]{0,3}m\b"
CLOCK = rf"(?P<hour>[01]?\d)(?: ?[:.] ?{_MINUTES})? ?{AM_OR_PM}"
_THEN = r"(?P<then>next|following|previous|same|that)"
TIME_PATTERNS: list[tuple[TimeShape, str]] = [
    ("point", rf"{_YEAR} ?- ?(?P<month>[01]\d) ?- ?(?P<day>[0-3]\d){_ISO_CLOCK}"),
    ("point", r"(?P<first>[0-3]?\d) ?/ ?(?P<second>[0-3]?\d) ?/ ?(?P<year>(?:19|20)?\d\d)"),
    ("point", rf"(?P<day>[0-3]?\d) ?[.-] ?(?P<month>[01]?\d) ?[.-] ?{_YEAR}"),
    ("point", rf"{_MONTH} {_DAY}(?: ?,? ?{_YEAR})?"),
    ("point", rf"(?:the )?{_DAY}(?: of | ?- ?| ){_MONTH}(?: ?[,-]? ?{_YEAR})?"),
    ("point", rf"{_MONTH}(?: ?,| of)? {_YEAR}"),
    ("point", rf"{_DIRECTED}(?-i:(?=[A-Z]))(?P<month>{_LONG_MONTHS})"),
    ("point", rf"(?:{_WHICH}|in|since|until|early|late|of) (?P<month>(?-i:March|May)){_NO_YEAR}"),
    ("point", rf"{_DIRECTED}(?P<weekday>{_WEEKDAY})"),
    ("point", rf"(?P<weekday>mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)(?=[ .,]+(?:\d|{_MONTH}))"),
    ("point", r"(?P<named>today|yesterday|tomorrow|tonight|last night|overnight)"),
    ("point", r"(?P<named>this) (?P<part>morning|afternoon|evening)"),
    ("point", r"(?:the )?(?:early |late )?(?P<part>morning|afternoon|evening|night|early hours)"),
    ("point", r"(?P<hour>noon|midday|midnight)"),
    ("point", rf"{CLOCK}(?:\.(?=.))?(?: {_ZONE})?"),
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
# Running the patterns is most of the cost, and most sentences hold none of these.
TIME_HINT = re.compile(
    r"\d|day|daily|night|morning|noon|evening|tomorrow|second|minute|hour|week|month|year|annual"
    rf"|decade|centur|{_LONG_MONTHS}|march|may|spring|summer|autumn|fall|winter",
    re.IGNORECASE,
)
TIME_GLUE = re.compile(
    r"(?:[ ,|.-]|\b(?:on|at|of|in|about|around|approximately|early|late|last updated)\b){0,12}",
    re.IGNORECASE,
)
TIME_OF_DAY = re.compile(
    rf"(?:(?<=\d)T|\bat |\b)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?{AM_OR_PM}\.?)?"
    r"(?: ?(?:Z|(?-i:(?!JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)[A-Z]{2,4}))\b)?"
    r"(?: ?[+-]\d\d(?::?\d\d)?\b)?",
    re.IGNORECASE,
)
# "At about 9 a.m. I saw him" is one sentence, though "I" often opens another.
TIME_ALONE = re.compile(
    r"(?i)(?:(?:at|by|about|around|after|before|from|until|till|on|just|shortly|then|and|but|to"
    rf"|\w+day),? )+[\d:.]+ ?{AM_OR_PM}"
)
