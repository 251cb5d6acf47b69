"""How likely each pair of passages is to be a parallel."""

from collections.abc import Sequence

import numpy as np

from storystitch.encoder import Vectors
from storystitch.learned.network import Network
from storystitch.stitcher.matching.candidates import Pairs
from storystitch.stitcher.matching.context import context
from storystitch.stitcher.matching.evidence import evidence
from storystitch.stitcher.matching.weights import probability


def score(pairs: Pairs, rounds: Sequence[Network]) -> Vectors:
    """Judge each pair by its words, then again by how it sits among the other likely pairs."""
    if not len(pairs):
        return np.empty(0, np.float32)
    features = evidence(pairs)
    belief = probability(rounds[0], features)
    for network in rounds[1:]:
        belief = probability(network, features | context(pairs, belief))
    edition = pairs.passages.editions[pairs.passages.telling]
    belief[edition[pairs.a] == edition[pairs.b]] = 1  # Only the same places were paired.
    return belief
