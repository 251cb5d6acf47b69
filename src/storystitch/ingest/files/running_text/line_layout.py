"""Undoing the layout of a page of text: paragraphs, page numbers and headings."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import pairwise

from storystitch.ingest.files.running_text.headings import (
    WIDEST_GAP,
    levels,
    looks_like_title,
    unnumbered,
)
from storystitch.lang import books, en

BREAK = "¬"
"""Ends a line in the middle of a word, as a soft hyphen does."""
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
RAISED_LETTERS = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"

_LINE_BREAK = re.compile(r"\r\n|[\r\n\x85\u2028\u2029]")
_COLOUR = r"\x1b\[[0-9;?]{,20}[A-Za-z]"
_DIRECTION = "[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"
_INVISIBLE = re.compile(f"{_COLOUR}|{_DIRECTION}|[\x00-\x08\x0e-\x1a\x7f\xad\u200b\u2060\ufeff]")
# A PDF may give a glyph for its letter: a ligature, an Arabic joining form or a Chinese radical.
_GLYPH = re.compile("[ﬀ-ﬆ\ufb50-\ufdef\ufe70-\ufefc\u2f00-\u2fd5]")
_RULE = re.compile(r"(?:[-=*_~#•—] ?){3,}+")
_CLOSED = re.compile(r"""[.!?…。！？؟।׃۔](?: ?»|["'”’«“)\]_」』])*$""")
_TRAILING_MARK = re.compile(
    rf"(?: ?\[\w{{1,3}}\]|\(\d{{1,3}}\)|[{RAISED_DIGITS}{RAISED_LETTERS}⁽⁾*†‡]{{1,6}}"
    r"|(?<=[a-z]{3}[.!?])\d{1,3})$"
)
_UNRANKED = -1
_LONGEST_TITLE = 140

Typed = tuple[str, str]
"""Where a line is, and the line as it was typed."""


@dataclass(frozen=True, slots=True)
class Line:
    """A line that holds text. `place` says where: `line 12` or `page 3`."""

    text: str
    place: str
    opens_paragraph: bool = False
    heading: int = 0
    """Its level, from 1 for the highest, or 0 if it is no heading."""
    _: KW_ONLY
    gap: int = 0
    """How many empty lines are above it."""
    index: int = 0
    """Its position among the lines that it was read from."""


def tidy(text: str) -> str:
    """Compose accents, spell out ligatures, drop invisible characters and make spaces single."""
    text = _GLYPH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def split_lines(text: str) -> list[str]:
    return _LINE_BREAK.split(text)


def typed_lines(text: str) -> list[Typed]:
    return [(f"line {n}", line) for n, line in enumerate(split_lines(text), start=1)]


def plain_lines(text: str, place: str = "") -> list[Line]:
    """Number the lines, unless the whole text has one `place`, as a cell does."""
    return find_lines((place or own, line) for own, line in typed_lines(text))


def find_lines(placed: Iterable[Typed]) -> list[Line]:
    """From each typed line and its place, keep those of text, and mark the headings."""
    lines: list[Line] = []
    after_gap, after_page, gap = True, False, 0
    for index, (place, typed) in enumerate(placed):
        line = tidy(typed)
        after_page = after_page or "\f" in typed
        if not line:
            after_gap, gap = True, gap + 1
        elif is_page_number(line):
            after_page, gap = True, 0
        elif _RULE.fullmatch(line):
            if line[0] in "=-~" and not after_gap and _may_be_underlined(lines[-1]):
                lines[-1] = replace(lines[-1], heading="=-~".index(line[0]) + 1)
            after_gap, gap = True, 0
        else:
            runs_on = (
                bool(lines) and not lines[-1].heading and _runs_on(lines[-1].text, line, after_page)
            )
            level = line.index(" ") if re.match(r"#{1,6} ", line) else 0
            opens = after_gap and not runs_on
            line += BREAK * typed.rstrip().endswith("\xad")
            lines.append(Line(line, place, opens, level, gap=gap, index=index))
            after_gap, after_page, gap = bool(level), False, 0
    return _ranked(_mark_headings(lines))


def _may_be_underlined(line: Line) -> bool:
    return line.opens_paragraph and not is_closed(line.text)


def _runs_on(above: str, line: str, after_page: bool) -> bool:
    """Tell a sentence that goes on past a page break or double spacing."""
    return not is_closed(above) and (_is_mid_sentence(line) or (after_page and len(above) > 40))


def _is_mid_sentence(line: str) -> bool:
    """Tell a line that starts with a word in lower case, and not with an id such as `log:2`."""
    return line[0].islower() and not re.match(r"[\w-]++:\d", line)


def is_page_number(line: str) -> bool:
    return bool(en.PAGE_NUMBER.fullmatch(line))


def is_closed(text: str) -> bool:
    """Tell whether the text ends as a sentence does, whatever note mark follows."""
    ending = text[-16:]
    return bool(_CLOSED.search(ending) or _CLOSED.search(without_trailing_mark(ending)))


def without_trailing_mark(text: str) -> str:
    return _TRAILING_MARK.sub("", text)


def _mark_headings(lines: Sequence[Line]) -> list[Line]:
    """Mark the lines that nothing but their looks shows to be headings."""
    if not any(is_closed(line.text) for line in lines):
        return list(lines)  # Where nothing is punctuated, the lack of a full stop says nothing.
    usual_gap = _usual_gap(lines)
    marked = _with_titles_unwrapped(lines, usual_gap)
    for n, (line, below) in enumerate(pairwise(marked)):
        after_break = n == 0 or marked[n - 1].heading or is_closed(marked[n - 1].text)
        if (
            line.heading
            or len(line.text) > _LONGEST_TITLE
            or not (line.opens_paragraph or after_break)
        ):
            continue
        text = without_trailing_mark(line.text).strip("_") or line.text
        stands_alone = below.opens_paragraph or was_ended(text, below.text, len(below.text))
        is_division = books.is_division_heading(text) and not _is_mid_sentence(below.text)
        set_off = max(line.gap - usual_gap, 0) if below.opens_paragraph else 0
        if n == 0 and not text.isupper() and unnumbered(text) == text:
            set_off = 0  # The space above a headline may be that of front matter.
        is_verse = text[0].isdigit() and below.text[0].isdigit() and not text.isupper()
        is_title = (stands_alone and (set_off or len(text) <= 80) and not is_verse) and (
            looks_like_title(text, above_all=n == 0 and below.opens_paragraph, set_off=set_off)
        )
        if n and marked[n - 1].text.endswith(":") and not marked[n - 1].heading and not set_off:
            is_title = False  # "The sign said:"
        if is_division or is_title or _is_spaced_as_title(line, below, usual_gap):
            marked[n] = replace(line, heading=_UNRANKED)
    if marked[-1].opens_paragraph and books.THE_END.fullmatch(marked[-1].text):
        marked[-1] = replace(marked[-1], heading=_UNRANKED)
    return _mark_summaries(marked)


def _is_spaced_as_title(line: Line, below: Line, usual_gap: int) -> bool:
    """Most languages write a title like a sentence, and old books end it with a full stop."""
    is_spaced = line.gap >= WIDEST_GAP and line.gap > below.gap > usual_gap
    title = unnumbered(line.text).strip("\"'“”‘’„«» ")
    return is_spaced and bool(re.fullmatch(r"[^\W\d][^.!?:;\d]{,70}[.!?]?", title))


def _usual_gap(lines: Sequence[Line]) -> int:
    """Count the empty lines between paragraphs. Double spacing puts one within them too."""
    gaps = [line.gap for line in lines[1:] if line.gap]
    within = sum(bool(line.gap) and not line.opens_paragraph for line in lines)
    return 3 if within > len(gaps) / 5 else min(gaps, default=1)


def _with_titles_unwrapped(lines: Sequence[Line], usual_gap: int) -> list[Line]:
    """Make one line of a long title that was wrapped."""
    starts = [n for n, line in enumerate(lines) if line.opens_paragraph or not n]
    unwrapped: list[Line] = []
    for start, end in pairwise([*starts, len(lines)]):
        first, *rest = lines[start:end]
        text = f"{first.text} {rest[0].text}" if len(rest) == 1 else ""
        is_wrapped = text and first.gap > usual_gap and len(first.text) > 50 and not first.heading
        if is_wrapped and len(text) <= _LONGEST_TITLE and looks_like_title(text, set_off=1):
            first, rest = replace(first, text=text), []
        unwrapped += [first, *rest]
    return unwrapped


def _ranked(lines: list[Line]) -> list[Line]:
    """Give headings that state no level one below all that do."""
    unranked = [n for n, line in enumerate(lines) if line.heading == _UNRANKED]
    stated = max((line.heading for line in lines), default=0)
    looks = [(lines[n].text, lines[n].gap if n else None) for n in unranked]
    for n, level in zip(unranked, levels(looks), strict=True):
        level += max(stated, 0)
        if n and lines[n - 1].heading and _is_subtitle(lines[n], lines[n - 1]):
            level = max(level, lines[n - 1].heading + 1)
        lines[n] = replace(lines[n], heading=level)
    return lines


def _is_subtitle(line: Line, above: Line) -> bool:
    is_named_below = books.is_division_heading(above.text) and not books.division(line.text)
    return bool(is_named_below) or line.gap < min(above.gap, WIDEST_GAP)


def _mark_summaries(lines: list[Line]) -> list[Line]:
    """An old book sums a chapter up beneath its heading, in capitals and with no full stop."""
    if sum(line.text.isupper() for line in lines) > len(lines) / 2:
        return lines
    starts = [n for n, line in enumerate(lines) if line.opens_paragraph]
    for start, end in pairwise(starts):
        block = lines[start:end]
        in_capitals = all(line.text.isupper() for line in block)
        if start and lines[start - 1].heading and in_capitals and not is_closed(block[-1].text):
            lines[start:end] = [replace(line, heading=_UNRANKED) for line in block]
    return lines


def was_ended(line: str, below: str, width: int) -> bool:
    """Tell a line that its writer ended from one that merely ran out of room."""
    if _is_mid_sentence(below) or line[-1] in ",;:-–—":
        return False
    return len(line) + 1 + len(below.partition(" ")[0]) < 0.75 * width
