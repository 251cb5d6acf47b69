"""An event as all its mentions tell it: its date, sources, figures and label."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from storystitch.lang import en
from storystitch.model import MentionRef, ReportedFigure
from storystitch.plot import tolls
from storystitch.plot.mention_row import Row
from storystitch.plot.mention_table import MentionTable
from storystitch.support.display import shorten
from storystitch.support.vectors import Indices
from storystitch.times import comparing

_LONGEST_LABEL = 90
_COUNTED = 0.15  # The share of its mentions with a figure, for that to belong in its label.
_NEAR = 6  # Mentions.
_DOUBTED = 4  # Sources. One alone cannot give a far-off date to what this many tell.
_USUAL = 0.25  # A word in fewer of an event's gists than this counts against a label.


@dataclass(frozen=True, slots=True, eq=False)
class Happening:
    members: Sequence[int]
    rows: Sequence[Row]
    date: str | None
    sources: int
    prominence: float
    """Each source adds 1 if it opens with the event, and less the later it comes to it."""

    @property
    def ref(self) -> MentionRef:
        return self.rows[0].ref

    @property
    def fullness(self) -> float:
        """How much more its label says than a bare noun would."""
        verbal = self.mostly(*(row.mention.form == "verb" for row in self.rows))
        return 1 + verbal + bool(self._latest_figure()) / 2

    def mostly(self, *flags: bool) -> bool:
        return 2 * sum(flags) > len(flags)

    @property
    def is_dated_by_context(self) -> bool:
        """Its date is carried from other sentences: none that tells it gives one."""
        dated = [row for row in self.rows if row.date]
        return bool(self.date and dated) and not any(row.states_its_date for row in dated)

    @property
    def figures(self) -> tuple[ReportedFigure, ...]:
        """Each article's figures once, oldest report first, with who gave them if it says.

        A total is not given again for an article that tells it as a part of a later one.
        """
        credited_first = sorted(
            self.rows,
            key=lambda row: (
                any(one.partial for one in row.report.figures),
                not row.report.speaker,
            ),
        )
        found = {
            (row.published or "~", figure.unit, figure.value, row.ref.fragment): ReportedFigure(
                row.ref, figure, row.published, row.report.speaker
            )
            for row in reversed(credited_first)
            for figure in row.report.figures
        }
        totals = {one.figure.value for one in found.values() if not one.figure.partial}
        return tuple(
            one
            for _, one in sorted(found.items())
            if not (one.figure.partial and one.figure.value in totals)
        )

    @property
    def label(self) -> str:
        """The most typical gist; for a toll, one that gives the latest figure."""
        words = {row.ref: set(re.findall(r"\w+", row.report.gist.lower())) for row in self.rows}
        counts = Counter(word for own in words.values() for word in own)
        latest = self._latest_figure()

        def merit(row: Row) -> tuple[bool, bool, float]:
            gist, figures = row.report.gist, row.report.figures
            current = any((one.unit, one.value) == latest and one.text in gist for one in figures)
            # A plain sum would round by the set's order, and so break ties anew on each run.
            typical = math.fsum(counts[word] / len(words) - _USUAL for word in words[row.ref])
            clipped = gist.startswith(row.mention.text) + (row.report.tag == "VBG") / 2
            return current, not en.LEANS_ON_CONTEXT.match(gist), typical - clipped

        best = max(self.rows, key=merit)
        label, count = best.report.gist or best.mention.text, tolls.count_of(best)
        if count and count.partial and count.area and count.area not in label:
            label += f" {count.area}"
        return shorten(label, _LONGEST_LABEL)

    def _latest_figure(self) -> tuple[str, float] | None:
        figures = self.figures
        if sum(bool(row.report.figures) for row in self.rows) < _COUNTED * len(self.rows):
            return None
        units = Counter(one.figure.unit for one in figures)
        unit = max(sorted(units), key=units.__getitem__)
        return unit, tolls.latest_value(one for one in figures if one.figure.unit == unit)


def happening(story: MentionTable, members: Sequence[int], source_of: Indices) -> Happening:
    rows = [story.rows[member] for member in members]
    first_told = {source_of[row.article]: row.sentence for row in reversed(rows)}
    return Happening(
        members,
        rows,
        _date(rows, source_of) or _day_announced(story, members),
        len(first_told),
        sum(2 / (2 + sentence) for sentence in first_told.values()),
    )


def _date(rows: Sequence[Row], source_of: Indices) -> str | None:
    """Return the date that the mentions agree on, unless it looks like one source misread."""
    stating = [row for row in rows if row.states_its_date]
    date = comparing.agreed(row.date for row in stating or rows if row.date)
    if date is None:
        return None
    vouching = {
        source_of[row.article] for row in rows if row.date and comparing.agree(row.date, date)
    }
    if len(vouching) > 1 or len({source_of[row.article] for row in rows}) < _DOUBTED:
        return date
    first_report = min((row.published for row in rows if row.published), default=date)
    return date if comparing.agree(date, first_report) else None


def _day_announced(story: MentionTable, members: Sequence[int]) -> str | None:
    """Return when a settlement or the like was first announced, for want of a date of its own."""
    days = []
    for member in members:
        row = story.rows[member]
        near = story.rows[max(member - _NEAR, 0) : member + _NEAR]
        acts = [one for one in near if one.passage is row.passage and one.is_public_act]
        # "Reached", in "reached a settlement", is that act too.
        if row.is_public_act or any(_is_under(act, row, 1) for act in acts):
            days += [act.date for act in acts if act.date and _is_under(row, act, 2)]
    return min(days, default=None)


def _is_under(row: Row, other: Row, steps: int) -> bool:
    """Tell whether one mention is the object or the content of another, within so many steps."""
    for word, above in islice(pairwise(row.report.path), steps):
        if not word.relation.startswith(("dobj", "ccomp", "nsubjpass")):
            return False
        if above.start == other.mention.start:
            return True
    return False
