"""Finding the verses of a text that gives each its own number."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from storystitch.ingest.files.layout import Line

_CHAPTER_AND_VERSE = re.compile(
    r"[\[({]?(?P<id>(?P<book>(?:[1-4] ?)?[^\W\d_]+\.?(?: of [^\W\d_]+)? ?)?"
    r"\d{1,3}(?P<separator>[:.|])(?P<verse>\d{1,3})[a-z]?(?:[-–]\d{1,3})?)"
    r"(?:[\])}|] ?|[.:]? )(?![ap]\.?m\b)(?P<text>.+)"
)
_VERSE_ALONE = re.compile(r"[\[({]?(?P<id>(?P<verse>\d{1,3}))(?:[\])}] ?|[.:]? )(?P<text>.+)")


class Verse(NamedTuple):
    id: str
    number: int
    text: str
    """The rest of the line on which it starts."""


def find_verses(lines: Sequence[Line]) -> dict[int, Verse]:
    """Return the verses by the index of their first line; none if the text is not numbered."""
    for pattern in (_CHAPTER_AND_VERSE, _VERSE_ALONE):
        found = {
            n: match
            for n, line in enumerate(lines)
            if not line.heading and (match := pattern.fullmatch(line.text))
        }
        verses = {n: Verse(m["id"], int(m["verse"]), m["text"]) for n, m in found.items()}
        # "7:103 Then" speaks for itself; "22 people", "6.1 magnitude" and "At 7:30 we" do not.
        is_plain = pattern is _CHAPTER_AND_VERSE and all(
            m["separator"] != "." and not m["book"] for m in found.values()
        )
        if not (is_plain and _opens_most_lines(verses, lines)):
            verses = _in_sequence(verses, lines)
        if verses:
            return verses if pattern is _CHAPTER_AND_VERSE else _with_chapters(verses, lines)
    return {}


def _opens_most_lines(verses: dict[int, Verse], lines: Sequence[Line]) -> bool:
    return 2 * len(verses) > sum(not line.heading for line in lines)


def _in_sequence(verses: dict[int, Verse], lines: Sequence[Line]) -> dict[int, Verse]:
    """Keep the numbers that count along the text, not those that a line happens to start with."""
    counted = {
        n
        for reach in (1, 2)
        for (a, one), (b, other) in zip(verses.items(), list(verses.items())[reach:], strict=False)
        if other.number == one.number + 1
        for n in (a, b)
    }
    kept = {n: v for n, v in verses.items() if n in counted or not v.text[0].islower()}
    if not counted:
        is_all = len(kept) == sum(not line.heading for line in lines) > 1
        return kept if is_all and not any(v.id[0].isalpha() for v in kept.values()) else {}
    if _opens_most_lines(kept, lines):
        return kept
    kept = {n: v for n, v in kept.items() if n in counted or lines[n].opens_paragraph}
    unnumbered = sum(
        line.opens_paragraph and not line.heading and n not in kept for n, line in enumerate(lines)
    )
    return kept if 2 * unnumbered < len(kept) else {}


def _with_chapters(verses: dict[int, Verse], lines: Sequence[Line]) -> dict[int, Verse]:
    """Where numbers start again at 1, put the chapter before them: the heading's, or a count."""
    restarts = {b for a, b in pairwise(verses) if verses[b].number == 1 < verses[a].number}
    if not restarts:
        return verses
    chapter = 0
    numbered: dict[int, Verse] = {}
    for n, verse in verses.items():
        if n in restarts or not numbered:
            headings = [line.text for line in lines[max(n - 2, 0) : n] if line.heading]
            stated = re.findall(r"\d{1,3}", " ".join(headings))
            chapter = max(int(stated[-1]) if stated else 0, chapter + 1)
        numbered[n] = verse._replace(id=f"{chapter}:{verse.id}")
    return numbered
