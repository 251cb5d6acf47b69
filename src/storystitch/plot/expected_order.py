"""Where an event would be expected, for when no date or plot link settles its place.

This is only a preference: it makes no NEXT edge, and the order that it gives is marked as guessed.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import median_low
from typing import NamedTuple

import numpy as np

from storystitch.model import PlotLink
from storystitch.plot.happenings import Happening
from storystitch.plot.lateness import A_MOMENT, Lateness, LatenessSettings, OrderClassifiers
from storystitch.plot.mention_row import Row
from storystitch.plot.mention_table import MentionTable
from storystitch.support.vectors import Indices, Vectors
from storystitch.times import comparing

_ANCHORS = 24  # The dated mentions nearest in the text, which are all that a mention is set beside.


class Slot(NamedTuple):
    day: int
    lateness: float


@dataclass(frozen=True)
class SlotSettings:
    lateness: LatenessSettings = LatenessSettings()
    inertia: float = 0.5  # The wrongly ordered pairs that moving to another day must save.
    major: float = 0.5  # The share of a day's highest prominence under which an event is a detail.
    close: int = 3  # Steps through the parse.
    opening: int = 3  # Sentences, in which an article names the day that it is about.
    current: int = 7  # Days. An opening that names an older date is giving background.


def expected_slots(
    story: MentionTable,
    events: Sequence[Happening],
    links: Sequence[PlotLink],
    networks: OrderClassifiers,
    settings: SlotSettings,
) -> dict[Happening, Slot]:
    """Guess a day for each of all the story's events, and how late in that day it came."""
    if not events:
        return {}
    event_of = np.zeros(len(story.rows), np.intp)
    for number, event in enumerate(events):
        event_of[list(event.members)] = number
    lateness = Lateness(story, links, networks, settings.lateness)
    in_day = lateness.of_events(event_of)
    days = _days(story, events, settings)
    dated = np.array([_day(event, days) if event.date else 0 for event in events])
    days = _among_dates(
        story, days, dated[event_of], lateness.of_mentions(), in_day[event_of], settings.inertia
    )
    slots = {
        event: Slot(_day(event, days), late)
        for event, late in zip(events, in_day.tolist(), strict=True)
    }
    return slots | dict(_behind_the_news(slots, settings.major))


def _behind_the_news(
    slots: Mapping[Happening, Slot], major: float
) -> Iterator[tuple[Happening, Slot]]:
    """Keep an undated detail from opening a day on the strength of its own word alone.

    It follows the first thing that several sources feature, unless a sentence tells of both.
    """
    for day, run in groupby(sorted(slots, key=slots.__getitem__), lambda one: slots[one].day):
        events = list(run)
        least = major * max(event.prominence for event in events)
        featured = (one for one in events if one.sources > 1 and one.prominence >= least)
        news = next((one for one in featured if _is_a_verb(one)), None)
        if news is None:
            continue
        told_in = {row.ref.passage_ref for row in news.rows}
        for rank, event in enumerate(events[: events.index(news)], 1):
            apart = told_in.isdisjoint(row.ref.passage_ref for row in event.rows)
            undated = not event.date or event.is_dated_by_context
            if apart and undated and event.prominence < least:
                yield event, Slot(day, slots[news].lateness + rank * A_MOMENT)


def _is_a_verb(event: Happening) -> bool:
    return event.mostly(*(row.mention.form == "verb" for row in event.rows))


def _day(event: Happening, days: Sequence[int]) -> int:
    """Return the middle guess of its headlines or mentions, within its date and first report."""
    told = zip(event.members, event.rows, strict=True)
    headlines = [member for member, row in told if _is_the_headline(row)]
    day = median_low(days[member] for member in headlines or event.members)
    past = [row for row in event.rows if row.published and not _is_to_come(row)]
    day = min([day, *(comparing.ordinals(row.published)[1] for row in past)])
    start, end = comparing.ordinals(event.date)
    return start if event.date and not start <= day <= end else day


def _is_to_come(row: Row) -> bool:
    return row.report.tense == "future" and row.mention.form == "verb"


def _is_the_headline(row: Row) -> bool:
    """The main verb of an article's first line tells its news, whatever times stand beside it."""
    return row.sentence == 0 and len(row.report.path) == 1 and row.report.tense == "present"


def _among_dates(
    story: MentionTable,
    guessed: Sequence[int],
    dated: Indices,
    in_article: Vectors,
    in_day: Vectors,
    inertia: float,
) -> list[int]:
    """Move each mention to the day that best orders it among its article's dated mentions."""
    days = list(guessed)
    for _, run in groupby(range(len(days)), story.article.__getitem__):
        rows = np.array(list(run))
        anchors = rows[dated[rows] > 0]
        for row in rows.tolist():
            if _is_to_come(story.rows[row]) or _is_the_headline(story.rows[row]):
                continue
            start = max(int(np.searchsorted(anchors, row)) - _ANCHORS // 2, 0)
            near = anchors[start : start + _ANCHORS]
            near = near[near != row]
            options = np.array([days[row], *sorted(set(dated[near].tolist()))])[:, None]
            follows = np.where(
                options == dated[near], in_day[row] > in_day[near], options > dated[near]
            )
            gains = follows @ np.tanh((in_article[row] - in_article[near]) / 2)
            gains[0] += inertia
            days[row] = int(options[gains.argmax(), 0])
    return days


def _nearest(story: MentionTable, known: Mapping[int, int], close: int) -> list[int | None]:
    """Return for each row its own known value, or else that of one close by in the parse."""
    nearest = {row: ((0, 0), value) for row, value in known.items()}
    for a, b in story.neighbours():
        for row, other in ((a, b), (b, a)):
            if other not in known or _looks_back_on(story.rows[row], story.rows[other]):
                continue
            if (apart := _apart(story.rows[a], story.rows[b]))[0] <= close:
                found = apart, known[other]
                nearest[row] = min(found, nearest.get(row, found))
    return [nearest[row][1] if row in nearest else None for row in range(len(story.rows))]


def _looks_back_on(row: Row, other: Row) -> bool:
    """In "acquitted over the 2009 crash", the verb is not of the time of what hangs under it."""
    head, above = row.report.path[:1], other.report.path[1:]
    under = bool(head) and head[0] in above
    return under and row.mention.form == "verb" and other.report.path[0].relation != "conj"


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
    dates = [comparing.ordinals(event.date)[0] for event in events if event.date]
    usual = median_low([day for day in about if day] or [*day_of.values()] or dates or [0])
    days = []
    for row, nearest in zip(story.rows, _nearest(story, day_of, settings.close), strict=True):
        current = about[row.article] or usual
        if row.report.tense == "future":
            days.append(max(current, comparing.ordinals(row.published)[0]) + _is_to_come(row))
        else:
            days.append(nearest or current)
    return days
