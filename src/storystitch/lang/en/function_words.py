"""Negations, prepositions and the words that open, join and end clauses."""

import re

from storystitch.lang.en.abbreviations import FULL_STOP
from storystitch.lang.word_sets import word_map, word_set

NEGATIONS = word_set("neither never no nobody none nor not nothing nowhere")
PLACE_PREPOSITIONS = word_set("""
    above across along among at behind below beneath beside from in inside into near off on onto
    outside over through to toward towards under upon
""")
WHERE_PREPOSITIONS = word_set("at in inside into near through throughout")
TIME_PREPOSITIONS = word_set("after before during since till until")
CONDITIONS = {"if", "unless", "lest", "whether"}
CONNECTIVES = re.compile(
    r"\b(?:after|before|following|when|while|as|because|since|during|amid|and|but|for|of|in|by|to"
    r"|from|with|over|on|that|which|who|where|if|until|then|said)\b|[,;:\"]"
)
BECAUSE = {"because", "due"}
SETS_A_TIME = re.compile(
    r"\W*(?:and |but |then )?(?:now|when|after|while|as|on|in|at|the next|one)\b"
)
CARRIES_ON = re.compile(r"\W*(?:for|but|so|that|who|or|therefore|saying|because)\b")
CLAUSE_BREAK = re.compile(
    r"""[,;:!?"“”()\[\]—](?!\d)|--|(?:^|\s)['’‘]|(?<![s\s])['’](?!\w)"""
    f"|{FULL_STOP}"
)
JOINS_CLAUSES = re.compile(
    r"\s(?:and|but|or|so|when|where|while|until|till|because|as|after|before)\b"
)
CLAUSE_GOES_ON = re.compile(r"\s(?:that|which|who|whom|what|how|if|whether)\b")
CLAUSE_END = re.compile(
    f"{CLAUSE_BREAK.pattern}|{JOINS_CLAUSES.pattern}|{CLAUSE_GOES_ON.pattern}|$"
)
CLAUSE_WHOLE = re.compile(r"\s*(?:[,;:.!—]|--|$)|\s(?:and|but|when|while|because)\b")
CLAUSE_OPENED = re.compile(
    r"(?i)(?:^|[,;:.!?—-][\"')]*\s|\"|(?<!\w)'|\b(?:and|but|so|then|now|when|after|while)\s)$"
)
# After these words a clause is not asserted, or is not whole.
CLAUSE_GOVERNED = re.compile(
    r"(?i)\b(?:if|unless|lest|let|till|until|whether|than|that|which|who|whom|what|how|nor|as|neither)"
    r"\s+(?:\w+\s+)?$"
)
JOINING_WORDS = re.compile(
    r"(?:\b(?:and|but|or|then|so|that|which|who|to|as|if|when|while|until|after|before|because"
    r"|was|were|had|ha[sv]e?|did|will|shall|would|may|might|can|could|not)\s+)+$",
    re.IGNORECASE,
)
DENIAL = re.compile(
    r"\b(?:not|never|no|nor|neither|none|nobody|nothing|cannot|without|den(?:y|ies|ied))\b"
    r"|n['’]t\b",
    re.IGNORECASE,
)
ARTICLES = {"the", "a", "an"}
SAME_PREPOSITION = word_map("at:in into:to onto:on toward:to towards:to unto:to upon:on")
SAID_YES_OR_NO = re.compile(r"""(?:^|["'“‘])(Yes|No)(?=[,.;!])""")
RESERVATION = re.compile(
    r"\b(?:almost|nearly|doubt(?:s|ed)?|pretend(?:s|ed)?|perhaps|maybe|whether)\b", re.IGNORECASE
)
OPPOSITES = tuple(
    map(word_set, ("before after", "above below", "inside outside", "yes no", "always never"))
)
YEAR_ALONE = re.compile(r"(?:1[5-9]|20)\d\d")
EXCEPTION_FOLLOWS = re.compile(r"[^.!?;,]*\b(?:until|till|unless|except)\b")
ENDS_IN_A_QUESTION = re.compile(r"[^.!?;]*\?")
ADJECTIVE_ENDINGS = {"", "s", "n", "en", "y", "ed"}
DESCRIPTION = re.compile(r"(?:the|an?|his|her|its|their|my|our|this|that) ", re.IGNORECASE)
