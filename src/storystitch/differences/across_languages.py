"""Comparing parallels that are not both English: only by numbers and names, where that is safe.

Such passages are never said to agree, unless they are the same words.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

import networkx as nx
import numpy as np

from storystitch.differences.confirming import events_of
from storystitch.differences.grouping import weight
from storystitch.lang import en
from storystitch.lang.numbers import Number, numbers_in
from storystitch.learned.protocols import Encoder
from storystitch.model import (
    Difference,
    DifferenceKind,
    Parallel,
    PassageRef,
    Span,
    TimelineData,
)
from storystitch.model.fragments import ENGLISH
from storystitch.support.folding import folded

_Clash = tuple[DifferenceKind, Span, Span, float]


@dataclass(frozen=True)
class AcrossSettings:
    sure: float = 0.8  # The least confidence of a parallel that is compared.
    same_thing: float = 0.3  # The least cosine of the words that two numbers count,
    measure: float = 0.8  # and of such a word and the unit that it is taken for.
    trust: float = 0.8  # A difference is this share as sure as its parallel.


def with_differences_across(
    timeline: TimelineData, encoder: Encoder, settings: AcrossSettings
) -> TimelineData:
    story = _Story(timeline, encoder, settings)
    clashes = [
        clash
        for one in timeline.parallels
        if story.is_across(one) and one.confidence >= settings.sure and story.is_one_to_one(one)
        for clash in (*story.numbers_differ(one), *story.names_differ(one))
    ]

    def judged(one: Parallel) -> Parallel:
        is_same = folded(timeline.passage(one.a).text) == folded(timeline.passage(one.b).text)
        return replace(one, agreement="agrees") if is_same and story.is_across(one) else one

    found = list(story.disputes(clashes))
    fuller = (old for old in timeline.differences if not any(_holds(new, old) for new in found))
    differences = tuple(sorted((*fuller, *found), key=lambda one: -weight(one)))
    return replace(
        timeline, differences=differences, parallels=tuple(map(judged, timeline.parallels))
    )


def _holds(whole: Difference, part: Difference) -> bool:
    """Tell whether a dispute already has every word of one among the English tellings."""
    spans = [span for side in whole.variants for span in side]
    return all(any(map(span.overlap, spans)) for side in part.variants for span in side)


class _Story:
    def __init__(self, timeline: TimelineData, encoder: Encoder, settings: AcrossSettings) -> None:
        self._timeline, self._encoder, self._settings = timeline, encoder, settings
        self._language = {one.name: one.language or ENGLISH for one in timeline.fragments}
        self._partners: dict[tuple[PassageRef, str], int] = defaultdict(int)
        self._sure: dict[PassageRef, list[PassageRef]] = defaultdict(list)
        for one in timeline.parallels:
            for a, b in permutations((one.a, one.b)):
                self._partners[a, b.fragment] += 1
                self._sure[a] += [b] if one.confidence >= settings.sure else []
        self._all_names = {
            one.name: {
                name for p in one.passages for name in self._names(PassageRef(one.name, p.id))
            }
            for one in timeline.fragments
        }
        self._said: dict[Span, int | str | None] = {}

    def is_across(self, one: Parallel) -> bool:
        return {self._language[one.a.fragment], self._language[one.b.fragment]} != {ENGLISH}

    def is_one_to_one(self, one: Parallel) -> bool:
        """Where a translator split a sentence, what seems to be missing is in its neighbour."""
        return self._partners[one.a, one.b.fragment] == self._partners[one.b, one.a.fragment] == 1

    def numbers_differ(self, one: Parallel) -> Iterator[_Clash]:
        """Each has one plain number that the other lacks, and the two count the same thing."""
        these, those = self._numbers(one.a), self._numbers(one.b)
        own = [
            [number for number in some if number.value not in {n.value for n in others} - {None}]
            for some, others in permutations((these, those))
        ]
        if len(these) == len(those) and all(len(some) == 1 and some[0].value for some in own):
            a, b = (Span(*ref, *some[0][:2]) for ref, some in zip((one.a, one.b), own, strict=True))
            if self._count_the_same(a, b):
                self._said |= {a: own[0][0].value, b: own[1][0].value}
                yield "number", a, b, one.confidence

    def names_differ(self, one: Parallel) -> Iterator[_Clash]:
        """Names are translated, so both tellings must be seen to spell both names alike."""
        these, those = self._names(one.a), self._names(one.b)
        known = self._all_names[one.a.fragment] & self._all_names[one.b.fragment]
        own = [list(some.keys() - others.keys()) for some, others in permutations((these, those))]
        if all(len(some) == 1 and some[0] in known for some in own):
            a, b = these[own[0][0]], those[own[1][0]]
            # One may name who acts, and the other whom it is done to.
            if (part := self._part(a)) and part == self._part(b):
                self._said |= {a: own[0][0], b: own[1][0]}
                yield "name", a, b, one.confidence

    def disputes(self, clashes: Sequence[_Clash]) -> Iterator[Difference]:
        """Make one entry of clashes that share words, with a side for each thing said."""
        graph: nx.Graph[Span] = nx.Graph((a, b) for _, a, b, _ in clashes)
        for spans in sorted(map(sorted, nx.connected_components(graph))):
            sides: dict[object, dict[Span, None]] = defaultdict(dict)
            for span in spans:
                sides[self._said[span]] |= dict.fromkeys([span, *self._echoes(span)])
            sure, kind = max((sure, kind) for kind, a, _, sure in clashes if a in spans)
            variants = tuple(map(tuple, sides.values()))
            yield Difference(
                kind,
                variants,
                events_of(self._timeline, spans),
                round(self._settings.trust * sure, 3),
            )

    def _echoes(self, span: Span) -> Iterator[Span]:
        """Yield the same number or name in each parallel of its passage."""
        said = self._said[span]
        for ref in self._sure[span.passage_ref]:
            numbers = [Span(*ref, *one[:2]) for one in self._numbers(ref) if one.value == said]
            yield from numbers[:1] or filter(None, [self._names(ref).get(str(said))])

    def _numbers(self, ref: PassageRef) -> list[Number]:
        return numbers_in(self._timeline.passage(ref).text, self._language[ref.fragment])

    def _names(self, ref: PassageRef) -> Mapping[str, Span]:
        words = (w for w in self._timeline.passage(ref).words if w.kind in ("name", "place"))
        spans = (Span(*ref, word.start, word.end) for word in words)
        return {folded(self._timeline.words(span)): span for span in spans}

    def _part(self, span: Span) -> str | None:
        roles = (role for one in self._timeline.passage(span).mentions for role in one.roles)
        label = next((r.label for r in roles if r.start <= span.start < r.end), None)
        return label if label in ("agent", "patient", "recipient") else None

    def _count_the_same(self, a: Span, b: Span) -> bool:
        """Read the word after each number alone, so that two weeks are not set against 14 days."""
        counted = []
        for span in a, b:
            passage = self._timeline.passage(span)
            after = [word for word in passage.words if span.end <= word.start <= span.end + 5]
            verbs = {one.start for one in passage.mentions if one.form == "verb"}
            counted += [passage.text[w.start : w.end] for w in after[:1] if w.start not in verbs]
        if len(counted) < 2:
            return False
        vectors = np.stack([one.sentence for one in self._encoder.encode([*counted, *en.MEASURES])])
        measures = {
            en.MEASURES[row.argmax()] if row.max() >= self._settings.measure else None
            for row in vectors[:2] @ vectors[2:].T
        }
        is_alike = vectors[0] @ vectors[1] >= self._settings.same_thing
        return bool(is_alike) and len(measures) == 1 and en.CLOCK_MEASURE not in measures
