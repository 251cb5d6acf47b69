"""Where an event would be expected, for when no date or plot link settles its place.

News of a day runs from the main event through damage and casualties to the response. This is
only a preference: it makes no NEXT edge, and the order that it gives is marked as guessed.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from statistics import median_low
from typing import NamedTuple

import numpy as np

from storystitch import encoder
from storystitch.plot import dating
from storystitch.plot.happenings import Happening
from storystitch.plot.story import Row, Story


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


_TYPICAL = {
    Stage.DAMAGE: "damage destroy collapse flatten wreck burn crack block outage landslide panic",
    Stage.CASUALTIES: "kill die dead death toll injure injury wound missing trap bury",
    Stage.RESPONSE: "rescue search evacuate deploy dispatch aid relief treat help repair recover "
    "mourn funeral",
    Stage.INQUIRY: "investigate inquiry arrest charge trial testify convict sentence",
}
_PATTERNS = {
    stage: re.compile(rf"\b(?:{words.replace(' ', '|')})(?:s|d|ed|rs)?\b", re.IGNORECASE)
    for stage, words in _TYPICAL.items()
}
_LIKE = 0.68
_OPENING = 3  # Sentences, in which an article names the day that it is about.
_CURRENT = 7  # Days. An opening that names an older date is giving background.


def expected_slots(
    story: Story, events: Sequence[Happening], climax: Happening | None
) -> dict[Happening, Slot]:
    stages, days = _stages(story, climax.members if climax else ()), _days(story, events)
    slots = {}
    for event in events:
        day = median_low(days[member] for member in event.members)
        stage = Stage.MAIN if event is climax else median_low(stages[m] for m in event.members)
        if event.date:
            start, end = dating.ordinals(event.date)
            day = day if start <= day <= end else start
        slots[event] = Slot(day, stage)
    return slots


def _stages(story: Story, climax: Sequence[int]) -> list[Stage]:
    """Go by the mention's own word, its gist, or else the nearest such mention in its sentence."""
    typical = [(stage, word) for stage, words in _TYPICAL.items() for word in words.split()]
    vectors = np.array([one.sentence for one in encoder.load().encode([w for _, w in typical])])
    likeness = story.meanings.lemma @ vectors.T
    own = (
        {
            index: stage
            for index, row in enumerate(story.rows)
            for stage, pattern in _PATTERNS.items()
            if pattern.search(row.report.gist)
        }
        | {
            row: typical[best][0]
            for row, best in enumerate(likeness.argmax(axis=1).tolist())
            if likeness[row, best] >= _LIKE
        }
        | dict.fromkeys(climax, Stage.MAIN)
    )
    stages = []
    for sentence in story.sentences:
        telling = [index for index in sentence if index in own]
        for index in sentence:
            row = story.rows[index]
            nearest = min(telling, key=lambda other: _apart(row, story.rows[other]), default=None)
            if row.report.tense == "future" and row.mention.form == "verb":
                stages.append(Stage.AHEAD)
            elif nearest is not None:
                stages.append(own[nearest])
            else:
                stages.append(stages[-1] if stages and row.sentence else Stage.MAIN)
    return stages


def _apart(a: Row, b: Row) -> tuple[int, int]:
    """Steps through the parse, and then characters."""
    these, those = ({word.start for word in row.report.path} for row in (a, b))
    return len(these ^ those), abs(a.ref.start - b.ref.start)


def _days(story: Story, events: Sequence[Happening]) -> list[int]:
    """Guess each mention's day from the dated events of its sentence, or its article's opening."""
    day_of = {
        member: dating.ordinals(event.date)[0]
        for event in events
        if event.date
        for member in event.members
    }
    opening = defaultdict(list)
    for index, day in day_of.items():
        row = story.rows[index]
        published = dating.ordinals(row.published)[0]
        if row.sentence < _OPENING and (not published or 0 <= published - day <= _CURRENT):
            opening[row.article].append(day)
    about = [
        median_low(opening[number]) if number in opening else dating.ordinals(article.date)[0]
        for number, article in enumerate(story.articles)
    ]
    usual = median_low([day for day in about if day] or [*day_of.values()] or [0])
    days = []
    for sentence in story.sentences:
        dated = [index for index in sentence if index in day_of]
        for index in sentence:
            row = story.rows[index]
            nearest = min(dated, key=lambda other: _apart(row, story.rows[other]), default=None)
            current = about[row.article] or usual
            if row.report.tense == "future":
                current = max(current, dating.ordinals(row.published)[0])
            days.append(
                current if nearest is None or row.report.tense == "future" else day_of[nearest]
            )
    return days
