"""Citing passages and ranges of them, as in Mark 14:12–16."""

import re
from collections.abc import Iterable
from itertools import groupby, takewhile

from storystitch.model import MentionRef, PassageRef

# No line is numbered with a leading zero, as the parts of a time stamp are.
_LINES = re.compile(
    r"(?P<page>[1-9]\d*:|line )(?P<line>[1-9]\d*)(?:–(?P<last_page>\d+:)?(?P<last>\d+))?"
)


def cite(ref: PassageRef | MentionRef) -> str:
    """Name a passage, with its telling unless the id already starts with that.

    >>> cite(PassageRef("Mark", "Mark 14:1")), cite(PassageRef("Taha", "20:9"))
    ('Mark 14:1', 'Taha 20:9')
    """
    rest = ref.passage.removeprefix(ref.fragment)
    names_telling = rest != ref.passage and not rest[:1].isalnum()
    return ref.passage if names_telling else f"{ref.fragment} {ref.passage}"


def cite_range(first: PassageRef, last: PassageRef) -> str:
    """Name a run of passages without repeating what their ids share.

    >>> cite_range(PassageRef("Mark", "Mark 14:12"), PassageRef("Mark", "Mark 14:16"))
    'Mark 14:12–16'
    """
    if first == last:
        return cite(first)
    alike = takewhile(
        lambda pair: pair[0] == pair[1], zip(first.passage, last.passage, strict=False)
    )
    shared = re.sub(r"\w*$", "", "".join(character for character, _ in alike))
    return f"{cite(first)}–{last.passage.removeprefix(shared) or last.passage}"


def locator_range(first: str, last: str) -> str:
    """Run from the start of one locator to the end of another.

    >>> locator_range("14:3–5", "14:8–9"), locator_range("14:25", "15:2")
    ('14:3–9', '14:25–15:2')
    >>> locator_range("line 3", "line 5"), locator_range("00:01:04", "00:01:09")
    ('line 3–5', '00:01:04–00:01:09')
    """
    if first == last:
        return first
    opening, closing = _LINES.fullmatch(first), _LINES.fullmatch(last)
    if not (opening and closing):
        return f"{first}–{last}"
    page, line = closing["last_page"] or closing["page"], closing["last"] or closing["line"]
    start = opening["page"] + opening["line"]
    if start == page + line:
        return start
    return f"{start}–{line if page == opening['page'] else page + line}"


def cite_runs(numbered: Iterable[tuple[int, PassageRef]]) -> list[str]:
    """Name passages, each given with its index in its telling, joining neighbours into ranges."""
    ordered = sorted(set(numbered), key=lambda item: (item[1].fragment, item[0]))
    runs = (
        [ref for _, (_, ref) in run]
        for _, run in groupby(enumerate(ordered), lambda n: (n[1][1].fragment, n[1][0] - n[0]))
    )
    return [cite_range(run[0], run[-1]) for run in runs]
