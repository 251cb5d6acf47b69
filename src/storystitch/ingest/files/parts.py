"""Taking part of a book: the section under a heading, or a range of numbers."""

import difflib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import TypeVar

from storystitch.errors import InputError
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.places import numbers_in
from storystitch.ingest.files.running_text.headings import chapter_of, unnumbered
from storystitch.ingest.files.running_text.line_layout import Line, without_trailing_mark
from storystitch.ingest.files.source_files import Source
from storystitch.support.citations import locator_range
from storystitch.support.display import listed, some_of

_POINT = r"\d{1,9}(?:[:.]\d{1,9})?"
_RANGE = re.compile(
    rf"(?:(?P<unit>chapter|verse|page|line|paragraph|row|item)s?[ =:]*|(?=\d+:\d))"
    rf"(?P<first>{_POINT})[a-z]?(?: ?(?P<dash>[-–—]|to|\.\.) ?(?P<last>{_POINT})?[a-z]?)?",
    re.IGNORECASE,
)
_VERSE_ID = re.compile(
    r"(?:(?P<book>.*[^\W\d]\.?)[ .]?)??(?:(?P<chapter>\d{1,9})[:.,|])?"
    r"(?P<verse>\d{1,9})[a-z]?(?:[-–](?P<last>\d{1,9})[a-z]?)?"
)
_PAGE_AND_LINE = re.compile(r"([1-9]\d{,8}):\d+(?:–(?:(\d{1,9}):)?\d+)?")

Point = tuple[int, ...]
AnyLine = TypeVar("AnyLine", bound=Line)


class NoSuchPart(InputError):
    """Nothing in a fragment lies in the part that was asked for."""


@dataclass(frozen=True, slots=True)
class Entry(Line):
    """A heading or a passage, with the id and the locator that its source gave it."""

    id: str = ""
    locator: str = ""


def steps(part: str) -> tuple[str, ...]:
    """Split a part into steps, each of which narrows the one before.

    >>> steps("Second Book # chapters 3-4"), steps("Mark 14:1-72")
    (('Second Book', 'chapters 3-4'), ('Mark', '14:1-72'))
    """
    found = []
    for step in (" ".join(one.split()) for one in part.split("#")):
        book, _, verses = step.rpartition(" ")
        is_reference = book and _RANGE.fullmatch(verses) and not _RANGE.fullmatch(step)
        found += [book, verses] if is_reference and ":" in verses else [step]
    if not all(found):
        raise InputError(f"The part {part!r} is empty. Give a heading, or a range: lines 10-80.")
    return tuple(found)


def take(source: Source, entries: Sequence[Entry], part: Sequence[str]) -> Sequence[int]:
    """Return the indices of the entries in the part, and record the rest as left out."""
    kept: Sequence[int] = range(len(entries))
    for step in part:
        within = [entries[n] for n in kept]
        chosen: Sequence[int]
        if found := _RANGE.fullmatch(step):
            chosen = _in_range(source, within, found)
        else:
            chosen = section(source, within, step) or _of_book(source, within, step)
        kept = [kept[n] for n in chosen]
    leave_out_rest(source, entries, kept)
    return kept


def leave_out_rest(source: Source, lines: Sequence[Line], kept: Sequence[int]) -> None:
    """Notes and captions that lie outside the part are left out for that reason too."""
    wanted = set(kept)
    if len(wanted) == len(lines):
        return
    extent = numbers_in(locator_range(lines[kept[0]].place, lines[kept[-1]].place))
    for n, one in enumerate(source.omissions):
        if one.reason in (Reason.LICENCE, Reason.OUTSIDE_PART):
            continue
        at = numbers_in(one.place)
        unit = next((unit for unit in extent if unit in at), None)
        if unit and (at[unit][1] < extent[unit][0] or at[unit][0] > extent[unit][1]):
            source.omissions[n] = replace(one, reason=Reason.OUTSIDE_PART)
    for is_kept, numbers in groupby(range(len(lines)), wanted.__contains__):
        if not is_kept:
            run = [lines[n] for n in numbers]
            # A draft has recorded its headings already.
            text = " ".join(x.text for x in run if not (x.heading and isinstance(x, Entry)))
            source.leave_out(text, locator_range(run[0].place, run[-1].place), Reason.OUTSIDE_PART)


def section(source: Source, lines: Sequence[Line], title: str) -> range | None:
    """Return the lines from a heading to the next of its rank, or None if none has that title.

    A whole title is preferred to some words of one. A heading with nothing under it is passed over.
    """
    wanted = _folded(title)
    if not wanted or _RANGE.fullmatch(title):
        return None
    sections = list(_sections(lines))
    titled = [one for one in sections if wanted in _titles(lines[one.start].text)]
    found = titled or [s for s in sections if f" {wanted} " in f" {_folded(lines[s.start].text)} "]
    # Contents with no heading of their own end in an entry that seems to head the preface.
    found = [one for one in found if not _ends_list(lines, one.start)] or found
    outermost = [one for n, one in enumerate(found) if not n or one.start not in found[0]]
    if len(outermost) > 1:
        edges = ((lines[one[0]], lines[one[-1]]) for one in outermost)
        options = [f"{_title(a)!r} ({locator_range(a.place, b.place)})" for a, b in edges]
        raise InputError(
            f"{source} has several headings like {title!r}: {some_of(options, 6)}. Give the whole "
            "heading, put the one above it first (BOOK#HEADING), or give the range."
        )
    return outermost[0] if outermost else None


def _sections(lines: Sequence[Line]) -> Iterator[range]:
    ends: dict[int, int] = {}
    open_: list[int] = []
    has_text: set[int] = set()
    for n, line in enumerate(lines):
        if not line.heading:
            has_text.update(open_)
            continue
        while open_ and lines[open_[-1]].heading >= line.heading:
            ends[open_.pop()] = n
        open_.append(n)
    return (range(start, ends.get(start, len(lines))) for start in sorted(has_text))


def _ends_list(lines: Sequence[Line], n: int) -> bool:
    return n > 0 and lines[n - 1].heading == lines[n].heading


def _title(line: Line) -> str:
    return line.text.lstrip("# ")


def _titles(heading: str) -> set[str]:
    """Return the ways to name a heading: with its number or without, or by its other title."""
    title = without_trailing_mark(heading.lstrip("# "))
    names = {title, unnumbered(title), *re.split(r"[(\[]|[;,] (?i:or)\b", unnumbered(title))}
    return {_folded(name) for name in names}


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", text).casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


def _of_book(source: Source, entries: Sequence[Entry], title: str) -> list[int]:
    """Return the verses whose ids name a book, as `Mark 14:1` does."""
    ids = (_VERSE_ID.fullmatch(entry.id[-80:]) for entry in entries)
    books = [_folded(found["book"] or "") if found else "" for found in ids]
    if chosen := [n for n, book in enumerate(books) if book and book == _folded(title)]:
        return chosen
    headings = {_folded(unnumbered(_title(e))): _title(e) for e in entries if e.heading}
    near = difflib.get_close_matches(_folded(title), headings, n=5, cutoff=0.5)
    names = [repr(headings[key]) for key in near or headings]
    known = (
        f"Its {'nearest ' * bool(near)}headings are {some_of(names, 8)}" if names else "It has none"
    )
    raise NoSuchPart(
        f"{source} has no text under a heading {title!r}. {known}. "
        f"A range may be given instead: it has {_extent(entries)}."
    )


def _in_range(source: Source, entries: Sequence[Entry], asked: re.Match[str]) -> list[int]:
    unit = (asked["unit"] or "verse").lower()
    first = _point(asked["first"])
    last = (
        _point(asked["last"])
        if asked["last"]
        else (10**9,) * len(first)
        if asked["dash"]
        else first
    )
    last = (*first[: len(first) - len(last)], *last)  # 14:1-9 ends at 14:9.
    if len(first) != len(last) or last < first or (len(first) > 1 and unit != "verse"):
        raise InputError(f"{asked[0]!r} is no range. Write it as lines 10-80, or verses 14:1-15:8.")
    spans = {
        n: (start[-len(first) :], end[-len(first) :])
        for n, numbers in _numbered(entries)
        if unit in numbers
        for start, end in [numbers[unit]]
        if len(start) >= len(first)
    }
    chosen = [n for n, (start, end) in spans.items() if start <= last and end >= first]
    if not chosen:
        raise NoSuchPart(f"{source} has no text in {asked[0]}. It has {_extent(entries)}.")
    order = {n: position for position, n in enumerate(spans)}
    for a, b in pairwise(chosen):
        starts_again = order[b] > order[a] + 1 or spans[b][0] < spans[a][0]
        if starts_again and spans[b][0] == spans[chosen[0]][0]:
            raise InputError(
                f"{source} has {asked[0]} more than once: at {entries[chosen[0]].place} and at "
                f"{entries[b].place}. Put its heading or chapter first: HEADING#{asked[0]}."
            )
    return chosen


def _point(typed: str) -> Point:
    return tuple(map(int, re.split("[:.]", typed)))


def _numbered(entries: Sequence[Entry]) -> Iterator[tuple[int, dict[str, tuple[Point, Point]]]]:
    """Yield each passage's first and last number in every unit. A verse's includes its chapter."""
    chapter, level = None, 0
    for n, entry in enumerate(entries):
        if entry.heading:
            if (stated := chapter_of(entry.text)) is not None:
                chapter, level = stated, entry.heading
            elif entry.heading <= level and not entries[n - 1].heading:
                chapter = None
            continue
        counts = {} if chapter is None else {"chapter": (chapter, chapter)}
        if cited := _VERSE_ID.fullmatch(entry.id[-80:]):
            counts["verse"] = int(cited["verse"]), int(cited["last"] or cited["verse"])
            if cited["chapter"]:
                counts["chapter"] = (int(cited["chapter"]),) * 2
        counts |= numbers_in(entry.place)
        if paged := _PAGE_AND_LINE.fullmatch(entry.locator):
            counts["page"] = int(paged[1]), int(paged[2] or paged[1])
        above = counts.get("chapter", ())[:1]
        yield (
            n,
            {
                unit: ((*above, a), (*above, b)) if unit == "verse" else ((a,), (b,))
                for unit, (a, b) in counts.items()
            },
        )


def _extent(entries: Sequence[Entry]) -> str:
    points: dict[str, list[Point]] = {}
    for _, numbers in _numbered(entries):
        for unit, span in numbers.items():
            points.setdefault(unit, []).extend(span)
    ranges = [
        f"{unit}s {'-'.join(':'.join(map(str, point)) for point in (min(seen), max(seen)))}"
        for unit, seen in points.items()
    ]
    return listed(ranges) or "no numbers"
