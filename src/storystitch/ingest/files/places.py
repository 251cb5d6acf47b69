"""Where something is in a file, written as a reader would look for it: `page 3, line 12`.

Every reader gives a place with each typed line, passage, heading and omission. Messages quote it,
and both a passage's locator and the ranges that `--part` takes are worked out from it.
"""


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
