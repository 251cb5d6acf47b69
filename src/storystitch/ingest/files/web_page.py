"""Saved web pages: the article, less all that surrounds it. Nothing is fetched."""

import codecs
import logging
import re
from collections.abc import Iterator
from contextlib import suppress

import trafilatura
from lxml import etree, html

from storystitch.ingest.files.decoding import decode
from storystitch.ingest.files.documents import document_fragment
from storystitch.ingest.files.line_layout import split_lines
from storystitch.ingest.files.page_metadata import imprint_of
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.source_files import NoText, Source
from storystitch.model import Fragment
from storystitch.support import limits

logging.getLogger("trafilatura").addHandler(logging.NullHandler())

_CHARSET = re.compile(rb"""(?:charset|<\?xml[^>]{,50}encoding) ?= ?["']?([\w-]+)""", re.IGNORECASE)
_BLOCKS = {"div", "head", "item", "p", "quote", "row"}


def read_web_page(source: Source, options: ReadOptions) -> list[Fragment]:
    page = _parse(source, decode(source, options.encoding or _declared_encoding(source.content)))
    imprint = imprint_of(page, str(source), options.date_order)
    # Without the bias to precision, a short page comes back with its menus.
    article = trafilatura.bare_extraction(page, include_comments=False, favor_precision=True)
    if not isinstance(article, trafilatura.settings.Document):
        raise NoText(f"{source} holds no article. Copy its text into a .txt file.")
    lines = [("its article", line) for line in split_lines("".join(_text(article.body)))]
    return [document_fragment(source, lines, options, imprint=imprint)]


def _declared_encoding(content: bytes) -> str | None:
    """Heed a page's charset unless it is one that `decode` tells better from the bytes."""
    if found := _CHARSET.search(content[:4096]):
        with suppress(LookupError):
            name = codecs.lookup(found[1].decode()).name
            if not name.startswith(("utf", "ascii")) and name not in ("iso8859-1", "cp1252"):
                return name
    return None


def _parse(source: Source, text: str) -> html.HtmlElement:
    limits.PAGE_MARKUP.check(text.count("<") - text.count("</"), source)
    parser = html.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    try:
        # lxml refuses control characters in any text that the extractor moves.
        markup = re.sub("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text).encode()
        page = html.document_fromstring(markup, parser=parser)
    except etree.ParserError as error:
        raise NoText(f"{source} is empty: it holds no text to read.") from error
    depth = 0
    for event, _ in etree.iterwalk(page, events=("start", "end")):
        depth += 1 if event == "start" else -1
        limits.NESTING.check(depth, source)
    return page


def _text(element: etree._Element) -> Iterator[str]:
    """Write the extracted article as plain text, with its headings marked."""
    edge = "\n\n" if element.tag in _BLOCKS else " " if element.tag == "cell" else ""
    yield edge + {"head": "# ", "lb": "\n"}.get(element.tag, "") + _one_line(element.text)
    for child in element:
        yield from _text(child)
        yield _one_line(child.tail)
    yield edge


def _one_line(text: str | None) -> str:
    return re.sub(r"\s+", " ", text or "")
