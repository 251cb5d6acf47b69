"""Leaving out what is printed around a story: licences, contents, captions and footnotes."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from itertools import groupby, takewhile

from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.running_text.headings import is_day_or_month, unnumbered
from storystitch.ingest.files.running_text.line_layout import RAISED_DIGITS, Typed, is_closed, tidy
from storystitch.ingest.files.running_text.note_marks import marks_in
from storystitch.ingest.files.source_files import Source
from storystitch.lang import books, en
from storystitch.support.citations import locator_range

_BRACKETED = (
    (books.PICTURE, Reason.CAPTION),
    (books.PRINTED_NOTE, Reason.FOOTNOTE),
    (en.PRINTED_PAGE, Reason.PAGE_FURNITURE),
    (books.TRANSCRIBERS_NOTE, Reason.EDITORIAL),
)
_LONGEST_BRACKET = 20_000
"""In characters. One that is still open by then was never closed."""
_NOTE_LABEL = re.compile(
    rf"(?:[\[(](\d{{1,3}}|[A-Za-z*†‡])[\])]:?|([{RAISED_DIGITS}]{{1,3}}|[*†‡]+|[①-⑳])) ?(?=\S)"
    r"|(\d{1,3})\.? (?=[^a-z])"
)
_LISTED_NOTE = re.compile(
    r"[\[(]?(?:(?:\d{1,3}:)?(?P<number>\d{1,3})\b|[A-Za-z](?=[.)\]]))\W?|[*†‡⁰¹²³⁴-⁹]"
)
_MOST_NOTES = 20
_NEW_SECTION = 3
"""In empty lines."""

_Point = tuple[int, int]
"""A line, and an offset in it."""


def without_book_matter(source: Source, typed: Sequence[Typed]) -> list[Typed]:
    """Every line keeps its place, and those that are left out become empty."""
    book = _Book(source, typed)
    _drop_licence(book)
    _drop_bracketed(book)
    _drop_transcribers_notes(book)
    _drop_contents(book)
    _drop_footnotes(book)
    return list(book.remaining())


class _Book:
    def __init__(self, source: Source, typed: Sequence[Typed]) -> None:
        self.source, self._typed = source, typed
        self.lines = [tidy(line) for _, line in typed]
        self._changed: set[int] = set()

    def paragraphs(self) -> list[range]:
        runs = groupby(range(len(self.lines)), lambda n: bool(self.lines[n]))
        return [range(run[0], run[-1] + 1) for run in (list(ns) for full, ns in runs if full)]

    def text(self, lines: range) -> str:
        return " ".join(self.lines[lines.start : lines.stop]).strip().lstrip("# ")

    def gap_above(self, paragraph: range) -> int:
        above = self._typed[max(paragraph.start - _NEW_SECTION, 0) : paragraph.start]
        return next((n for n, (_, line) in enumerate(above[::-1]) if line.strip()), len(above))

    def drop(self, lines: range, reason: Reason) -> None:
        if full := [n for n in lines if self.lines[n]]:
            self.cut((full[0], 0), (full[-1], len(self.lines[full[-1]])), reason)

    def cut(self, start: _Point, end: _Point, reason: Reason) -> None:
        (first, left), (last, right) = start, end
        taken = self.lines[first : last + 1]
        before, after = taken[0][:left], taken[-1][right:]
        taken[-1] = taken[-1][:right]
        taken[0] = taken[0][left:]
        place = locator_range(self._typed[first][0], self._typed[last][0])
        self.source.leave_out(" ".join(taken).lstrip("# "), place, reason)
        self.lines[first : last + 1] = [""] * len(taken)
        self.lines[first] = before
        self.lines[last] += after
        self._changed.update(n for n in range(first, last + 1) if taken[n - first])

    def remaining(self) -> Iterator[Typed]:
        """The space around a caption must not add to the space that sets a heading off."""
        skips_gap = False
        gap: list[Typed] = []
        widest: list[Typed] = []
        for n, (place, typed) in enumerate(self._typed):
            if self.lines[n]:
                yield from max(gap, widest, key=len) if skips_gap else gap
                yield place, self.lines[n] if n in self._changed else typed
                skips_gap, gap, widest = False, [], []
            elif n in self._changed:
                skips_gap, gap, widest = True, [], max(gap, widest, key=len)
            else:
                gap.append((place, typed))


def _drop_licence(book: _Book) -> None:
    """Project Gutenberg's markers may be wrapped, and its credits follow the first."""
    lines = [line.lstrip("# ") for line in book.lines]
    starts = (n for n, line in enumerate(lines) if en.GUTENBERG_START.match(line))
    ends = (n for n, line in enumerate(lines) if en.GUTENBERG_END.match(line))
    start = next(starts, None)
    end = next(ends, len(lines))
    book.drop(range(end, len(lines)), Reason.LICENCE)
    if start is not None and start < end:
        wrapped = range(start, min(start + 3, end))
        last = next((n for n in wrapped if lines[n].endswith("*")), start)
        book.drop(range(last + 1), Reason.LICENCE)
        for paragraph in book.paragraphs()[:3]:
            if en.GUTENBERG_CREDIT.match(book.text(paragraph)):
                book.drop(paragraph, Reason.LICENCE)


def _drop_bracketed(book: _Book) -> None:
    """Such as `[Illustration: The Weir]`, which may hold brackets and run over paragraphs."""
    opened: list[tuple[_Point, int, Reason | None]] = []
    spans: list[tuple[_Point, _Point, Reason]] = []
    offset = 0
    for n, line in enumerate(book.lines):
        for found in re.finditer(r"[\[\]]", line):
            if found[0] == "[":
                named = (
                    why
                    for words, why in _BRACKETED
                    if words.match(line, found.end(), found.end() + 40)
                )
                opened.append(((n, found.start()), offset, next(named, None)))
            elif opened:
                start, since, reason = opened.pop()
                if reason and offset - since < _LONGEST_BRACKET:
                    while spans and spans[-1][0] > start:
                        spans.pop()
                    spans.append((start, (n, found.end()), reason))
        offset += len(line)
    for start, end, reason in reversed(spans):
        book.cut(start, end, reason)


def _drop_transcribers_notes(book: _Book) -> None:
    """A bare heading takes the next paragraph with it, or at the book's end all that follows."""
    paragraphs = book.paragraphs()
    for n, paragraph in enumerate(paragraphs):
        text = book.text(paragraph)
        if found := books.TRANSCRIBERS_NOTE.match(text):
            last = n if re.search(r"\w", text[found.end() :]) else min(n + 1, len(paragraphs) - 1)
            if n > 0.9 * len(paragraphs):
                last = len(paragraphs) - 1
            book.drop(range(paragraph.start, paragraphs[last].stop), Reason.EDITORIAL)


def _drop_contents(book: _Book) -> None:
    """Contents have a heading that says so, or are a list of the headings that follow."""
    paragraphs = book.paragraphs()
    alone = {_entry(book.text(one)): one.start for one in paragraphs if len(one) == 1}
    for n, paragraph in enumerate(paragraphs):
        headed = sum(alone.get(_entry(book.lines[k]), 0) > k for k in paragraph)
        if headed > max(2, len(paragraph) / 2) and not _is_prose(book.text(paragraph)):
            book.drop(paragraph, Reason.CONTENTS)
        elif books.CONTENTS.fullmatch(book.lines[paragraph.start].lstrip("# ")):
            listed = _list_from(book, paragraphs[n:])
            if listed and listed[-1].stop > paragraph.start + 1:
                book.drop(range(paragraph.start, listed[-1].stop), Reason.CONTENTS)


def _list_from(book: _Book, paragraphs: Sequence[range]) -> Sequence[range]:
    """Contents run to a wide gap, to the heading of an entry, or to the heading above prose."""
    entries: set[str] = set()
    for n, paragraph in enumerate(paragraphs):
        text = book.text(paragraph)
        if _is_prose(text):
            is_headed = n > 2 and len(paragraphs[n - 1]) == 1
            return paragraphs[: n - is_headed]
        is_heading = book.lines[paragraph.start].startswith("#") or (
            len(paragraph) == 1 and _entry(text) in entries
        )
        if n and (is_heading or (len(entries) > 2 and book.gap_above(paragraph) >= _NEW_SECTION)):
            return paragraphs[:n]
        entries.update(_entry(book.lines[k]) for k in paragraph)
    return ()


def _entry(line: str) -> str:
    """Return a title less its number and its page."""
    division = books.division(line)
    title = division.label if division else unnumbered(line[:200].rstrip("0123456789. "))
    return title.casefold()


def _is_prose(text: str) -> bool:
    words = [word for word in text.split() if not en.MINOR_WORD.fullmatch(word)]
    in_lower_case = sum(word.islower() for word in words)
    is_numbered = re.match(r"\d{1,3}\.? |[IVXLC]+\. ", text) or books.division(text)
    return is_closed(text) and not is_numbered and 2 * in_lower_case >= len(words)


def _drop_footnotes(book: _Book) -> None:
    """A note is a paragraph that starts with a mark from above, and is not the next verse."""
    unanswered: set[str] = set()
    verse, paragraphs = None, book.paragraphs()
    labels = [[_label(book.lines[n]) for n in paragraph] for paragraph in paragraphs]
    for n, paragraph in enumerate(paragraphs):
        label = labels[n][0]
        if headed := _headed_notes(book, paragraphs, n):
            unanswered -= {_label(book.lines[k]) for k in headed}
            book.drop(headed, Reason.FOOTNOTE)
        elif (
            label in unanswered
            and not (verse is not None and label == str(verse + 1))
            and not book.text(paragraphs[n - 1]).endswith(":")
            and not _is_list(labels, n, unanswered)
        ):
            unanswered -= set(labels[n])
            book.drop(paragraph, Reason.FOOTNOTE)
        else:
            for line in book.lines[paragraph.start : paragraph.stop]:
                attached = [m for m in marks_in(line) if m.start() and not _opens_text(m)]
                unanswered.update(_plain(mark[0]) for mark in attached)
                verse = _last_verse(line, verse)


def _headed_notes(book: _Book, paragraphs: Sequence[range], at: int) -> range | None:
    """Under a heading that says so, notes need no marks. They are numbered alike, and upward."""
    heading = paragraphs[at]
    if not books.NOTES_HEADING.fullmatch(book.lines[heading.start].lstrip("# ")):
        return None
    end, form, last = None, None, 0
    for paragraph in filter(None, (heading[1:], *paragraphs[at + 1 :])):
        found = _LISTED_NOTE.match(book.lines[paragraph.start])
        if not found:
            break
        own, number = re.sub(r"\w+", "0", found[0]), int(found["number"] or 0)
        if end and (own != form or (number and number != last + 1)):
            break
        end, form, last = paragraph.stop, own, number
    return range(heading.start, end) if end else None


def _is_list(labels: Sequence[Sequence[str]], at: int, unanswered: Container[str]) -> bool:
    """A list repeats its bullet, or counts on past the marks. `labels` are of each line."""
    paragraphs = takewhile(lambda own: own[0], labels[at : at + _MOST_NOTES])
    first, *rest = [label for own in paragraphs for label in own if label]
    if not first.isdecimal():
        return first in rest
    counted = takewhile(lambda pair: pair[1] == str(pair[0]), enumerate(rest, int(first) + 1))
    return any(label not in unanswered for _, label in counted)


def _label(line: str) -> str:
    found = _NOTE_LABEL.match(line)
    if not found or not re.search(r"\w", line) or _is_date(line):
        return ""
    return _plain(found[found.lastindex or 0])


def _is_date(line: str) -> bool:
    day, _, rest = line.partition(" ")
    return day.isdecimal() and is_day_or_month(rest.partition(" ")[0])


def _plain(mark: str) -> str:
    return unicodedata.normalize("NFKC", mark).strip("[]()")


def _opens_text(mark: re.Match[str]) -> bool:
    return mark.string[mark.start() - 1] == " " and mark.string[mark.end() :][:1].isalpha()


def _last_verse(line: str, verse: int | None) -> int | None:
    """Follow the numbers that could be those of verses, once one has started a line."""
    if (label := _label(line)).isdecimal():
        verse = int(label)
    if verse is not None:
        for number in re.findall(rf"(?<= )\[?([\d{RAISED_DIGITS}]{{1,3}})", line):
            verse += _plain(number) == str(verse + 1)
    return verse
