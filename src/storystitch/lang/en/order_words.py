"""Words that hint at when a news event happened. How much each hint counts is learned."""

import re

EARLIER_ON = re.compile(
    r"\b(?:previous(?:ly)?|earlier|former(?:ly)?|original(?:ly)?|initial(?:ly)?|prior|ago|already"
    r"|first|past|recent(?:ly)?|last|since|once|then-\w+)\b",
    re.IGNORECASE,
)
LATER_ON = re.compile(
    r"\b(?:later|subsequent(?:ly)?|then|afterwards?|eventually|finally|now|current(?:ly)?|still"
    r"|so far|next|today|ongoing|latest|yet|in response)\b",
    re.IGNORECASE,
)
# What hangs under these in the parse came before the rest of its sentence, or after it.
OPENS_THE_EARLIER = {"after", "follow", "following", "since", "because", "due"}
OPENS_THE_LATER = {"before", "until", "prior", "ahead"}
# The auxiliaries that lead up to a verb. The group that matches names its aspect.
ASPECT = re.compile(
    r"\b(?:(?P<pluperfect>had)|(?P<perfect>has|have)|(?P<present>is|are)|(?P<past>was|were)"
    r"|(?P<future>will|would)|(?P<infinitive>to)|(?P<participle>being|been))"
    r"(?:\s+(?:not|also|since|all|now|then|already|later|been|being|be|\w+ly))*\s+$",
    re.IGNORECASE,
)
DEFINITE = re.compile(r"(?:\bthe|['’]s)\s+(?:\w+\s+){0,2}$", re.IGNORECASE)
# With an event as their subject, these say only that it happened: "a fire broke out".
