"""The evidence that one mention explains another, gathered from the whole story."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from storystitch.learned.features import by_column, chosen, prefixed
from storystitch.learned.protocols import Features
from storystitch.plot import link_wording
from storystitch.plot.mention_table import MentionTable
from storystitch.support.vectors import Indices, Vectors, unit
from storystitch.times import comparing

# Two events of an article are weighed if they are told close together, if they share a sentence
# anywhere in the story, or if one is among those that the article mentions most.
_NEAR_SENTENCES = 3
_NEAR_MENTIONS = 30
_RECURRING = 4
_CROWDED = 25  # Events. The corpus marks few in an article, and says nothing of more than this.
_PAIRS_A_ROUND = 2048
_UNMET = (0.0, 0.0, 0.0)
_KEYS = ("event_in_article", "event", "word_in_article", "word")
_LEADS = ("leads_most", "leads_mean", "met", "follows_most", "follows_mean")
_OF_A_PAIR = (
    *("told_first", "same_lemma", "dates_overlap", "dates_far"),
    *(f"{key}_{lead}" for key in _KEYS for lead in _LEADS),
)
_OF_AN_EVENT = (
    *("seldom", "often", "reach", "uncrowded", "early", "nouns", "occurrences", "shallow"),
    *("event_leads", "event_follows", "word_leads", "word_follows"),
)


@dataclass(frozen=True, slots=True, eq=False)
class _Telling:
    """One article's eligible mentions of one event."""

    event: int
    rows: list[int]
    date: str | None
    traits: list[float]
    """As `_OF_AN_EVENT` names them."""
    vectors: Vectors


class Batch(NamedTuple):
    """Pairs of rows, measured both ways round. Those of one pair of events share a `group`."""

    these: Indices
    those: Indices
    group: Indices
    forward: Features
    backward: Features


class Weigher:
    """`scores` are the probabilities of no link, rising and falling for each sentence pair."""

    def __init__(
        self, story: MentionTable, events: Sequence[Sequence[int]], scores: Vectors
    ) -> None:
        self._story, self._lemma = story, story.lemma.tolist()
        self._event = {row: number for number, members in enumerate(events) for row in members}
        self._reach = [len(set(story.article[list(members)])) for members in events]
        self._sentence = np.array([row.sentence for row in story.rows])
        self._own: dict[tuple[int, int], tuple[float, float, float]] = {}
        self._partners = defaultdict(set)
        leads, roles = defaultdict(list), defaultdict(list)
        strongest = np.zeros((len(story.rows), 2))
        pairs = link_wording.sentence_pairs(story)
        for (a, b), (unlinked, rising, falling) in zip(pairs, scores.tolist(), strict=True):
            for i, j, forth, back in ((a, b, rising, falling), (b, a, falling, rising)):
                self._own[i, j] = unlinked, forth, back
                self._partners[self._event[i]].add(self._event[j])
                strongest[i] = np.maximum(strongest[i], (forth, back))
                for one, other in zip(self._keys(i), self._keys(j), strict=True):
                    leads[one, other].append(forth)
                    roles[one].append((forth, back))
        self._leads = {
            pair: (max(found), sum(found) / len(found), 1 - 1 / (1 + len(found)))
            for pair, found in leads.items()
        }
        self._roles = {
            key: [sum(side) / len(found) for side in zip(*found, strict=True)]
            for key, found in roles.items()
        }
        self._mentions = {
            **by_column(("share", "typical"), _membership(story, events)),
            "early": 1 / (1 + self._sentence),
            **by_column(("leads", "follows"), strongest),
        }

    def batches(self) -> Iterator[Batch]:
        rows = self._story.rows
        eligible = (index for index, row in enumerate(rows) if row.eligible)
        for _, own in groupby(eligible, key=lambda index: rows[index].article):
            pairs = self._candidates(list(own))
            for start in range(0, len(pairs), _PAIRS_A_ROUND):
                yield self._batch(pairs[start : start + _PAIRS_A_ROUND])

    def _candidates(self, rows: Sequence[int]) -> list[tuple[_Telling, _Telling]]:
        members = defaultdict(list)
        for row in rows:
            members[self._event[row]].append(row)
        pairs = {
            (self._event[a], self._event[b])
            for at, a in enumerate(rows, 1)
            for b in rows[at : at + _NEAR_MENTIONS]
            if self._story.rows[b].sentence - self._story.rows[a].sentence <= _NEAR_SENTENCES
        }
        recurring = sorted(members, key=lambda event: -len(members[event]))[:_RECURRING]
        pairs.update(product(recurring, members))
        pairs.update((a, b) for a in members for b in self._partners[a] & members.keys())
        most = len(members[recurring[0]]), max(self._reach[event] for event in members)
        tellings = {
            event: self._telling(event, own, *most, len(members)) for event, own in members.items()
        }
        distinct = sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]})
        return [(tellings[a], tellings[b]) for a, b in distinct]

    def _batch(self, pairs: Sequence[tuple[_Telling, _Telling]]) -> Batch:
        group, these, those = np.array(
            [(n, i, j) for n, (a, b) in enumerate(pairs) for i in a.rows for j in b.rows]
        ).T
        starts = np.flatnonzero(np.diff(group, prepend=-1))
        sentences = np.abs(self._sentence[these] - self._sentence[those])
        fewest = np.minimum.reduceat(sentences, starts)[group]
        closest = np.minimum.reduceat(np.abs(these - those), starts)[group]
        vectors = [np.array([pair[side].vectors for pair in pairs]) for side in (0, 1)]
        likeness = np.einsum("pvd,pvd->pv", *vectors)[group]
        either_way = {
            "share_a_sentence": fewest == 0,
            "events_near": 1 / (1 + fewest),
            "events_adjacent": 1 / closest,
            "mentions_near": 1 / (1 + sentences),
            **by_column(("heads_alike", "sentences_alike"), likeness),
        }

        def measured(ends: Sequence[tuple[_Telling, _Telling]], a: Indices, b: Indices) -> Features:
            events = by_column(_OF_A_PAIR, [self._measure(*pair) for pair in ends])
            for side, name in enumerate(("event_a", "event_b")):
                events |= prefixed(name, by_column(_OF_AN_EVENT, [e[side].traits for e in ends]))
            own = [self._own.get(pair, _UNMET) for pair in zip(a.tolist(), b.tolist(), strict=True)]
            return {
                **either_way,
                **chosen(events, group),
                **by_column(("read_unlinked", "read_leads", "read_follows"), own),
                "mention_first": a < b,
                **prefixed("mention_a", chosen(self._mentions, a)),
                **prefixed("mention_b", chosen(self._mentions, b)),
            }

        backward = measured([(b, a) for a, b in pairs], those, these)
        return Batch(these, those, group, measured(pairs, these, those), backward)

    def _keys(self, row: int) -> tuple[Hashable, ...]:
        """A mention as its event and as its word, which makes up for missed coreference."""
        event, lemma, article = self._event[row], self._lemma[row], self._story.rows[row].article
        return (article, event), event, (article, "word", lemma), ("word", lemma)

    def _telling(
        self, event: int, members: list[int], most_mentions: int, most_reach: int, events: int
    ) -> _Telling:
        rows, meanings = [self._story.rows[row] for row in members], self._story.meanings
        in_article, *_, as_word = self._keys(members[0])
        traits = [
            1 / len(rows),
            len(rows) / most_mentions,
            math.sqrt(self._reach[event] / most_reach),
            min(events, _CROWDED) ** -0.5,
            1 / (1 + rows[0].sentence),
            sum(row.mention.form == "noun" for row in rows) / len(rows),
            sum(row.report.event_class == "occurrence" for row in rows) / len(rows),
            max(1 / max(len(row.report.path), 1) for row in rows),
            *self._roles.get(in_article, (0.0, 0.0)),
            *self._roles.get(as_word, (0.0, 0.0)),
        ]
        vectors = [part[members].sum(axis=0) for part in (meanings.head, meanings.sentence)]
        date = next((row.date for row in rows if row.date), None)
        return _Telling(event, members, date, traits, unit(np.array(vectors)))

    def _measure(self, a: _Telling, b: _Telling) -> list[float]:
        first, second = a.rows[0], b.rows[0]
        gap = comparing.gap(a.date, b.date) if a.date and b.date else 1
        measures = [first < second, self._lemma[first] == self._lemma[second], gap <= 0, gap > 7]
        leads: list[float] = []
        for one, other in zip(self._keys(first), self._keys(second), strict=True):
            leads += self._leads.get((one, other), _UNMET)
            leads += self._leads.get((other, one), _UNMET)[:2]
        return [*measures, *leads]


def _membership(story: MentionTable, events: Sequence[Sequence[int]]) -> Vectors:
    """Return for each row its share of its event, and how typical of that event it is."""
    heads = story.meanings.head
    found = np.zeros((len(heads), 2), np.float32)
    for members in map(list, events):
        found[members, 0] = 1 / len(members)
        found[members, 1] = heads[members] @ unit(heads[members].sum(axis=0))
    return found
