"""Citing passages and ranges of them, as in Mark 14:12–16."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby, takewhile
from typing import TypeVar

from storystitch.model import MentionRef, PassageRef, TimelineData

# No line is numbered with a leading zero, as the parts of a time stamp are.
_LINES = re.compile(r"(?P<page>[1-9]\d*:)(?P<line>[1-9]\d*)(?:–(?P<last_page>\d+:)?(?P<last>\d+))?")
_PLACE = re.compile(r"(?:[^\W\d]|[¶§]).* \w+(?:–\w+)?")
_IN_THE_FILE = re.compile(r"[a-z¶§]\S* \S")

Ref = TypeVar("Ref", PassageRef, MentionRef)


def cite(ref: PassageRef | MentionRef, locator: str | None = None) -> str:
    """Name a passage by its `place`, with its telling unless that starts with it.

    >>> cite(PassageRef("Mark", "Mark 14:1"), "Mark 14:1"), cite(PassageRef("Taha", "20:9"))
    ('Mark 14:1', 'Taha 20:9')
    >>> cite(PassageRef("Tull", "Tull:2"), "14:3–4"), cite(PassageRef("Ann", "Ann:2"), "line 7")
    ('Tull 14:3–4', 'Ann:2 (line 7)')
    """
    said = place(ref.passage, locator)
    rest = said.removeprefix(ref.fragment)
    names_telling = rest != said and not rest[:1].isalnum()
    return said if names_telling else f"{ref.fragment} {said}"


def place(id: str, locator: str | None) -> str:
    """A source's own numbers replace the id. A line or a page may hold many passages, so does not.

    >>> place("Tull:2", "14:3"), place("Ann:2", "page 3"), place("6a", "6a"), place("Ann:2", None)
    ('14:3', 'Ann:2 (page 3)', '6a', 'Ann:2')
    """
    return f"{id} ({locator})" if beside_id(id, locator) else locator or id


def beside_id(id: str, locator: str | None) -> bool:
    """Tell whether a locator only says where in a file a passage is: `line 7`, `p. 3`, `¶ 4`."""
    return bool(locator and locator != id and _IN_THE_FILE.match(locator))


def side_by_side(timeline: TimelineData, refs: Iterable[Ref]) -> list[Ref]:
    """Sort addresses as their tellings are shown."""
    return sorted(refs, key=lambda ref: timeline.columns[ref.fragment])


def cite_in(timeline: TimelineData, ref: PassageRef | MentionRef) -> str:
    return cite(ref, timeline.passage(ref).locator)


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
    >>> locator_range("page 2, line 29–30", "page 3, line 1")
    'page 2, line 29–page 3, line 1'
    """
    if first == last:
        return first
    if _PLACE.fullmatch(first) and _PLACE.fullmatch(last):
        start, end = place_ends(first)[0], place_ends(last)[1]
        shared, _, number = end.rpartition(" ")
        is_shared = start.rpartition(" ")[0] == shared
        return start if start == end else f"{start}–{number if is_shared else end}"
    opening, closing = _LINES.fullmatch(first), _LINES.fullmatch(last)
    if not (opening and closing):
        return f"{first}–{last}"
    page, line = closing["last_page"] or closing["page"], closing["last"] or closing["line"]
    start = opening["page"] + opening["line"]
    if start == page + line:
        return start
    return f"{start}–{line if page == opening['page'] else page + line}"


def place_ends(place: str) -> tuple[str, str]:
    """Return where a place starts and where it ends.

    >>> place_ends("page 2, line 3–5")
    ('page 2, line 3', 'page 2, line 5')
    """
    start, dash, end = place.partition("–")
    if not dash:
        return place, place
    return start, end if " " in end else f"{start.rpartition(' ')[0]} {end}"


def cite_runs(numbered: Iterable[tuple[int, PassageRef, str | None]]) -> list[str]:
    """Name passages, each with its index in its telling and its locator, joining neighbours.

    Tellings are named in the order in which they first come.
    """
    by_telling = defaultdict(set)
    for index, ref, locator in numbered:
        by_telling[ref.fragment].add((index, ref, None if locator == ref.passage else locator))

    def run_of(item: tuple[int, tuple[int, PassageRef, str | None]]) -> tuple[int, bool, bool]:
        n, (index, ref, locator) = item
        return index - n, locator is None, beside_id(ref.passage, locator)

    cited = []
    for own in by_telling.values():
        for (_, _, beside), run in groupby(enumerate(sorted(own)), run_of):
            passages = [passage for _, passage in run]
            (_, first, start), (_, last, end) = passages[0], passages[-1]
            located = start and end and locator_range(start, end)
            if located and not beside:
                cited.append(cite(first, located))
            else:
                cited.append(cite_range(first, last) + (f" ({located})" if located else ""))
    return list(dict.fromkeys(cited))
