"""Event coreference: average-link clustering that only ever compares near neighbours."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from storystitch.encoder import Vectors, unit
from storystitch.learned import Network
from storystitch.plot.evidence import Evidence
from storystitch.plot.identity import Identity
from storystitch.plot.kinship import likeness
from storystitch.plot.story import Indices, Story

THRESHOLD = 0.36

_NEIGHBOURS = 20
_CELL = 2048  # The most groups that are all compared with each other in a search for neighbours.
_PASSES = 3
_DELEGATES = 5
_STEP = 0.1  # One round makes the merges that are within this of the best.
_HOPELESS = 0.4  # Of the threshold. A pair that scores less is not looked at again.
_PAIRS_A_ROUND = 4096
# The network learned from sentences on a story's main events, where any two mentions are likelier
# to be one than in a whole article. Unrelated words are where that misleads it.
_RELATED_WORDS = 0.6
_DISCOUNT = 0.7

_Pair = tuple[int, int]


class Match(NamedTuple):
    """Two groups' mean probability of being one event, and the rows that agree best."""

    confidence: float
    a: int
    b: int


def resolve(
    story: Story,
    network: Network,
    *,
    threshold: float = THRESHOLD,
    groups: Iterable[Sequence[int]] | None = None,
    merge: Callable[[Match], bool] = lambda _: True,
) -> list[list[int]]:
    """Return the story's rows grouped by event, starting from `groups` or from single rows.

    Each merge is first put to `merge`, which may refuse it.
    """
    if not story.rows:
        return []
    singles = ([row] for row in range(len(story.rows)))
    clustering = _Clustering(story, network, singles if groups is None else groups)
    for _ in range(_PASSES):
        pairs = clustering.neighbours()
        while pairs:
            pairs = clustering.merge_best(pairs, threshold, merge)
    return sorted(clustering.groups.values())


class _Clustering:
    def __init__(self, story: Story, network: Network, groups: Iterable[Sequence[int]]) -> None:
        articles = likeness(story.articles)
        self._evidence, self._network = Evidence(story, articles), network
        self._keys, self._words = self._evidence.keys(), story.meanings.lemma
        self.groups = dict(enumerate(sorted(map(sorted, groups))))
        self._identity = Identity(story, articles, self.groups)
        self._unused = len(self.groups)  # A merged group gets a new number, so no score is stale.
        self._matches: dict[_Pair, Match] = {}

    def neighbours(self) -> set[_Pair]:
        numbers = np.array(list(self.groups))
        centres = unit(np.array([self._keys[rows].sum(axis=0) for rows in self.groups.values()]))
        pairs = set()
        for cell in _cells(centres, np.arange(len(numbers))):
            closeness = centres[cell] @ centres[cell].T
            count = min(_NEIGHBOURS + 1, len(cell))
            nearest = numbers[cell][np.argpartition(-closeness, count - 1)[:, :count]]
            for number, others in zip(numbers[cell].tolist(), nearest.tolist(), strict=True):
                pairs |= {_ordered(number, other) for other in others if other != number}
        return pairs

    def merge_best(
        self, pairs: set[_Pair], threshold: float, merge: Callable[[Match], bool]
    ) -> set[_Pair]:
        """Make one round of merges, and return the pairs that are still worth a look."""
        self._score(sorted(pairs - self._matches.keys()))
        matches = self._matches
        pairs = {pair for pair in pairs if matches[pair].confidence >= _HOPELESS * threshold}
        best = max((matches[pair].confidence for pair in pairs), default=0)
        if best < threshold:
            return set()
        level = max(threshold, best - _STEP)
        ready = [pair for pair in pairs if matches[pair].confidence >= level]
        now: dict[int, int] = {}
        for a, b in sorted(ready, key=lambda pair: (-matches[pair].confidence, pair)):
            if a in now or b in now:
                continue
            if self._identity.allows(a, b) and merge(matches[a, b]):
                now[a] = now[b] = self._join(a, b)
            else:
                matches[a, b] = matches[a, b]._replace(confidence=0.0)
        for pair in pairs:
            if pair[0] in now or pair[1] in now:
                del matches[pair]
        renumbered = (_ordered(now.get(a, a), now.get(b, b)) for a, b in pairs)
        return {(a, b) for a, b in renumbered if a != b}

    def _join(self, a: int, b: int) -> int:
        number, self._unused = self._unused, self._unused + 1
        self.groups[number] = sorted(self.groups.pop(a) + self.groups.pop(b))
        self._identity.join(a, b, number)
        return number

    def _score(self, pairs: Sequence[_Pair]) -> None:
        for start in range(0, len(pairs), _PAIRS_A_ROUND):
            some = pairs[start : start + _PAIRS_A_ROUND]
            samples = [list(product(*map(self._delegates, pair))) for pair in some]
            these, those = np.array([rows for sample in samples for rows in sample]).T
            measures = self._evidence.between(these, those)
            related = (
                np.einsum("ij,ij->i", self._words[these], self._words[those]) >= _RELATED_WORDS
            )
            likelihood = self._network.probabilities(measures)[:, 1]
            scores = iter((likelihood * np.where(related, 1, _DISCOUNT)).tolist())
            for pair, sample in zip(some, samples, strict=True):
                own = [next(scores) for _ in sample]
                self._matches[pair] = Match(sum(own) / len(own), *sample[own.index(max(own))])

    def _delegates(self, number: int) -> list[int]:
        rows = self.groups[number]
        if len(rows) <= _DELEGATES:
            return rows
        return [rows[(2 * at + 1) * len(rows) // (2 * _DELEGATES)] for at in range(_DELEGATES)]


def _ordered(a: int, b: int) -> _Pair:
    return (a, b) if a < b else (b, a)


def _cells(vectors: Vectors, members: Indices) -> Iterator[Indices]:
    """Halve the vectors along the line on which they vary most, until each part is small."""
    if len(members) <= _CELL:
        yield members
        return
    centred = vectors[members] - vectors[members].mean(axis=0)
    direction = centred[0]
    for _ in range(5):
        direction = unit(centred @ direction @ centred)
    for half in np.array_split(members[np.argsort(centred @ direction, kind="stable")], 2):
        yield from _cells(vectors, half)
