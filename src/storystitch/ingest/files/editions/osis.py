"""OSIS, whose chapters and verses may be containers or pairs of milestones."""

import re
from xml.etree.ElementTree import Element

from storystitch.errors import InputError
from storystitch.ingest.files.editions.flow import Flow, fragments_of
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.running_text.styled_text import raised
from storystitch.ingest.files.safe_xml import XML_LANG, local_name, parse_xml, words_in
from storystitch.ingest.files.source_files import Source
from storystitch.model import Fragment

_LEFT_OUT = {
    **dict.fromkeys(("header", "titlePage", "castList"), Reason.FRONT_MATTER),
    **dict.fromkeys(("title", "head", "speaker"), Reason.HEADING),
    **dict.fromkeys(("figure", "caption"), Reason.CAPTION),
    "note": Reason.FOOTNOTE,
    "rdg": Reason.OTHER_READING,
}
_DIVISIONS_LEFT_OUT = {
    **dict.fromkeys(
        ("front", "introduction", "outline", "preface", "titlePage", "coverPage"),
        Reason.FRONT_MATTER,
    ),
    **dict.fromkeys(("back", "colophon", "glossary", "index", "annotant"), Reason.EDITORIAL),
    "tableofContents": Reason.CONTENTS,
}
_BLOCKS = {"p", "l", "lg", "lb", "item", "row", "cell", "div", "closer", "salute", "signed"}
_HEADING_LEVELS = {"book": 2, "main": 2, "majorSection": 3, "subSection": 5, "sub": 5}
"""By the type of a title, or else of its division."""
_SECTION_LEVEL = 4
_HEAD_NO_SECTION = ("psalm", "acrostic", "chapter", "parallel", "scope", "runningHead")


def read_osis(source: Source, options: ReadOptions) -> list[Fragment]:
    root = parse_xml(source.content, source)
    if local_name(root.tag) != "osis":
        raise InputError(f"{source} is not OSIS. Check that its suffix is right.")
    books: list[Flow] = []
    for text in root.iterfind(".//{*}osisText"):
        reader = _Reader(source, text)
        reader.read(text)
        books += reader.books
    return fragments_of(source, books, prefix=f"{source.name} ")


class _Reader:
    def __init__(self, source: Source, text: Element) -> None:
        self.books = [Flow(source, language=text.get(XML_LANG))]
        self._has_verses = text.find(".//{*}verse") is not None

    @property
    def _flow(self) -> Flow:
        return self.books[-1]

    def read(self, element: Element, division: str = "") -> None:
        tag, kind = local_name(element.tag), element.get("type", "")
        if tag in ("chapter", "verse") or (tag == "div" and kind in ("book", "chapter")):
            self._enter(element)
        # A psalm's title is its first verse in some numberings.
        if (reason := _reason(element)) and element.find(".//{*}verse") is None:
            if tag == "title" and kind not in _HEAD_NO_SECTION:
                self._heading(element, kind or division)
            elif tag == "note":
                self._flow.note(words_in(element))
            else:
                self._flow.leave_out(words_in(element), reason)
            return
        is_empty = not (len(element) or element.text)
        if tag == "q" and is_empty:
            self._write(element.get("marker"))
        self._write(raised(element.text or "") if kind == "super" else element.text)
        for child in element:
            self.read(child, kind if tag in ("div", "chapter") else division)
            self._write(child.tail)
        if tag == "verse" and not is_empty:
            self._flow.open_verse("")
        elif tag in _BLOCKS or kind in ("x-p", "x-extra-p", "line"):
            self._flow.end_paragraph()

    def _enter(self, element: Element) -> None:
        """Follow an id such as `Mark.14`, `Mark.14.3 Mark.14.4` or `KJV:Mark.14.6!a`."""
        ids = re.findall(r"[^\s-]+", element.get("osisID") or element.get("sID", ""))
        if "eID" in element.attrib or not ids:
            self._flow.open_verse("")
            return
        first, last = (
            one.rpartition(":")[2].replace("!", "").split(".") for one in (ids[0], ids[-1])
        )
        if first[0] != self._flow.name:
            self.books.append(Flow(self._flow.source, first[0], self._flow.language))
            self._flow.heading(first[0], 1, is_printed=False)
        is_verse = local_name(element.tag) == "verse"
        chapter = ".".join(first[1:-1] if is_verse else first[1:])
        self._flow.divisions = (("chapter", chapter),) if chapter else ()
        self._flow.open_verse("-".join(dict.fromkeys((first[-1], last[-1]))) if is_verse else "")

    def _write(self, text: str | None) -> None:
        if self._flow.unit.is_verse or not self._has_verses:
            self._flow.write(text)
        else:
            self._flow.leave_out(text or "", Reason.EDITORIAL)

    def _heading(self, title: Element, kind: str) -> None:
        for note in title.findall(".//{*}note"):
            self._flow.leave_out(words_in(note), Reason.FOOTNOTE)
            note.text, note[:] = "", []
        if kind == "book" and self._flow.divisions:
            kind = "section"  # Chapters that are milestones leave all titles directly in the book.
        self._flow.heading("".join(title.itertext()), _HEADING_LEVELS.get(kind, _SECTION_LEVEL))


def _reason(element: Element) -> Reason | None:
    tag, kind = local_name(element.tag), element.get("type", "")
    if kind == "x-variant" and element.get("subType", "x-1") != "x-1":
        return Reason.OTHER_READING
    return _DIVISIONS_LEFT_OUT.get(kind) if tag == "div" else _LEFT_OUT.get(tag)
