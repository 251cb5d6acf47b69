"""The lines of a PDF's page, with their place on it and the size of their type."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median_high, median_low
from typing import NamedTuple

from pdfminer.layout import LTChar, LTContainer, LTCurve, LTItem

from storystitch.ingest.files.places import place_at
from storystitch.ingest.files.running_text.styled_text import raised

_WORD_GAP, _LINE_GAP = 0.15, 0.6
"""As shares of the type size. A superscript is raised by less than the second."""
_SMALL_RISE, _CLEAR_RISE = 0.15, 0.25
"""What makes a superscript of small type, and of a digit in full size."""
_SMALL_TYPE, _DROP_CAP = 0.9, 1.8
_LONGEST_SUPERSCRIPT = 12
_FEWEST_MARGIN_NUMBERS = 5
_MOST_BULLETS = 100
_MIRRORED = re.compile(r"(?<!\S)[)\]](?=\w)|(?<=\S)[(\[](?![^\s.,;:!?،؛؟])")
_BOLD = re.compile(r"bold|black|heavy|demi|-medi$|cmbx|-b$", re.IGNORECASE)


class Printed(NamedTuple):
    """A glyph or a line, measured along and across the direction in which it runs."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False

    def overlaps(self, other: "Printed") -> bool:
        """Tell whether the two are in one column."""
        return self.left < other.right and other.left < self.right


class Page(NamedTuple):
    number: str
    lines: list[Printed]
    rules: list[Printed]

    @property
    def place(self) -> str:
        return place_at(page=self.number)


def page_lines(page: Iterable[LTItem]) -> list[Printed]:
    """Return the lines in the order that the file stores them, which keeps columns apart."""
    runs: list[list[Printed]] = []
    for glyph in _glyphs(page):
        if runs and _is_drop_cap(runs[-1], glyph):
            runs[-1] = [glyph._replace(text=runs[-1][0].text + glyph.text)]
        elif runs and _is_on_line(glyph, runs[-1][-1]):
            runs[-1].append(glyph)
        else:
            runs.append([glyph])
    dots = [x for x in _drawn(page) if abs(x.width - x.height) < 1 and 2 < x.height < 8]
    lines = [line for line in map(_line, runs) if line.text.strip()]
    return _with_margin_numbers([_bulleted(line, dots[:_MOST_BULLETS]) for line in lines])


def page_rules(page: Iterable[LTItem]) -> Iterator[Printed]:
    """Yield the level strokes, such as the one above footnotes."""
    return (Printed("", x.x0, x.x1, x.y0, 0) for x in _drawn(page) if x.height < 2 and x.width > 20)


def _drawn(items: Iterable[LTItem]) -> Iterator[LTCurve]:
    for item in items:
        if isinstance(item, LTCurve):
            yield item
        elif isinstance(item, LTContainer):
            yield from _drawn(item)


def _bulleted(line: Printed, dots: Sequence[LTCurve]) -> Printed:
    """Browsers draw a list's bullets, and do not print them as text."""
    level = (dot for dot in dots if 0 <= dot.y0 - line.baseline < line.size / 2)
    is_item = any(0 < max(line.left - x.x1, x.x0 - line.right) < 2 * line.size for x in level)
    return line._replace(text=f"• {line.text}") if is_item else line


def _glyphs(items: Iterable[LTItem]) -> Iterator[Printed]:
    for item in items:
        if isinstance(item, LTChar):
            a, b, _, _, x, y = item.matrix
            scale = math.hypot(a, b) or 1
            left, baseline = (x * a + y * b) / scale, (y * a - x * b) / scale
            size = item.height if abs(a) >= abs(b) else item.width
            bold = bool(_BOLD.search(str(item.fontname)))
            yield Printed(item.get_text(), left, left + item.adv * scale, baseline, size, bold)
        elif isinstance(item, LTContainer):
            yield from _glyphs(item)


def _is_on_line(one: Printed, other: Printed) -> bool:
    return abs(one.baseline - other.baseline) <= _LINE_GAP * max(one.size, other.size)


def _is_drop_cap(run: Sequence[Printed], following: Printed) -> bool:
    first = run[0]
    is_large = len(run) == 1 and first.text.isupper() and first.size > _DROP_CAP * following.size
    is_beside = abs(following.left - first.right) < first.size
    return is_large and is_beside and 0 <= following.baseline - first.baseline < first.size


def _line(glyphs: list[Printed]) -> Printed:
    leftward = any(_direction(glyph.text) == "R" for glyph in glyphs)
    glyphs = [a for a, b in pairwise(glyphs) if not _is_covered_space(a, b)] + glyphs[-1:]
    across = sorted(glyphs, key=lambda glyph: glyph.left)
    # Some programs store a line font by font. Glyphs that overlap, as accents do, stay as stored.
    if leftward or all(b.left > (a.left + a.right) / 2 for a, b in pairwise(across)):
        glyphs = across
    shown = [glyph for glyph in glyphs if glyph.text.strip()] or glyphs
    size = median_high(glyph.size for glyph in shown)
    glyphs = _with_superscripts(glyphs, size)
    texts = [glyphs[0].text]
    for before, glyph in pairwise(glyphs):
        em = max(before.size, glyph.size)
        gap = max(glyph.left - before.right, before.left - glyph.right - em)
        if gap > _WORD_GAP * em:
            texts.append("\t" if gap > 2 * em else " ")
        texts.append(glyph.text)
    text = _unmirrored("".join(_in_reading_order(texts))) if leftward else "".join(texts)
    return Printed(
        # A font's table can give a character as two halves, or as only one.
        text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"),
        min(glyph.left for glyph in glyphs),
        max(glyph.right for glyph in glyphs),
        median_low(glyph.baseline for glyph in shown),
        size,
        all(glyph.bold for glyph in shown),
    )


def _is_covered_space(glyph: Printed, following: Printed) -> bool:
    """Browsers print an unused soft hyphen as a space that takes no room."""
    return glyph.text == " " and abs(following.left - glyph.left) < glyph.size / 50


def _with_superscripts(glyphs: Sequence[Printed], size: float) -> list[Printed]:
    """Make one glyph of each raised run. A scan's lines slope, so neighbours are the measure."""
    runs = [list(run) for _, run in groupby(glyphs, lambda x: (round(x.baseline), round(x.size)))]
    joined: list[Printed] = []
    for n, run in enumerate(runs):
        whole = run[0]._replace(text="".join(x.text for x in run), right=run[-1].right)
        beside = [runs[n - 1][-1]] if n else []
        beside += [after[0] for after in runs[n + 1 : n + 2]]
        if any(_is_raised(whole, neighbour, size) for neighbour in beside):
            joined.append(whole._replace(text=raised(whole.text)))
        else:
            joined += run
    return joined


def _is_raised(run: Printed, neighbour: Printed, size: float) -> bool:
    is_near = max(run.left - neighbour.right, neighbour.left - run.right) < size
    if not is_near or neighbour.size < _SMALL_TYPE * size or len(run.text) > _LONGEST_SUPERSCRIPT:
        return False
    rise = run.baseline - neighbour.baseline
    if run.size < _SMALL_TYPE * neighbour.size:
        return rise > _SMALL_RISE * size
    return run.text.strip().isdecimal() and rise > _CLEAR_RISE * size


def _direction(text: str) -> str:
    """Return R for Hebrew or Arabic, L for other letters and for digits, and a space otherwise."""
    kind = unicodedata.bidirectional(text[0]) if text else ""
    return "R" if kind in ("R", "AL") else "L" if kind in ("L", "EN", "AN") else " "


def _in_reading_order(texts: list[str]) -> list[str]:
    """Glyphs stand from left to right, even those that are read the other way."""
    directions = "".join(map(_direction, texts))
    against = "R"
    if directions.count("R") > directions.count("L"):
        texts, directions, against = texts[::-1], directions[::-1], "L"
    for run in re.finditer(f"{against}(?: *{against})*", directions):
        texts[run.start() : run.end()] = texts[run.start() : run.end()][::-1]
    return texts


def _unmirrored(text: str) -> str:
    """Some programs name a bracket by its shape, which is the other's in a leftward line."""
    return _MIRRORED.sub(lambda found: found[0].translate(str.maketrans("()[]", ")(][")), text)


def _with_margin_numbers(lines: Sequence[Printed]) -> list[Printed]:
    """Where a page's line numbers are stored apart from its text, set each line by its number."""
    numbers = _margin_numbers(lines)
    if not numbers:
        return list(lines)

    def nearest(line: Printed) -> int:
        leftward = [n for n in numbers if lines[n].left <= line.left] or numbers
        column = max(lines[n].right for n in leftward) - 2 * line.size
        own = (n for n in leftward if lines[n].right >= column)
        return min(own, key=lambda n: abs(lines[n].baseline - line.baseline))

    beside: dict[int, list[Printed]] = {n: [] for n in numbers}
    for n, line in enumerate(lines):
        if n not in beside:
            beside[nearest(line)].append(line)
    ordered = []
    for n, others in beside.items():
        level = sorted((x for x in others if _is_on_line(x, lines[n])), key=lambda x: x.left)
        whole = lines[n]._replace(text="\t".join(x.text for x in (lines[n], *level)))
        rest = [line for line in others if line not in level]
        ordered += sorted([whole, *rest], key=lambda line: -line.baseline)
    return ordered


def _margin_numbers(lines: Sequence[Printed]) -> list[int]:
    """Return the positions of lines that are bare numbers, counting down the page from 1."""
    bare = [
        (n, int(line.text)) for n, line in enumerate(lines) if re.fullmatch(r" *\d\d? *", line.text)
    ]
    found = []
    for _, group in groupby(enumerate(bare), lambda item: item[1][1] - item[0]):
        run = [numbered for _, numbered in group]
        descends = all(lines[a].baseline > lines[b].baseline for (a, _), (b, _) in pairwise(run))
        if len(run) >= _FEWEST_MARGIN_NUMBERS and run[0][1] == 1 and descends:
            found += [n for n, _ in run]
    return found
