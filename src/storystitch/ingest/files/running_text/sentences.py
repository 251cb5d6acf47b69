"""Splitting a paragraph into sentences, by rule, so that reading a file loads no model."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from storystitch.ingest.files.running_text.other_sentences import sentence_ends
from storystitch.lang import en
from storystitch.lang.quotations import LONGEST_WHOLE_QUOTATION
from storystitch.model.fragments import ENGLISH

_STRAIGHT_QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')
_STOP = re.compile(
    r"""(?<![.!?…])(?<!\.\ )
    (?P<mark>[.!?…]++(?:\ \.)*+) (?P<close>["')\]]*+) (?:\[\d{1,3}\])*+ \ (?=\S)""",
    re.VERBOSE,
)
_QUOTATION = re.compile(
    rf"""(?<![\w.,!?])"(?=\S)[^"]{{1,{LONGEST_WHOLE_QUOTATION}}}+(?<=\S)"(?!\w)
    | (?<![\w.,!?])'(?=[A-Z])(?:[^']|(?<=\w)'(?=\w)){{1,{LONGEST_WHOLE_QUOTATION}}}+'(?!\w)
    | \([^()]{{1,{LONGEST_WHOLE_QUOTATION}}}+\)""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"(?<![\w'])\w+(?:\.\w+)*$")
_NEXT_WORD = re.compile(r"""["'(\[¿¡]*(\w*)(\.?)""")
_INITIALS = re.compile(r"[A-Z]|(?:[A-Za-z]{1,2}\.)+[A-Za-z]")


def split_sentences(paragraph: str, language: str = ENGLISH) -> list[str]:
    """Split text whose spaces are single. Joined again, the sentences hold all of its words.

    >>> split_sentences('Dr. Roe left at 5 p.m. on foot. "Stop! Wait!" Ann cried. He ran.')
    ['Dr. Roe left at 5 p.m. on foot.', '"Stop! Wait!" Ann cried.', 'He ran.']
    """
    ends = _english_ends(paragraph) if language == ENGLISH else sentence_ends(paragraph, language)
    edges = [0, *ends, len(paragraph)] if paragraph else []
    return [paragraph[start:end].rstrip() for start, end in pairwise(edges)]


def _english_ends(paragraph: str) -> Iterator[int]:
    text = paragraph.translate(_STRAIGHT_QUOTES)
    quotation_edges = [edge for found in _QUOTATION.finditer(text) for edge in found.span()]
    uses_capitals = text[:1].isupper() or not text.replace("I", "").islower()
    start = 0
    for stop in _STOP.finditer(text):
        is_quoted = bisect_right(quotation_edges, stop.end() - 1) % 2 == 1
        if not is_quoted and _ends_sentence(text, start, stop, uses_capitals):
            yield (start := stop.end())


def _ends_sentence(text: str, start: int, stop: re.Match[str], uses_capitals: bool) -> bool:
    following = _NEXT_WORD.match(text, stop.end())
    assert following, "the pattern matches the empty string"
    next_word = following[1]
    is_full_stop = stop["mark"] == "." and not stop["close"]
    if text[stop.end()] in ",;:.!?)]":
        return False
    if next_word[:1].islower() and (uses_capitals or stop["close"]):
        return False
    if not is_full_stop:
        has_speech_tag = stop["close"] and en.SPEECH_TAG.match(text, stop.end())
        return stop["mark"] == "." or not has_speech_tag
    last = _LAST_WORD.search(text, max(start, stop.start() - 20), stop.start())
    if last is None:  # Text written out from a corpus's tokens has numbers such as "6 . 1".
        before = text[max(start, stop.start() - 2) : stop.start()].rstrip()
        return not (before[-1:].isdigit() and next_word[:1].isdigit())
    word = last[0] if uses_capitals else last[0].capitalize()
    if len(word) > 1 and word.isupper() and next_word[1:].isupper():
        word = word.capitalize() if word.capitalize() in en.BEFORE_A_NAME else word  # MR. PELL
    if word in en.BEFORE_A_NAME or (word.isdigit() and last.start() == start):
        return False
    if "." in word and en.TIME_ALONE.fullmatch(text, start, stop.start()):
        return False
    if word.lower() in en.BEFORE_A_NUMBER and next_word[:1].isdigit():
        return False
    if word in en.MAY_END_A_SENTENCE or (_INITIALS.fullmatch(word) and word != "I"):
        next_is_initial = len(next_word) == 1 and following[2] == "."
        return text[stop.end()] == '"' or (next_word in en.SENTENCE_OPENERS and not next_is_initial)
    return True
