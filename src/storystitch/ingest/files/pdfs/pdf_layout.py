"""From the pages of a PDF to its running text, with its paragraphs and headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.pdfs.pdf_lines import Page, Printed
from storystitch.ingest.files.pdfs.pdf_margins import furniture
from storystitch.ingest.files.pdfs.pdf_notes import Notes, has_mark
from storystitch.ingest.files.running_text.line_layout import Typed, is_closed, tidy
from storystitch.ingest.files.running_text.styled_text import heading, reads_as_sentence
from storystitch.ingest.files.source_files import Source

_LARGER = 1.12
_LEAST_TEXT = 0.12
"""The story's least share of all characters. Notes may outweigh it many times."""
_PARAGRAPH_GAP = 1.4
"""As a share of the usual distance between lines."""
_LONGEST_BOLD_HEADING = 60
_MOST_HEADING_LINES = 3
_SENTENCE_END = re.compile(r"\b[^\W\dA-Z]{2,}[.!?]")


class _Block(NamedTuple):
    """Lines in one type, with no gap between them."""

    place: str
    lines: list[Printed]
    gap: bool
    """Whether there is one above it."""
    stands_clear: bool
    """Whether it has a gap on either side, or tops the page."""


def body_lines(source: Source, pages: Sequence[Page]) -> Iterator[Typed]:
    """Leave out the margins and the notes. Nothing marks a page's end, so sentences run on."""
    usual_size, text_size = _sizes([line for page in pages for line in page.lines])
    notes, bodies = Notes(usual_size, text_size), []
    for page, margins in zip(pages, furniture(pages, _LARGER * text_size), strict=True):
        body = _without(source, page, margins, Reason.PAGE_FURNITURE)
        bodies.append(_without(source, body, notes.on(body), Reason.FOOTNOTE))
    drops = [_drop(*pair) for page in bodies for pair in pairwise(page.lines)]
    leading = median_low([drop for drop in drops if 0.8 < drop < 2.6] or [1.2])
    yield from _typed([one for page in bodies for one in _blocks(page, leading)], text_size)


def _typed(blocks: Sequence[_Block], text_size: float) -> Iterator[Typed]:
    """Headings rank by their size."""
    in_bold = sum(len(block.lines) for block in blocks if block.lines[0].bold)
    is_bold_rare = 2 * in_bold <= sum(len(block.lines) for block in blocks)
    sizes = [_heading_size(block, text_size, is_bold_rare) for block in blocks]
    levels = {size: n for n, size in enumerate(sorted(set(sizes) - {0}, reverse=True), start=1)}
    for block, size in zip(blocks, sizes, strict=True):
        if size or block.gap:
            yield block.place, ""
        texts = [line.text for line in block.lines]
        for text in [heading(" ".join(texts), levels[size])] if size else texts:
            yield block.place, text


def _sizes(lines: Sequence[Printed]) -> tuple[float, float]:
    """Return the commonest size of type and the story's, which is larger if notes outweigh it."""
    shares: Counter[float] = Counter()
    prose: Counter[float] = Counter()
    for line in lines:
        size = round(line.size, 1)
        shares[size] += len(line.text)
        prose[size] += len(_SENTENCE_END.findall(line.text)) + has_mark(line)
    [(usual, _)] = shares.most_common(1)
    much = (size for size in shares if shares[size] >= _LEAST_TEXT * shares.total())
    return usual, max([usual, *(size for size in much if prose[size] > 1)])


def _without(source: Source, page: Page, dropped: set[Printed], reason: Reason) -> Page:
    text = " ".join(line.text for line in page.lines if line in dropped)
    source.leave_out(text, page.place, reason)
    return page._replace(lines=[line for line in page.lines if line not in dropped])


def _drop(above: Printed, line: Printed) -> float:
    """Return how far a line is below another, as a share of the type size."""
    return (above.baseline - line.baseline) / (max(above.size, line.size) or 1)


def _blocks(page: Page, leading: float) -> Iterator[_Block]:
    """Cut where the type changes, and at a gap."""
    lines, start, gap = page.lines, 0, False
    for n, (above, line) in enumerate(pairwise(lines), start=1):
        is_apart = _drop(above, line) > _PARAGRAPH_GAP * leading
        is_alike = max(above.size, line.size) < _LARGER * min(above.size, line.size)
        if is_apart or not is_alike or above.bold != line.bold:
            yield _Block(page.place, lines[start:n], gap, is_apart or not start or gap)
            start, gap = n, is_apart
    if lines:
        yield _Block(page.place, lines[start:], gap, gap)


def _heading_size(block: _Block, text_size: float, is_bold_rare: bool) -> int:
    """Return 0 for text. In bold alone, a question or a label is probably an interviewer's."""
    first, text = block.lines[0], tidy(" ".join(line.text for line in block.lines))
    if len(block.lines) > _MOST_HEADING_LINES or text[0].islower() or reads_as_sentence(text):
        return 0
    is_bold_title = (
        is_bold_rare
        and first.bold
        and block.stands_clear
        and len(text) <= _LONGEST_BOLD_HEADING
        and not (is_closed(text) or re.search(r":|[,;-]$", text))
    )
    return round(first.size) if first.size >= _LARGER * text_size or is_bold_title else 0
