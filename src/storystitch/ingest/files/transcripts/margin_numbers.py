"""A court reporter's pages: a number on each page, and one in the margin of each line."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from storystitch.ingest.files.running_text.line_layout import Typed, tidy
from storystitch.ingest.files.source_files import Source
from storystitch.ingest.files.transcripts.cues import Cue, Layout, Transcript
from storystitch.ingest.files.transcripts.speaker_labels import labelled, role_name
from storystitch.lang import en

log = logging.getLogger(__name__)

# A filmed deposition has the time in one margin or the other.
_TIME = r"\d\d:\d\d(?::\d\d)? ?(?:[AP]M)?"
_NUMBERED = re.compile(rf"(?:{_TIME} )?(?P<number>\d{{1,5}})(?: (?P<text>.*))?")
_PAGE_AND_LINE = re.compile(r"0*(?P<page>[1-9]\d*): ?0?(?P<line>[1-9]\d?)(?: (?P<text>.*))?")
_TIME_IN_MARGIN = re.compile(rf"(?:\t| {{3}}){_TIME} *$")
_LAST_NUMBER = re.compile(r"(?:^| )(\d{1,5})$")
_MOST_SKIPPED = 3
_MOSTLY = 0.8
_LEAST_NUMBERED = 0.4
"""Of all lines. In a Word table, each number is a paragraph apart from its text."""


class _Row(NamedTuple):
    place: str
    whole: str
    number: int | None
    text: str
    after_form_feed: bool


@dataclass
class _Page:
    first: int
    last: int
    """The positions of its first and last numbered rows."""
    numbered: set[int] = field(default_factory=set)
    margins: list[_Row] = field(default_factory=list)


def numbered_transcript(source: Source, typed: Sequence[Typed]) -> Transcript | None:
    """Return None unless the lines are numbered and have speakers, which verses do not."""
    rows = list(_rows(typed))
    if cited := _cited_throughout(rows):
        return Transcript(cited, Layout.NUMBERED)
    pages = _pages(rows)
    if sum(len(page.numbered) for page in pages) < max(2, _LEAST_NUMBERED * len(rows)):
        return None
    _share_out_margins(pages, rows)
    printed = _printed_numbers(pages)
    if printed:
        prefixes = [f"{number}:" for number in printed]
    else:
        prefixes = [f"{n}:" for n in range(1, len(pages) + 1)] if pages[1:] else ["line "]
    wraps = any(len(page.numbered) <= page.last - page.first for page in pages)
    cues = labelled(
        [
            cue
            for page, prefix in zip(pages, prefixes, strict=True)
            for cue in _cues(page, prefix, rows, wraps)
        ]
    )
    if cues and not printed and pages[1:]:
        log.warning("%s: no page numbers were found, so its pages are counted from 1.", source)
    return Transcript(cues, Layout.NUMBERED) if cues else None


def _rows(typed: Sequence[Typed]) -> Iterator[_Row]:
    fed = False
    for place, line in typed:
        fed = fed or "\f" in line
        # Some reporters' software fills spaces with raised dots.
        if whole := tidy(_TIME_IN_MARGIN.sub("", line.replace("·", " "))):
            found = _NUMBERED.fullmatch(whole)
            number, text = (int(found["number"]), found["text"] or "") if found else (None, whole)
            yield _Row(place, whole, number, text, fed)
            fed = False


def _cited_throughout(rows: Sequence[_Row]) -> list[Cue] | None:
    """Read an export with `14:3` before each line. Unlike a clock's minutes, its lines count on."""
    lines = [(row, found) for row in rows if (found := _PAGE_AND_LINE.fullmatch(row.whole))]
    numbers = [int(found["line"]) for _, found in lines]
    counted = sum(below in (above + 1, 1) for above, below in pairwise(numbers))
    if len(lines) < _MOSTLY * len(rows) or counted < _MOSTLY * max(len(lines) - 1, 1):
        return None
    cues = labelled(
        [
            Cue(found["text"], row.place, locator=f"{found['page']}:{found['line']}")
            for row, found in lines
            if found["text"]
        ]
    )
    asks = any(role_name(cue.label or "") in en.QUESTION_LABELS for cue in cues or ())
    return cues if asks else None


def _pages(rows: Sequence[_Row]) -> list[_Page]:
    """Follow the numbers that count down a page, and not those that a line merely starts with."""
    numbers = [(n, row.number) for n, row in enumerate(rows) if row.number is not None]
    pages: list[_Page] = []
    above = 0
    for (n, number), (_, below) in pairwise([*numbers, (0, -1)]):
        counts_on, is_next = below == number + 1, number == above + 1
        stray = not rows[n].text or below == above + 1
        skips = number > above and (counts_on or (not stray and number - above <= _MOST_SKIPPED))
        if pages and (is_next or (skips and not _turns_page(rows[pages[-1].last + 1 : n]))):
            pages[-1].last = n
        elif counts_on or (pages and number == 1 and not stray):
            pages.append(_Page(n, n))
        else:
            continue
        pages[-1].numbered.add(n)
        above = number
    return pages


def _turns_page(rows: Sequence[_Row]) -> bool:
    return any(row.after_form_feed or en.PAGE_MARK.fullmatch(row.whole) for row in rows)


def _share_out_margins(pages: Sequence[_Page], rows: Sequence[_Row]) -> None:
    """Give each page its head and foot. With no form feed, the file's ends tell them apart."""
    head, foot = rows[: pages[0].first], rows[pages[-1].last + 1 :]
    at_foot = _marked(foot) is not None and _marked(head) is None
    pages[0].margins += head
    for above, below in pairwise(pages):
        between = rows[above.last + 1 : below.first + 1]
        feeds = (n for n, row in enumerate(between) if row.after_form_feed)
        cut = next(feeds, len(between) if at_foot else 0)
        above.margins += between[:-1][:cut]
        below.margins += between[cut:-1]
    pages[-1].margins += foot[: next((n for n, r in enumerate(foot) if r.after_form_feed), None)]


def _marked(margins: Sequence[_Row]) -> int | None:
    marks = [found for row in margins if (found := en.PAGE_MARK.fullmatch(row.whole))]
    return int(marks[-1]["named"] or marks[-1]["bare"]) if marks else None


def _printed_numbers(pages: Sequence[_Page]) -> list[int]:
    """Return each page's number, counting on where one is missing; or nothing if all are."""
    endings = [
        {int(found[1]) for row in page.margins if (found := _LAST_NUMBER.search(row.whole))}
        for page in pages
    ]
    known = {}
    for n, page in enumerate(pages):
        # A number that ends a running head is the page's only if it counts along.
        counting = [x for x in endings[n] if n + 1 < len(pages) and x + 1 in endings[n + 1]]
        if number := _marked(page.margins) or min(counting, default=None):
            known[n] = number
    if not known:
        return []
    numbers = [known[min(known)] - min(known)]
    for n in range(1, len(pages)):
        numbers.append(known.get(n, numbers[-1] + 1))
    return numbers if numbers[0] > 0 else []


def _cues(page: _Page, prefix: str, rows: Sequence[_Row], wraps: bool) -> Iterator[Cue]:
    """Where text `wraps` onto lines with no number, it may do so below the last number too."""
    end = page.last + 1
    while wraps and end < len(rows) and rows[end].number is None:
        if rows[end].after_form_feed or en.PAGE_MARK.fullmatch(rows[end].whole):
            break
        end += 1
    locator = ""
    for n in range(page.first, end):
        row = rows[n]
        if n in page.numbered:
            locator = f"{prefix}{row.number}"
        elif en.PAGE_MARK.fullmatch(row.whole):
            continue
        if text := row.text if n in page.numbered else row.whole:
            yield Cue(text, row.place, locator=locator)
