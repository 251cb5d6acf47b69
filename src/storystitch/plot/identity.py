"""What tells two events apart however alike they sound: their dates, and a toll's place."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from storystitch.plot import dating
from storystitch.plot.story import Row, Story

_SLACK = 2  # Days, for time zones and for reports written overnight.
_OPENING = 2  # Sentences, which say where the story as a whole is set.
_DIVISION = re.compile(r"\b(?:district|village|town|county|suburb|borough|parish|ward)\b", re.I)


@dataclass(slots=True)
class _Facts:
    dates: Counter[str] = field(default_factory=Counter)
    areas: Counter[frozenset[str]] = field(default_factory=Counter)
    negated: Counter[bool] = field(default_factory=Counter)


class Identity:
    """Keeps each group's facts, and goes by the majority, since any one may have been misread."""

    def __init__(self, story: Story, groups: Mapping[int, Sequence[int]]) -> None:
        settings: list[set[str]] = [set() for _ in story.articles]
        for row in story.rows:
            if row.sentence < _OPENING:
                settings[row.article] |= _places(row)
        self._facts = {number: _Facts() for number in groups}
        for number, members in groups.items():
            facts = self._facts[number]
            for row in (story.rows[member] for member in members):
                facts.negated[row.mention.negated] += 1
                if row.date:
                    facts.dates[row.date.partition("T")[0]] += 1
                if area := _area_counted(row, settings[row.article]):
                    facts.areas[area] += 1

    def allows(self, a: int, b: int) -> bool:
        these, those = self._facts[a], self._facts[b]
        if these.negated.most_common(1)[0][0] != those.negated.most_common(1)[0][0]:
            return False
        if these.dates and those.dates:
            first, second = (facts.dates.most_common(1)[0][0] for facts in (these, those))
            if dating.gap(first, second) > _SLACK:
                return False
        if these.areas and those.areas:
            here, there = (facts.areas.most_common(1)[0][0] for facts in (these, those))
            return not here.isdisjoint(there)
        return True

    def join(self, a: int, b: int, joined: int) -> None:
        these, those = self._facts.pop(a), self._facts.pop(b)
        self._facts[joined] = _Facts(
            these.dates + those.dates, these.areas + those.areas, these.negated + those.negated
        )


def _places(row: Row) -> set[str]:
    return {word.lemma.lower() for word in row.passage.words if word.kind in ("place", "name")}


def _area_counted(row: Row, setting: set[str]) -> frozenset[str]:
    """Return the names of the area that a toll is for: its own, or else the whole story's."""
    if all(figure.unit == "magnitude" for figure in row.report.figures):
        return frozenset()
    own = {w.lemma.lower() for w in row.words_in("place") if w.kind in ("place", "name")}
    local = any(r.label == "place" and _DIVISION.search(r.text) for r in row.mention.roles)
    if own and (local or not own <= setting):
        return frozenset(own - setting or own)
    return frozenset(setting)
