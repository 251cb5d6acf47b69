"""The synopsis as TEI P5: each telling once in the body, and stand-off markup that aligns them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date

from lxml import etree
from lxml.etree import _Element

from storystitch.export.edition import Edition
from storystitch.export.excerpts import Excerpt
from storystitch.export.synopsis import Section
from storystitch.model import Fragment, MentionRef, Passage, PassageRef
from storystitch.support.display import printable

_TEI = "http://www.tei-c.org/ns/1.0"
_XML = "http://www.w3.org/XML/1998/namespace"
_NAMES = {"id": f"{{{_XML}}}id", "lang": f"{{{_XML}}}lang"}
_MACHINE, _PERSON = "storystitch", "corrector"


def render(edition: Edition) -> bytes:
    root = etree.Element(f"{{{_TEI}}}TEI", nsmap={None: _TEI})
    body = _element("body", *(_telling(*one) for one in enumerate(edition.timeline.fragments, 1)))
    root.extend([_header(edition), _element("text", body, _Alignment(edition).back())])
    content: bytes = etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
    return content


def _element(tag: str, /, *content: "_Element | str | None", **attributes: str | None) -> _Element:
    """Build an element, leaving out whatever is None. Text may only come last."""
    named = {_NAMES.get(key, key): printable(value) for key, value in attributes.items() if value}
    element = etree.Element(f"{{{_TEI}}}{tag}", named)
    for part in content:
        if isinstance(part, str) and len(element):
            element[-1].tail = printable(part)
        elif isinstance(part, str):
            element.text = printable(part)
        elif part is not None:
            element.append(part)
    return element


def _optional(tag: str, text: str | None, **attributes: str | None) -> "_Element | None":
    return _element(tag, text, **attributes) if text else None


def _header(edition: Edition) -> _Element:
    duties = {
        _MACHINE: ("Matched automatically", "storystitch"),
        _PERSON: ("Confirmed", "The person who corrected the story"),
    }
    responsible = (
        _element("respStmt", _element("resp", duty), _element("name", name), id=id)
        for id, (duty, name) in duties.items()
    )
    notes = (_element("note", note) for note in (edition.summary, *edition.warnings))
    sources = (_source(*one) for one in enumerate(edition.timeline.fragments, 1))
    description = _element(
        "fileDesc",
        _element("titleStmt", _element("title", edition.title), *responsible),
        _element("publicationStmt", _element("p", "Unpublished.")),
        _element("notesStmt", *notes),
        _element("sourceDesc", _element("listBibl", *sources)),
    )
    method = _element("encodingDesc", _element("projectDesc", _element("p", edition.provenance)))
    return _element("teiHeader", description, method)


def _source(number: int, fragment: Fragment) -> _Element:
    return _element(
        "bibl",
        _element("title", fragment.name),
        _optional("publisher", fragment.outlet),
        _optional("date", fragment.date, when=_calendar_date(fragment.date or "")),
        _optional("idno", fragment.url, type="URI"),
        id=f"source{number}",
    )


def _calendar_date(text: str) -> str | None:
    """Return a year, month or day as `when` takes it.

    >>> [_calendar_date(text) for text in ("2004", "2013-07", "2013-W30", "2013-02-30")]
    ['2004', '2013-07', None, None]
    """
    if re.fullmatch(r"\d{4}(?:-\d\d){0,2}", text):
        with suppress(ValueError):
            date.fromisoformat(f"{text}-01-01"[:10])
            return text
    return None


def _telling(number: int, fragment: Fragment) -> _Element:
    return _element(
        "div",
        _element("head", fragment.name),
        *(_passage(f"t{number}.{n}", one) for n, one in enumerate(fragment.passages, 1)),
        type="telling",
        id=f"t{number}",
        n=fragment.name,
        lang=fragment.language,
        corresp=f"#source{number}",
    )


def _passage(id: str, passage: Passage) -> _Element:
    """A user's id need not be an XML name, so it goes in `n`."""
    locator = _element("milestone", unit="locator", n=passage.locator) if passage.locator else None
    block = _element("ab", locator, passage.text, id=id, n=passage.id)
    if not (passage.speaker or passage.question):
        return block
    question = _optional("note", passage.question, type="question")
    return _element("sp", _optional("speaker", passage.speaker), question, block)


class _Alignment:
    """The back matter, which points at the passages."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._pointers = {
            (fragment.name, passage.id): f"#t{number}.{n}"
            for number, fragment in enumerate(edition.timeline.fragments, 1)
            for n, passage in enumerate(fragment.passages, 1)
        }

    def back(self) -> _Element:
        groups = (
            ("div", "synopsis", map(self._episode, self._edition.sections)),
            ("div", "differences", self._differences()),
            ("linkGrp", "parallels", self._parallels()),
            ("linkGrp", "events", self._shared_events()),
        )
        filled = (_element(tag, *content, type=type) for tag, type, content in groups)
        return _element("back", *filter(len, filled))

    def _episode(self, section: Section) -> _Element:
        rows = (
            _element("item", *map(self._cited, row.excerpts), cert="low" if row.guessed else None)
            for row in section.rows
        )
        return _element(
            "div",
            _element("head", section.title),
            _element("list", *rows),
            type="episode" if section.number else "unplaced",
            n=str(section.number or ""),
            resp=_responsible(section.confirmed),
        )

    def _cited(self, excerpt: Excerpt) -> _Element:
        """Refer to a passage, and quote the part of it that is meant unless that is all."""
        reference = _element("ref", excerpt.citation, target=self._targets([excerpt.ref]))
        if excerpt.whole:
            return reference
        return _element("cit", _element("quote", excerpt.text), reference)

    def _differences(self) -> Iterator[_Element]:
        for dispute in self._edition.differences:
            one = dispute.difference
            yield _element(
                "p",
                str(dispute),
                n=one.kind,
                corresp=self._targets(span for side in one.variants for span in side),
                cert=_probability(one.confidence),
                resp=_responsible(one.confirmed),
            )

    def _parallels(self) -> Iterator[_Element]:
        for one in self._edition.timeline.parallels:
            yield _element(
                "link",
                target=self._targets([one.a, one.b]),
                type=one.agreement,
                subtype="conflict" if one.conflict else None,
                cert=_probability(one.confidence),
                resp=_responsible(one.confirmed),
            )

    def _shared_events(self) -> Iterator[_Element]:
        for event in self._edition.events.values():
            targets = self._targets(event.mentions)
            if " " in targets and event.confidence is not None:
                yield _element(
                    "link",
                    target=targets,
                    n=event.label,
                    cert=_probability(event.confidence),
                    resp=_responsible(event.confirmed),
                )

    def _targets(self, refs: Iterable[PassageRef | MentionRef]) -> str:
        return " ".join(dict.fromkeys(self._pointers[ref.fragment, ref.passage] for ref in refs))


def _responsible(confirmed: bool) -> str:
    return f"#{_PERSON if confirmed else _MACHINE}"


def _probability(confidence: float) -> str:
    """Never round a doubt up to a certainty."""
    return "1" if confidence >= 1 else f"{min(confidence, 0.999):.3g}"
