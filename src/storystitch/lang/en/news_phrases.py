"""The set phrases of news: hedges, tolls, districts, bylines and boilerplate."""

import re

from storystitch.lang.word_sets import word_set

HEDGING_WORDS = word_set("""
    alleged allegedly apparent apparently likely may maybe might perhaps possible possibly
    presumably probable probably purportedly reportedly seemingly supposedly suspected unconfirmed
""")
ROUGHLY = (
    r"(?:at least|more than|over|about|around|nearly|almost|up to|some|an estimated|as many as)"
)
_RICHTER = r"(?P<number>\d(?:\.| \. )\d)(?!\d)"
MAGNITUDES = (
    re.compile(rf"{_RICHTER}[ -]*(?:magnitude|on the Richter scale)", re.IGNORECASE),
    re.compile(rf"magnitude(?: of)?[ -]*{_RICHTER}", re.IGNORECASE),
)
TOLLS = {
    **dict.fromkeys(("dead", "death", "die", "fatality", "killing", "perish", "toll"), "kill"),
    **dict.fromkeys(("hurt", "injured", "injury", "wound", "wounded"), "injure"),
}
_DIVISION = r"(?i:district|village|town|county|suburb|borough|parish|ward)"
_NAME = r"[A-Z][\w'-]+(?: [A-Z][\w'-]+){0,3}"
LOCALITY = re.compile(rf"\b({_NAME}) {_DIVISION}\b|\b{_DIVISION} of ({_NAME})")
FURNITURE = re.compile(
    r"\W*(?:(?:read|see) (?:more|also)\b|more from .{1,30}:|related(?: \w+)? ?:"
    r"|follow (?:us|\S+) on "
    r"|(?:share|print|email) this\b|click here\b|sign up (?:for|to)\b|subscribe (?:to|now)\b"
    r"|(?:additional )?(?:reporting|editing|writing) by |advertisement\W*$"
    r"|(?:photo|image|picture|video|source|tags?)(?: credit| caption)? ?:|copyright (?:©|\(c\)|\d))"
    r"|\s*©|.*\b(?:all rights reserved|contributed to this (?:report|story|article))",
    re.IGNORECASE,
)
DECLARING_VERBS = word_set("announce declare proclaim pronounce")  # To say it is to do it.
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
