"""OpenDocument text, zipped or flat, as it reads with all tracked changes accepted."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from storystitch.errors import InputError
from storystitch.ingest.files.documents import document_fragment
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.safe_xml import is_office_file, local_name, office_parts, parse_xml
from storystitch.ingest.files.source_files import Source
from storystitch.ingest.files.word_processors.styled_paragraphs import Look, Paragraphs
from storystitch.model import Fragment
from storystitch.support import limits

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_NO_TEXT = {"change-info", "creator", "date", "creator-initials", "binary-data", "note-citation"}
_LEFT_OUT = {
    **dict.fromkeys(("table-of-content", "alphabetical-index"), Reason.CONTENTS),
    **dict.fromkeys(("illustration-index", "table-index", "bibliography"), Reason.CONTENTS),
    **dict.fromkeys(("frame", "custom-shape", "rect", "g"), Reason.SIDEBAR),
    **dict.fromkeys(("ruby-text", "number"), Reason.NOTE_MARK),
    "note": Reason.FOOTNOTE,
    "annotation": Reason.COMMENT,
    "hidden-text": Reason.HIDDEN,
}

_Properties = dict[str, str]


def read_open_document(source: Source, options: ReadOptions) -> list[Fragment]:
    roots = _roots(source)
    text = roots[-1].find("{*}body/{*}text") if roots else None
    if text is None:
        raise InputError(f"{source} is not an OpenDocument text. Check that its suffix is right.")
    for page in (page for root in roots for page in root.iterfind(".//{*}master-page")):
        source.leave_out(_words(page), "header and footer", Reason.PAGE_FURNITURE)
    body = _Body(source, roots)
    body.read(text, {})
    return [document_fragment(source, body.paragraphs.lines, options)]


def _roots(source: Source) -> list[Element]:
    if not is_office_file(source.content):
        return [parse_xml(source.content, source)]
    parts = office_parts(source.content, source)
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise InputError(f"{source} has a password. Save it without one.")
    return [
        parse_xml(parts[name], source) for name in ("styles.xml", "content.xml") if name in parts
    ]


class _Body:
    def __init__(self, source: Source, roots: list[Element]) -> None:
        self.paragraphs = Paragraphs(source)
        self._styles = {
            (own.get("family", ""), own.get("name", "")): style
            for root in roots
            for style in root.iterfind("*/{*}style")
            for own in [_attributes(style)]
        }
        self._deleted = {
            _attributes(region).get("id"): _words(deletion)
            for region in roots[-1].iterfind(".//{*}changed-region")
            for deletion in region.iterfind("{*}deletion")
        }
        self._within_deletion = False

    def read(self, element: Element, inherited: _Properties, in_list: bool = False) -> None:
        tag, own = local_name(element.tag), _attributes(element)
        is_paragraph = tag in ("p", "h")
        styles = list(self._lineage("paragraph" if is_paragraph else "text", own.get("style-name")))
        properties = dict(inherited)
        for style in reversed(styles):
            for declared in style.iterfind("{*}text-properties"):
                properties |= _attributes(declared)
        hider = element.find("{*}hidden-paragraph")
        if own.get("display") == "none" or (
            hider is not None and _attributes(hider).get("is-hidden") == "true"
        ):
            properties["display"] = "none"
        if reason := _LEFT_OUT.get(tag):
            self.paragraphs.write(f"{_words(element)} ", Look(reason))
        elif tag in ("change", "change-start", "change-end"):
            self._change(tag, own.get("change-id"))
        elif tag in _CHARACTERS:
            self.paragraphs.write(_CHARACTERS[tag], self._look(properties))
        elif tag not in ("tracked-changes", "forms"):
            self._write(element.text, properties)
            for child in element:
                self.read(child, properties, in_list or tag == "list")
                self._write(child.tail, properties)
        if is_paragraph:
            names = (_attributes(style).get("name", "").replace("_20_", " ") for style in styles)
            name = next((name for name in names if not re.fullmatch(r"P\d+", name)), "")
            level = own.get("outline-level", "1") if tag == "h" else "0"
            self.paragraphs.end(name, int(level[:2]) if level.isdecimal() else 1, is_item=in_list)

    def _change(self, tag: str, id: str | None) -> None:
        """Deleted text is kept in the list of changes or, by some programs, between two marks."""
        if id in self._deleted:
            self._within_deletion = tag == "change-start"
            if tag == "change":
                self.paragraphs.write(self._deleted.pop(id), Look(Reason.STRUCK_OUT))

    def _write(self, text: str | None, properties: _Properties) -> None:
        self.paragraphs.write(re.sub(r"[ \t\r\n]+", " ", text or ""), self._look(properties))

    def _look(self, properties: _Properties) -> Look:
        if properties.get("display") == "none":
            return Look(Reason.HIDDEN)
        if self._within_deletion or properties.get("text-line-through-style", "none") != "none":
            return Look(Reason.STRUCK_OUT)
        return Look(None, bool(re.match(r"super|[1-9]\d", properties.get("text-position", ""))))

    def _lineage(self, family: str, name: str | None) -> Iterator[Element]:
        """Yield a style and those that it is based on, which may go round in a circle."""
        for _ in range(limits.NESTING.most):
            if (style := self._styles.get((family, name or ""))) is None:
                return
            yield style
            name = _attributes(style).get("parent-style-name")


def _attributes(element: Element) -> _Properties:
    return {local_name(name): value for name, value in element.attrib.items()}


def _words(element: Element) -> str:
    tag = local_name(element.tag)
    if tag in _NO_TEXT:
        return ""
    inside = (element.text or "") + "".join(_words(one) + (one.tail or "") for one in element)
    return f"{inside} " if tag in ("p", "h", *_CHARACTERS) else inside
