"""What news adds to a story: times, claims, figures and plot links."""

from dataclasses import dataclass
from typing import Literal

from storystitch.model.refs import MentionRef

EventClass = Literal[
    "occurrence", "aspectual", "reporting", "state", "perception", "causative", "generic"
]
Tense = Literal["past", "present", "future"]

ELIGIBLE: frozenset[EventClass] = frozenset({"occurrence", "state", "perception"})
"""The classes that describe a situation, and so may stand in a plot link."""


@dataclass(frozen=True, slots=True)
class Time:
    """A TIMEX3 expression. `value` keeps the precision given, and is None if unresolved."""

    start: int
    end: int
    text: str
    type: Literal["DATE", "TIME", "DURATION", "SET"]
    value: str | None
    qualifier: str | None = None
    """About, around; before, after, by, since, from, until; early, mid, late; or "by late"."""
    zone: str | None = None
    """That of its clock time, as written. The value is never converted."""


@dataclass(frozen=True, slots=True)
class TimeLink:
    """A TLINK to a mention: from the time at `start` of `passage`, or from the article's date."""

    type: Literal["before", "after", "overlap", "contains"]
    passage: str | None = None
    start: int | None = None
    confidence: float | None = None
    """Set where a network chose the time, which may be in another passage of the article."""


@dataclass(frozen=True, slots=True)
class Figure:
    """A count or measure that a mention gives, such as "at least 22 people"."""

    start: int
    end: int
    text: str
    value: float
    unit: str
    partial: bool = False
    """It counts a part, as "four others" does, and is no total."""
    area: str | None = None
    """The words that say where it was counted."""


@dataclass(frozen=True, slots=True)
class Dependency:
    """A word of the parse, and how it hangs on the next one up, such as `advcl:after`."""

    start: int
    lemma: str
    relation: str


@dataclass(frozen=True, slots=True)
class Report:
    """What an article says of one mention, and on whose word."""

    event_class: EventClass = "occurrence"
    time_links: tuple[TimeLink, ...] = ()
    figures: tuple[Figure, ...] = ()
    speaker: str | None = None
    hedge: str | None = None
    gist: str = ""
    """The mention with just enough of its clause to stand alone."""
    tense: Tense = "past"
    tag: str = ""
    """The part of speech of its head word, as a Penn Treebank tag."""
    path: tuple[Dependency, ...] = ()
    """From its head word up to the root of the sentence: all that a stitch needs of the parse."""


@dataclass(frozen=True, slots=True)
class PlotLink:
    """One event explains another. `source` comes first in the text.

    In rising action the source leads to the target; in falling action it follows from the target.
    """

    source: MentionRef
    target: MentionRef
    type: Literal["rising", "falling"]
    confidence: float
    explicit: bool = False
    signal: str | None = None
    conflict: bool = False
    """Dates or better-supported links put the two events the other way round."""


@dataclass(frozen=True, slots=True)
class ReportedFigure:
    """A figure with its source and the date of the report."""

    mention: MentionRef
    figure: Figure
    reported: str | None
    speaker: str | None = None


@dataclass(frozen=True, slots=True)
class Development:
    """An event's part in a news storyline. Causes and consequences are event ids."""

    date: str | None = None
    sources: int = 1
    """Near-copies of one report count once."""
    figures: tuple[ReportedFigure, ...] = ()
    causes: tuple[str, ...] = ()
    consequences: tuple[str, ...] = ()
    climax: bool = False
    background: bool = False
    qualifier: str | None = None
    zone: str | None = None
    """With `qualifier`, as in the `Time` that gave the date."""
    inferred: bool = False
    """No sentence that tells it gives the date, which is carried from an earlier one."""
    related: tuple[str, ...] = ()
    """Events with a plot link to this one that is too doubtful to call a cause."""
    climax_of: tuple[str, ...] = ()
    """The articles whose own main event it is."""
