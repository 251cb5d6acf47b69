"""A word processor's paragraphs, gathered run by run into the lines of a document."""

import re
from itertools import groupby
from typing import NamedTuple

from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.places import place_at
from storystitch.ingest.files.running_text.line_layout import Typed, split_lines
from storystitch.ingest.files.running_text.styled_text import (
    heading,
    list_item,
    raised,
    reads_as_sentence,
)
from storystitch.ingest.files.source_files import Source
from storystitch.support import limits

_STYLES_LEFT_OUT = {
    Reason.CAPTION: re.compile(r"caption|illustration|figure"),
    Reason.CONTENTS: re.compile(r"(?:toc|contents) (?:\d+|heading)|table of figures"),
    Reason.FOOTNOTE: re.compile(r"(?:foot|end)note text"),
}
_SUBTITLE_LEVEL = 6


class Look(NamedTuple):
    left_out: Reason | None = None
    is_raised: bool = False


class Paragraphs:
    def __init__(self, source: Source) -> None:
        self.lines: list[Typed] = []
        self._source = source
        self._runs: list[tuple[Look, str]] = []
        self._count = self._length = 0

    def write(self, text: str, look: Look = Look()) -> None:
        self._length += len(text)
        limits.TEXT_LENGTH.check(self._length, self._source)
        if text:
            self._runs.append((look, text))

    def end(self, style: str = "", level: int = 0, *, is_item: bool = False) -> None:
        """`style` is the paragraph's, by its English name. `level` is its place in the outline."""
        runs, self._runs = self._runs, []
        place, text = place_at(paragraph=self._count + 1), ""
        self._count += any(
            t.strip() for look, t in runs if look.left_out is not Reason.PAGE_FURNITURE
        )
        for look, alike in groupby(runs, lambda run: run[0]):
            words = "".join(piece for _, piece in alike)
            if look.left_out:
                self._source.leave_out(words, place, look.left_out)
            else:
                text += raised(words) if look.is_raised else words
        style = style.lower()
        if reason := next(
            (r for r, name in _STYLES_LEFT_OUT.items() if name.fullmatch(style)), None
        ):
            self._source.leave_out(text, place, reason)
        elif text.strip():
            if numbered := re.fullmatch(r"heading (\d)", style):
                level = int(numbered[1])
            elif style != "title" and reads_as_sentence(text):
                style, level = "", 0
            if level := {"title": 1, "subtitle": _SUBTITLE_LEVEL}.get(style, level and level + 1):
                text = heading(text, level)
            elif is_item:
                text = list_item(text)
            self.lines += [(place, line) for line in (*split_lines(text), "")]
