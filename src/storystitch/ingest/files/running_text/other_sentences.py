"""Where sentences end in languages other than English, by the rules of their scripts."""

from collections.abc import Iterator
from functools import cache

import regex

from storystitch.lang.languages import Language, language
from storystitch.lang.quotations import quotations

_LAST_WORDS = regex.compile(
    r"(?:(?P<before>\w+) )?(?P<last>\w+(?:(?:\.|(?<=\p{Hebrew})[\"״])\w+)*)$"
)
_NEXT_WORD = regex.compile(r"[\p{P} ]*(?P<word>\w*)(?P<stop>\.?)")
_INITIAL = regex.compile(r"[\p{Lu}\p{Arabic}\p{Hebrew}]|(?:\p{Lu}\.)+\p{Lu}")
_BRACKETED = regex.compile(r"\([^()]{1,300}+\)|（[^（）]{1,300}+）")


def sentence_ends(text: str, code: str) -> Iterator[int]:
    """Yield the offset at which each sentence but the first starts."""
    own, start = language(code), 0
    kept_whole = (*quotations(text), *(found.span() for found in _BRACKETED.finditer(text)))
    inside = {at for first, last in kept_whole for at in range(first + 1, last)}
    uses_capitals = not text.islower()
    for stop in _stops(own.stops).finditer(text):
        if stop.end() not in inside and _is_final(text, start, stop, own, uses_capitals):
            yield (start := stop.end())


@cache
def _stops(own: str) -> regex.Pattern[str]:
    """Only where letters have two cases does a space have to follow."""
    marks = rf"\p{{Sentence_Terminal}}…׃{regex.escape(own)}"
    return regex.compile(
        rf"""(?<![{marks}]) (?P<mark>[{marks}]++) (?P<close>(?:\ »(?!\w)|\ ?[”\p{{Pe}}]|[»«"'’‹›]
        |“(?!\w))*+) (?:\ |(?<=[。！？।][\p{{Pe}}”’"]*)|(?<!…)(?=\p{{Lo}})) (?=\S)""",
        regex.VERBOSE,
    )


def _is_final(
    text: str, start: int, stop: regex.Match[str], own: Language, uses_capitals: bool
) -> bool:
    following = _NEXT_WORD.match(text, stop.end())
    assert following, "the pattern matches the empty string"
    next_word = following["word"]
    if not next_word or text[stop.end()] in ",;:，、،":
        return False
    if stop["close"] and text.startswith(own.after_speech, stop.end()):
        return False
    if next_word[0].islower() and uses_capitals and stop["mark"] not in own.lower_case_after:
        return False
    words = _LAST_WORDS.search(text, max(start, stop.start() - 40), stop.start())
    if stop["mark"] != "." or stop["close"] or not words:
        return True
    last, before = words["last"], words["before"] or ""
    if last.isdigit():
        is_ordinal = len(last) < 4 and before.lower() in own.before_an_ordinal
        return not is_ordinal and words.start("last") != start
    if len(last) == 1 and (next_word[0].isdigit() or (len(next_word) == 1 and following["stop"])):
        return False  # "z. B.", "p. 4"
    return not (last.lower() in own.abbreviations or _INITIAL.fullmatch(last))
