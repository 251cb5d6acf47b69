"""Noticing text that the English models will serve poorly."""

import logging
import re
from collections.abc import Iterable

from storystitch.ingest.files.sources import some_of
from storystitch.model import Fragment

log = logging.getLogger(__name__)

# Words that are frequent in English and rare in its neighbours, unlike "a", "in", "no" or "was".
_COMMON = re.compile(
    r"the|and|of|to|that|it|with|his|her|they|them|their|she|him|you|your|my|were|are|have|has|had"
    r"|not|but|from|this|there|then|when|what|who|which|would|been|by|at|out|up|into|said|after"
)
_SAMPLE_PASSAGES = 200
_LEAST_WORDS = 8
_LEAST_SHARE = 0.05


def warn_unless_english(fragments: Iterable[Fragment]) -> None:
    if foreign := [fragment.name for fragment in fragments if not _seems_english(fragment)]:
        log.warning(
            "This text does not seem to be English: %s. It is kept whole, but events, roles and "
            "dates are found by English rules, so matches and order will be much less reliable. "
            "A multilingual --encoder improves the matching of passages.",
            some_of(foreign),
        )


def _seems_english(fragment: Fragment) -> bool:
    step = len(fragment.passages) // _SAMPLE_PASSAGES + 1
    sample = " ".join(passage.text[:500] for passage in fragment.passages[::step]).lower()
    words = re.findall(r"[^\W\d_]+", sample)
    letters = "".join(words)
    if 2 * len(re.findall("[a-z]", letters)) < len(letters):
        return False
    common = sum(bool(_COMMON.fullmatch(word)) for word in words)
    return len(words) < _LEAST_WORDS or common >= _LEAST_SHARE * len(words)
