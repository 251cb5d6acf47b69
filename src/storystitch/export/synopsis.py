"""The synopsis: episodes down, tellings across, and what tells the same thing side by side."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, groupby, pairwise, product

import networkx as nx

from storystitch.export.aligned_rows import aligned_rows
from storystitch.export.excerpts import Excerpt, excerpts
from storystitch.model import Episode, Event, Parallel, PassageRef, TimelineData
from storystitch.support.citations import cite_runs

DOUBTFUL_BELOW = 0.7
_MOST_PAIRED = 50

_Link = tuple[Excerpt, Excerpt, float]


@dataclass(frozen=True, slots=True)
class Echo:
    """A passage that stands elsewhere on the timeline, shown again beside its parallel."""

    parallel: Parallel
    home: Excerpt


@dataclass(slots=True)
class Row:
    """Excerpts that tell the same stretch, by telling. One telling alone has a row to itself."""

    cells: dict[str, list[Excerpt]]
    guessed: bool = False
    """The sources leave open whether it follows the row above."""
    echoes: dict[str, list[Echo]] = field(default_factory=dict)
    parallels: list[Parallel] = field(default_factory=list)
    """Those that need no echo, since both passages are in this row or this episode."""

    @property
    def excerpts(self) -> list[Excerpt]:
        return [excerpt for cell in self.cells.values() for excerpt in cell]


@dataclass(frozen=True, slots=True)
class Section:
    """An episode with its text. The last section may hold what is not on the timeline."""

    number: int | None
    title: str
    events: tuple[Event, ...]
    rows: list[Row]
    links: "nx.Graph[Excerpt]"
    """Joins excerpts of different tellings that share an event or are parallel, with a `weight`
    that is the confidence of the match."""
    confirmed: bool = False

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.title}" if self.number else self.title

    @property
    def excerpts(self) -> list[Excerpt]:
        return [excerpt for row in self.rows for excerpt in row.excerpts]

    @property
    def tellings(self) -> list[str]:
        return list(_by_telling(self.excerpts))

    @property
    def columns(self) -> list[str]:
        """Its tellings, and those that it only echoes."""
        echoed = (echo.home for row in self.rows for cell in row.echoes.values() for echo in cell)
        return list(_by_telling([*self.excerpts, *echoed]))

    @property
    def guessed(self) -> bool:
        return self.rows[0].guessed

    @property
    def citations(self) -> list[str]:
        return citations(self.excerpts)


def citations(cited: Iterable[Excerpt]) -> list[str]:
    ordered = sorted(cited, key=lambda excerpt: excerpt.column)
    return cite_runs((excerpt.index, excerpt.ref, excerpt.locator) for excerpt in ordered)


def synopsis(timeline: TimelineData) -> list[Section]:
    """Lay out all the text of all the tellings."""
    by_episode: dict[int | None, list[Excerpt]] = defaultdict(list)
    by_passage: dict[PassageRef, list[Excerpt]] = defaultdict(list)
    for excerpt in excerpts(timeline):
        by_episode[excerpt.episode].append(excerpt)
        by_passage[excerpt.ref].append(excerpt)

    parallel_pairs = defaultdict(list)
    for parallel in timeline.parallels:
        for a, b in product(by_passage[parallel.a], by_passage[parallel.b]):
            if not parallel.conflict and a.episode == b.episode:
                parallel_pairs[a.episode].append((a, b, parallel.confidence))

    sections = [
        _section(timeline, n, episode, by_episode[n], parallel_pairs[n])
        for n, episode in enumerate(timeline.episodes)
    ]
    if left_over := by_episode[None]:
        rows = [Row({telling: cell}) for telling, cell in _by_telling(left_over).items()]
        links = _links(left_over, [], timeline.events)
        sections.append(Section(None, "Not on the timeline", timeline.unplaced, rows, links))
    if timeline.kind != "news":
        _clear_needless_guesses(sections)
    _place_parallels(sections, timeline, by_passage)
    return [replace(section, rows=_join_solos(section.rows)) for section in sections]


def _section(
    timeline: TimelineData,
    index: int,
    episode: Episode,
    held: Sequence[Excerpt],
    parallel_pairs: Iterable[_Link],
) -> Section:
    links = _links(held, parallel_pairs, timeline.events)
    if timeline.kind == "news":
        rows = [Row(_by_telling(held), episode.events[0].guessed)]
    else:
        rows = [_row(row, timeline.events) for row in aligned_rows(_by_telling(held), links)]
    return Section(index + 1, episode.title, episode.events, rows, links, episode.confirmed)


def _by_telling(held: Iterable[Excerpt]) -> dict[str, list[Excerpt]]:
    ordered = sorted(held, key=lambda excerpt: (excerpt.column, excerpt.index, excerpt.start))
    return {telling: list(cell) for telling, cell in groupby(ordered, lambda e: e.telling)}


def _links(
    held: Sequence[Excerpt], parallel_pairs: Iterable[_Link], events: Sequence[Event]
) -> "nx.Graph[Excerpt]":
    links: nx.Graph[Excerpt] = nx.Graph()
    links.add_nodes_from(held)
    at_position = defaultdict(list)
    for excerpt in held:
        for position in excerpt.positions:
            at_position[position].append(excerpt)
    merged = (
        (a, b, events[position].confidence or 0)
        for position, sharing in at_position.items()
        for a, b in _pairs(sharing)
        if a.telling != b.telling
    )
    for a, b, confidence in (*parallel_pairs, *merged):
        links.add_edge(a, b, weight=max(confidence, links[a].get(b, {}).get("weight", 0)))
    return links


def _pairs(sharing: Sequence[Excerpt]) -> Iterable[tuple[Excerpt, Excerpt]]:
    # A news event may have hundreds of reports. A chain connects those as well as all pairs would.
    return combinations(sharing, 2) if len(sharing) <= _MOST_PAIRED else pairwise(sharing)


def _row(held: Sequence[Excerpt], events: Sequence[Event]) -> Row:
    first = min(position for excerpt in held for position in excerpt.positions)
    return Row(_by_telling(held), events[first].guessed)


def _clear_needless_guesses(sections: Sequence[Section]) -> None:
    """A telling that is in two rows orders them, even if their first events were a guess."""
    for above, row in pairwise(row for section in sections for row in section.rows):
        row.guessed &= above.cells.keys().isdisjoint(row.cells)


def _join_solos(rows: Iterable[Row]) -> list[Row]:
    """Run consecutive rows of one and the same telling together, as a paragraph."""
    joined: list[Row] = []
    for row in rows:
        telling, *others = row.cells
        alone = not others and not row.echoes and not row.guessed
        if alone and joined and list(joined[-1].cells) == [telling] and not joined[-1].echoes:
            joined[-1].cells[telling] += row.cells[telling]
            joined[-1].parallels += row.parallels
        else:
            joined.append(row)
    return joined


def _place_parallels(
    sections: Sequence[Section],
    timeline: TimelineData,
    by_passage: Mapping[PassageRef, list[Excerpt]],
) -> None:
    row_of = {e: row for section in sections for row in section.rows for e in row.excerpts}
    for parallel in timeline.parallels:
        a, b = by_passage[parallel.a], by_passage[parallel.b]
        near = [x for x, y in product(a, b) if row_of[x] is row_of[y]]
        if not parallel.conflict:
            near += [x for x, y in product(a, b) if x.episode == y.episode is not None]
        if near:
            row_of[near[0]].parallels.append(parallel)
            continue
        home_a, home_b = (max(parts, key=lambda part: len(part.text)) for parts in (a, b))
        for here, there in (home_a, home_b), (home_b, home_a):
            echoes = row_of[here].echoes.setdefault(there.telling, [])
            if all(echo.home is not there for echo in echoes):
                echoes.append(Echo(parallel, there))
                echoes.sort(key=lambda echo: echo.home.index)
