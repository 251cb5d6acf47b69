"""Saved web pages: the article, less all that surrounds it. Nothing is fetched."""

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from lxml import etree, html

from storystitch.ingest.files.decoding import decode
from storystitch.ingest.files.documents import document_fragment
from storystitch.ingest.files.places import place_at
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.running_text.line_layout import Typed, split_lines
from storystitch.ingest.files.running_text.styled_text import heading, list_item
from storystitch.ingest.files.source_files import NoText, Source
from storystitch.ingest.files.web.page_article import mark_surroundings
from storystitch.ingest.files.web.page_blocks import Block, page_blocks
from storystitch.ingest.files.web.page_metadata import imprint_of
from storystitch.model import Fragment
from storystitch.support import limits

_CHARSET = re.compile(rb"""(?:charset|<\?xml[^>]{,50}encoding) ?= ?["']?([\w-]+)""", re.IGNORECASE)


def read_web_page(source: Source, options: ReadOptions) -> list[Fragment]:
    page = parse_page(
        source, decode(source, options.encoding or _declared_encoding(source.content))
    )
    imprint = imprint_of(page, str(source), options.date_order)
    blocks = page_blocks(page)
    mark_surroundings(page, blocks)
    if not any(block.text and not block.reason for block in blocks):
        raise NoText(f"{source} holds no article. Copy its text into a .txt file.")
    return [document_fragment(source, list(_lines(source, blocks)), options, imprint=imprint)]


def _lines(source: Source, blocks: Sequence[Block]) -> Iterator[Typed]:
    """Paragraphs are counted from the article's first. All else is placed by the next."""
    number = 1
    for block in blocks:
        for text in [block.text] if block.reason else re.split(r"\n\n+", block.text):
            place = place_at(paragraph=number)
            if block.reason:
                source.leave_out(text, place, block.reason)
            elif block.heading:
                yield from ((place, heading(text, block.heading)), (place, ""))
            elif text:
                typed = list_item(text) if block.is_item else text
                yield from ((place, line) for line in (*split_lines(typed), ""))
                number += 1
        for text, reason in block.left_out:
            source.leave_out(text, place, reason)


def _declared_encoding(content: bytes) -> str | None:
    """Heed a page's charset unless it is one that `decode` tells better from the bytes."""
    if found := _CHARSET.search(content[:4096]):
        with suppress(LookupError):
            name = codecs.lookup(found[1].decode()).name
            if not name.startswith(("utf", "ascii")) and name not in ("iso8859-1", "cp1252"):
                return name
    return None


def parse_page(source: Source, text: str) -> html.HtmlElement:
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
