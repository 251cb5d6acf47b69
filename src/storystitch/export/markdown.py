"""The continuous reading as Markdown."""

import re
from collections.abc import Iterator, Sequence

from storystitch.export.continuous_reading import ASIDE, Paragraph, Reading
from storystitch.export.date_wording import period
from storystitch.export.edition import Edition
from storystitch.support.display import listed, one_line

_SYNTAX = re.compile(r"[\\`*_\[\]<>&|~#$^{}]|^[-+=:]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def render(edition: Edition) -> bytes:
    return ("\n\n".join(_blocks(edition)) + "\n").encode()


def escape(text: str) -> str:
    r"""Return one line that Markdown shows as written.

    >>> print(escape("1. *Not* a <b>list</b>"))
    1\. \*Not\* a \<b\>list\</b\>
    """
    return _LIST_NUMBER.sub(r"\1\\\2", _SYNTAX.sub(r"\\\g<0>", one_line(text)))


def _blocks(edition: Edition) -> Iterator[str]:
    yield f"# {escape(edition.title)}"
    yield escape(edition.summary)
    yield from (f"> {escape(warning)}" for warning in edition.warnings)
    for reading in edition.reading:
        yield from _episode(edition, reading)
    for title, notes in edition.apparatus.items():
        yield f"## {title}"
        yield _bullets(notes)
    yield "---"
    yield escape(edition.provenance)


def _episode(edition: Edition, reading: Reading) -> Iterator[str]:
    section = reading.section
    yield f"## {section.number}. {escape(section.title)}"
    if when := period(section.events):
        yield f"*{escape(when)}*"
    yield from map(_paragraph, reading.paragraphs)
    if reading.elsewhere:
        yield f"*{escape(reading.elsewhere)}*"
    if reading.asides:
        yield "\n>\n".join([f"> *{ASIDE}:*", *(f"> {_paragraph(one)}" for one in reading.asides)])
    if developments := edition.developments(section):
        yield _bullets(developments)


def _paragraph(paragraph: Paragraph) -> str:
    lines = (
        f"{escape(line.excerpt.asked + line.excerpt.text)} [{escape(line.excerpt.citation)}]"
        for line in paragraph.lines
    )
    notes = [
        "The sources leave open whether this follows what is above." * paragraph.guessed,
        paragraph.also and f"Also in {listed(paragraph.also)}.",
        paragraph.related and f"Compare {listed(paragraph.related, len(paragraph.related))}.",
        paragraph.against and f"Differs from {listed(paragraph.against)}.",
        paragraph.conflicts and f"In another order in {listed(paragraph.conflicts)}.",
    ]
    note = " ".join(note for note in notes if note)
    return " ".join(lines) + (f" *{escape(note)}*" if note else "")


def _bullets(items: Sequence[str]) -> str:
    return "\n".join(f"- {escape(item)}" for item in items)
