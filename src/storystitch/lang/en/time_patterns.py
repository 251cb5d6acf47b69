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
_ANY_YEAR = rf"(?:{_YEAR}|(?P<short_year>\d\d))"
_NO_YEAR = r"(?!(?: ?,| of)? (?:1[5-9]|20)\d\d\b)"
_OFFSET = r"(?:[+−-]| [+−] ?)[01]?\d(?: ?:? ?[03]0| ?:? ?45)?(?!\d)"
_ZONE_NAME = (
    rf"(?:gmt|utc)(?:{_OFFSET})?|[bijk]st|[ecmp][sd]?t|[acew]{{1,2}}[sd]t|[cew]et|nz[sd]t|hkt|sgt"
    r"|msk|wib|local time|(?-i:(?:[A-Z][a-z]+ ){1,3}[Tt]ime|Eastern|Pacific|UK)"
)
_ZONE = rf"(?:,? ?(?P<open>\( ?)?(?P<zone>{_ZONE_NAME})\b(?(open) ?\)))"
# "2010 UK" and "2012 New York Time" are no clock times.
_SURE_ZONE = r"(?= ?(?:hrs|local time|(?-i:[A-Z]{1,3}T|UTC|WIB|MSK)|gmt|utc)\b)"
_MINUTES = r"(?P<minute>[0-5]\d)(?: ?: ?[0-5]\d)?"
_HOURS = rf"(?P<hrs> ?hrs)?{_ZONE}?(?(hrs)|(?(zone)|(?!)))"
_NO_COUNTDOWN = r"(?! (?:left|remaining|to (?:go|play))\b)"
_UNIT = r"(?P<unit>second|minute|hour|day|night|week|month|year|decade|centur(?=y|ies))(?:s|y|ies)?"
_COUNT = rf"(?P<count>{NUMBER}|an?|(?:a )?few|several|a couple of|many)"
_WHICH = r"(?P<which>last|this|next|(?:the|this) (?:past|coming))"
_DIRECTED = rf"(?:{_WHICH} )?"
_SEASON = r"(?P<season>spring|summer|autumn|fall|winter)"
_LEAD_INTO_A_YEAR = (
    "a about after and around before between by circa during early for from her his in its late "
    "mid of since the their through till to until"
)
_BEFORE_A_YEAR = "|".join(
    f"(?<={opening})"
    for opening in (r"\(", r"\( ", "mid-", "'s ", *(f"{w} " for w in _LEAD_INTO_A_YEAR.split()))
)
_NOT_A_COUNT = r"(?![,.]\d)(?! (?:people|homes|houses|[a-z]+ers)\b)"
_COUNTS_NOTHING = (
    r"(?= ?(?:[,;:.!?)](?! ?\d)|—|$)| (?:the|an?|he|she|it|they|we|when|and(?! \d)|but|by|in|on|at"
    r"|as|after|before|with|to(?! \d)|for|that|(?-i:[A-Z]))(?:\b|(?<=[A-Z])))"
)
_ROUGHLY = r"about|around|approximately|roughly|circa|ca?\."
# After these a number is as often a count, so what follows must show that it is none.
_MAY_COUNT = "".join(f"(?<!{word} )" for word in ("about", "around"))
_EARLY_YEAR = r"(?P<year>1[0-4]\d\d|[1-9]\d\d)"
_AFTER_IN = "|".join(f"(?<=\\b{w} )" for w in ("in", "in about", "in around", "circa", "the year"))
_AFTER_A_BOUND = "|".join(f"(?<=\\b{word} )" for word in ("before", "after", "since", "until"))
_ISO_CLOCK = rf"(?:T(?P<hour>\d\d):{_MINUTES}(?:\.\d+)?(?P<zone>Z|[+-]\d\d:?\d\d)?)?"
AM_OR_PM = r"(?P<half>[ap])[ .]{0,3}m\b"
CLOCK = rf"(?P<hour>[01]?\d)(?: ?[:.] ?{_MINUTES})? ?{AM_OR_PM}"
_BEFORE_A_MONTH = "|".join(
    rf"(?<=\b{word}[ -])"
    for word in [
        "in",
        "since",
        "until",
        "early",
        "mid",
        "late",
        "of",
        "by",
        "from",
        "between",
        "before",
        "after",
        "through",
        "for",
    ]
)
_NO_NAME = r"(?! (?-i:[A-Z][a-z]))(?!['’]s)"
_FAR_DAY = r"(?:the )?day (?:before yesterday|after tomorrow)|(?:the )?night before last"
_LONG_UNIT = r"(?P<unit>week|month|year)"
_THEN = r"(?P<then>next|following|previous|same|that)"
TIME_PATTERNS: list[tuple[TimeShape, str]] = [
    ("point", rf"{_YEAR} ?- ?(?P<month>[01]\d) ?- ?(?P<day>[0-3]\d){_ISO_CLOCK}"),
    ("point", r"(?P<first>[0-3]?\d) ?/ ?(?P<second>[0-3]?\d) ?/ ?(?P<year>(?:19|20)?\d\d)"),
    ("point", rf"(?P<day>[0-3]?\d) ?[.-] ?(?P<month>[01]?\d) ?[.-] ?{_YEAR}"),
    ("point", rf"{_DAY} ?[/-] ?{_MONTH} ?[/-] ?{_ANY_YEAR}"),
    ("point", rf"{_MONTH} ?- ?{_DAY} ?- ?{_ANY_YEAR}"),
    ("point", rf"{_MONTH} (?:the )?{_DAY}(?: ?,? ?{_YEAR})?"),
    ("point", rf"(?:the )?{_DAY}(?: of | ?- ?| ){_MONTH}(?: ?[,-]? ?{_YEAR})?"),
    ("point", rf"{_MONTH}(?: ?,| of)? {_YEAR}"),
    ("point", rf"{_DIRECTED}(?-i:(?=[A-Z]))(?P<month>{_LONG_MONTHS})"),
    ("point", rf"(?:{_WHICH} |{_BEFORE_A_MONTH})(?P<month>(?-i:March|May)){_NO_YEAR}{_NO_NAME}"),
    ("point", rf"{_DIRECTED}(?P<weekday>{_WEEKDAY})"),
    ("point", rf"(?P<weekday>{_WEEKDAY}),? (?:the )?{_DAY}(?<=[a-z]){_COUNTS_NOTHING}"),
    ("point", rf"(?P<weekday>mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)(?=[ .,]+(?:\d|{_MONTH}))"),
    ("point", rf"(?P<named>{_FAR_DAY}|today|yesterday|tomorrow|tonight|last night|overnight)"),
    ("point", r"(?P<named>this) (?P<part>morning|afternoon|evening)"),
    ("point", r"(?:the )?(?:early |late )?(?P<part>morning|afternoon|evening|night|early hours)"),
    ("point", r"(?:the )?(?:early[ -]+)?(?P<part>morning|afternoon|evening) hours"),
    ("point", r"(?P<hour>noon|midday|midnight)"),
    ("point", r"(?:earlier|later) in (?P<then>the) day"),
    ("point", rf"{CLOCK}(?:\.(?=.)| \.(?= ))?{_ZONE}?"),
    ("point", rf"(?P<hour>[01]?\d) ?: ?{_MINUTES}(?P<half>[ap]){_ZONE}?"),
    ("point", rf"(?P<hour>[0-2]?\d) ?: ?{_MINUTES}{_NO_COUNTDOWN}{_ZONE}?"),
    ("point", rf"(?P<hour>[0-2]\d|\d(?= ?\.))(?: ?\. ?)?{_MINUTES}{_SURE_ZONE}{_HOURS}"),
    ("point", rf"{_WHICH} (?P<period>weekend|week|month|year)"),
    ("point", r"(?:over|at|during) the (?P<period>weekend)"),
    ("point", rf"{_WHICH} {_SEASON}"),
    ("point", rf"(?:in|over|during) the (?!fall){_SEASON}{_COUNTS_NOTHING}"),
    ("point", rf"the {_LONG_UNIT} (?P<before_last>before last)"),
    ("point", rf"(?:the )?(?P<onward>following|previous|same|that(?: same)?) {_LONG_UNIT}"),
    ("point", rf"the {_LONG_UNIT} (?P<onward>before|after)(?= ?[,.;])"),
    ("point", rf"(?:the )?{_SEASON}(?: of)? {_YEAR}"),
    ("point", rf"{_COUNT} {_UNIT} (?P<shift>ago|earlier|later)"),
    ("point", rf"(?:the )?{_THEN} (?:day|(?P<part>morning|night))"),
    ("point", rf"(?P<offset_alone>(?:gmt|utc){_OFFSET})"),
    ("point", r"(?:the )?(?P<decade>(?:1[5-9]|20)\d)0'?s"),
    ("point", rf"(?:{_BEFORE_A_YEAR}){_MAY_COUNT}{_YEAR}{_NOT_A_COUNT}"),
    ("point", rf"(?:{_BEFORE_A_YEAR}){_YEAR}(?:{_COUNTS_NOTHING}|(?=(?<!00), ))"),
    ("point", rf"(?:{_AFTER_IN}|(?:{_AFTER_A_BOUND})(?=\d{{4}})){_EARLY_YEAR}{_COUNTS_NOTHING}"),
    ("point", r"(?-i:AD|A\.D\.) (?P<year>[1-9]\d{0,3})"),
    ("point", r"(?P<year>[1-9]\d{0,3}) ?(?-i:AD|A\.D\.|CE|(?P<before_christ>BCE?|B\.C\.))"),
    ("set", rf"(?:every|each) (?:{_COUNT} )?{_UNIT}"),
    ("set", r"(?P<often>hourly|daily|weekly|monthly|yearly|annually)"),
    ("duration", rf"{_COUNT}(?:[ -]+(?:more|straight|consecutive))?[ -]+{_UNIT}(?![ -]+old)"),
    ("duration", rf"{_COUNT}[ -]+(?P<and_a_half>and[ -]+a[ -]+half|1 ?/ ?2)[ -]+{_UNIT}"),
    ("duration", r"(?P<unit>minute|hour|day|week|month|year|decade)s(?![ -]+old)"),
]
# Running the patterns is most of the cost, and most sentences hold none of these.
TIME_HINT = re.compile(
    r"\d|day|daily|night|morning|noon|evening|tomorrow|second|minute|hour|week|month|year|annual"
    rf"|decade|centur|{_LONG_MONTHS}|march|may|spring|summer|autumn|fall|winter",
    re.IGNORECASE,
)
TIME_GLUE = re.compile(
    r"(?:[ ,|.(@/–•·-]|\b(?:on|at|of|in|about|around|approximately|early|late|last updated"
    r"|(?:shortly|just) (?:before|after))\b){0,12}",
    re.IGNORECASE,
)
OPENS_A_RESTATEMENT = re.compile(r" ?[(\[] ?(?:about |around )?|,? or | ?/ ?")
# A spoken hour is a time in any text only with one of these; "stood at five" is none.
SPOKEN_HOUR = re.compile(
    r"(?:o['’ ]{0,2}clock|\b(?:past|quarter|minutes?)\b|[a-z] [ap][ .]*m\b"
    r"|(?P<bare> in the (?:morning|afternoon|evening)| at night))",
    re.IGNORECASE,
)
LEADS_INTO_AN_HOUR = re.compile(rf"\b(?:at|by|before|after|until|till|from|{_ROUGHLY}) $", re.I)
PART_AFTER_AN_HOUR = re.compile(r" (?:in the|at|that|this|last) [a-z]+$", re.IGNORECASE)

_JOINS = r"(?: ?,)? (?:and|or|&)(?: on)? |(?P<range> (?:to|until|till|through) | ?[–-] ?)"
JOINS_DATES = re.compile(rf"{_JOINS}|(?P<comma> ?, )", re.IGNORECASE)
_LISTED_DAY = rf"(?P<item>(?:(?P<weekday>{_WEEKDAY}) )?(?:the )?{_DAY})"
DAY_BEFORE_IN_A_LIST = re.compile(rf"(?<![\w:.$]){_LISTED_DAY}(?:{JOINS_DATES.pattern})$", re.I)
DAY_AFTER_IN_A_LIST = re.compile(
    rf"(?:{JOINS_DATES.pattern}){_LISTED_DAY}(?: ?, {_YEAR}\b)?", re.IGNORECASE
)
MONTH_AFTER_IN_A_LIST = re.compile(rf"(?:{_JOINS})(?P<month>March|May)\b{_NO_NAME}")
OPENS_A_LIST = re.compile(r"\b(?:on|from|between|of|for) $", re.IGNORECASE)
ENDS_A_LIST = re.compile(_COUNTS_NOTHING, re.IGNORECASE)
QUALIFIER = re.compile(
    r"(?:\b(?P<bound>before|prior to|after|by|since|from|between|until|till|through) )?"
    r"(?:\bthe )?(?:\b(?:(?P<rough>" + _ROUGHLY + r"|nearly|almost|some|over|more than|less than)"
    r"|(?P<stage>early|late|mid|(?:start|beginning|middle|end) of))(?: in)?[ -]+)?$",
    re.IGNORECASE,
)
ROUGHLY_WITHIN = re.compile(r"\b(?:about|around|approximately|shortly|just)\b", re.IGNORECASE)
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
