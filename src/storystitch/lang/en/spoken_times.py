"""Clock times, lapses and times of day as people say them. `times` reads the named groups."""

import re

from storystitch.lang.en.time_patterns import AM_OR_PM

_TO_NINE = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
_OVER_NINE = rf"(?:twenty|thirty|forty|fifty)(?:[ -](?:{_TO_NINE}))?|{_TEENS}"
_SOME = rf"\d\d?|{_OVER_NINE}|{_TO_NINE}"
_HOUR = rf"(?:1[0-2]|0?[1-9]|{_TO_NINE}|ten|eleven|twelve)"
_MINUTE = rf"(?P<minute>[0-5]\d|oh?[ -](?:{_TO_NINE})|{_OVER_NINE})(?::[0-5]\d)?"
_DIAL = rf"(?P<hour>{_HOUR})(?:(?: ?[:.] ?(?=\d\d)|[ -](?=[a-z])){_MINUTE})?"
_NAMED = r"(?:(?:12|twelve) (?:o['’]clock )?(?:at )?)?(?P<named>noon|midday|midnight)"
_OCLOCK = r" ?o['’ ]{0,2}clock"
# The stop after "am" is the sentence's, and that after "a.m" is its own.
_HALF = (
    rf"(?: ?{AM_OR_PM}(?:(?<=\.m)\.|(?<=\. m)\.)?"
    r"| (?:in the|at|that|this|last) (?P<part>morning|afternoon|evening|night))"
)
_ROUGHLY = r"about|around|approximately|roughly|nearly|almost|towards?|maybe|perhaps|near|close to"
_HEDGE = (
    rf"(?:(?P<roughly>{_ROUGHLY}) |(?:shortly|just|a little|a bit|soon|not long|a few minutes) "
    r"(?P<side>before|after|past) )?"
)
# Bare numbers are a time only after such a word, and where they go on to count nothing.
_LEAD_IN = r"\b(?:at|by|until|till|it was(?: now| then)?) "
_COUNTS_NOTHING = (
    r"(?= ?(?:[,;.!?](?!\d)|--|—|$)| (?:I|we|he|she|they|it|you|the|an?|my|our|his|her|their|there"
    r"|yesterday|when|on|in|that|sharp|exactly|or so|but|by|as|and(?! \d| a half))\b)"
)
_WAY = r"[ -](?P<way>past|after|to|of|before|till)[ -]"
_FROM = rf"(?:{_NAMED}|(?P<hour>{_HOUR}))"
_ROUND = "five|ten|twenty(?:[ -]five)?|5|10|2[05]"
_OFFSET = rf"(?:(?:a )?(?P<fraction>quarter|half)|(?P<offset>{_ROUND}))"
_FIGURES = rf"{_HOUR}(?:[:.][0-5]\d)?"
_OR_EARLIER = rf"(?:(?P<other>{_FIGURES}) or |between (?P<from>{_FIGURES}) and )?"
_SURELY = rf"(?:{_OCLOCK})?(?:{_HALF}|(?<=clock)|{_COUNTS_NOTHING})"
_OF_24 = r"(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?::[0-5]\d)?"
CLOCK_PATTERNS = [
    re.compile(rf"(?<![\w$£€#:])(?<!\d[.,]){lead_in}{_HEDGE}(?P<time>{pattern})(?!\w)", re.I)
    for lead_in, pattern in (
        ("", rf"{_OR_EARLIER}{_DIAL}(?:{_OCLOCK})?{_HALF}"),
        ("", rf"{_OR_EARLIER}{_DIAL}{_OCLOCK}"),
        ("", rf"(?P<offset>{_SOME}) minutes?{_WAY}{_FROM}{_SURELY}"),
        ("", rf"{_OFFSET}[ -](?P<way>past)[ -]{_FROM}(?:{_OCLOCK})?{_HALF}?"),
        ("", rf"(?:a )?(?P<fraction>quarter){_WAY}{_FROM}{_SURELY}"),
        (_LEAD_IN, rf"(?P<offset>{_ROUND}){_WAY}{_FROM}{_SURELY}"),
        (_LEAD_IN, rf"{_DIAL}(?(minute){_COUNTS_NOTHING}|(?!))"),
        (r"\bat ", rf"(?P<hour>(?!one){_HOUR}){_COUNTS_NOTHING}"),
        (rf"(?:{_LEAD_IN}|(?=(?:{_ROUGHLY}) ))", _OF_24),
        (_LEAD_IN, r"(?P<hour>[01]\d|2[0-3])\.?(?P<minute>[0-5]\d) ?(?P<military>hours|hrs)"),
        ("", _NAMED),
    )
]  # fmt: skip
TYPED_TIME_GLUE = re.compile(rf"(?:[ ,.]|\b(?:at|on|{_ROUGHLY})\b)*", re.IGNORECASE)
CLOCK_HINT = re.compile(rf"\d|noon|midday|midnight|\b{_HOUR}\b", re.IGNORECASE)
NAMED_HOURS = {"noon": 12, "midday": 12, "midnight": 0}
HOUR_FRACTIONS = {"quarter": 15, "half": 30}
BEFORE_THE_HOUR = {"to", "of", "before", "till"}
DAY_PARTS = {
    "dawn": (3, 8),
    "dusk": (16, 22),
    "early hours": (0, 6),
    "morning": (0, 12),
    "afternoon": (12, 18),
    "evening": (17, 24),
    "night": (18, 30),
}
"""The first and last hour of each. A night runs on past midnight."""
_LEAD_TO_TWILIGHT = r"\b(?:at|towards?|about|around|by|near) "
_JUST = r"(?:(?:was|had|just|already|now|began to|started to) )*"
TWILIGHT = {
    "dawn": re.compile(
        rf"{_LEAD_TO_TWILIGHT}(?:dawn|daybreak|sunrise|first light)\b"
        rf"|\b(?:day|dawn|morning) {_JUST}(?:dawn(?:ed|ing)|broke|break(?:ing)?)\b"
        rf"|\bsun {_JUST}(?:rose|rising|came up|coming up)\b|\bit {_JUST}(?:got|getting) light\b",
        re.IGNORECASE,
    ),
    "dusk": re.compile(
        rf"{_LEAD_TO_TWILIGHT}(?:dusk|sunset|sundown|nightfall)\b"
        rf"|\b(?:night|dusk) {_JUST}(?:fell|falling)\b|\bsun {_JUST}(?:set|setting)\b",
        re.IGNORECASE,
    ),
}
LAPSE = re.compile(
    rf"\b(?:(?P<fraction>quarter|half)(?: of)? an hour|a (?P<half>half)[ -]hour"
    rf"|(?P<count>{_SOME}|an?) (?P<unit>minute|hour)s?(?P<and_a_half> and a half)?)(?: or so)?"
    r" (?:(?P<later>later|afterwards?|after (?:that|this))|earlier|before (?:that|this))\b",
    re.IGNORECASE,
)
DAY_BEFORE_OR_AFTER = re.compile(
    r"\bthe (?:day|(?P<part>morning|afternoon|evening|night)) (?:before|(?P<after>after))"
    r"(?= ?[,;.!?]|$| (?:I|we|he|she|they|at|that|this)\b)"
    r"|\b(?P<then>next|following|previous|that|same) (?P<late_part>afternoon|evening)\b",
    re.IGNORECASE,
)
# What follows such words bounds a happening, is planned or is a habit, and so dates nothing.
DATES_NOTHING = re.compile(
    r"(?:\b(?:until|till|since|for|before|after|than|every|each|from)"
    r"|\b(?:due|scheduled|expected|supposed|meant|usually|normally|always)\b[^,;]*)"
    rf"(?: (?:{_ROUGHLY}|the|last))* $",
    re.IGNORECASE,
)
# Elsewhere, a month or year describes a thing, as in "the 1998 Ford" or "my June 2023 invoice".
LEADS_INTO_A_PERIOD = re.compile(
    r"(?:^|\b(?:in|during|around|about|(?:start|beginning|middle|end) of|it was) )"
    r"(?:(?:early|late|mid)[ -])?$",
    re.IGNORECASE,
)
COUNTED_THINGS = re.compile(r" (?:feet|men|women|children|(?!(?:was|his|this|its)\b)[a-z]{2,}s)\b")
NUMERIC_DATE = re.compile(
    r"(?<![\w./-])(?:\d\d?([./-])\d\d?\1(?:\d\d){1,2}|\d{4}([./-])\d\d?\2\d\d?"
    r"|\d\d?/(?:19|20)\d\d)(?![\w/-])"
)
DENIES_A_TIME = re.compile(
    r"(?:\b(?:not|cannot|never|nobody|no one|nothing|neither|nor)|n['’]t)\b"
    r"(?! (?:long|only|far|quite|yet)\b)"
    r"(?P<claim> (?:true|the case|sure|certain|think|believe|say|recall|remember)\b)?"
    r"|\b(?P<denial>den(?:y|ies|ied)|untrue|false that)\b",
    re.IGNORECASE,
)
"""With `claim` or `denial`, it reaches into the clause that follows."""
NOT_AT_ANOTHER_TIME = re.compile(r"\bnot (?:at|on|in)\b", re.IGNORECASE)
ENDS_A_DENIAL = re.compile(
    r"[;—]|--|\b(?:but|and|when|while|so|because|then|rather|instead)\b", re.IGNORECASE
)
PLUPERFECT = re.compile(
    r"\bhad (?:(?:\w+ly|just|already|also|not|never|all) )*(?P<been>been\b)?", re.I
)
"""It makes a pluperfect if "been" or a verb follows."""
ENDS_THE_PLUPERFECT = re.compile(r"\b(?:when|then|and at|but at)\b", re.IGNORECASE)
