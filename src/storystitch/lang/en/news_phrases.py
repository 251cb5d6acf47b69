"""The set phrases of news: hedges, tolls, districts, bylines and boilerplate."""

import re

from storystitch.lang.word_sets import word_set

HEDGING_WORDS = word_set("""
    alleged allegedly apparent apparently likely may maybe might perhaps possible possibly
    presumably probable probably purportedly reportedly seemingly supposedly suspected unconfirmed
""")
ROUGHLY = (
    r"(?:at least|(?:more|fewer|less) than|over|about|around|nearly|almost|roughly|approximately"
    r"|close to|up to|some|an estimated|as many as)"
)
RANGE_OPENS = "between"
_RICHTER = r"(?P<number>\d(?:\.| \. )\d)(?!\d)"
MAGNITUDES = (
    re.compile(rf"{_RICHTER}[ -]*(?:magnitude|on the Richter scale)", re.IGNORECASE),
    re.compile(rf"magnitude(?: of)?(?: {ROUGHLY})?[ -]*{_RICHTER}", re.IGNORECASE),
)
TOLLS = {
    **dict.fromkeys(word_set("dead death die fatality kill killing perish toll"), "kill"),
    **dict.fromkeys(word_set("hurt injure injured injury wound wounded"), "injure"),
}
# What may stand between "14 people" and "dead".
BEFORE_AN_OUTCOME = word_set("""
    be believe confirm declare fear find have known leave presume pronounce remain report say think
    to
""")
# Just before a number, and just after it: "including four", "four of them", "four more".
PART_BEFORE = re.compile(r"\b(?:including|among them|of (?:them|whom|which)),? $", re.IGNORECASE)
PART_AFTER = re.compile(r" of\b", re.IGNORECASE)
ADDED_BEFORE = re.compile(r"\b(?:another|a further|an additional) $", re.IGNORECASE)
ADDED_AFTER = re.compile(r" (?:more|other|additional|further)\b", re.IGNORECASE)
BY_DEGREE = re.compile(r"\b(?:badly|critically|gravely|lightly|seriously|severely|slightly)\b")
WITHIN = word_set("across at in near")
_NAME = r"[A-Z][\w'-]+(?: [A-Z][\w'-]+){0,3}"
NAMED_AS = rf"\b{_NAME} (?i:%(noun)s)\b|\b%(noun)s of {_NAME}"  # Orlen county; county of Orlen.
ADVERT_LABEL = re.compile(
    r"\W*(?:(?:skip )?ad(?:vert(?:isement)?)?|sponsored(?: content| links?)?"
    r"|(?:advertisement\W+)?(?:(?:the )?(?:story|article) continues|scroll to continue)"
    r"\b.{,40})\W*",
    re.IGNORECASE,
)
FURNITURE = re.compile(
    r"\W*(?:(?:read|see) (?:more|also)\b|more from .{1,30}:|related(?: \w+)? ?:"
    r"|follow (?:us|\S+) on "
    r"|(?:share|print|email) this\b|click here\b|sign up (?:for|to)\b|subscribe (?:to|now)\b"
    r"|(?:additional )?(?:reporting|editing|writing) by |advertisement\W*$"
    r"|(?:photo|image|picture|video|source|tags?)(?: credit| caption)? ?:|copyright (?:©|\(c\)|\d))"
    r"|\s*©|.*\b(?:all rights reserved|contributed to this (?:report|story|article))",
    re.IGNORECASE,
)
TURNS_FROM_THE_LAST = re.compile(
    r"(?:and|but|however|yet|so|still|instead|also|meanwhile|then|later|earlier|these|those|such"
    r"|his|her|its|their|both|another|others?)\b",
    re.IGNORECASE,
)
UNNAMED_SOURCE = re.compile(r"\b(?:he|she|they) (?:said|says?|added|told)\b")
STAMP = r"\b(?:(?:first |last )?(?:published|posted|updated|modified)|date|on|at|by)\b"
STAMPED = re.compile(
    r"\b(?:(?:published|posted|updated|modified|date)\W*(?:on|at)?\W*"
    r"|posted (?:in|by) (?-i:(?:[A-Z][\w.'-]*,? |and |& ){1,8})on )$",
    re.IGNORECASE,
)
IN_A_BYLINE = {"and", "in", "for", "of", "de", "van", "staff", "writer", "reporter"}
OPENS_A_BYLINE = (["By"], ["BY"], ["By:"])
DATE_LABEL = re.compile(r"^\s*(?:first )?(?:published|posted|date)(?: on)?:?", re.IGNORECASE)
GOES_ON = re.compile(r"(?:It|That)\b")  # A sentence that goes on about the last one's subject.
DENIED = "denied"  # The hedge of what someone denies.
CONTRASTS = word_set("but yet")
NAMES_NO_SPEAKER = re.compile(r"i|we|you|it|this|that|these|those|(?:.* )?(?:whom?|which)", re.I)
QUOTED_THEN_TAGGED = re.compile(r""""?[^"]*?[,!?] ?(?:"|'') ?(?=\w)""")
ONLY_QUOTED = re.compile(r""""[^"]*"?\W*|[^"]*[.!?] ?(?:"|'')""")
# "No reports of damage" denies the damage.
EVIDENCE_NOUNS = word_set("evidence indication news report sign word")
CREDIT = re.compile(
    r"\((?=[^()]{0,80}\))[^()]*(?:\b(?:photo(?:graph)?s?|images?|courtesy|credit)\b|[a-z]/[a-z])"
    r"[^()]*\)"
    r"|(?:^|(?<=[.)|] ))(?:file )?(?:photo(?:graph)?s?|images?|pictures?|video|graphic|illustration"
    r"|credit)(?: credits?)?(?: ?:| by | courtesy ).{0,100}$",
    re.IGNORECASE,
)
