"""What shows where words, sentences, speeches and pages start and end."""

import re

from storystitch.lang.word_sets import word_set

# A short exclamation, as in "Look! He is here", does not end the speech.
END_OF_SPEECH = re.compile(r"\.|(?:\s[^\s.!?]+){3}[!?]|[!?](?= (?:And|So|Then) )")
JOINS_LEFT = re.compile(r"[.,;:!?%)\]}”’…]+|-|['’](?:s|d|ll|m|re|ve)?|n['’]t", re.IGNORECASE)
CLOSING_TOKEN = re.compile(r"[.,;:!?%)\]]+|''|n't|['’](s|re|ve|ll|d|m)?")
AFTER_A_DASH = re.compile(r"a|an|the|and|but|who|which|that|he|she|it|they|\W.*")
CLITICS = ("s", "t", "re", "ve", "ll", "d", "m")
PAGE_NUMBER = re.compile(
    r"[-–—\[(]? ?(?:(?:page|pg\.?|p\.) ?\d+(?: ?(?:of|/) ?\d+)?|\d{1,3}(?: of \d+)?) ?[-–—\])]?",
    re.IGNORECASE,
)
# The number of a transcript's page may end a running head, or be padded with zeros.
PAGE_MARK = re.compile(
    r"(?:.{,80}\b)?(?i:page) ?(?P<named>\d{1,5})(?: of \d+)?\]?"
    r"|[-–\[]? ?(?P<bare>\d{1,5}) ?[-–\]]?"
)
# `"Run!" Ann cried.` is one sentence, unless the clause starts afresh or leads into more speech.
SPEECH_TAG = re.compile(
    r"(?!(?:He|She|They|We|It|The|Then|But|And|So) )(?:[A-Z][\w'.-]* ){1,3}"
    r"(?:said|says|asked|asks|cried|cries|shouted|called|replied|answered|whispered|exclaimed"
    r"|demanded|yelled|screamed|muttered|added|wondered|told \w+)"
    r"(?:\.|(?:,| \w+ly| (?:to|again|as|from|in|with)\b)[^\".!?]{,200}+[.!?])"
)
SENTENCE_OPENERS = word_set(
    "A After All An And As At Before But By Each Every For From He Her His However I If In It Its "
    "Later Many Meanwhile Most My Next No Nobody Nothing Now On Once One Our She So Some Soon That "
    "The Their Then There These They This Those Two We What When While Yet You"
)
