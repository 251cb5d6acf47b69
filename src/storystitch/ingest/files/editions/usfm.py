"""USFM, which usfmtc parses into its XML form, USX; and files of USX itself."""

import io
import logging
import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from usfmtc import USX
from usfmtc.usfmparser import Grammar

from storystitch.errors import InputError
from storystitch.ingest.files.decoding import decode
from storystitch.ingest.files.editions.flow import Flow, fragments_of
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.running_text.line_layout import split_lines
from storystitch.ingest.files.running_text.styled_text import raised
from storystitch.ingest.files.safe_xml import parse_xml
from storystitch.ingest.files.source_files import Source
from storystitch.model import Fragment
from storystitch.support.display import some_of

log = logging.getLogger(__name__)

_LEFT_OUT = {
    **dict.fromkeys(("book", "header", "introduction", "periph", "toc"), Reason.FRONT_MATTER),
    **dict.fromkeys(("title", "sectionpara", "d", "qa"), Reason.HEADING),
    **dict.fromkeys(("sidebar", "lit", "r", "mr", "sr", "rq"), Reason.EDITORIAL),
    **dict.fromkeys(("rem", "sts", "restore"), Reason.COMMENT),
    **dict.fromkeys(("fm", "fv", "va", "vp", "ca", "cp"), Reason.NOTE_MARK),
    "note": Reason.FOOTNOTE,
    "figure": Reason.CAPTION,
}
"""By marker, by element, or by the category of a marker."""
_HEADING_LEVELS = {"h": 2, "mt": 3, "ms": 4, "s": 5, "s1": 5, "s2": 6, "s3": 7, "s4": 8}
_AS_THE_PARSER_WANTS = (
    (re.compile(r"\\([cv])(?=\d)"), r"\\\1 "),
    (re.compile(r"\\s5\b"), r"\\s4"),  # unfoldingWord's mark between chunks.
    (re.compile(r"\\zaln-[se]\b[^\\]*+\\\*"), ""),  # Its alignments, which are most of a file.
    (re.compile(r"\\(?=\s|$)"), ""),
    # A bar that starts no attributes is text: it is how a danda is often typed.
    (re.compile(r"(?<!\\)\|(?![^\\]*+\\\+?[\w-]*+\*)"), r"\\|"),
)


def read_usfm(source: Source, options: ReadOptions) -> list[Fragment]:
    text = "\n".join(split_lines(decode(source, options.encoding)))
    if not re.search(r"\\(?:id|[cvp])(?![a-z])", text):
        raise InputError(f"{source} has no USFM markers. Check that its suffix is right.")
    for pattern, replacement in _AS_THE_PARSER_WANTS:
        text = pattern.sub(replacement, text)
    return _fragments(source, _parsed(text, source))


def read_usx(source: Source, options: ReadOptions) -> list[Fragment]:
    return _fragments(source, [parse_xml(source.content, source)])


def _parsed(text: str, source: Source) -> Iterator[Element]:
    """Parse a chapter at a time, since the parser's time grows with the square of the length."""
    grammar, unknown = Grammar(), set()
    for chapter in re.split(r"(?=\\(?:c|id)\s)", text):
        try:
            # Given a string, the parser would first try it as a path.
            root = USX.fromUsfm(io.StringIO(f"{chapter}\n"), grammar=grammar).xml
        except Exception as error:  # It has no error of its own for markers out of place.
            opening = " ".join(chapter.split()[:2])
            raise InputError(f"{source}: the USFM after {opening!r} is not sound.") from error
        unknown |= {f"\\{e.get('style')}" for e in root.iter("ms") if e.get("x-bare") and e.text}
        yield root
    if unknown:
        log.warning(
            "%s: the text after these unknown markers was read as story: %s.",
            source,
            some_of(sorted(unknown)),
        )


def _fragments(source: Source, roots: Iterable[Element]) -> list[Fragment]:
    books = [Flow(source)]
    for root in roots:
        if (book := root.find("book")) is not None:
            books.append(Flow(source, book.get("code", "")))
            books[-1].heading(books[-1].name, 1, is_printed=False)
        try:
            _Reader(books[-1]).read(root)
        except RecursionError as error:
            raise InputError(f"{source}, {books[-1].place}: markers are not closed.") from error
    return fragments_of(source, books, prefix=f"{source.name} ")


class _Reader:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._aside: tuple[Element, Reason, list[str]] | None = None

    def read(self, element: Element) -> None:
        flow, tag = self._flow, element.tag
        if tag in ("chapter", "verse"):
            # The parser puts a verse inside a heading or a note that nothing has closed.
            self._end_aside()
            self._number(element)
        elif not self._aside and (reason := _reason(element)):
            self._aside = element, reason, []
        elif self._aside and tag == "note":
            flow.leave_out("".join(element.itertext()), Reason.FOOTNOTE)
            return
        text = " " if tag == "optbreak" else element.text or ""
        self._write(raised(text) if element.get("style") == "sup" else text)
        for child in element:
            self.read(child)
            self._write(child.tail)
        if after_bar := element.get("_unknown_"):
            self._write(f"|{after_bar}")
        if self._aside and self._aside[0] is element:
            self._end_aside()
        if tag == "cell" or (self._aside and tag == "para"):
            self._write(" ")
        elif tag in ("para", "row"):
            flow.end_paragraph()

    def _number(self, element: Element) -> None:
        """USX also has elements that end a chapter or a verse, and they have no number."""
        number = re.sub("[\u200e\u200f]", "", element.get("number", ""))
        if element.tag == "chapter":
            self._flow.divisions, number = (("chapter", number),) if number else (), ""
        self._flow.open_verse(number)

    def _write(self, text: str | None) -> None:
        if self._aside:
            self._aside[2].append(text or "")
        else:
            self._flow.write(text)

    def _end_aside(self) -> None:
        if self._aside:
            (element, reason, pieces), self._aside = self._aside, None
            marker = element.get("style", "")
            if level := _HEADING_LEVELS.get(marker) or _HEADING_LEVELS.get(marker[:2]):
                self._flow.heading("".join(pieces), level)
            elif element.tag == "note":
                self._flow.note("".join(pieces))
            else:
                self._flow.leave_out("".join(pieces), reason)


def _reason(element: Element) -> Reason | None:
    marker = element.get("style", "")
    kinds = marker, element.tag, Grammar.marker_categories.get(marker)
    return next((_LEFT_OUT[kind] for kind in kinds if kind in _LEFT_OUT), None)
