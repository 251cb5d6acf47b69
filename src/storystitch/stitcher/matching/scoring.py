"""How likely each pair of passages is to be a parallel."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from storystitch.learned.protocols import Classifier, Features
from storystitch.stitcher.matching.candidates import Pairs
from storystitch.stitcher.matching.pair_context import context
from storystitch.stitcher.matching.pair_evidence import evidence
from storystitch.support.vectors import Vectors


class PairScorer(Protocol):
    def __call__(self, pairs: Pairs) -> Vectors:
        """Return each pair's probability of being a parallel."""


@dataclass(frozen=True)
class LearnedScorer:
    """Judges each pair by its words, then again by how it sits among the other likely pairs."""

    rounds: Sequence[Classifier]
    likely: float = 0.6
    distinctive: int = 4  # Content words.

    def __call__(self, pairs: Pairs) -> Vectors:
        if not len(pairs):
            return np.empty(0, np.float32)
        features = evidence(pairs)
        belief = self.rounds[0].probabilities(features)[:, 1]
        for network in self.rounds[1:]:
            belief = network.probabilities(features | context(pairs, belief))[:, 1]
        evident = _self_evident(pairs, belief, features, self)
        belief = np.maximum(belief, np.float32(self.likely) * evident)
        edition = pairs.passages.editions[pairs.passages.telling]
        belief[edition[pairs.a] == edition[pairs.b]] = 1  # Only the same places were paired.
        return belief


def _self_evident(
    pairs: Pairs, belief: Vectors, features: Features, scorer: LearnedScorer
) -> NDArray[np.bool_]:
    """Find two kinds of match that are too rare in the training stories to be learned reliably.

    One is a distinctive sentence that both tellings have once, word for word, wherever it stands.
    The other is a repeated event, known by its verb and by the matches on either side of it.
    """
    passages = pairs.passages
    told = Counter(zip(passages.telling.tolist(), passages.texts, strict=True))
    wordings: dict[str, int] = {}
    wording = np.array(
        [
            wordings.setdefault(text, row)
            if told[telling, text] == 1 and len(passage.words) >= scorer.distinctive
            else row
            for row, (telling, text, passage) in enumerate(
                zip(passages.telling.tolist(), passages.texts, passages.passages, strict=True)
            )
        ]
    )
    likely, step = pairs.matrix(belief * (belief >= scorer.likely)), passages.neighbours({1: 1})
    flanked = pairs.sample(step @ likely @ step.T) * pairs.sample(step.T @ likely @ step) > 0
    evident: NDArray[np.bool_] = wording[pairs.a] == wording[pairs.b]
    evident |= flanked & (features["verbs_shared"] > 0)
    return evident
