"""How late each thing happened, by a Bradley-Terry model.

The log-odds that one mention follows another are the difference of their two scores, plus, within a
sentence, a term for how it joins them. Plot links, even doubtful ones, add their own. Least squares
makes one number of all these for each event.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg

from storystitch.learned.protocols import Classifier, Features
from storystitch.model import PlotLink
from storystitch.plot import order_cues
from storystitch.plot.mention_table import MentionTable
from storystitch.support.vectors import Indices, Vectors

A_MOMENT = 1e-4
"""Enough lateness to put one event straight after another."""


class OrderClassifiers(NamedTuple):
    mentions: Classifier
    pairs: Classifier


@dataclass(frozen=True)
class LatenessSettings:
    """The weights are against a mention's own score, which has 1."""

    binding: float = 1  # The weight of two mentions side by side in a sentence.
    linking: float = 2  # That of a sure plot link.
    lead: float = 1.5  # The log-odds that a plot link runs with time.


class Lateness:
    def __init__(
        self,
        story: MentionTable,
        links: Sequence[PlotLink],
        networks: OrderClassifiers,
        settings: LatenessSettings,
    ) -> None:
        features, pairs = order_cues.mention_features(story), list(story.neighbours())
        self._in_article = _log_odds(networks.mentions, features)
        self._in_itself = _log_odds(networks.mentions, order_cues.out_of_context(features))
        self._first, self._second = np.array(pairs, np.intp).reshape(-1, 2).T
        self._joints = _log_odds(networks.pairs, order_cues.pair_features(story, pairs))
        # Pairs say most where they are close, and a crowded sentence has many that are not.
        self._weights = settings.binding / (self._second - self._first) ** 2
        self._taking_place = [
            (a, b) for a, b in pairs if order_cues.takes_place(story.rows[a], story.rows[b])
        ]
        # A guess at a cause must not outvote what the sentence says.
        links = [one for one in links if not order_cues.are_ordered_outright(*story.ends_of(one))]
        ends = [(story.index[link.source], story.index[link.target]) for link in links]
        self._sources, self._targets = np.array(ends, np.intp).reshape(-1, 2).T
        self._leads = settings.lead * np.array([1 if one.type == "rising" else -1 for one in links])
        self._confidences = settings.linking * np.array([link.confidence for link in links])

    def of_mentions(self) -> Vectors:
        """Return a score for each row, which compares only with those of its own article."""
        return self._fitted(self._in_article, np.arange(len(self._in_article)))

    def of_events(self, event: Indices) -> Vectors:
        """Return a score for each event, given that of each row. It compares within a day.

        Ages are left out, as one day is news to one article and background to the next.
        """
        scores = self._fitted(self._in_itself, event)
        joined = Counter((event[a], event[b]) for a, b in self._taking_place)
        own = scores.copy()
        for (subject, verb), _ in reversed(joined.most_common()):
            scores[verb] = min(own[verb], own[subject] + A_MOMENT)
        return scores

    def _fitted(self, scores: Vectors, group: Indices) -> Vectors:
        a, b = self._first, self._second
        members = sparse.csr_array((np.ones(len(group)), (np.arange(len(group)), group)))
        steps, gaps = members[b] - members[a], scores[b] - scores[a] + self._joints
        steps = sparse.vstack([steps, members[self._targets] - members[self._sources]])
        gaps = np.concatenate([gaps, self._leads])
        weighed = steps.T @ sparse.diags_array(np.concatenate([self._weights, self._confidences]))
        normal = members.T @ members + weighed @ steps
        scaling = sparse.diags_array(1 / normal.diagonal())
        fitted: Vectors = cg(normal, members.T @ scores + weighed @ gaps, M=scaling, rtol=1e-8)[0]
        return fitted.astype(np.float32)


def _log_odds(network: Classifier, features: Features) -> Vectors:
    shares = np.log(np.maximum(network.probabilities(features), np.finfo(np.float32).tiny))
    odds: Vectors = shares[:, 1] - shares[:, 0]
    return odds
