"""Finding the corrections that contradict the tellings' order or each other, and saying why."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, permutations, product
from typing import Literal, NamedTuple

from storystitch.graph.dated_by_ruling import mention_dates, precedes
from storystitch.graph.event_graph import EventGraph, chain_steps
from storystitch.graph.event_labels import path_lines, quote
from storystitch.graph.rulings import Rulings
from storystitch.model import Fragment, Kind, MentionRef, PassageRef, Ruling, Selection, Suspended
from storystitch.support.display import listed


class _Edge(NamedTuple):
    """Where a passage begins or ends. Linked passages overlap in time but need share no event."""

    passage: PassageRef
    side: Literal["start", "end"]


_Point = MentionRef | _Edge


def settle(fragments: Sequence[Fragment], rulings: Sequence[Ruling], kind: Kind) -> Rulings:
    """Accept each ruling in turn unless the tellings' order or an earlier ruling forbids it."""
    settled = Rulings(fragments, kind)
    excluded = Rulings(fragments, kind, list(rulings)).excluded
    trial = _Trial(settled)
    for ruling in rulings:
        named = [*ruling.a.passages, *(ruling.b.passages if ruling.b else ())]
        if ruling.correction.kind != "exclude" and (gone := excluded.intersection(named)):
            reason = f"{min(gone).passage} is excluded from the timeline."
            settled.suspended.append(Suspended(ruling.correction, reason))
        elif objection := trial.objection(ruling):
            settled.suspended.append(Suspended(ruling.correction, objection, impossible=True))
            trial = _Trial(settled)  # The refused ruling may have been half applied.
        else:
            settled.holding.append(ruling)
    return settled


class _Trial:
    """All that is certain of the story's order: the tellings' own, and the rulings so far."""

    def __init__(self, rulings: Rulings) -> None:
        self._rulings = rulings
        self._made_by: dict[tuple[_Point, _Point], Ruling] = {}
        """The steps and merges that are a person's."""

    def objection(self, ruling: Ruling) -> str | None:
        """Apply the ruling, or say why it cannot hold."""
        if ruling.correction.kind == "date":
            return self._against_dates(ruling)
        if ruling.correction.kind == "parallel":
            return self._contradiction(ruling)
        if not ruling.order and ruling.correction.kind not in ("link", "unlink"):
            return None
        return (
            self._contradiction(ruling)
            or self._apply(self._graph, ruling)
            or self._against_dates(ruling)
        )

    def _against_dates(self, ruling: Ruling) -> str | None:
        """In news, say where a person's order would run against a person's dates."""
        rulings = replace(self._rulings, holding=[*self._rulings.holding, ruling])
        if rulings.kind != "news" or not rulings.ordered:
            return None
        dates = mention_dates(rulings)
        newest = {self._graph.members(ref): (ref, date) for ref, date in dates.items()}
        for (a, early), (b, late) in permutations(newest.values(), 2):
            if precedes(early, late) and self._graph.reaches(b, a):
                steps = self._graph.path(b, a)
                lines = [quotes for event in steps if (quotes := self._quotes_of(event))]
                return (
                    f"Corrections would put {late} before {early}. Undo or change one first:\n"
                    f"{path_lines(lines)}"
                )
        return None

    def _quotes_of(self, event: tuple[_Point, ...]) -> list[str]:
        return [self._quote(point)[0] for point in event if not isinstance(point, _Edge)]

    @cached_property
    def _graph(self) -> EventGraph[_Point]:
        chains = [list(self._points(fragment)) for fragment in self._rulings.fragments]
        if self._rulings.kind != "news":
            steps = list(chain_steps(chains))
        else:
            mentions = (ref for f in self._rulings.fragments for ref, _ in f.mentions())
            steps = list(
                chain_steps(
                    (_Edge(ref.passage_ref, "start"), ref, _Edge(ref.passage_ref, "end"))
                    for ref in mentions
                )
            )
        graph = EventGraph[_Point]((point for chain in chains for point in chain), steps)
        for ruling in self._rulings.holding:
            self._apply(graph, ruling)
        return graph

    def _points(self, fragment: Fragment) -> Iterator[_Point]:
        for passage in fragment.passages:
            ref = PassageRef(fragment.name, passage.id)
            yield _Edge(ref, "start")
            yield from self._rulings.mentions(Selection((ref,)))
            yield _Edge(ref, "end")

    def _contradiction(self, ruling: Ruling) -> str | None:
        for earlier in self._rulings.holding:
            by_kind = {one.correction.kind: one for one in (earlier, ruling)}
            unlink, link = by_kind.get("unlink"), by_kind.get("link") or by_kind.get("parallel")
            if unlink and link and _covers(unlink, link):
                old = earlier.correction
                return f"It contradicts `{old}`. Undo {old.id} first."
        return None

    def _apply(self, graph: EventGraph[_Point], ruling: Ruling) -> str | None:
        a, b, kind = ruling.a, ruling.b, ruling.correction.kind
        if b is None:
            return None
        if kind == "unlink":
            these, those = self._rulings.mentions(a), self._rulings.mentions(b)
            for event in map(graph.members, these):
                if not set(event).isdisjoint(those):
                    return f"{self._clash([event])}Earlier links make them one event."
            graph.keep_apart(these, those)
        elif kind == "link" and a.mention and b.mention:
            if graph.kept_apart(a.mention, b.mention):
                return self._kept_apart(graph.members(a.mention), graph.members(b.mention))
            if not graph.same(a.mention, b.mention) and not graph.merge(a.mention, b.mention):
                path = graph.path(a.mention, b.mention) or graph.path(b.mention, a.mention)
                return self._blocked_by(path)
            self._made_by[a.mention, b.mention] = ruling
        elif kind == "link":
            return self._order(graph, ruling, [(_start(a), _end(b)), (_start(b), _end(a))])
        elif ruling.order:
            a, b = ruling.order
            ends, starts = [_end(a)], [_start(b)]
            if self._rulings.kind == "news":
                ends = [_end(part) for part in _parts(a)]
                starts = [_start(part) for part in _parts(b)]
            return self._order(graph, ruling, list(product(ends, starts)))
        return None

    def _order(
        self, graph: EventGraph[_Point], ruling: Ruling, steps: list[tuple[_Point, _Point]]
    ) -> str | None:
        for earlier, later in steps:
            if not graph.add_step(earlier, later):
                return self._blocked_by(graph.path(later, earlier))
            self._made_by[earlier, later] = ruling
        return None

    def _clash(self, path: list[tuple[_Point, ...]]) -> str:
        """Name the rulings that made a path's steps and events, if any did."""
        ties = (
            tie
            for events in [*zip(path, path, strict=True), *pairwise(path)]
            for tie in product(*events)
        )
        return _clashes_with(self._made_by[tie] for tie in ties if tie in self._made_by)

    def _kept_apart(self, one: tuple[_Point, ...], other: tuple[_Point, ...]) -> str:
        def parts(unlink: Ruling) -> bool:
            sides = [set(self._rulings.mentions(side)) for side in (unlink.a, unlink.b) if side]
            return any(
                a.intersection(one) and b.intersection(other) for a, b in permutations(sides)
            )

        clash = _clashes_with(filter(parts, self._rulings.of("unlink")))
        return f"{clash}An earlier unlink keeps their events apart."

    def _blocked_by(self, path: list[tuple[_Point, ...]]) -> str:
        lines: list[list[str]] = []
        for event in path:
            quotes = [words for point in event for words in self._quote(point)]
            if quotes and (not lines or lines[-1] != quotes):
                lines.append(quotes)
        if len(path) == 1:
            return f"{self._clash(path)}They are one event:\n{path_lines(lines)}"
        return (
            f"{self._clash(path)}The tellings and earlier corrections already give this order:\n"
            f"{path_lines(lines)}"
        )

    def _quote(self, point: _Point) -> list[str]:
        if isinstance(point, _Edge):
            mentions = self._rulings.mentions(Selection((point.passage,)))
            refs = mentions[:1] if point.side == "start" else mentions[-1:]
        else:
            refs = [point]
        return [quote(ref, self._rulings.passages[ref.passage_ref]) for ref in refs]


def _clashes_with(rulings: Iterable[Ruling]) -> str:
    named = [f"`{one.correction}` ({one.correction.id})" for one in dict.fromkeys(rulings)]
    return f"It clashes with {listed(named, len(named))}. " if named else ""


def _start(selection: Selection) -> _Point:
    return selection.mention or _Edge(selection.passages[0], "start")


def _end(selection: Selection) -> _Point:
    return selection.mention or _Edge(selection.passages[-1], "end")


def _parts(selection: Selection) -> list[Selection]:
    return [Selection((passage,), selection.mention) for passage in selection.passages]


def _covers(unlink: Ruling, link: Ruling) -> bool:
    """Tell whether the unlink forbids all that the link asks for."""

    def holds(outer: Selection | None, inner: Selection | None) -> bool:
        return (
            outer is not None
            and inner is not None
            and outer.mention in (None, inner.mention)
            and set(inner.passages) <= set(outer.passages)
        )

    return (holds(unlink.a, link.a) and holds(unlink.b, link.b)) or (
        holds(unlink.a, link.b) and holds(unlink.b, link.a)
    )
