"""The text layer of a PDF."""

import logging
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from pdfminer.converter import PDFPageAggregator
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError, PDFPasswordIncorrect
from pdfminer.pdffont import PDFFont
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import stream_value
from pdfminer.utils import Matrix, translate_matrix

from storystitch.errors import InputError
from storystitch.ingest.files.documents import document_fragment
from storystitch.ingest.files.pdfs.pdf_layout import body_lines
from storystitch.ingest.files.pdfs.pdf_lines import Page, page_lines, page_rules
from storystitch.ingest.files.pdfs.pdf_streams import BoundedParser
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.running_text.line_layout import is_page_number, tidy
from storystitch.ingest.files.source_files import Source
from storystitch.model import Fragment
from storystitch.support import limits
from storystitch.support.display import some_of

log = logging.getLogger(__name__)
logging.getLogger("pdfminer").addHandler(logging.NullHandler())  # It narrates each repair it makes.


def read_pdf(source: Source, options: ReadOptions) -> list[Fragment]:
    pages = _pages(source)
    blank = [x.number for x in pages if all(is_page_number(tidy(line.text)) for line in x.lines)]
    if len(blank) == len(pages):
        raise InputError(
            f"{source} has no text layer, so it is probably a scan. "
            "Run OCR on it first, for example with OCRmyPDF."
        )
    if blank:
        log.warning("%s: these pages have no text, and may be scans: %s.", source, some_of(blank))
    typed = [(x.place, text) for x in pages for text in ("\f", *(line.text for line in x.lines))]
    return [document_fragment(source, typed, options, body=list(body_lines(source, pages)))]


class _Glyphs(PDFPageAggregator):
    def render_char(
        self, matrix: Matrix, font: PDFFont, size: float, scaling: float, rise: float, *rest: Any
    ) -> float:
        """Put the rise of the text in its matrix, where its position is read."""
        lifted = translate_matrix(matrix, (0, rise))
        return super().render_char(lifted, font, size, scaling, 0, *rest)

    def handle_undefined_char(self, font: PDFFont, cid: int) -> str:
        """A simple font with no table of its own nearly always keeps ASCII where it is."""
        return chr(cid) if not font.is_multibyte() and " " <= chr(cid) <= "~" else "\ufffd"


class _Document(PDFDocument):
    def _initialize_password(self, password: str = "") -> None:
        """pdfminer overflows where no permission at all is given, unless it is written so."""
        if self.encryption and self.encryption[1].get("P") == 0:
            self.encryption[1]["P"] = -(2**32)
        super()._initialize_password(password)


def _pages(source: Source) -> list[Page]:
    try:
        return list(_read_pages(source))
    except InputError:
        raise
    except PDFEncryptionError as error:
        lock = "a password" if isinstance(error, PDFPasswordIncorrect) else "a certificate or a key"
        raise InputError(
            f"{source} is encrypted, and needs {lock} to open. Save a copy that needs none."
        ) from error
    except Exception as error:  # A malformed object can surface as almost any exception.
        raise InputError(f"{source} is damaged, or is not a PDF. Save it again.") from error


def _read_pages(source: Source) -> Iterator[Page]:
    document = _Document(BoundedParser(source))
    pages = list(islice(PDFPage.create_pages(document), limits.PAGES.most + 1))
    limits.PAGES.check(len(pages), source)
    if not pages:
        raise ValueError("Every PDF has a page.")
    resources = PDFResourceManager()
    device, length = _Glyphs(resources), 0
    for number, page in zip(_numbers(pages), pages, strict=True):
        size = sum(len(stream_value(part).get_data()) for part in page.contents)
        limits.PAGE_SIZE.check(size, f"{source}, page {number},")
        PDFPageInterpreter(resources, device).process_page(page)
        layout = device.get_result()
        lines = [line for line in page_lines(layout) if tidy(line.text)]
        length += sum(len(line.text) for line in lines)
        limits.TEXT_LENGTH.check(length, source)
        yield Page(number, lines, list(page_rules(layout)))


def _numbers(pages: Sequence[PDFPage]) -> list[str]:
    """Number the pages as a viewer does: by the file's own labels, if each page has its own."""
    labels = [page.label for page in pages if page.label and re.fullmatch(r"[\w-]+", page.label)]
    return labels if len(set(labels)) == len(pages) else [str(n + 1) for n in range(len(pages))]
