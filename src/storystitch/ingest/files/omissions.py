"""Text of a file that is in no passage. Readers record it with `Source.leave_out`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from storystitch.ingest.files.places import numbers_in
from storystitch.support.display import count


class Reason(StrEnum):
    """Why text is left out, as the summary words it."""

    ADVERT = "adverts"
    CAPTION = "captions"
    COMMENT = "comments"
    CONTENTS = "tables of contents"
    EDITORIAL = "editors' notes"
    FOOTNOTE = "footnotes"
    FRONT_MATTER = "front matter"
    HEADING = "headings"
    HIDDEN = "hidden text"
    LICENCE = "header and licence"
    NAVIGATION = "navigation"
    NOT_SPOKEN = "directions and others' remarks"
    NOTE_MARK = "note marks"
    OTHER_READING = "other readings"
    OUTSIDE_PART = "text outside the part"
    PAGE_FURNITURE = "page numbers and running heads"
    SIDEBAR = "text boxes and sidebars"
    STRUCK_OUT = "struck-out text"
    SURROUNDINGS = "text around the article"


@dataclass(frozen=True, slots=True)
class Omission:
    file: str
    place: str
    text: str
    reason: Reason


def summarise(omissions: Sequence[Omission]) -> str:
    """Say in one line how much was left out, and why.

    >>> note = Omission("a.txt", "line 9", "1 Or, a weir.", Reason.FOOTNOTE)
    >>> summarise([Omission("a.txt", "line 2", "¹", Reason.NOTE_MARK), note])
    'Left out 5 words: footnotes (4), note marks (1).'
    """
    words: Counter[Reason] = Counter()
    for one in omissions:
        words[one.reason] += len(one.text.split())
    reasons = ", ".join(f"{reason} ({n:,})" for reason, n in words.most_common())
    return f"Left out {count(words.total(), 'word')}: {reasons}."


def in_order(omissions: Sequence[Omission]) -> Iterator[Omission]:
    """Sort each file's omissions by place, less those within a stretch outside its part."""
    for _, of_file in groupby(omissions, lambda one: one.file):
        outside_to: list[int] = []
        for one in sorted(of_file, key=lambda one: _edge(one.place, 0)):
            if one.reason is Reason.OUTSIDE_PART:
                if outside_to and _edge(one.place, 1) <= outside_to:
                    continue
                outside_to = _edge(one.place, 1)
            yield one


def _edge(place: str, which: int) -> list[int]:
    return [numbers[which] for numbers in numbers_in(place).values()]
