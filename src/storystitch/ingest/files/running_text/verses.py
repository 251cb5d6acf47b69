"""Finding the verses of a text that gives each its own number."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from storystitch.ingest.files.running_text.headings import chapter_of
from storystitch.ingest.files.running_text.line_layout import Line, is_closed, was_ended
from storystitch.lang import en

_BOOK = r"(?:[1-4] ?)?[^\W\d_]++\.?(?: of [^\W\d_]++)? ?"
_CHAPTER = rf"(?:{_BOOK})?\d{{1,3}}(?:[:.|]|,(?!\d{{3}}))|[^\W\d_][\w-]*+:"
_VERSE = r"(?P<verse>\d{1,3})(?P<part>[a-z])?(?:[-–](?:(?P<last>\d{1,3})[a-z]?|[a-z]))?"
_CHAPTER_AND_VERSE = re.compile(
    rf"(?!\d\d?[:.]\d\d {en.AM_OR_PM})"
    rf"[\[({{]?(?P<id>(?:{_CHAPTER}){_VERSE})"
    r"(?:[\])}|] ?|[.:]? )(?P<text>.+)"
)
_VERSE_ALONE = re.compile(rf"[\[({{]?(?P<id>{_VERSE})(?:[\])}}] ?|[.:]? )(?P<text>.+)")
ITEM_NUMBER = re.compile(r"\d{1,3}[.)] ")
_LONGEST_VERSE = 12
"""In wrapped lines, on average."""


class Verse(NamedTuple):
    id: str
    number: int
    text: str
    """The rest of the line on which it starts."""
    last: int
    """Its number, or the last of several that it combines."""
    is_part: bool
    """It has a letter, as 6a does."""

    def follows(self, other: "Verse") -> bool:
        return self.number == other.last + 1 or (self.number == other.last and self.is_part)


def find_verses(lines: Sequence[Line], starts: Sequence[int] = ()) -> dict[int, Verse]:
    """Return the verses by the index of their first line; none if the text is not numbered.

    `starts` are the only lines that may start one, where that is known.
    """
    openings = {n: lines[n].text for n in starts or range(len(lines)) if not lines[n].heading}
    cited = _matching(_CHAPTER_AND_VERSE, openings)
    # "7:103 Then" speaks for itself; "22 people", "6.1 magnitude" and "At 7:30 we" do not.
    plain = {n: verse for n, verse in cited.items() if re.match(r"\d+[:|]", verse.id)}
    if 2 * len(plain) > len(cited) and _cover_the_text(plain, lines):
        return plain
    if verses := _in_sequence(cited, lines):
        return verses
    verses = _in_sequence(_matching(_VERSE_ALONE, openings), lines)
    return {} if _is_list(verses, lines) or _are_days(verses) else _with_chapters(verses, lines)


def _are_days(verses: dict[int, Verse]) -> bool:
    """A diary's entries count too, but its month follows each number: "2 May. It rained"."""
    dates = [re.match(r"([^\W\d]+)(?:\. | \d{4}\b)", verse.text) for verse in verses.values()]
    return all(dates) and len({date[1] for date in dates if date}) <= len(dates) / 2


def _is_list(verses: dict[int, Verse], lines: Sequence[Line]) -> bool:
    """Tell a few items, numbered `1.` or `1)`, that have much prose around them."""
    if not verses or not all(ITEM_NUMBER.match(lines[n].text) for n in verses):
        return False
    first, last = min(verses), max(verses)
    # The last item is no more likely than the others to go on past a line that a stop ends.
    go_on = any(is_closed(lines[n].text) and n + 1 not in verses for n in range(first, last))
    ends = (
        n
        for n in range(last + 1, len(lines))
        if lines[n].opens_paragraph or (is_closed(lines[n - 1].text) and not go_on)
    )
    end = next(ends, len(lines))
    before, listed, after = (
        sum(len(line.text) for line in part if not line.heading)
        for part in (lines[:first], lines[first:end], lines[end:])
    )
    is_within = after and (before or not lines[end].opens_paragraph)
    return bool(is_within) and 2 * (before + after) > listed


def _matching(pattern: re.Pattern[str], openings: dict[int, str]) -> dict[int, Verse]:
    return {
        n: Verse(
            found["id"],
            int(found["verse"]),
            found["text"],
            int(found["last"] or found["verse"]),
            bool(found["part"]),
        )
        for n, text in openings.items()
        if (found := pattern.fullmatch(text))
    }


def _cover_the_text(verses: dict[int, Verse], lines: Sequence[Line]) -> bool:
    """Tell a numbered text from one that merely has a numbered list in it."""
    others = [line for n, line in enumerate(lines) if n not in verses and not line.heading]
    if len(verses) > len(others):
        return True
    unnumbered_paragraphs = sum(line.opens_paragraph for line in others)
    return len(verses) > max(unnumbered_paragraphs, len(others) / _LONGEST_VERSE, 1)


def _in_sequence(verses: dict[int, Verse], lines: Sequence[Line]) -> dict[int, Verse]:
    """Keep the numbers that count along the text, not those that a line happens to start with."""
    if all(verse.text[0].islower() and verse.number > 1 for verse in verses.values()):
        return {}
    listed = list(verses.items())
    counted = {
        n
        for reach in (1, 2)
        for (a, one), (b, other) in zip(listed, listed[reach:], strict=False)
        if other.follows(one)
        for n in (a, b)
    }
    kept = {
        n: verse
        for n, verse in listed
        if n in counted or (not verse.text[0].islower() and _starts_afresh(n, lines, verses))
    }
    if counted:
        return kept if _cover_the_text(kept, lines) else {}
    is_every_line = len(kept) == sum(not line.heading for line in lines) > 1
    return kept if is_every_line and not any(_is_time(v.id) for v in kept.values()) else {}


def _starts_afresh(n: int, lines: Sequence[Line], verses: dict[int, Verse]) -> bool:
    above = lines[n - 1]
    after_break = lines[n].opens_paragraph or bool(above.heading)
    is_ended = is_closed(above.text) or was_ended(above.text, lines[n].text, len(lines[n].text))
    return after_break or is_ended or n - 1 in verses


def _is_time(id: str) -> bool:
    return id.lower().startswith(en.LEADS_INTO_A_TIME)


def _with_chapters(verses: dict[int, Verse], lines: Sequence[Line]) -> dict[int, Verse]:
    """Where numbers start again at 1, put the chapter before them: the heading's, or a count.

    Many Bibles print the chapter's number in place of its first verse's.
    """
    listed = list(verses.items())
    opening = [
        n
        for k, ((n, verse), (_, following)) in enumerate(pairwise(listed))
        if following.id == "2" and verse.id.isdecimal() and verse.number > 1
        if not (k and verse.follows(listed[k - 1][1]))
    ]
    restarts = {b for a, b in pairwise(verses) if verses[b].number == 1 < verses[a].number}
    restarts.update(opening)
    if not restarts:
        return verses
    chapter = verses[opening[0]].number - 2 if opening and min(restarts) == opening[0] else 0
    numbered: dict[int, Verse] = {}
    for n, verse in verses.items():
        if n in opening:
            chapter, verse = verse.number, verse._replace(id="1")
        elif n in restarts or not numbered:
            headings = [line.text for line in lines[max(n - 2, 0) : n] if line.heading]
            stated = [int(number) for number in re.findall(r"\d{1,3}", " ".join(headings))]
            stated += filter(None, (chapter_of(text.lstrip("# ")) for text in headings))
            chapter = max(stated[-1] if stated else 0, chapter + 1)
        numbered[n] = verse._replace(id=f"{chapter}:{verse.id}")
    return numbered
