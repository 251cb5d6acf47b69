"""Fitting the two plot-link networks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from storystitch.encoder import Vectors
from storystitch.evaluate.news.corpus import Pair
from storystitch.learned import Network, train
from storystitch.plot import wording
from storystitch.plot.links import LinkNetworks
from storystitch.plot.story import Story
from storystitch.plot.weighing import Weigher

TYPES = {"PRECONDITION": "rising", "FALLING_ACTION": "falling"}
_FOLDS = 3


@dataclass(frozen=True, eq=False)
class Topic:
    """One story, with its rows grouped by event and its gold links."""

    story: Story
    events: Sequence[Sequence[int]]
    links: Mapping[Pair, str]

    def label(self, cause: int, effect: int) -> int:
        """Return 1 if the gold has the first row lead to the second, 2 if the reverse, else 0."""
        rows = self.story.rows
        kind = TYPES.get(
            self.links.get((rows[min(cause, effect)].ref, rows[max(cause, effect)].ref), "")
        )
        return 0 if kind is None else 1 if (kind == "rising") == (cause < effect) else 2

    @cached_property
    def sentences(self) -> tuple[Vectors, sparse.csr_array, list[int]]:
        pairs = wording.sentence_pairs(self.story)
        return *wording.features(self.story, pairs), [self.label(*pair) for pair in pairs]


def train_links(topics: Sequence[Topic]) -> LinkNetworks:
    """The second network learns from what the first makes of topics that it has not seen."""
    measured, labels = [], []
    for fold in range(_FOLDS):
        unseen = topics[fold::_FOLDS]
        reader = _train_reader([topic for topic in topics if topic not in unseen])
        for topic in unseen:
            weigher = Weigher(topic.story, topic.events, reader.probabilities(*topic.sentences[:2]))
            for batch in weigher.batches():
                these, those = batch.these.tolist(), batch.those.tolist()
                measured += [batch.forward, batch.backward]
                labels += [*map(topic.label, these, those), *map(topic.label, those, these)]
    weigher_network = train(
        np.vstack(measured), labels, classes=3, units=16, epochs=6, decay=1.5, members=3
    )
    return LinkNetworks(_train_reader(topics), weigher_network)


def _train_reader(topics: Sequence[Topic]) -> Network:
    measured, named, labels = zip(*(topic.sentences for topic in topics), strict=True)
    return train(
        np.vstack(measured),
        np.concatenate(labels),
        sparse.vstack(named, format="csr"),
        classes=3,
        units=32,
        epochs=7,
        decay=0.3,
        members=2,
        spread=0.1,
    )
