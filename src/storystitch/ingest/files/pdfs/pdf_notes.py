"""The footnotes and endnotes of a PDF, told by their type, their place and their marks."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from storystitch.ingest.files.pdfs.pdf_lines import Page, Printed
from storystitch.ingest.files.running_text.line_layout import is_closed, tidy

_SMALLER = 0.95
_CLEAR_GAP = 2
"""From one baseline to the next, as a share of the type size."""
_MOST_COLUMNS = 6
_MOST_RULES = 20
"""A page with more has a table or a drawing, and its rules say nothing."""
_RAISED = "[⁰¹²³⁴-⁹ᵃ-ᵛᶜᶠᶻʰʲʳʷʸˡˢˣⁿⁱ]++"
_MARK = re.compile(rf"(?<=\S)(?:⁽?({_RAISED})|([*†‡§]++)|\[(\d{{1,3}})\])(?!\w)")
_LABEL = re.compile(rf"⁽?({_RAISED})|([*†‡§]+)|\[?(\d{{1,3}}(?!\d)|(?:[ivx]+|[a-z])(?=\W*[A-Z]))")


class Notes:
    """Goes through the pages in order, since a note may run on to the next, or come much later."""

    def __init__(self, usual_size: float, text_size: float) -> None:
        """The commonest size of type may be that of the notes, and so less than the text's."""
        self._usual_size, self._text_size = usual_size, text_size
        self._unanswered: set[str] = set()
        self._separators: set[tuple[int, int]] = set()
        """The length of each rule that was above notes, with their type size."""
        self._running_size: int | None = None
        """The type size of notes that may go on in the next column."""

    def on(self, page: Page) -> set[Printed]:
        self._unanswered.update(_plain(m) for line in page.lines for m in _MARK.finditer(line.text))
        found: set[Printed] = set()
        for column in _columns(page.lines):
            notes = column[self._start(column, page) :]
            found.update(notes)
            self._unanswered -= set(map(_label, notes))
            runs_on = notes and (notes == column or not is_closed(tidy(notes[-1].text)))
            self._running_size = round(notes[-1].size) if runs_on else None
        return found

    def _start(self, column: Sequence[Printed], page: Page) -> int:
        """Return where the notes start. They run to the foot of the column."""
        if self._has_text_below(column[-1], page):
            return len(column)
        small_from = max((n + 1 for n, x in enumerate(column) if not self._is_small(x)), default=0)
        under_rules, has_text = _under_rules(page), not all(map(self._is_small, page.lines))
        for n in range(small_from if small_from < len(column) else 1, len(column)):
            line, size = column[n], round(column[n].size)
            label, rule = _label(line), under_rules.get(line, 0)
            is_answer = label in self._unanswered
            if rule and (is_answer or (rule, size) in self._separators):
                self._separators.add((rule, size))
                return n
            if n >= small_from:
                is_clear = not n or _is_clear(line, column[n - 1])
                signs = bool(rule) + bool(label and (rule or is_clear))
                # Where most of the text is so small, it may be verses below a preface.
                is_set_off = has_text and signs > (size == round(self._usual_size))
                if is_answer or is_set_off or (n == small_from and size == self._running_size):
                    return n
        return len(column)

    def _is_small(self, line: Printed) -> bool:
        return line.size < _SMALLER * self._text_size

    def _has_text_below(self, line: Printed, page: Page) -> bool:
        """Small type above the text's own is a quotation or a caption."""
        below = (x for x in page.lines if x.baseline < line.baseline and x.overlaps(line))
        return not all(map(self._is_small, below))


def has_mark(line: Printed) -> bool:
    return bool(_MARK.search(line.text))


def _columns(lines: Sequence[Printed]) -> list[list[Printed]]:
    """Cut the lines where they go back up the page, and keep the runs that end lowest."""
    rises = (n for n in range(1, len(lines)) if _is_clear(lines[n - 1], lines[n]))
    runs = [list(lines[a:b]) for a, b in pairwise([0, *rises, len(lines)]) if a < b]
    lowest = sorted(range(len(runs)), key=lambda n: runs[n][-1].baseline)[:_MOST_COLUMNS]
    return [runs[n] for n in sorted(lowest)]


def _is_clear(line: Printed, above: Printed) -> bool:
    return above.baseline - line.baseline > _CLEAR_GAP * line.size


def _under_rules(page: Page) -> dict[Printed, int]:
    """Return the lines that have a rule above them, with its length. An underline is no rule."""
    under = {}
    for rule in page.rules if len(page.rules) <= _MOST_RULES else ():
        below = (
            x for x in page.lines if x.overlaps(rule) and x.baseline < rule.baseline + x.size / 4
        )
        line = max(below, key=lambda x: x.baseline, default=None)
        if line and line.size / 2 < rule.baseline - line.baseline < 3 * line.size:
            under[line] = round(rule.right - rule.left)
    return under


def _label(line: Printed) -> str:
    found = _LABEL.match(line.text.lstrip())
    return _plain(found) if found else ""


def _plain(mark: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", mark[mark.lastindex or 0])
