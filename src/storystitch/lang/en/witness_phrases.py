"""What witnesses say when they answer, and when they leave the order of events."""

import re

from storystitch.lang.word_sets import word_set

_ADDRESS = r"(?:[,;]? (?:sir|ma['’]?am|madam|your hono(?:u)?r))?"
AFFIRMS = re.compile(
    r"\W*(?:yes|yeah|yep|correct|right|exactly|certainly|that(?: is|['’]s) (?:right|correct|true)"
    rf"|(?:I|we|he|she|it|they) (?:did|do|was|were|had|have|am|is)){_ADDRESS}\s*(?:[,;.!]|$)",
    re.IGNORECASE,
)
DENIES = re.compile(
    r"\W*(?:no|nope|never|not at all"
    r"|(?:I|we|he|she|it|they) (?:did|do|was|were|had|have|am|is)(?: not|n['’]t))"
    rf"{_ADDRESS}\s*(?:[,;.!]|$)",
    re.IGNORECASE,
)
LOOKS_BACK = re.compile(
    r"\b(?:forgot|omitted|neglected|should have|ought to have|meant) (?:to )?"
    r"(?:say|said|mention|tell|told|add|state)"
    r"|\bI (?:should|must|ought to) (?:add|mention|explain)\b"
    r"|\b(?:go(?:ing)?|com(?:e|ing)|get(?:ting)?) back (?:a (?:bit|little|moment)"
    r"|to (?:the (?:\w+ )?(?:time|moment|point|start|beginning)|what|when))\b"
    r"|\bback(?:ing)? up a (?:bit|little|moment)"
    r"|^\W*(?:(?:but|and|now|well|oh),? )?(?:(?:just|shortly|long|\w+ \w+s?) )?"
    r"(?:earlier|previously|beforehand"
    r"|(?:before|prior to|previous to) (?:all )?(?:that|this|then))\b",
    re.IGNORECASE,
)
STARTS_AGAIN = re.compile(
    r"\b(?:it (?:all )?(?:began|started)|(?:begin|start) (?:at|from) the (?:beginning|start))\b",
    re.IGNORECASE,
)
RETURNS_TO_A_POINT = re.compile(
    r"\b(?:you (?:have |just |had )*(?:testified|said|say|told|described|mentioned|stated|indicated"
    r"|referred)|(?:go|come|get|going|coming|getting) back to|return(?:ing)? to|earlier"
    r"|before (?:that|this)|(?:prior|previous) testimony|a moment ago)\b",
    re.IGNORECASE,
)
ASKS_ON = re.compile(
    r"\b(?:next|then|after that|what (?:happened|occurred)|go on|continue|proceed)\b", re.IGNORECASE
)
AS_FIRST_PERSON = {"you": "I", "your": "my", "yours": "mine", "yourself": "myself"}
SECOND_PERSON = re.compile(rf"\b(?:{'|'.join(AS_FIRST_PERSON)})\b", re.IGNORECASE)
ONESELF = {"i", "me"}
FIRST_PERSONS = {*ONESELF, "we", "us"}
FIRST_PERSON = re.compile(rf"\b(?:{'|'.join(sorted(FIRST_PERSONS))})\b", re.IGNORECASE)
PERCEIVING_VERBS = word_set("feel hear notice observe see sight smell spot watch witness")
OCCURRING_VERBS = word_set("happen occur")
ASKED_WORD = re.compile(
    r"\b(?!(?:the|and|but|for|did|does|was|were|are|had|has|have|could|would|will|can|any|not|now"
    r"|that|this|there|then|what|when|where|which|who|how|why|with|from|about|into|his|her|him|she"
    r"|they|them|their|its|tell|please|sir)\b)[^\W\d_]{3,}",
    re.IGNORECASE,
)
"""A question is not parsed, so its content words are all but the commonest."""
BEFORE_A_HAPPENING = re.compile(
    r"\b(?:before|prior to) $|\bbefore (?:[\w'’]+ ){1,4}$", re.IGNORECASE
)
"""What leads up to "struck" in "before the ferry struck"."""
WHEN_IT_HAPPENED = re.compile(r"(?:^\W*|, )when (?:[\w'’]+ ){1,3}$", re.IGNORECASE)
HAPPENS_AGAIN = re.compile(r" (?:another|(?:\w+ ){0,2}(?:again|a second time))\b", re.IGNORECASE)
"""What follows "heard" in "I heard it again"."""
SERIES = {
    **dict.fromkeys(word_set("bang blast boom explosion gunshot noise report shot sound"), "bang"),
    **dict.fromkeys(word_set("blow bump collision crash impact jolt shock tremor"), "blow"),
    **{noun: noun for noun in word_set("alarm attack attempt call flash scream volley warning")},
}
"""Happenings that people count, each with a name for those that may be the same ones."""
PLACES_IN_A_COUNT = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
COUNTED_HAPPENING = re.compile(
    r"(?P<beside>\b(?:after|before|between|from|since|than|until) (?:\w+ ){0,3})?"
    rf"\b(?P<place>{'|'.join(PLACES_IN_A_COUNT)}) (?P<noun>{'|'.join(sorted(SERIES))})\b",
    re.IGNORECASE,
)
