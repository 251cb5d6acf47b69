"""Word documents, as they read with all tracked changes accepted.

The XML is walked here because python-docx skips tracked insertions and content controls.
"""

import logging
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from storystitch.errors import InputError
from storystitch.ingest.files.documents import document_fragment
from storystitch.ingest.files.line_layout import split_lines
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.safe_xml import office_parts, parse_xml
from storystitch.ingest.files.source_files import Source
from storystitch.model import Fragment
from storystitch.support import limits

log = logging.getLogger(__name__)

_HEADING_STYLE = re.compile(r"heading|title|subtitle|toc", re.IGNORECASE)
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNREAD = {"del", "moveFrom", "pPr", "drawing", "pict", "AlternateContent"}


def read_word(source: Source, options: ReadOptions) -> list[Fragment]:
    parts = office_parts(source.content, source)
    main = next((name for name in parts if re.fullmatch(r"word/document\d*\.xml", name)), None)
    if main is None:
        raise InputError(f"{source} is not a Word document. Check that its suffix is right.")
    document = parse_xml(parts[main], source)
    headings = _heading_styles(parse_xml(parts.get("word/styles.xml", b"<none/>"), source))
    lines = []
    for number, paragraph in enumerate(_paragraphs(document), start=1):
        text = "".join(_text(paragraph))
        if _attribute(paragraph.find("{*}pPr/{*}pStyle"), "val") in headings and text.strip():
            text = f"# {' '.join(text.split())}"
        lines += [(f"paragraph {number}", line) for line in (*split_lines(text), "")]
    limits.TEXT_LENGTH.check(sum(len(line) for _, line in lines), source)
    fragment = document_fragment(source, lines, options)
    is_transcript = any(one.question or one.speaker for one in fragment.passages)
    if not is_transcript and document.find(".//{*}tr/{*}tc[2]") is not None:
        log.warning(
            "%s: a table was read as running text. If it sets tellings side by side, "
            "copy it to a spreadsheet.",
            source,
        )
    return [fragment]


def _heading_styles(styles: Element) -> set[str]:
    """Word translates a style's id, but not its name."""
    return {
        _attribute(style, "styleId")
        for style in styles.iterfind("{*}style")
        if _HEADING_STYLE.match(_attribute(style.find("{*}name"), "val"))
    } - {""}


def _paragraphs(element: Element) -> Iterator[Element]:
    for child in element:
        if _local(child.tag) == "p":
            yield child
        elif _local(child.tag) not in _UNREAD:
            yield from _paragraphs(child)


def _text(element: Element) -> Iterator[str]:
    for child in element:
        tag = _local(child.tag)
        if tag == "t":
            yield child.text or ""
        elif tag in _CHARACTERS:
            yield _CHARACTERS[tag]
        elif tag not in _UNREAD:
            yield from _text(child)


def _attribute(element: Element | None, name: str) -> str:
    attributes = {} if element is None else element.attrib
    return next((value for key, value in attributes.items() if _local(key) == name), "")


def _local(name: str) -> str:
    """Drop the namespace, which differs between Word's strict and transitional formats."""
    return name.rpartition("}")[2]
