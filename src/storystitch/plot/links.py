"""Plot links: which event of an article explains which.

One network reads each sentence alone. A second weighs a pair of events by all that the first
found for it, in this article and in the others, and its verdict extends to every pair of their
mentions. Nothing is inferred by transitivity.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby, product
from typing import NamedTuple

import numpy as np

from storystitch.encoder import Vectors, unit
from storystitch.learned import Network
from storystitch.model import PlotLink
from storystitch.plot import dating, wording
from storystitch.plot.story import Story

THRESHOLD = 0.2
STATED = 0.8
"""The least confidence of a link that a sentence states outright."""

_NEAR = 3  # Sentences. Events farther apart are weighed only if one recurs, or they meet elsewhere.
_RECURRING = 4  # An article's most mentioned events, which are weighed against all its others.
_PAIRS_A_ROUND = 8192


class LinkNetworks(NamedTuple):
    sentences: Network
    events: Network


@dataclass(frozen=True, slots=True, eq=False)
class Telling:
    """One article's eligible mentions of one event."""

    event: int
    rows: tuple[int, ...]


class Readings:
    """What single sentences say: for two things, how often they meet and which leads to which."""

    def __init__(self) -> None:
        self._leads: dict[tuple[Hashable, Hashable], list[float]] = defaultdict(list)

    def add(self, a: Hashable, b: Hashable, rising: float, falling: float) -> None:
        self._leads[a, b].append(rising)
        self._leads[b, a].append(falling)

    def summaries(self) -> dict[tuple[Hashable, Hashable], tuple[float, float, float]]:
        return {
            pair: (max(scores), sum(scores) / len(scores), 1 - 1 / (1 + len(scores)))
            for pair, scores in self._leads.items()
        }


def read_sentences(story: Story, network: Network) -> Vectors:
    """Return the probabilities of no link, rising and falling for each of `sentence_pairs`."""
    pairs = wording.sentence_pairs(story)
    rounds = (pairs[at : at + _PAIRS_A_ROUND] for at in range(0, len(pairs), _PAIRS_A_ROUND))
    scores = [network.probabilities(*wording.features(story, some)) for some in rounds]
    return np.vstack([np.zeros((0, 3), np.float32), *scores])


def plot_links(
    story: Story,
    events: Sequence[Sequence[int]],
    networks: LinkNetworks,
    threshold: float = THRESHOLD,
) -> list[PlotLink]:
    """Return the links between the mentions of each article, given the rows of each event."""
    weigher = Weigher(story, events, read_sentences(story, networks.sentences))
    links = []
    for pairs in weigher.candidates():
        forward = networks.events.probabilities(weigher.features(pairs))
        backward = networks.events.probabilities(weigher.features([(b, a) for a, b in pairs]))
        leads = (forward[:, 1:] + backward[:, :0:-1]) / 2
        for (a, b), (a_leads, b_leads) in zip(pairs, leads.tolist(), strict=True):
            signals = {
                pair: cue
                for pair in map(_in_text_order, product(a.rows, b.rows))
                if (cue := weigher.signals.get(pair))
            }
            if signals or max(a_leads, b_leads) >= threshold:
                links += _extended(story, a, b, a_leads, b_leads, signals)
    return sorted(links, key=lambda link: (link.source, link.target))


def _in_text_order(rows: tuple[int, int]) -> tuple[int, int]:
    return min(rows), max(rows)


def _extended(
    story: Story,
    a: Telling,
    b: Telling,
    a_leads: float,
    b_leads: float,
    signals: dict[tuple[int, int], wording.Signal],
) -> Iterator[PlotLink]:
    confidence, cause = max(a_leads, b_leads), a if a_leads >= b_leads else b
    for (first, _), stated in list(signals.items())[:1]:
        confidence, cause = max(confidence, STATED), a if (first in a.rows) == stated.rising else b
    for source, target in map(_in_text_order, product(a.rows, b.rows)):
        cue = signals.get((source, target))
        yield PlotLink(
            story.rows[source].ref,
            story.rows[target].ref,
            "rising" if (cue.rising if cue else source in cause.rows) else "falling",
            round(confidence, 3),
            explicit=cue is not None,
            signal=cue.text if cue else None,
        )


class Weigher:
    """Gathers the evidence on pairs of events that one article tells."""

    def __init__(self, story: Story, events: Sequence[Sequence[int]], scores: Vectors) -> None:
        self._story = story
        rows = story.rows
        self._event = {row: number for number, members in enumerate(events) for row in members}
        pairs = wording.sentence_pairs(story)
        self.signals = {(a, b): cue for a, b in pairs if (cue := wording.signal(rows[a], rows[b]))}
        self._lemma = story.lemma.tolist()
        readings = Readings()
        roles: dict[Hashable, list[tuple[float, float]]] = defaultdict(list)
        for (a, b), (_, rising, falling) in zip(pairs, scores.tolist(), strict=True):
            for one, other in zip(self._keys(a), self._keys(b), strict=True):
                readings.add(one, other, rising, falling)
                roles[one].append((rising, falling))
                roles[other].append((falling, rising))
        self._readings = readings.summaries()
        self._roles = {key: np.mean(found, axis=0).tolist() for key, found in roles.items()}
        self._reach = [len({rows[row].article for row in members}) for members in events]
        self._described: dict[Telling, tuple[list[float], Vectors]] = {}
        self._ancestry: dict[Telling, tuple[Vectors, Vectors]] = {}

    def candidates(self) -> Iterator[list[tuple[Telling, Telling]]]:
        """Yield the pairs to weigh, an article at a time."""
        rows = self._story.rows
        eligible = (index for index, row in enumerate(rows) if row.eligible)
        for _, own in groupby(eligible, key=lambda index: rows[index].article):
            by_event = defaultdict(list)
            for row in own:
                by_event[self._event[row]].append(row)
            tellings = [Telling(event, tuple(members)) for event, members in by_event.items()]
            recurring = sorted(tellings, key=lambda one: -len(one.rows))[:_RECURRING]
            pairs = [
                (a, b)
                for a, b in combinations(tellings, 2)
                if a in recurring
                or b in recurring
                or (a.event, b.event) in self._readings
                or self._distance(a, b)[0] <= _NEAR
            ]
            self._described = {one: self._describe(one, tellings) for one in tellings}
            if pairs:
                yield pairs

    def features(self, pairs: Sequence[tuple[Telling, Telling]]) -> Vectors:
        """Measure pairs from the article that `candidates` last yielded."""
        return np.array([self._measure(a, b) for a, b in pairs], np.float32)

    def _keys(self, row: int) -> tuple[Hashable, ...]:
        """A mention as its event and as its word, which makes up for missed coreference."""
        event, lemma, article = self._event[row], self._lemma[row], self._story.rows[row].article
        return (article, event), event, (article, "word", lemma), ("word", lemma)

    def _distance(self, a: Telling, b: Telling) -> tuple[int, int]:
        rows = self._story.rows
        return min(
            (abs(rows[i].sentence - rows[j].sentence), abs(i - j)) for i in a.rows for j in b.rows
        )

    def _describe(self, one: Telling, tellings: Sequence[Telling]) -> tuple[list[float], Vectors]:
        rows = [self._story.rows[row] for row in one.rows]
        keys = self._keys(one.rows[0])
        traits = [
            1 / len(rows),
            len(rows) / max(len(other.rows) for other in tellings),
            math.sqrt(self._reach[one.event] / max(self._reach[other.event] for other in tellings)),
            1 / (1 + rows[0].sentence),
            sum(row.mention.form == "noun" for row in rows) / len(rows),
            sum(row.report.event_class == "occurrence" for row in rows) / len(rows),
            max(1 / max(len(row.report.path), 1) for row in rows),
            *self._roles.get(keys[0], (0.0, 0.0)),
            *self._roles.get(keys[3], (0.0, 0.0)),
        ]
        meanings = self._story.meanings
        members = list(one.rows)
        vectors = [part[members].sum(axis=0) for part in (meanings.head, meanings.sentence)]
        return [*traits, len(tellings) ** -0.5], unit(np.array(vectors))

    def _measure(self, a: Telling, b: Telling) -> list[float]:
        rows = self._story.rows
        (traits_a, vectors_a), (traits_b, vectors_b) = self._described[a], self._described[b]
        sentences, mentions = self._distance(a, b)
        measures = [sentences == 0, 1 / (1 + sentences), 1 / mentions, a.rows[0] < b.rows[0]]
        for one, other in zip(self._keys(a.rows[0]), self._keys(b.rows[0]), strict=True):
            measures += self._readings.get((one, other), (0.0, 0.0, 0.0))
            measures += self._readings.get((other, one), (0.0, 0.0, 0.0))[:2]
        dates = [next((rows[i].date for i in one.rows if rows[i].date), None) for one in (a, b)]
        gap = dating.gap(dates[0], dates[1]) if dates[0] and dates[1] else None
        return [
            *measures,
            gap is not None and gap <= 0,
            gap is not None and gap > 7,
            self._lemma[a.rows[0]] == self._lemma[b.rows[0]],
            *(vectors_a * vectors_b).sum(axis=1).tolist(),
            *traits_a,
            *traits_b[:-1],
        ]
