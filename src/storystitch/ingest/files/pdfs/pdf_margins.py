"""The page numbers and running heads of a PDF."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from storystitch.ingest.files.pdfs.pdf_lines import Page, Printed
from storystitch.ingest.files.running_text.line_layout import is_closed, is_page_number, tidy
from storystitch.lang import books

_MARGIN_LINES = 2
_SET_APART = 1.8
"""The least space beside a running head, as a share of its type size."""
_LONGEST_HEAD = 80
_FEWEST_COUNTED = 3
_FOLIO = re.compile(r"[-–—\[( ]*(?:\d{4}|[ivx]{1,6})[-–—\]) ]*")


def furniture(pages: Sequence[Page], heading_size: float) -> list[set[Printed]]:
    """Return each page's number, head and foot.

    A book has one head for left pages and another for right, and an anthology one for each tale.
    """
    margins = [{x for x in _margins(page.lines) if x.size < heading_size} for page in pages]
    worded = [[x for x in page.lines if not is_page_number(tidy(x.text))] for page in pages]
    apart = [set(_set_apart(lines)) & own for lines, own in zip(worded, margins, strict=True)]
    anywhere = Counter(text for lines in margins for text in set(map(_unnumbered, lines)))
    in_place = Counter(
        sign for n, lines in enumerate(apart) for x in lines for sign in _signs(x, n)
    )
    exactly = Counter(tidy(line.text) for lines in margins for line in lines)

    def is_furniture(line: Printed, n: int) -> bool:
        text = tidy(line.text)
        if is_page_number(text) or (line in apart[n] and _FOLIO.fullmatch(text)):
            return True
        has_folio = len(text.split()) > 2 and text[-1].isdigit()
        if books.is_division_heading(text) and exactly[text] == 1 and not has_folio:
            return False
        if anywhere[_unnumbered(line)] >= max(2, len(pages) / 3) and not is_closed(text):
            return True
        if line not in apart[n] or (is_closed(text) and not text.isupper()):
            return False
        if _is_below_notes(line, worded[n]):
            return True
        repeated, *counted = (in_place[sign] for sign in _signs(line, n))
        return repeated > 1 or max(counted, default=0) >= _FEWEST_COUNTED

    return [{line for line in lines if is_furniture(line, n)} for n, lines in enumerate(margins)]


def _margins(lines: Sequence[Printed]) -> Iterator[Printed]:
    for ordered in lines, sorted(lines, key=lambda line: line.baseline):
        yield from (*ordered[:_MARGIN_LINES], *ordered[-_MARGIN_LINES:])


def _set_apart(lines: Sequence[Printed]) -> Iterator[Printed]:
    """Yield the top and bottom lines, if they are short and stand clear of the rest."""
    rising = sorted(lines, key=lambda line: line.baseline)
    for line, inner in (rising[:2], rising[:-3:-1]) if len(lines) > 1 else ():
        is_clear = abs(line.baseline - inner.baseline) > _SET_APART * line.size
        if is_clear and len(line.text) <= _LONGEST_HEAD:
            yield line


def _is_below_notes(line: Printed, lines: Sequence[Printed]) -> bool:
    """A foot need not be repeated to be known, if it is short and lies beneath smaller type."""
    lowest, above = sorted(lines, key=lambda one: one.baseline)[:2]
    is_short = line.right - line.left < max(one.right - one.left for one in lines) / 2
    return (
        line == lowest
        and is_short
        and round(above.size) < round(line.size)
        and line.text.strip()[-1].isalnum()
    )


def _signs(line: Printed, page: int) -> Iterator[tuple[int, str | int]]:
    """Yield what a head shares with others at its height: its words, or a number that counts on."""
    height = round(line.baseline)
    yield height, _unnumbered(line)
    for number in re.findall(r"^[0-9]{1,4}\b|\b[0-9]{1,4}$", tidy(line.text)):
        yield height, int(number) - page


def _unnumbered(line: Printed) -> str:
    return re.sub(r"\d+", "0", tidy(line.text))
