"""Word documents, as they read with all tracked changes accepted.

The XML is walked here because python-docx skips tracked insertions and content controls.
"""

import logging
import re
from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

from storystitch.errors import InputError
from storystitch.ingest.files.documents import document_fragment
from storystitch.ingest.files.line_layout import Typed, split_lines
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.places import place_at
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.safe_xml import office_parts, parse_xml
from storystitch.ingest.files.source_files import Source
from storystitch.ingest.files.styled_text import heading, list_item, raised, reads_as_sentence
from storystitch.ingest.files.word_styles import Styles, attribute, local
from storystitch.model import Fragment
from storystitch.support import limits

log = logging.getLogger(__name__)

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DRAWINGS = {"drawing", "pict", "object", "AlternateContent"}
_UNREAD = {"moveFrom", "pPr", "rPr", "rt", "Fallback"}
_NOTES = {"footnote": Reason.FOOTNOTE, "endnote": Reason.FOOTNOTE, "comment": Reason.COMMENT}
_UNREAD_STYLES = {
    "caption": Reason.CAPTION,
    "toc": Reason.CONTENTS,
    "table of figures": Reason.CONTENTS,
    "footnote text": Reason.FOOTNOTE,
    "endnote text": Reason.FOOTNOTE,
}
_SUBTITLE_LEVEL = 6
_LIFTED_MARK = re.compile(r"[\d ,–-]+|[a-z]")
_RUNS_COMPARED = 10


class _Piece(NamedTuple):
    text: str
    reason: Reason | None = None
    is_raised: bool = False


def read_word(source: Source, options: ReadOptions) -> list[Fragment]:
    parts = office_parts(source.content, source)
    main = next((name for name in parts if re.fullmatch(r"word/document\d*\.xml", name)), None)
    if main is None:
        raise InputError(f"{source} is not a Word document. Check that its suffix is right.")
    document = parse_xml(parts[main], source)
    for name, part in parts.items():
        if margin := re.fullmatch(r"word/(header|footer)\d*\.xml", name):
            source.leave_out(_words(parse_xml(part, source)), margin[1], Reason.PAGE_FURNITURE)
    lines = list(_Body(source, parts).lines(document))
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


class _Body:
    def __init__(self, source: Source, parts: dict[str, bytes]) -> None:
        def part(name: str) -> Element:
            return parse_xml(parts.get(f"word/{name}.xml", b"<none/>"), source)

        self._source, self._styles = source, Styles(part("styles"))
        self._notes = {
            (f"{kind}Reference", attribute(note, "id")): _Piece(f"{_words(note)} ", reason)
            for kind, reason in _NOTES.items()
            for note in part(f"{kind}s")
        }

    def lines(self, document: Element) -> Iterator[Typed]:
        """Paragraphs are counted as Word counts them, without the empty ones."""
        number, pieces = 0, list[_Piece]()
        paragraphs = list(_paragraphs(document))
        for paragraph in paragraphs:
            pieces += self._pieces(paragraph, paragraph)
            is_joined = paragraph.find("{*}pPr/{*}rPr/{*}del") is not None
            if is_joined and paragraph is not paragraphs[-1]:
                continue
            number += any(piece.text.strip() for piece in pieces)
            place = place_at(paragraph=max(number, 1))
            text = self._styled(paragraph, "".join(self._kept(pieces, place)), place)
            yield from ((place, line) for line in (*split_lines(text), ""))
            pieces = []

    def _kept(self, pieces: list[_Piece], place: str) -> Iterator[str]:
        for (reason, is_raised), alike in groupby(pieces, lambda one: (one.reason, one.is_raised)):
            text = "".join(piece.text for piece in alike)
            if reason:
                self._source.leave_out(text, place, reason)
            else:
                yield raised(text) if is_raised else text

    def _styled(self, paragraph: Element, text: str, place: str) -> str:
        style = self._styles.name(paragraph)
        if reason := _UNREAD_STYLES.get(re.sub(r" (?:\d|heading)$", "", style)):
            self._source.leave_out(text, place, reason)
            return ""
        if not text.strip():
            return text
        if style.startswith("title"):
            return heading(text, 1)
        level = self._styles.outline_level(paragraph)
        if (level or style.startswith("subtitle")) and (
            style.startswith("heading") or not reads_as_sentence(text)
        ):
            return heading(text, level + 1 if level else _SUBTITLE_LEVEL)
        return list_item(text) if self._styles.is_list_item(paragraph) else text

    def _pieces(self, element: Element, paragraph: Element) -> Iterator[_Piece]:
        for child in element:
            tag = local(child.tag)
            if tag == "del":
                yield _Piece(_words(child), Reason.STRUCK_OUT)
            elif tag == "r":
                yield from self._run(child, paragraph)
            elif tag not in _UNREAD:
                yield from self._pieces(child, paragraph)

    def _run(self, run: Element, paragraph: Element) -> Iterator[_Piece]:
        look, reason = self._styles.of_run(run, paragraph), None
        if "vanish" in look:
            reason = Reason.HIDDEN
        elif "strike" in look or "dstrike" in look:
            reason = Reason.STRUCK_OUT
        for child in run:
            tag = local(child.tag)
            if tag == "t" or tag in _CHARACTERS:
                text = _CHARACTERS.get(tag) or child.text or ""
                yield _Piece(text, reason, not reason and self._is_raised(text, look, paragraph))
            elif note := self._notes.pop((tag, attribute(child, "id")), None):
                yield note
                if attribute(child, "customMarkFollows") in ("1", "true", "on"):
                    reason = Reason.NOTE_MARK
            elif tag in _DRAWINGS:
                yield _Piece(f"{_words(child)} ", Reason.SIDEBAR)
            elif tag not in _UNREAD:
                yield from self._pieces(child, paragraph)

    def _is_raised(self, text: str, look: dict[str, str], paragraph: Element) -> bool:
        """Converters lift a mark by its position, but nudge whole lines in the same way."""
        position = look.get("position", "")
        if not (re.fullmatch(r"[3-9]|\d\d", position) and _LIFTED_MARK.fullmatch(text)):
            return look.get("vertAlign") == "superscript"
        runs = islice(paragraph.iterfind(".//{*}r[{*}t]"), _RUNS_COMPARED)
        return any(self._styles.of_run(run, paragraph).get("position") != position for run in runs)


def _paragraphs(element: Element) -> Iterator[Element]:
    for child in element:
        if local(child.tag) == "p":
            yield child
        elif local(child.tag) not in _UNREAD | _DRAWINGS:
            yield from _paragraphs(child)


def _words(element: Element) -> str:
    """Return all the text in something that is left out."""
    tag = local(element.tag)
    if tag in ("t", "delText"):
        return element.text or ""
    inside = "" if tag in _UNREAD else "".join(map(_words, element))
    return f"{inside} " if tag == "p" or tag in _CHARACTERS else inside
