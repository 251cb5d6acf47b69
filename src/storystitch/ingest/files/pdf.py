"""The text layer of a PDF."""

import io
import logging
import re
from collections import Counter
from collections.abc import Sequence

import pypdf
from pypdf import errors

from storystitch.errors import InputError
from storystitch.ingest.files.line_layout import (
    find_lines,
    is_closed,
    is_page_number,
    split_lines,
    tidy,
)
from storystitch.ingest.files.prose import prose_fragment
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.source_files import Source
from storystitch.model import Fragment
from storystitch.support import limits
from storystitch.support.display import some_of

log = logging.getLogger(__name__)
logging.getLogger("pypdf").addHandler(logging.NullHandler())  # It narrates each repair it makes.

_MARGIN_LINES = 2


def read_pdf(source: Source, options: ReadOptions) -> list[Fragment]:
    pages = [
        [line for line in split_lines(text) if tidy(line) and not is_page_number(tidy(line))]
        for text in _page_texts(source)
    ]
    if not any(pages):
        raise InputError(
            f"{source} has no text layer, so it is probably a scan. "
            "Run OCR on it first, for example with OCRmyPDF."
        )
    if blank := [str(number) for number, page in enumerate(pages, start=1) if not page]:
        log.warning("%s: these pages have no text, and may be scans: %s.", source, some_of(blank))
    running = _running_heads(pages)
    lines = [
        (f"page {number}", line)
        for number, page in enumerate(pages, start=1)
        for line in page
        if not (line in _margins(page) and _unnumbered(line) in running)
    ]
    return [prose_fragment(source, find_lines(lines))]


def _page_texts(source: Source) -> list[str]:
    try:
        pages = pypdf.PdfReader(io.BytesIO(source.content)).pages
        limits.PAGES.check(len(pages), source)
        unpacked = 0
        for number, page in enumerate(pages, start=1):
            contents = page.get_contents()
            size = 0 if contents is None else len(contents.get_data())
            unpacked += size
            limits.PAGE_SIZE.check(size, f"{source}, page {number},")
            limits.UNPACKED_SIZE.check(unpacked, source)
        texts = [page.extract_text() for page in pages]
    except InputError:
        raise
    except errors.LimitReachedError as error:
        raise limits.PAGE_SIZE.refusal(source) from error
    except (errors.FileNotDecryptedError, errors.DependencyError) as error:
        raise InputError(f"{source} is encrypted. Save a copy with no password.") from error
    except Exception as error:  # A malformed object can surface as almost any exception.
        raise InputError(f"{source} is damaged, or is not a PDF. Save it again.") from error
    limits.TEXT_LENGTH.check(sum(map(len, texts)), source)
    # A font's table can give a character as two halves, or as only one.
    return [t.encode("utf-16", "surrogatepass").decode("utf-16", "replace") for t in texts]


def _running_heads(pages: Sequence[Sequence[str]]) -> set[str]:
    """Return the headers and footers. A book has one for left pages and another for right."""
    counts = Counter(head for page in pages for head in set(map(_unnumbered, _margins(page))))
    least = max(2, len(pages) / 3)
    return {head for head, count in counts.items() if count >= least and not is_closed(head)}


def _margins(page: Sequence[str]) -> list[str]:
    return [*page[:_MARGIN_LINES], *page[-_MARGIN_LINES:]]


def _unnumbered(line: str) -> str:
    return re.sub(r"\d+", "0", tidy(line))
