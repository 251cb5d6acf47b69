"""What a stitch derives: events, episodes, parallels, and the timeline that holds them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from storystitch.model.cast import Character
from storystitch.model.correction import Correction, Suspended
from storystitch.model.differences import Agreement, Difference
from storystitch.model.digest import DigestLine
from storystitch.model.fragments import Fragment, Kind, Mention, Passage
from storystitch.model.refs import MentionRef, PassageRef, Span
from storystitch.model.reports import Development, PlotLink
from storystitch.model.timing import Timing


@dataclass(frozen=True, slots=True)
class Event:
    """Mentions of one and the same happening, sorted. Its id derives from them."""

    id: str
    label: str
    mentions: tuple[MentionRef, ...]
    confidence: float | None = None
    """That of its least certain merge; None for a lone mention."""
    confirmed: bool = False
    """A person linked some of its mentions."""
    guessed: bool = False
    """The sources leave its place after the previous event open."""
    development: Development | None = None
    """Set in news."""
    timing: Timing | None = None
    """Set in testimony, where a time is known, and by a `date` correction."""


@dataclass(frozen=True, slots=True)
class Episode:
    """A run of consecutive events that a reader would call one scene."""

    id: str
    title: str
    events: tuple[Event, ...]
    confirmed: bool = False
    """A person named it, or set where it starts or ends."""


@dataclass(frozen=True, slots=True)
class Parallel:
    """Two passages of different tellings that tell the same thing; `a` sorts before `b`."""

    a: PassageRef
    b: PassageRef
    confidence: float
    conflict: bool = False
    """The tellings disagree on order, so the passages' events stay apart."""
    confirmed: bool = False
    agreement: Agreement = "related"


@dataclass(frozen=True, slots=True)
class Merge:
    """The joining of the events that two mentions were in."""

    a: MentionRef
    b: MentionRef
    confidence: float
    confirmed: bool = False


@dataclass(frozen=True, kw_only=True, repr=False)
class TimelineData:
    """One story, stitched. Every mention is in exactly one event, placed or unplaced."""

    kind: Kind
    settings: Mapping[str, Any]
    fragments: tuple[Fragment, ...]
    """In the order in which they were given, which decides only how they are shown."""
    episodes: tuple[Episode, ...]
    unplaced: tuple[Event, ...] = ()
    """Off the paper method's best path, excluded, or news that fits nowhere; sorted by mentions."""
    order: tuple[tuple[str, str], ...] = ()
    """What the sources establish: NEXT edges between event ids, sorted."""
    parallels: tuple[Parallel, ...] = ()
    """Sorted by their passages."""
    merges: tuple[Merge, ...] = ()
    """In the order they were made."""
    plot_links: tuple[PlotLink, ...] = ()
    """Sorted by source and target."""
    copies: tuple[tuple[str, ...], ...] = ()
    """Groups of fragments that are near-copies of one report."""
    digest: tuple[DigestLine, ...] | None = None
    """News: every development that could be listed, in date order. The first release had none."""
    out_of_order: tuple[PassageRef, ...] = ()
    """The passages that stand where they happened, and not where they are told; sorted."""
    characters: tuple[Character, ...] = ()
    """Those with the largest parts first."""
    differences: tuple[Difference, ...] = ()
    """The weightiest first."""
    collated: bool = False
    """Characters, differences and agreements were looked for. The first release stored none."""
    corrections: tuple[Correction, ...] = ()
    """All of them, oldest first, the suspended ones included."""
    suspended: tuple[Suspended, ...] = ()
    notices: tuple[str, ...] = ()
    """What a reader should be told, such as which tellings share nothing with the rest."""

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """The story path."""
        return tuple(event for episode in self.episodes for event in episode.events)

    @cached_property
    def columns(self) -> dict[str, int]:
        """The place of each telling among the others, by its name."""
        return {fragment.name: n for n, fragment in enumerate(self.fragments)}

    def passage(self, ref: PassageRef | MentionRef) -> Passage:
        return self._passages[ref.fragment, ref.passage]

    def mention(self, ref: MentionRef) -> Mention:
        return self._mentions[ref]

    def words(self, span: Span) -> str:
        return self.passage(span).text[span.start : span.end]

    def __eq__(self, other: object) -> bool:
        """The same stitch is equal in whatever order its tellings are shown."""
        return isinstance(other, TimelineData) and self._content() == other._content()

    def _content(self) -> dict[str, object]:
        content = {field.name: getattr(self, field.name) for field in fields(self)}
        return content | {"fragments": {fragment.name: fragment for fragment in self.fragments}}

    def __repr__(self) -> str:
        return (
            f"<Timeline of {len(self.fragments)} fragments: "
            f"{len(self.events)} events in {len(self.episodes)} episodes>"
        )

    @cached_property
    def _passages(self) -> dict[tuple[str, str], Passage]:
        return {(f.name, p.id): p for f in self.fragments for p in f.passages}

    @cached_property
    def _mentions(self) -> dict[MentionRef, Mention]:
        return {ref: mention for f in self.fragments for ref, mention in f.mentions()}


@dataclass(frozen=True, slots=True)
class Plan:
    """A timeline, and how Neo4j is to arrive at it.

    Each mention starts as its own event, `steps` are the NEXT edges between those, and the
    timeline's merges follow in turn. Neo4j checks that none of them closes a cycle.
    """

    timeline: TimelineData
    steps: tuple[tuple[MentionRef, MentionRef], ...]
    headlines: tuple[tuple[MentionRef, str], ...] = ()
    """News: a mention of each placed event and the title that it would give, the best first."""
