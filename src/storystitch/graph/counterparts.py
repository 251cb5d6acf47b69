"""The passages of a finished timeline that are worth comparing word by word.

Differing words lower a match's score, so the parallels are not enough: each passage is also set
beside the likest few of its scene.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple, Self

import numpy as np

from storystitch.graph.passages import Passages, by_content
from storystitch.learned.protocols import Encoder
from storystitch.model import Event, MentionRef, PassageRef, TimelineData
from storystitch.support.vectors import Indices, Vectors

_Pair = tuple[int, int]

_MOST_PAIRED = 12


@dataclass(frozen=True)
class CounterpartSettings:
    likest: int = 2  # For each passage, in each other telling.
    next_scene: float = 0.15  # What it costs in cosine to be an episode away.


class Counterparts(NamedTuple):
    """Pairs of rows `a` < `b`, sorted."""

    passages: Passages
    a: Indices
    b: Indices
    matched: Vectors
    """The confidence of their parallel or their shared event; 0 if they have neither."""
    merged: np.ndarray
    """Whether they share an event."""
    in_step: Vectors
    """How well the passages before them, and those after them, are matched. Two first or two
    last passages count as matched."""
    episode: Indices
    """For each passage; far from all others if it is not on the timeline."""

    @classmethod
    def of(
        cls,
        timeline: TimelineData,
        encoder: Encoder,
        settings: CounterpartSettings,
        excluded: Collection[PassageRef] = (),
    ) -> Self:
        tellings = [one for one in by_content(timeline.fragments) if one.passages]
        passages = Passages.of(tellings, encoder)
        episode = -2 * np.arange(1, len(passages) + 1)
        for number, one in enumerate(timeline.episodes):
            episode[[passages.index[m.passage_ref] for e in one.events for m in e.mentions]] = (
                number
            )
        merged = [
            (a.passage_ref, b.passage_ref, event.confidence or 0)
            for event in (*timeline.events, *timeline.unplaced)
            for a, b in told_by_two(event)
        ]
        matched = {}
        for a, b, confidence in (*merged, *((p.a, p.b, p.confidence) for p in timeline.parallels)):
            first, second = sorted((passages.index[a], passages.index[b]))
            matched[first, second] = confidence
        pairs, in_step = set(matched), dict[_Pair, float]()
        if timeline.kind != "news":  # Its episodes are stretches of time, not scenes.
            couples = {(passages.telling[a], passages.telling[b]) for a, b in matched}
            in_step = _in_step(passages, matched, couples)
            pairs.update(in_step, *(_likest(passages, episode, *one, settings) for one in couples))
        left_out = {passages.index[ref] for ref in excluded if ref in passages.index}
        ordered = sorted(filter(left_out.isdisjoint, pairs))
        ends = np.array(ordered, np.intp).reshape(-1, 2).T
        values = (
            np.array([one.get(pair, 0) for pair in ordered], np.float32)
            for one in (matched, in_step)
        )
        shared = {frozenset((passages.index[a], passages.index[b])) for a, b, _ in merged}
        has_event = np.array([frozenset(pair) in shared for pair in ordered], bool)
        return cls(passages, ends[0], ends[1], next(values), has_event, next(values), episode)


def told_by_two(event: Event) -> Iterator[tuple[MentionRef, MentionRef]]:
    """Yield pairs of its mentions from different tellings: all of a few, or a chain of many."""
    few = len(event.mentions) <= _MOST_PAIRED
    pairs = combinations(event.mentions, 2) if few else pairwise(event.mentions)
    return ((a, b) for a, b in pairs if a.fragment != b.fragment)


def _in_step(
    passages: Passages, matched: Mapping[_Pair, float], couples: Iterable[_Pair]
) -> dict[_Pair, float]:
    support: dict[_Pair, float] = defaultdict(float)
    has = {
        step: passages.has_neighbour(np.arange(len(passages)), step).tolist() for step in (-1, 1)
    }
    for (a, b), confidence in matched.items():
        for step in -1, 1:
            if has[step][a] and has[step][b]:
                support[a + step, b + step] += confidence
    for couple in couples:
        first = passages.starts[list(couple)]
        for a, b in first.tolist(), (first + passages.sizes[list(couple)] - 1).tolist():
            support[a, b] += 0.5
    return support


def _likest(
    passages: Passages, episode: Indices, one: int, other: int, settings: CounterpartSettings
) -> Iterator[tuple[int, int]]:
    for here, there in (one, other), (other, one):
        own, others = (np.arange(len(passages))[passages.rows(n)] for n in (here, there))
        for number in np.unique(episode[own]):
            rows, near = own[episode[own] == number], others[abs(episode[others] - number) <= 1]
            likeness = passages.meaning[rows] @ passages.meaning[near].T
            likeness -= settings.next_scene * (episode[near] != number)
            best = near[np.argsort(-likeness, axis=1, kind="stable")[:, : settings.likest]]
            for row, partners in zip(rows.tolist(), best.tolist(), strict=True):
                yield from ((min(row, partner), max(row, partner)) for partner in partners)
