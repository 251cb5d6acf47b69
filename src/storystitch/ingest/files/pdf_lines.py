"""The lines of a PDF's page, with their place on it and the size of their type."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from pdfminer.layout import LTChar, LTContainer, LTItem

_WORD_GAP, _LINE_GAP = 0.15, 0.6
"""As shares of the type size. A superscript is raised by less than the second."""
_FEWEST_MARGIN_NUMBERS = 5


class Printed(NamedTuple):
    """A glyph or a line, measured along and across the direction in which it runs."""

    text: str
    left: float
    right: float
    baseline: float
    size: float


def page_lines(page: Iterable[LTItem]) -> list[Printed]:
    """Return the lines in the order that the file stores them, which keeps columns apart."""
    runs: list[list[Printed]] = []
    for glyph in _glyphs(page):
        if runs and _is_on_line(glyph, runs[-1][-1]):
            runs[-1].append(glyph)
        else:
            runs.append([glyph])
    return _with_margin_numbers([line for run in runs if (line := _line(run)).text.strip()])


def _glyphs(items: Iterable[LTItem]) -> Iterator[Printed]:
    for item in items:
        if isinstance(item, LTChar):
            a, b, _, _, x, y = item.matrix
            scale = math.hypot(a, b) or 1
            left, baseline = (x * a + y * b) / scale, (y * a - x * b) / scale
            size = item.height if abs(a) >= abs(b) else item.width
            yield Printed(item.get_text(), left, left + item.adv * scale, baseline, size)
        elif isinstance(item, LTContainer):
            yield from _glyphs(item)


def _is_on_line(one: Printed, other: Printed) -> bool:
    return abs(one.baseline - other.baseline) <= _LINE_GAP * max(one.size, other.size)


def _line(glyphs: list[Printed]) -> Printed:
    leftward = any(_direction(glyph.text) == "R" for glyph in glyphs)
    if leftward:
        glyphs = sorted(glyphs, key=lambda glyph: glyph.left)
    texts = [glyphs[0].text]
    for before, glyph in pairwise(glyphs):
        size = max(before.size, glyph.size)
        gap = max(glyph.left - before.right, before.left - glyph.right - size)
        if gap > _WORD_GAP * size:
            texts.append("\t" if gap > 2 * size else " ")
        texts.append(glyph.text)
    return Printed(
        "".join(_in_reading_order(texts) if leftward else texts),
        min(glyph.left for glyph in glyphs),
        max(glyph.right for glyph in glyphs),
        median(glyph.baseline for glyph in glyphs),
        median(glyph.size for glyph in glyphs),
    )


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
