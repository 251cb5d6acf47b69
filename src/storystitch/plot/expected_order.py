"""Where an event would be expected, for when no date or plot link settles its place.

News of a day runs from the main event through damage and casualties to the response. This is
only a preference: it makes no NEXT edge, and the order that it gives is marked as guessed.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from statistics import median_low
from typing import NamedTuple

import numpy as np

from storystitch.lang import en
from storystitch.plot.happenings import Happening
from storystitch.plot.mention_table import MentionTable, Row
from storystitch.times import comparing


class Stage(IntEnum):
    MAIN = 0
    DAMAGE = 1
    CASUALTIES = 2
    RESPONSE = 3
    INQUIRY = 4
    AHEAD = 5


class Slot(NamedTuple):
    day: int
    stage: Stage


_TYPICAL = {Stage[name]: words for name, words in en.TYPICAL_OF_STAGE.items()}
_PATTERNS = {
    stage: re.compile(rf"\b(?:{words.replace(' ', '|')})(?:s|d|ed|rs)?\b", re.IGNORECASE)
    for stage, words in _TYPICAL.items()
}


@dataclass(frozen=True)
class SlotSettings:
    like: float = 0.68
    close: int = 3  # Steps through the parse.
    opening: int = 3  # Sentences, in which an article names the day that it is about.
    current: int = 7  # Days. An opening that names an older date is giving background.


def expected_slots(
    story: MentionTable, events: Sequence[Happening], settings: SlotSettings
) -> dict[Happening, Slot]:
    stages, days = _stages(story, settings), _days(story, events, settings)
    slots = {}
    for event in events:
        day = median_low(days[member] for member in event.members)
        stage = median_low(stages[member] for member in event.members)
        reported = [comparing.ordinals(row.published)[1] for row in event.rows if row.published]
        if reported and stage != Stage.AHEAD:
            day = min(day, *reported)
        if event.date:
            start, end = comparing.ordinals(event.date)
            day = day if start <= day <= end else start
        slots[event] = Slot(day, stage)
    return slots


def _stages(story: MentionTable, settings: SlotSettings) -> list[Stage]:
    """Go by the mention's own word, its gist, or else a telling mention close by in the parse."""
    typical = [(stage, word) for stage, words in _TYPICAL.items() for word in words.split()]
    vectors = np.array([one.sentence for one in story.encoder.encode([w for _, w in typical])])
    likeness = story.meanings.lemma @ vectors.T
    own = {}
    for index, (row, best) in enumerate(zip(story.rows, likeness.argmax(axis=1), strict=True)):
        if row.report.tense == "future" and row.mention.form == "verb":
            own[index] = Stage.AHEAD
        elif likeness[index, best] >= settings.like:
            own[index] = typical[best][0]
        elif named := [
            stage for stage, words in _PATTERNS.items() if words.search(row.report.gist)
        ]:
            own[index] = named[-1]
    for subject, verb in story.neighbours():  # "A fire broke out" is the fire's own stage.
        path = story.rows[subject].report.path
        if path and path[0].relation == "nsubj" and path[1:] == story.rows[verb].report.path:
            own.setdefault(verb, own.get(subject, Stage.MAIN))
    # In "the flood that swept the town killed 22", neither "flood" nor "swept" is a casualty.
    return [
        own.get(index, Stage.MAIN) if _names_a_subject(row) else Stage(nearest or 0)
        for index, (row, nearest) in enumerate(
            zip(story.rows, _nearest(story, own, settings.close), strict=True)
        )
    ]


def _names_a_subject(row: Row) -> bool:
    return row.mention.form == "noun" or any(w.relation == "relcl" for w in row.report.path[:1])


def _nearest(story: MentionTable, known: Mapping[int, int], close: int) -> list[int | None]:
    """Return for each row its own known value, or else that of one close by in the parse."""
    nearest = {row: ((0, 0), value) for row, value in known.items()}
    for a, b in story.neighbours():
        for row, other in ((a, b), (b, a)):
            if other in known and (apart := _apart(story.rows[a], story.rows[b]))[0] <= close:
                found = apart, known[other]
                nearest[row] = min(found, nearest.get(row, found))
    return [nearest[row][1] if row in nearest else None for row in range(len(story.rows))]


def _apart(a: Row, b: Row) -> tuple[int, int]:
    """Steps through the parse, and then characters."""
    these, those = ({word.start for word in row.report.path} for row in (a, b))
    return len(these ^ those), abs(a.ref.start - b.ref.start)


def _days(story: MentionTable, events: Sequence[Happening], settings: SlotSettings) -> list[int]:
    """Guess each mention's day from the dated events of its sentence, or its article's opening."""
    day_of = {
        member: comparing.ordinals(event.date)[0]
        for event in events
        if event.date
        for member in event.members
        if story.rows[member].date or event.sources > 1
    }
    opening = defaultdict(list)
    for index, day in day_of.items():
        row = story.rows[index]
        published = comparing.ordinals(row.published)[0]
        if row.sentence < settings.opening and (
            not published or 0 <= published - day <= settings.current
        ):
            opening[row.article].append(day)
    about = [
        median_low(opening[number]) if number in opening else comparing.ordinals(article.date)[0]
        for number, article in enumerate(story.articles)
    ]
    usual = median_low([day for day in about if day] or [*day_of.values()] or [0])
    days = []
    for row, nearest in zip(story.rows, _nearest(story, day_of, settings.close), strict=True):
        current = about[row.article] or usual
        if row.report.tense == "future":
            days.append(max(current, comparing.ordinals(row.published)[0]))
        else:
            days.append(nearest or current)
    return days
