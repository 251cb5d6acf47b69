"""The text layer of a PDF."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from pdfminer.converter import PDFPageAggregator
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdffont import PDFFont
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import stream_value

from storystitch.errors import InputError
from storystitch.ingest.files.documents import document_fragment
from storystitch.ingest.files.line_layout import is_closed, is_page_number, tidy
from storystitch.ingest.files.pdf_lines import page_lines
from storystitch.ingest.files.pdf_streams import BoundedParser
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.source_files import Source
from storystitch.model import Fragment
from storystitch.support import limits
from storystitch.support.display import some_of

log = logging.getLogger(__name__)
logging.getLogger("pdfminer").addHandler(logging.NullHandler())  # It narrates each repair it makes.

_MARGIN_LINES = 2


def read_pdf(source: Source, options: ReadOptions) -> list[Fragment]:
    printed = _page_texts(source)
    pages = [[x for x in page if tidy(x) and not is_page_number(tidy(x))] for page in printed]
    if not any(pages):
        raise InputError(
            f"{source} has no text layer, so it is probably a scan. "
            "Run OCR on it first, for example with OCRmyPDF."
        )
    if blank := [str(number) for number, page in enumerate(pages, start=1) if not page]:
        log.warning("%s: these pages have no text, and may be scans: %s.", source, some_of(blank))
    running = _running_heads(pages)
    typed = [(f"page {n}", line) for n, page in enumerate(printed, 1) for line in ("\f", *page)]
    body = [
        (f"page {number}", line)
        for number, page in enumerate(pages, start=1)
        for line in page
        if not (line in _margins(page) and _unnumbered(line) in running)
    ]
    return [document_fragment(source, typed, options, body=body)]


class _Glyphs(PDFPageAggregator):
    def handle_undefined_char(self, font: PDFFont, cid: int) -> str:
        """A simple font with no table of its own nearly always keeps ASCII where it is."""
        return chr(cid) if not font.is_multibyte() and " " <= chr(cid) <= "~" else "\ufffd"


def _page_texts(source: Source) -> list[list[str]]:
    try:
        return list(_read_pages(source))
    except InputError:
        raise
    except PDFEncryptionError as error:
        raise InputError(f"{source} is encrypted. Save a copy with no password.") from error
    except Exception as error:  # A malformed object can surface as almost any exception.
        raise InputError(f"{source} is damaged, or is not a PDF. Save it again.") from error


def _read_pages(source: Source) -> Iterator[list[str]]:
    document = PDFDocument(BoundedParser(source))
    pages = list(islice(PDFPage.create_pages(document), limits.PAGES.most + 1))
    limits.PAGES.check(len(pages), source)
    if not pages:
        raise ValueError("Every PDF has a page.")
    resources = PDFResourceManager()
    device, length = _Glyphs(resources), 0
    for number, page in enumerate(pages, start=1):
        size = sum(len(stream_value(part).get_data()) for part in page.contents)
        limits.PAGE_SIZE.check(size, f"{source}, page {number},")
        PDFPageInterpreter(resources, device).process_page(page)
        texts = [line.text for line in page_lines(device.get_result())]
        length += sum(map(len, texts))
        limits.TEXT_LENGTH.check(length, source)
        # A font's table can give a character as two halves, or as only one.
        yield [t.encode("utf-16", "surrogatepass").decode("utf-16", "replace") for t in texts]


def _running_heads(pages: Sequence[Sequence[str]]) -> set[str]:
    """Return the headers and footers. A book has one for left pages and another for right."""
    counts = Counter(head for page in pages for head in set(map(_unnumbered, _margins(page))))
    least = max(2, len(pages) / 3)
    return {head for head, count in counts.items() if count >= least and not is_closed(head)}


def _margins(page: Sequence[str]) -> list[str]:
    return [*page[:_MARGIN_LINES], *page[-_MARGIN_LINES:]]


def _unnumbered(line: str) -> str:
    return re.sub(r"\d+", "0", tidy(line))
