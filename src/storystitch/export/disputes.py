"""Differences as a reader sees them: the words of each side, and who takes it."""

from dataclasses import dataclass

from storystitch.export.agreements import chief_words
from storystitch.model import Difference, Span, TimelineData
from storystitch.support.citations import cite_in, side_by_side
from storystitch.support.display import in_context, listed, one_line, percent

_CONTEXT = 28
_IN_READERS_WORDS = {"agent": "who", "thing": "with what"}


@dataclass(frozen=True, slots=True)
class Side:
    """What some of the tellings say, in the words of the first, with those around them."""

    before: str
    text: str
    after: str
    spans: tuple[Span, ...]
    sources: str
    """The citations of its `chief` words."""

    @property
    def quoted(self) -> str:
        return one_line(f"“{self.before}{self.text}{self.after}”")

    @property
    def chief(self) -> list[Span]:
        """Each telling on this side once, though it may say so again and again."""
        return list(chief_words(self.spans).values())


@dataclass(frozen=True, slots=True)
class Dispute:
    difference: Difference
    sides: tuple[Side, ...]

    @property
    def topic(self) -> str:
        return _IN_READERS_WORDS.get(self.difference.kind, self.difference.kind)

    @property
    def heading(self) -> str:
        return f"{self.topic.capitalize()}: {' or '.join(side.text for side in self.sides)}"

    @property
    def sure(self) -> str:
        difference = self.difference
        return "confirmed" if difference.confirmed else f"{percent(difference.confidence)} sure"

    def __str__(self) -> str:
        quoted = "; ".join(f"{side.quoted} [{side.sources}]" for side in self.sides)
        return one_line(f"{self.heading} ({self.sure}). {quoted}")


def disputes(timeline: TimelineData) -> list[Dispute]:
    """Return the differences in their stored order, which is the weightiest first."""
    return [
        Dispute(difference, tuple(_side(timeline, spans) for spans in difference.variants))
        for difference in timeline.differences
    ]


def _side(timeline: TimelineData, spans: tuple[Span, ...]) -> Side:
    spans = tuple(side_by_side(timeline, spans))
    first = spans[0]
    quoted = in_context(timeline.passage(first).text, first.start, first.end, _CONTEXT)
    sources = listed([cite_in(timeline, span) for span in chief_words(spans).values()])
    return Side(*quoted, spans, sources)
