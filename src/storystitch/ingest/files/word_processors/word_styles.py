"""How Word's text is formatted: directly, by its styles, or by those that they are based on."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from storystitch.ingest.files.safe_xml import local_name
from storystitch.support import limits

_OFF = ("0", "false", "off")


class Styles:
    def __init__(self, styles: Element) -> None:
        self._by_id = {attribute(one, "styleId"): one for one in styles.iterfind("{*}style")}
        self._by_id.pop("", None)

    def name(self, paragraph: Element) -> str:
        """Word translates a style's id, but not its name."""
        style = next(self._lineage(paragraph.find("{*}pPr/{*}pStyle")), None)
        return "" if style is None else attribute(style.find("{*}name")).lower()

    def outline_level(self, paragraph: Element) -> int:
        """Return a paragraph's level in the outline, from 1, or 0 if it is not in it."""
        if named := re.match(r"heading ?([1-9])?", self.name(paragraph)):
            return int(named[1] or 1)
        level = attribute(self._of_paragraph(paragraph, "{*}outlineLvl"))
        return int(level) + 1 if re.fullmatch("[0-8]", level) else 0

    def is_list_item(self, paragraph: Element) -> bool:
        return attribute(self._of_paragraph(paragraph, "{*}numPr/{*}numId")) not in ("", "0")

    def of_run(self, run: Element, paragraph: Element) -> dict[str, str]:
        """Return the properties that are not switched off, each with its value."""
        holders = [
            run,
            *self._lineage(run.find("{*}rPr/{*}rStyle")),
            *self._lineage(paragraph.find("{*}pPr/{*}pStyle")),
        ]
        stated = {
            local_name(one.tag): attribute(one)
            for holder in reversed(holders)
            for one in holder.iterfind("{*}rPr/*")
        }
        return {name: value for name, value in stated.items() if value not in _OFF}

    def _of_paragraph(self, paragraph: Element, path: str) -> Element | None:
        holders = (paragraph, *self._lineage(paragraph.find("{*}pPr/{*}pStyle")))
        found = (one for holder in holders for one in holder.iterfind(f"{{*}}pPr/{path}"))
        return next(found, None)

    def _lineage(self, reference: Element | None) -> Iterator[Element]:
        for _ in range(limits.NESTING.most):  # Styles may be based on each other in a circle.
            if (style := self._by_id.get(attribute(reference))) is None:
                return
            yield style
            reference = style.find("{*}basedOn")


def attribute(element: Element | None, name: str = "val") -> str:
    attributes = {} if element is None else element.attrib
    return next((value for key, value in attributes.items() if local_name(key) == name), "")
