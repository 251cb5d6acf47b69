"""How likely each pair of passages is to be a parallel."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from storystitch.encoder import Vectors
from storystitch.learned.network import Network
from storystitch.stitcher.matching.candidates import Pairs
from storystitch.stitcher.matching.context import context
from storystitch.stitcher.matching.evidence import evidence
from storystitch.stitcher.matching.weights import Features, probability

_LIKELY = 0.6
_DISTINCTIVE = 4  # Content words.


def score(pairs: Pairs, rounds: Sequence[Network]) -> Vectors:
    """Judge each pair by its words, then again by how it sits among the other likely pairs."""
    if not len(pairs):
        return np.empty(0, np.float32)
    features = evidence(pairs)
    belief = probability(rounds[0], features)
    for network in rounds[1:]:
        belief = probability(network, features | context(pairs, belief))
    belief = np.maximum(belief, np.float32(_LIKELY) * _self_evident(pairs, belief, features))
    edition = pairs.passages.editions[pairs.passages.telling]
    belief[edition[pairs.a] == edition[pairs.b]] = 1  # Only the same places were paired.
    return belief


def _self_evident(pairs: Pairs, belief: Vectors, features: Features) -> NDArray[np.bool_]:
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
            if told[telling, text] == 1 and len(passage.words) >= _DISTINCTIVE
            else row
            for row, (telling, text, passage) in enumerate(
                zip(passages.telling.tolist(), passages.texts, passages.passages, strict=True)
            )
        ]
    )
    likely, step = pairs.matrix(belief * (belief >= _LIKELY)), passages.neighbours({1: 1})
    flanked = pairs.sample(step @ likely @ step.T) * pairs.sample(step.T @ likely @ step) > 0
    evident: NDArray[np.bool_] = wording[pairs.a] == wording[pairs.b]
    return evident | (flanked & (features["verbs_shared"] > 0))
