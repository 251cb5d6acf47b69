"""Cutting speech that was written down with no punctuation."""

import re
from bisect import bisect_right
from collections.abc import Collection
from itertools import pairwise

from storystitch.lang import en
from storystitch.model.fragments import ENGLISH

LONGEST_UNPUNCTUATED = 30
"""In words. A longer stretch with no stop in it is taken for several sentences."""
_SHORTEST, _LONGEST = 4, 25


def is_run_on(sentence: str) -> bool:
    words = sentence.count(" ") + 1
    has_stop = re.search(r"""[.!?…;:。؟।׃۔]["'”’»)\]]*(?: [^a-z]|$)""", sentence)
    return (
        words > LONGEST_UNPUNCTUATED
        and not has_stop
        and len(re.findall("[,،·]", sentence)) < words / 30
    )


def cut_run_on(text: str, language: str, pauses: Collection[int] = ()) -> list[str]:
    """Cut English before words such as "then he", and what is still long at pauses, or evenly.

    `pauses` are the offsets of the spaces at which a cue ended.

    >>> cut_run_on("the boy woke up late and then he looked in his boots", "en")
    ['the boy woke up late', 'and then he looked in his boots']
    """
    spaces = [found.start() for found in re.finditer(" ", text)]
    english = text if language == ENGLISH else ""
    sure, likely = ([m.start() for m in pattern.finditer(english)] for pattern in en.FRESH_STARTS)
    cuts = [0, len(spaces) + 1]  # Each is a count of the words before it.
    for offsets, longest in (sure, 0), (pauses, _LONGEST // 2), (likely, _LONGEST):
        for at in sorted(bisect_right(spaces, offset) for offset in offsets):
            n = min(bisect_right(cuts, at), len(cuts) - 1)
            before, after = at - cuts[n - 1], cuts[n] - at
            if min(before, after) >= _SHORTEST and before + after > longest:
                cuts.insert(n, at)
    words, pieces = text.split(" "), []
    for start, end in pairwise(cuts):
        parts = -((start - end) // LONGEST_UNPUNCTUATED)
        edges = [start + (end - start) * n // parts for n in range(parts + 1)]
        pieces += [" ".join(words[a:b]) for a, b in pairwise(edges)]
    return pieces
