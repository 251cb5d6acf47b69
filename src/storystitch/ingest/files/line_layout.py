"""Undoing the layout of a page of text: wrapped lines, page numbers and headings."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from storystitch.ingest.files.sentences import split_sentences
from storystitch.lang import en

_LINE_BREAK = re.compile(r"\r\n|[\r\n\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1a\x7f\xad\u200b\u2060\ufeff]")
_LIGATURE = re.compile("[ﬀ-ﬆ]")
_RULE = re.compile(r"(?:[-=*_~#•—] ?){3,}+")
_CLOSED = re.compile(r"""[.!?…。！？؟।]["'”’»)\]]*$""")

Typed = tuple[str, str]
"""Where a line is, and the line as it was typed."""


@dataclass(frozen=True, slots=True)
class Line:
    """A line that holds text. `place` says where, for messages: `line 12` or `page 3`."""

    text: str
    place: str
    opens_paragraph: bool = False
    heading: bool = False


def tidy(text: str) -> str:
    """Compose accents, spell out ligatures, drop invisible characters and make spaces single."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def split_lines(text: str) -> list[str]:
    return _LINE_BREAK.split(text)


def typed_lines(text: str) -> list[Typed]:
    return [(f"line {n}", line) for n, line in enumerate(split_lines(text), start=1)]


def plain_lines(text: str) -> list[Line]:
    return find_lines(typed_lines(text))


def find_lines(placed: Iterable[Typed]) -> list[Line]:
    """From each typed line and its place, keep those of text, and mark the headings."""
    lines: list[Line] = []
    after_gap, after_page, broken_word = True, False, False
    for place, typed in placed:
        line = tidy(typed)
        after_page = after_page or "\f" in typed
        if not line:
            after_gap = True
        elif is_page_number(line):
            after_page = True
        elif _RULE.fullmatch(line):
            if line[0] in "=-~" and not after_gap and lines[-1].opens_paragraph:
                lines[-1] = replace(lines[-1], heading=not is_closed(lines[-1].text))
            after_gap = True
        else:
            runs_on = bool(lines) and _runs_on(lines[-1].text, line, after_page)
            heading = bool(re.match(r"#{1,6} ", line))
            if broken_word:
                lines[-1] = replace(lines[-1], text=lines[-1].text + line)
            else:
                lines.append(Line(line, place, after_gap and not runs_on, heading))
            after_gap, after_page, broken_word = heading, False, typed.rstrip().endswith("\xad")
    return _mark_headings(lines)


def _runs_on(above: str, line: str, after_page: bool) -> bool:
    """Tell a sentence that goes on past a page break or double spacing."""
    return not is_closed(above) and (_is_mid_sentence(line) or (after_page and len(above) > 40))


def _is_mid_sentence(line: str) -> bool:
    """Tell a line that starts with a word in lower case, and not with an id such as `log:2`."""
    return line[0].islower() and not re.match(r"[\w-]++:\d", line)


def is_page_number(line: str) -> bool:
    return bool(en.PAGE_NUMBER.fullmatch(line))


def is_closed(text: str) -> bool:
    """Tell whether the text ends as a sentence does."""
    return bool(_CLOSED.search(text[-8:]))


def _mark_headings(lines: Sequence[Line]) -> list[Line]:
    """Mark the lines that nothing but their looks shows to be headings."""
    if not any(is_closed(line.text) for line in lines):
        return list(lines)  # Where nothing is punctuated, the lack of a full stop says nothing.
    marked = list(lines)
    for n, (line, below) in enumerate(pairwise(lines)):
        after_break = n == 0 or marked[n - 1].heading or is_closed(lines[n - 1].text)
        if len(line.text) > 80 or not (line.opens_paragraph or after_break):
            continue
        stands_alone = below.opens_paragraph or _was_ended(line.text, below.text, len(below.text))
        is_division = en.DIVISION_HEADING.fullmatch(line.text) and not _is_mid_sentence(below.text)
        above_all = n == 0 and below.opens_paragraph
        if is_division or (stands_alone and _looks_like_title(line.text, above_all)):
            marked[n] = replace(line, heading=True)
    return _mark_summaries(marked)


def _mark_summaries(lines: list[Line]) -> list[Line]:
    """An old book sums a chapter up beneath its heading, in capitals and with no full stop."""
    if sum(line.text.isupper() for line in lines) > len(lines) / 2:
        return lines
    starts = [n for n, line in enumerate(lines) if line.opens_paragraph]
    for start, end in pairwise(starts):
        block = lines[start:end]
        in_capitals = all(line.text.isupper() for line in block)
        if start and lines[start - 1].heading and in_capitals and not is_closed(block[-1].text):
            lines[start:end] = [replace(line, heading=True) for line in block]
    return lines


def _looks_like_title(text: str, above_all: bool) -> bool:
    # A line with digits may be a dateline, and one in a script with no capitals may be anything.
    if not (text[0].isupper() and text[-1].isalpha()) or re.search(r"\d|://", text):
        return False
    if len(split_sentences(text)) > 1:
        return False
    words = text.split()
    if above_all and len(words) <= (
        8 if words[0].istitle() and words[0].lower() in en.ARTICLES else 4
    ):
        return True
    return len(words) <= 10 and all(not w.islower() or en.MINOR_WORD.fullmatch(w) for w in words)


def _was_ended(line: str, below: str, width: int) -> bool:
    """Tell a line that its writer ended from one that merely ran out of room."""
    if _is_mid_sentence(below) or line[-1] in ",;:-–—":
        return False
    return len(line) + 1 + len(below.partition(" ")[0]) < 0.75 * width


def _broken_word(line: str, below: str) -> tuple[str, str] | None:
    found = line.endswith("-") and re.search(r"(\w+)-\n(\w+)", f"{line[-40:]}\n{below[:40]}")
    return (found[1].lower(), found[2]) if found else None


class Unwrapper:
    """Joins wrapped lines. The whole text decides whether a hyphen at a line's end is a word's."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines

    def paragraphs(self, lines: Sequence[str]) -> Iterator[str]:
        """Join the lines of a block, except where one was ended on purpose with no full stop."""
        # A headline over a date is too short a block to show where lines wrap.
        width, start = max(map(len, lines)) if is_closed(lines[-1]) else self._width, 0
        for n in range(1, len(lines)):
            if not is_closed(lines[n - 1]) and _was_ended(lines[n - 1], lines[n], width):
                yield self.join(lines[start:n])
                start = n
        yield self.join(lines[start:])

    def join(self, lines: Sequence[str]) -> str:
        return "".join(self.pieces(lines))

    def pieces(self, lines: Sequence[str]) -> list[str]:
        """Return each line as it stands in the joined text."""
        pieces = []
        for line, below in pairwise(lines):
            if halves := _broken_word(line, below):
                pieces.append(line[:-1] if self._is_one_word(*halves, self._hyphenates) else line)
            else:
                pieces.append(line if re.search(r"\S(?:—|--)$", line[-3:]) else f"{line} ")
        return [*pieces, lines[-1]]

    def _is_one_word(self, head: str, tail: str, if_unsure: bool) -> bool:
        if not (head.isalpha() and tail.islower()) or f"{head}-{tail}" in self._words:
            return False
        if head + tail in self._words or en.WORD_ENDING.fullmatch(tail.removesuffix("s")):
            return True
        return if_unsure

    @cached_property
    def _width(self) -> int:
        return max(len(line.text) for line in self._lines)

    @cached_property
    def _hyphenates(self) -> bool:
        """Whether the text plainly splits some word, and so probably splits others."""
        broken = (_broken_word(line.text, below.text) for line, below in pairwise(self._lines))
        return any(self._is_one_word(*halves, False) for halves in broken if halves)

    @cached_property
    def _words(self) -> set[str]:
        return {w for line in self._lines for w in re.findall(r"\w+(?:-\w+)*", line.text.lower())}
