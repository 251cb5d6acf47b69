"""Gathering pairwise clashes into differences, each with all the tellings of its variants."""

from dataclasses import dataclass

import networkx as nx

from storystitch.differences.clashes import clashes
from storystitch.differences.particulars import DifferenceKind, Particular, Span
from storystitch.model import MentionRef, TimelineData
from storystitch.support.citations import cite
from storystitch.support.display import in_context, listed

_CONTEXT = 28


@dataclass(frozen=True, slots=True)
class Variant:
    """What some of the tellings say, in the words of the first, with those around them."""

    before: str
    text: str
    after: str
    spans: tuple[Span, ...]

    @property
    def sources(self) -> str:
        return listed(list(dict.fromkeys(map(cite, self.spans))), most=3)


@dataclass(frozen=True, slots=True)
class Difference:
    kind: DifferenceKind
    events: tuple[str, ...]
    """Ids of the events that the words belong to: several, where they were not merged."""
    variants: tuple[Variant, ...]

    @property
    def heading(self) -> str:
        return f"{self.kind.capitalize()}: {' or '.join(v.text for v in self.variants)}"


def differences(timeline: TimelineData) -> list[Difference]:
    """Return the differences in story order."""

    events = (*timeline.events, *timeline.unplaced)
    position = {ref: n for n, event in enumerate(events) for ref in event.mentions}
    found = []
    for group in nx.connected_components(nx.Graph(list(clashes(timeline)))):
        members = sorted(group, key=lambda particular: particular.span)
        owners = (_owner(timeline, member.span) for member in members)
        at = sorted({position[ref] for ref in owners if ref in position})
        kind = min(member.kind for member in members)  # A name beside a place is called a name.
        difference = Difference(kind, tuple(events[n].id for n in at), _variants(timeline, members))
        found.append((at, members[0].span, kind, difference))
    return [entry[-1] for entry in sorted(found, key=lambda entry: entry[:-1])]


def words_at(timeline: TimelineData, span: Span) -> str:
    return timeline.passage(span).text[span.start : span.end]


def _variants(timeline: TimelineData, members: list[Particular]) -> tuple[Variant, ...]:
    by_value: dict[object, list[Span]] = {}
    for member in members:
        by_value.setdefault(member.values, []).append(member.span)
    return tuple(_variant(timeline, spans) for spans in by_value.values())


def _variant(timeline: TimelineData, spans: list[Span]) -> Variant:
    first = spans[0]
    quoted = in_context(timeline.passage(first).text, first.start, first.end, _CONTEXT)
    return Variant(*quoted, tuple(spans))


def _owner(timeline: TimelineData, span: Span) -> MentionRef | None:
    """Return the mention that has these words in a role, or else the nearest one."""
    mention = min(
        timeline.passage(span).mentions,
        key=lambda mention: (
            not any(role.start <= span.start < role.end for role in mention.roles),
            max(mention.start - span.end, span.start - mention.end),
        ),
        default=None,
    )
    if mention is None:
        return None
    return MentionRef(span.fragment, span.passage, mention.start, mention.end)
