"""Following the numbers and ids by which a TEI text is cited."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element

from storystitch.ingest.files.editions.flow import Flow, Unit
from storystitch.ingest.files.running_text.line_layout import is_closed
from storystitch.ingest.files.safe_xml import XML_ID, local_name

_WHOLE_TEXTS = {"edition", "translation", "telling"}
_LATER_PARTS = ("M", "F")
_NUMBER = re.compile(r"[0-9]{1,9}")


class Numbering:
    def __init__(self, flow: Flow, text: Element) -> None:
        self._flow = flow
        self._is_export = text.get("type") == "telling"
        self._names_chapters = any(_kind(one) == "chapter" for one in text.iter())
        lines = [bool(_number(line) or line.get(XML_ID)) for line in text.iterfind(".//{*}l")]
        self._lines_are_verses = 2 * sum(lines) > len(lines)
        """Where only every fifth has a number, lines are read as sentences."""
        is_printed = any(map(_number, text.iterfind(".//{*}lb")))
        self._counts_verse = any(lines) or (bool(lines) and not is_printed)
        """A line is then one of verse, and not one of the printed page."""
        self._line = self._paragraph = "0"
        """The numbers of the last ones."""
        self._title: Element | None = None
        """The heading by which a division with no number is cited."""
        self._within = ""
        """The number of the paragraph or stanza."""

    @contextmanager
    def division(self, element: Element) -> Iterator[str]:
        """Yield the name that the markup gives a division: `book 2`, or its id."""
        flow, kind, outer = self._flow, _kind(element), self._flow.divisions
        title, paragraph, head = flow.title, self._paragraph, element.find("{*}head")
        is_whole = local_name(element.tag) == "text" or kind in _WHOLE_TEXTS
        number = "" if is_whole else _number(element)
        if number and kind == "verse":
            flow.open_verse(number)
            yield ""
        else:
            flow.open_verse("")
            kind = kind or ("section" if self._names_chapters or outer else "chapter")
            if number:
                flow.divisions = (*outer, (kind, number))
            elif head is not None and not outer:
                self._title = head
            if restarts := bool(number) or (head is not None and head is self._title):
                self._paragraph = "0"
            self._start_lines(element, restarts)
            yield f"{kind} {number}" if number else element.get(XML_ID, "")
        flow.open_verse("")
        if number or flow.title != title:
            flow.divisions, flow.title, self._paragraph = outer, title, paragraph

    def heading(self, element: Element, text: str) -> None:
        if element is self._title:
            self._flow.title = text

    @contextmanager
    def unit(self, element: Element) -> Iterator[None]:
        """Read a paragraph, a stanza, a line, a sentence or the like."""
        flow, tag, number = self._flow, local_name(element.tag), _number(element)
        outer, within = flow.unit, self._within
        if is_counted := tag == "l" and self._counts_verse:
            counted = self._line if element.get("part") in _LATER_PARTS else _next(self._line)
            flow.at["line"] = self._line = number or counted
        elif tag in ("p", "ab"):
            self._paragraph = number or _next(self._paragraph)
            # Beside a page, our own count would be taken for a count on that page.
            flow.at["paragraph"] = number if flow.at.get("page") else self._paragraph
        unit = None if outer.is_verse else self._unit(element)
        if unit:
            flow.open(unit)
        elif tag not in ("l", "seg"):
            flow.end_paragraph()
        if tag in ("p", "ab", "lg"):
            self._within = number or within
        yield
        self._within = within
        if unit and not flow.at.get("verse"):  # A verse that began inside it runs on.
            flow.open(outer)
        elif tag == "l":
            flow.write(" ")
        elif tag != "seg":
            flow.end_paragraph()
        if is_counted:
            flow.at["line"] = ""
        elif tag in ("p", "ab"):
            flow.at["paragraph"] = ""

    def _unit(self, element: Element) -> Unit | None:
        """The id is `xml:id`, or else `n`. Where there are both, `n` stays in the locator."""
        tag, number = local_name(element.tag), _number(element)
        if self._is_export:
            return Unit(number, True, number) if tag == "ab" else None
        cited = self._flow.cite(number, self._within) if number else ""
        id = element.get(XML_ID) or cited
        match tag:
            case "p" | "u" if id:
                return Unit(id)
            case "l" if self._lines_are_verses:
                return Unit(id, True, cited if self._within else "")
            case "lg" if number and not self._lines_are_verses and element.find("{*}lg") is None:
                return Unit(id, True, cited)
            case "ab" | "seg" if number or (id and (tag == "ab" or _is_sentence(element))):
                return Unit(id, True, cited)
            case "s":
                return Unit(id, True, cited) if id or not self._flow.unit.id else None
        return None

    def milestone(self, element: Element) -> None:
        flow, tag, number = self._flow, local_name(element.tag), _number(element)
        unit = {"pb": "page", "lb": "line"}.get(tag, element.get("unit", "").lower())
        if unit == "page":
            flow.at["page"] = number
            if not self._counts_verse:
                flow.at["line"] = ""
                if not number and self._paragraph != "0":
                    flow.at["paragraph"] = self._paragraph
        elif unit == "line" and not self._counts_verse:
            flow.at["line"] = number or _next(flow.at.get("line", ""))
        elif number and unit == "locator":
            flow.open(flow.unit._replace(locator=number))
        elif number and unit == "verse":
            flow.open_verse(number)
        elif number and unit in ("book", "chapter", "section"):
            kinds = [kind for kind, _ in flow.divisions]
            above = flow.divisions[: kinds.index(unit)] if unit in kinds else flow.divisions
            flow.divisions = (*above, (unit, number))
            flow.at["paragraph"] = self._paragraph = ""
            if flow.at.get("verse"):
                flow.open_verse("")

    def _start_lines(self, division: Element, restart: bool) -> None:
        """Count back from the first line that has a number, since numbers may run on or restart."""
        lines = [one for one in division.iterfind(".//{*}l") if one.get("part") not in _LATER_PARTS]
        stated = (
            int(n) - at for at, line in enumerate(lines, 1) if _NUMBER.fullmatch(n := _number(line))
        )
        before = next(stated, None)
        if restart or before is not None:
            self._line = str(before or 0)


def _kind(element: Element) -> str:
    """CTS editions say `type="textpart" subtype="book"`."""
    kind = element.get("type") or element.get("unit", "")
    return (element.get("subtype", "") if kind == "textpart" else kind).lower()


def _number(element: Element) -> str:
    return " ".join(element.get("n", "").split())


def _next(number: str) -> str:
    """Count on from a number. What follows `12a`, or no number, is not known."""
    return str(int(number) + 1) if _NUMBER.fullmatch(number) else ""


def _is_sentence(segment: Element) -> bool:
    """A `seg` with an id may as well be a word or a phrase that something points at."""
    return is_closed("".join(segment.itertext()).strip()) and not (segment.tail or "").strip()
