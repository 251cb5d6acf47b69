"""Text of a file that is in no passage. Readers record it with `Source.leave_out`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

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
    NOTE_MARK = "note marks"
    OTHER_READING = "other readings"
    OUTSIDE_PART = "text outside the part"
    PAGE_FURNITURE = "page numbers and running heads"
    STRUCK_OUT = "struck-out text"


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
