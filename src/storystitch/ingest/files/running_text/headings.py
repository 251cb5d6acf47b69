"""What the words of a heading say: that it is one, how it ranks, and which chapter it opens."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum, auto

import regex

from storystitch.ingest.files.running_text.sentences import split_sentences
from storystitch.lang import books, en

_NUMBERED = re.compile(r"(?:[A-Z][A-Za-z]*\.? )?(?:\d{1,3}[*a-z]?[.:)]?|[IVXLC]+\.) (?=\D+$)")
_UNCASED_TITLE = regex.compile(r"(?:\p{Lo}\p{M}*+[ ・ー々]?){1,24}")
WIDEST_GAP = 4
"""Project Gutenberg puts so many empty lines above a chapter. More mean no more."""


class _Style(IntEnum):
    """From the highest rank to the lowest."""

    PART = auto()
    MAIN_CHAPTER = auto()
    NUMBERED = auto()
    CAPITALS = auto()
    CHAPTER = auto()
    TITLE = auto()
    SECTION = auto()


def unnumbered(heading: str) -> str:
    """Drop the number of a tale.

    >>> unnumbered("26 The Weir"), unnumbered("Legend IV. The Weir")
    ('The Weir', 'The Weir')
    """
    found = _NUMBERED.match(heading)
    return heading[found.end() :] if found else heading


def looks_like_title(text: str, *, above_all: bool = False, set_off: int = 0) -> bool:
    """Judge a line that stands alone: perhaps `above_all`, or `set_off` by extra empty lines."""
    title = unnumbered(text)
    words = title.split()
    if _UNCASED_TITLE.fullmatch(title):
        return set_off > 1 or (above_all and len(words) <= 4)
    # A line with digits may be a dateline.
    is_dated = re.search(r"\d", text) and any(map(is_day_or_month, text.split()[:3]))
    if set_off and text.isupper() and text[0].isalnum() and not is_dated:
        return text[-1] not in ",;:-—!"
    if not title[0].isupper() or is_dated or re.search(r"\d|://", title):
        return False
    is_cased = all(not word.islower() or en.MINOR_WORD.fullmatch(word) for word in words)
    if set_off and title[-1] in ".!?":
        return is_cased and len(words) > 1 and (set_off > 1 or title != text)
    if len(split_sentences(title)) > 1:
        return False
    if set_off and is_cased:
        return title[-1].isalpha() or title[-1] in ")]\"'”’"
    if set_off > 1 or (set_off and title != text):
        return title[-1].isalpha() and len(words) <= 14
    if re.match(r"\D+\d+ ", text):  # Such as a headline: "Flight 12 Lost".
        return False
    if not (title[-1].isalpha() or (title.isupper() and title[-1] in ")]")):
        return False
    if above_all and title == text and len(words) <= (8 if words[0].lower() in en.ARTICLES else 4):
        return True
    return len(words) <= 10 and is_cased


def is_day_or_month(word: str) -> bool:
    slot, _ = en.CALENDAR_WORDS.get(word.lower().strip(",."), ("", ""))
    return slot in ("month", "weekday")


def levels(headings: Sequence[tuple[str, int | None]]) -> list[int]:
    """Rank headings that state no level, each with the count of empty lines above it, if known.

    Those of one style rank alike, unless some have far less space. More space ranks higher.

    >>> levels([("THE WEIR", 4), ("FIRST STORY", 2), ("Moral", 2), ("THE MILL", 4), ("A FOX", 3)])
    [1, 2, 3, 1, 1]
    """
    styles = [_style(text) for text, _ in headings]
    if _are_chapters_of_whole([chapter_of(text) for text, _ in headings]):
        styles = [_Style.MAIN_CHAPTER if one is _Style.CHAPTER else one for one in styles]
    styled = [
        (one, gap if gap is None else min(gap, WIDEST_GAP))
        for one, (_, gap) in zip(styles, headings, strict=True)
    ]
    counts = Counter((style, gap) for style, gap in styled if gap is not None)
    usual = dict.fromkeys(styles, WIDEST_GAP)
    for style, gap in sorted(counts, key=lambda one: (counts[one] > 1, one[1])):
        usual[style] = gap
    keys = [
        (-gap if gap is not None and _is_lesser(style, gap, usual[style]) else -usual[style], style)
        for style, gap in styled
    ]
    ranks = {key: level for level, key in enumerate(sorted(set(keys)), start=1)}
    return [ranks[key] for key in keys]


def _is_lesser(style: _Style, gap: int, usual: int) -> bool:
    return style in (_Style.CAPITALS, _Style.TITLE) and usual > 2 and 2 * gap <= usual


def _are_chapters_of_whole(chapters: Sequence[int | None]) -> bool:
    """Tell a novel's chapters from those of one long tale among many."""
    at = [n for n, chapter in enumerate(chapters) if chapter is not None]
    return bool(at) and chapters.count(1) < 2 and at[-1] - at[0] + 1 >= len(chapters) / 2


def _style(text: str) -> _Style:
    if division := books.division(text):
        return _Style[division.kind.upper()]
    if books.is_division_heading(text):
        return _Style.SECTION
    if text.isupper():
        return _Style.CAPITALS
    return _Style.TITLE if unnumbered(text) == text else _Style.NUMBERED


def chapter_of(heading: str) -> int | None:
    """Return the number in a heading that opens a chapter.

    >>> [chapter_of(text) for text in ("CHAPTER XIV. The Weir", "Chapter twenty-one", "Book 2")]
    [14, 21, None]
    """
    division = books.division(heading)
    return division.number if division and division.kind == "chapter" else None
