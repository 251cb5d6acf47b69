"""Where something is in a file, written as a reader would look for it: `page 3, line 12`.

Every reader gives a place with each typed line, passage, heading and omission. Messages quote it,
and both a passage's locator and the ranges that `--part` takes are worked out from it.
"""

import re

from storystitch.support.citations import place_ends
from storystitch.support.display import shorten

_LONGEST_TITLE = 50
_COUNTED = re.compile(r"\b(chapter|verse|page|paragraph|line|row|item) (\d{1,9})")


def place_at(
    *,
    chapter: int | str = "",
    verse: int | str = "",
    page: int | str = "",
    paragraph: int | str = "",
    line: int | str = "",
) -> str:
    """Write a place from those numbers that the format knows, as the source spells them.

    Count lines and paragraphs from 1, in the file as it was saved, with all that is left out.

    >>> place_at(page="12r", line=4), place_at(chapter=3, verse="6a")
    ('page 12r, line 4', 'chapter 3, verse 6a')
    """
    units = {"chapter": chapter, "verse": verse, "page": page, "paragraph": paragraph, "line": line}
    return ", ".join(f"{unit} {number}" for unit, number in units.items() if number != "")


def place_under(heading: str, place: str) -> str:
    """Write a place that is counted from a heading. A dash is kept for ranges.

    >>> place_under("The Weir.", "paragraph 3"), place_under("", "")
    ('The Weir, paragraph 3', 'the start')
    """
    title = shorten(heading.replace("–", "-"), _LONGEST_TITLE).rstrip(".")
    return ", ".join(filter(None, (title, place))) or "the start"


def numbers_in(place: str) -> dict[str, tuple[int, int]]:
    """Return the first and last number of each unit that a place counts.

    >>> numbers_in("page 12r, line 3–5")
    {'page': (12, 12), 'line': (3, 5)}
    """
    start, end = (dict(_COUNTED.findall(one)) for one in place_ends(place))
    return {unit: (int(n), int(end.get(unit, n))) for unit, n in start.items()}
