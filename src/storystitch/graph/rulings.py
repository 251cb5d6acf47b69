"""The corrections that hold, and imposing them on a graph."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from storystitch.graph.event_graph import EventGraph
from storystitch.model import (
    CorrectionKind,
    Fragment,
    Kind,
    MentionRef,
    Merge,
    Parallel,
    Passage,
    PassageRef,
    Ruling,
    Selection,
    Suspended,
)


@dataclass
class Rulings:
    """The corrections that hold, oldest first, and those that cannot."""

    fragments: Sequence[Fragment]
    kind: Kind
    holding: list[Ruling] = field(default_factory=list)
    suspended: list[Suspended] = field(default_factory=list)

    def of(self, kind: CorrectionKind) -> list[Ruling]:
        return [ruling for ruling in self.holding if ruling.correction.kind == kind]

    def pairs(self, kind: CorrectionKind) -> list[tuple[Selection, Selection]]:
        return [(ruling.a, ruling.b) for ruling in self.of(kind) if ruling.b]

    @property
    def ordered(self) -> list[tuple[Selection, Selection]]:
        return [ruling.order for ruling in self.holding if ruling.order]

    @property
    def excluded(self) -> set[PassageRef]:
        return {passage for ruling in self.of("exclude") for passage in ruling.a.passages}

    def unlinked(self) -> set[frozenset[PassageRef]]:
        """Return the pairs of passages that may not be parallels."""
        return {
            frozenset(pair)
            for a, b in self.pairs("unlink")
            if not (a.mention or b.mention)
            for pair in product(a.passages, b.passages)
        }

    def mentions(self, selection: Selection) -> list[MentionRef]:
        return selection.mentions(self.passages.__getitem__)

    def impose(self, graph: EventGraph[MentionRef]) -> list[Merge]:
        """Apply the rulings on events to a graph that has no merges yet, and return the merges.

        A link between passages names no events, so the caller chooses which of theirs to merge.
        """
        for a, b in self.pairs("unlink"):
            graph.keep_apart(self.mentions(a), self.mentions(b))
        for a, b in self.ordered:
            earlier, later = self.mentions(a), self.mentions(b)
            if self.kind != "news":  # Text order carries the rest.
                earlier, later = earlier[-1:], later[:1]
            for step in product(earlier, later):
                graph.add_step(*step)
        return [
            Merge(a.mention, b.mention, 1.0, confirmed=True)
            for a, b in self.pairs("link")
            if a.mention and b.mention and graph.merge(a.mention, b.mention)
        ]

    def confirm(
        self, found: Sequence[Parallel], graph: EventGraph[MentionRef]
    ) -> tuple[Parallel, ...]:
        """Add the rulings on parallels. They come once all is in order, and so move nothing."""
        parallels = {(one.a, one.b): one for one in found}
        for sides in self.pairs("parallel"):
            a, b = sorted(side.passages[0] for side in sides)
            known = parallels.get((a, b)) or Parallel(a, b, 1.0, self._apart(*sides, graph))
            parallels[a, b] = replace(known, confidence=1.0, confirmed=True)
        return tuple(parallels[ends] for ends in sorted(parallels))

    def _apart(self, a: Selection, b: Selection, graph: EventGraph[MentionRef]) -> bool:
        """Tell whether the tellings' order puts all of one passage before all of the other."""
        these, those = self.mentions(a), self.mentions(b)
        if self.kind == "news" or not (these and those):
            return False
        ends = (these[-1], those[0]), (those[-1], these[0])
        return any(graph.reaches(*pair) and not graph.same(*pair) for pair in ends)

    @cached_property
    def passages(self) -> dict[PassageRef, Passage]:
        return {PassageRef(f.name, p.id): p for f in self.fragments for p in f.passages}
