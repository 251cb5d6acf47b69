"""Noticing text that the English models will serve poorly."""

import logging
import re
from collections.abc import Iterable

from storystitch.ingest.files.sources import some_of
from storystitch.model import Fragment

log = logging.getLogger(__name__)

# Frequent English words: first those that are rare in related languages, then those that are not.
_DISTINCTIVE = re.compile(
    r"the|and|of|to|that|it|with|his|her|they|them|their|she|him|you|your|my|were|are|have|has|had"
    r"|not|but|from|this|there|then|when|what|who|which|would|been|by|at|out|up|into|said|after"
)
_SHARED = re.compile(r"a|an|as|for|he|i|in|is|me|no|on|so|was|we")
_SAMPLE_PASSAGES = 200
_LEAST_WORDS = 8


def warn_unless_english(fragments: Iterable[Fragment]) -> None:
    if foreign := [fragment.name for fragment in fragments if not _seems_english(fragment)]:
        log.warning(
            "This text does not seem to be English: %s. It is kept whole, but events, roles and "
            "dates are found by English rules, so matches and order will be much less reliable. "
            "A multilingual --encoder may improve the matching of passages.",
            some_of(foreign),
        )


def _seems_english(fragment: Fragment) -> bool:
    step = len(fragment.passages) // _SAMPLE_PASSAGES + 1
    sample = " ".join(passage.text[:500] for passage in fragment.passages[::step]).lower()
    words = re.findall(r"[^\W\d_]+", sample)
    letters = "".join(words)
    if 2 * len(re.findall("[a-z]", letters)) < len(letters):
        return False
    if len(words) < _LEAST_WORDS:
        return True
    distinctive, shared = (
        sum(bool(pattern.fullmatch(word)) for word in words) / len(words)
        for pattern in (_DISTINCTIVE, _SHARED)
    )
    return distinctive >= 0.05 or distinctive + shared >= 0.25
