"""Event coreference: average-link clustering that only ever compares near neighbours."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from storystitch.graph.matches import Match
from storystitch.learned.protocols import Classifier
from storystitch.plot import tolls
from storystitch.plot.article_likeness import likeness
from storystitch.plot.coreference_evidence import Evidence
from storystitch.plot.coreference_vetoes import Vetoes, VetoSettings
from storystitch.plot.mention_table import MentionTable
from storystitch.support.vectors import Indices, Vectors, dots, unit

_PAIRS_A_ROUND = 4096
_Pair = tuple[int, int]


@dataclass(frozen=True)
class CoreferenceSettings:
    threshold: float = 0.33
    neighbours: int = 20
    cell: int = 2048  # The most groups that are all compared with each other to find neighbours.
    passes: int = 3
    delegates: int = 8
    step: float = 0.1  # One round makes the merges that are within this of the best.
    hopeless: float = 0.4  # Of the threshold. A pair that scores less is not looked at again.
    # The network learned from sentences on a story's main events, where any two mentions are
    # likelier to be one than in a whole article. Unrelated words are where that misleads it.
    related_words: float = 0.6
    discount: float = 0.7
    vetoes: VetoSettings = VetoSettings()


def resolve(
    story: MentionTable,
    network: Classifier,
    settings: CoreferenceSettings = CoreferenceSettings(),
    *,
    groups: Iterable[Sequence[int]] | None = None,
    merge: Callable[[Match], bool] = lambda _: True,
) -> list[list[int]]:
    """Return the story's rows grouped by event, starting from `groups` or from single rows.

    Each merge is first put to `merge`, which may refuse it. It is given the two rows that agree
    best, and their groups' mean probability of being one event.
    """
    if not story.rows:
        return []
    singles = ([row] for row in range(len(story.rows)))
    clustering = _Clustering(story, network, settings, singles if groups is None else groups)
    for _ in range(settings.passes):
        pairs = clustering.neighbours()
        while pairs:
            pairs = clustering.merge_best(pairs, merge)
    clustering.merge_tolls(merge)
    return sorted(clustering.groups.values())


class _Clustering:
    def __init__(
        self,
        story: MentionTable,
        network: Classifier,
        settings: CoreferenceSettings,
        groups: Iterable[Sequence[int]],
    ) -> None:
        self._settings, articles = settings, likeness(story.articles)
        self._evidence, self._network = Evidence(story, articles), network
        self._keys, self._words = self._evidence.keys(), story.meanings.lemma
        self.groups = dict(enumerate(sorted(map(sorted, groups))))
        self._vetoes = Vetoes(story, articles, self.groups, settings.vetoes)
        self._unused = len(self.groups)  # A merged group gets a new number, so no score is stale.
        self._story, self._sureness = story, dict.fromkeys(self.groups, 1.0)
        self._matches: dict[_Pair, Match] = {}

    def neighbours(self) -> set[_Pair]:
        numbers = np.array(list(self.groups))
        centres = unit(np.array([self._keys[rows].sum(axis=0) for rows in self.groups.values()]))
        pairs = set()
        for cell in _cells(centres, np.arange(len(numbers)), self._settings.cell):
            closeness = centres[cell] @ centres[cell].T
            count = min(self._settings.neighbours + 1, len(cell))
            nearest = numbers[cell][np.argpartition(-closeness, count - 1)[:, :count]]
            for number, others in zip(numbers[cell].tolist(), nearest.tolist(), strict=True):
                pairs |= {_ordered(number, other) for other in others if other != number}
        return pairs

    def merge_best(self, pairs: set[_Pair], merge: Callable[[Match], bool]) -> set[_Pair]:
        """Make one round of merges, and return the pairs that are still worth a look."""
        self._score(sorted(pairs - self._matches.keys()))
        matches, settings = self._matches, self._settings
        pairs = {
            pair
            for pair in pairs
            if matches[pair].confidence >= settings.hopeless * settings.threshold
        }
        best = max((matches[pair].confidence for pair in pairs), default=0)
        if best < settings.threshold:
            return set()
        level = max(settings.threshold, best - settings.step)
        ready = [pair for pair in pairs if matches[pair].confidence >= level]
        now: dict[int, int] = {}
        for a, b in sorted(ready, key=lambda pair: (-matches[pair].confidence, pair)):
            if a in now or b in now:
                continue
            if self._vetoes.allows(a, b) and merge(matches[a, b]):
                now[a] = now[b] = self._join(a, b, matches[a, b].confidence)
            else:
                matches[a, b] = replace(matches[a, b], confidence=0.0)
        for pair in pairs:
            if pair[0] in now or pair[1] in now:
                del matches[pair]
        renumbered = (_ordered(now.get(a, a), now.get(b, b)) for a, b in pairs)
        return {(a, b) for a, b in renumbered if a != b}

    def merge_tolls(self, merge: Callable[[Match], bool]) -> None:
        """Articles that open with one event give one toll, as surely as that event is one."""
        rows, articles = self._story.rows, self._story.articles
        group_of = {row: number for number, members in self.groups.items() for row in members}
        openers, found = defaultdict(set), defaultdict(list)
        for index, row in enumerate(rows):
            article = articles[row.article]
            if tolls.is_headline_toll(row, article):
                found[row.article].append(index)
            elif row.eligible and row.passage in tolls.opening(article) and not tolls.recalled(row):
                openers[group_of[index]].add(row.article)
        sureness = {event: self._sureness[event] for event in openers}
        for event in sorted(openers, key=lambda one: (-len(openers[one]), one)):
            told = sorted(index for article in openers[event] for index in found[article])
            first: dict[str, int] = {}
            for index in told:
                other = first.setdefault(rows[index].lemma, index)
                a, b, match = group_of[other], group_of[index], Match(other, index, sureness[event])
                if a != b and self._vetoes.allows(a, b) and merge(match):
                    joined = self._join(a, b, match.confidence)
                    group_of |= dict.fromkeys(self.groups[joined], joined)

    def _join(self, a: int, b: int, confidence: float) -> int:
        number, self._unused = self._unused, self._unused + 1
        self._sureness[number] = min(confidence, self._sureness.pop(a), self._sureness.pop(b))
        self.groups[number] = sorted(self.groups.pop(a) + self.groups.pop(b))
        self._vetoes.join(a, b, number)
        return number

    def _score(self, pairs: Sequence[_Pair]) -> None:
        for start in range(0, len(pairs), _PAIRS_A_ROUND):
            some = pairs[start : start + _PAIRS_A_ROUND]
            samples = [list(product(*map(self._delegates, pair))) for pair in some]
            these, those = np.array([rows for sample in samples for rows in sample]).T
            measures = self._evidence.between(these, those)
            related = dots(self._words, these, self._words, those) >= self._settings.related_words
            likelihood = self._network.probabilities(measures)[:, 1]
            scores = iter((likelihood * np.where(related, 1, self._settings.discount)).tolist())
            for pair, sample in zip(some, samples, strict=True):
                own = [next(scores) for _ in sample]
                a, b = sample[own.index(max(own))]
                self._matches[pair] = Match(a, b, sum(own) / len(own))

    def _delegates(self, number: int) -> list[int]:
        rows, most = self.groups[number], self._settings.delegates
        if len(rows) <= most:
            return rows
        return [rows[(2 * at + 1) * len(rows) // (2 * most)] for at in range(most)]


def _ordered(a: int, b: int) -> _Pair:
    return (a, b) if a < b else (b, a)


def _cells(vectors: Vectors, members: Indices, most: int) -> Iterator[Indices]:
    """Halve the vectors along the line on which they vary most, until each part is small."""
    if len(members) <= most:
        yield members
        return
    centred = vectors[members] - vectors[members].mean(axis=0)
    direction = centred[0]
    for _ in range(5):
        direction = unit(centred @ direction @ centred)
    for half in np.array_split(members[np.argsort(centred @ direction, kind="stable")], 2):
        yield from _cells(vectors, half, most)
