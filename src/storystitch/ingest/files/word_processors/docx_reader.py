"""Word documents, as they read with all tracked changes accepted.

The XML is walked here because python-docx skips tracked insertions and content controls.
"""

import logging
import re
from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element

from storystitch.errors import InputError
from storystitch.ingest.files.documents import document_fragment
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.running_text.line_layout import Typed
from storystitch.ingest.files.safe_xml import local_name, office_parts, parse_xml
from storystitch.ingest.files.source_files import Source
from storystitch.ingest.files.word_processors.styled_paragraphs import Look, Paragraphs
from storystitch.ingest.files.word_processors.word_styles import Styles, attribute
from storystitch.model import Fragment

log = logging.getLogger(__name__)

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DRAWINGS = {"drawing", "pict", "object", "AlternateContent"}
_UNREAD = {"moveFrom", "pPr", "rPr", "rt", "Fallback"}
_NOTES = {"footnote": Reason.FOOTNOTE, "endnote": Reason.FOOTNOTE, "comment": Reason.COMMENT}
_LIFTED_MARK = re.compile(r"[\d ,–-]+|[a-z]")
_RUNS_COMPARED = 10


def read_word(source: Source, options: ReadOptions) -> list[Fragment]:
    parts = office_parts(source.content, source)
    main = next((name for name in parts if re.fullmatch(r"word/document\d*\.xml", name)), None)
    if main is None:
        raise InputError(f"{source} is not a Word document. Check that its suffix is right.")
    document = parse_xml(parts[main], source)
    for name, part in parts.items():
        if margin := re.fullmatch(r"word/(header|footer)\d*\.xml", name):
            source.leave_out(_words(parse_xml(part, source)), margin[1], Reason.PAGE_FURNITURE)
    fragment = document_fragment(source, _Body(source, parts).lines(document), options)
    is_transcript = any(one.question or one.speaker for one in fragment.passages)
    if not is_transcript and document.find(".//{*}tr/{*}tc[2]") is not None:
        log.warning(
            "%s: a table was read as running text. If it sets tellings side by side, "
            "copy it to a spreadsheet.",
            source,
        )
    return [fragment]


class _Body:
    def __init__(self, source: Source, parts: dict[str, bytes]) -> None:
        def part(name: str) -> Element:
            return parse_xml(parts.get(f"word/{name}.xml", b"<none/>"), source)

        self._styles, self._out = Styles(part("styles")), Paragraphs(source)
        self._notes = {
            (f"{kind}Reference", attribute(note, "id")): (f"{_words(note)} ", Look(reason))
            for kind, reason in _NOTES.items()
            for note in part(f"{kind}s")
        }

    def lines(self, document: Element) -> list[Typed]:
        styles = self._styles
        for one in _paragraphs(document):
            self._read(one, one)
            if one.find("{*}pPr/{*}rPr/{*}del") is None:  # Or else it was joined to the next.
                level, is_item = styles.outline_level(one), styles.is_list_item(one)
                self._out.end(styles.name(one), level, is_item=is_item)
        self._out.end()
        return self._out.lines

    def _read(self, element: Element, paragraph: Element) -> None:
        for child in element:
            tag = local_name(child.tag)
            if tag == "del":
                self._out.write(_words(child), Look(Reason.STRUCK_OUT))
            elif tag == "r":
                self._read_run(child, paragraph)
            elif tag not in _UNREAD:
                self._read(child, paragraph)

    def _read_run(self, run: Element, paragraph: Element) -> None:
        look, reason = self._styles.of_run(run, paragraph), None
        if "vanish" in look:
            reason = Reason.HIDDEN
        elif "strike" in look or "dstrike" in look:
            reason = Reason.STRUCK_OUT
        for child in run:
            tag = local_name(child.tag)
            if tag == "t" or tag in _CHARACTERS:
                text = _CHARACTERS.get(tag) or child.text or ""
                is_raised = not reason and self._is_raised(text, look, paragraph)
                self._out.write(text, Look(reason, is_raised))
            elif note := self._notes.pop((tag, attribute(child, "id")), None):
                self._out.write(*note)
                if attribute(child, "customMarkFollows") in ("1", "true", "on"):
                    reason = Reason.NOTE_MARK
            elif tag in _DRAWINGS:
                self._out.write(f"{_words(child)} ", Look(Reason.SIDEBAR))
            elif tag not in _UNREAD:
                self._read(child, paragraph)

    def _is_raised(self, text: str, look: dict[str, str], paragraph: Element) -> bool:
        """Converters lift a mark by its position, but nudge whole lines in the same way."""
        position = look.get("position", "")
        if not (re.fullmatch(r"[3-9]|\d\d", position) and _LIFTED_MARK.fullmatch(text)):
            return look.get("vertAlign") == "superscript"
        runs = islice(paragraph.iterfind(".//{*}r[{*}t]"), _RUNS_COMPARED)
        return any(self._styles.of_run(run, paragraph).get("position") != position for run in runs)


def _paragraphs(element: Element) -> Iterator[Element]:
    for child in element:
        if local_name(child.tag) == "p":
            yield child
        elif local_name(child.tag) not in _UNREAD | _DRAWINGS:
            yield from _paragraphs(child)


def _words(element: Element) -> str:
    """Return all the text in something that is left out."""
    tag = local_name(element.tag)
    if tag in ("t", "delText"):
        return element.text or ""
    inside = "" if tag in _UNREAD else "".join(map(_words, element))
    return f"{inside} " if tag == "p" or tag in _CHARACTERS else inside
