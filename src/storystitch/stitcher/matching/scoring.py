"""How likely each pair of passages is to be a parallel."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from scipy import sparse

from storystitch.graph.passages import Passages
from storystitch.learned import memory
from storystitch.learned.features import both_ways
from storystitch.learned.protocols import Classifier, Features
from storystitch.stitcher.alignment.aligner import Aligner
from storystitch.stitcher.matching.candidates import (
    Candidates,
    CandidateSettings,
    Pairs,
    find_candidates,
)
from storystitch.support.vectors import Vectors, dots, highest


class PairScorer(Protocol):
    def __call__(self, candidates: Candidates) -> Vectors:
        """Return each pair's probability of being a parallel."""


@dataclass(frozen=True)
class LearnedScorer:
    network: Classifier

    def __call__(self, candidates: Candidates) -> Vectors:
        pairs, passages = candidates.pairs, candidates.pairs.passages
        if not len(pairs):
            return np.empty(0, np.float32)
        belief = self.network.probabilities(parallel_features(candidates))[:, 1]
        edition = passages.editions[passages.telling]
        same_place = passages.place[pairs.a] == passages.place[pairs.b]
        return np.where(edition[pairs.a] == edition[pairs.b], same_place, belief)


class _Scores(NamedTuple):
    """Candidates and their beliefs, as arrays that can be kept."""

    ends: tuple[np.ndarray, np.ndarray]
    features: dict[str, np.ndarray]
    scenes: tuple[np.ndarray, np.ndarray, np.ndarray]
    closest: np.ndarray
    belief: np.ndarray


def score(
    passages: Passages, aligner: Aligner, scorer: PairScorer, settings: CandidateSettings
) -> tuple[Candidates, Vectors]:
    """Return the candidates, and each one's probability of being a parallel."""

    def scored() -> _Scores:
        pairs, features, scenes, closest = found = find_candidates(passages, aligner, settings)
        cells = scenes.data, scenes.indices, scenes.indptr
        return _Scores((pairs.a, pairs.b), features, cells, closest, scorer(found))

    def unpacked() -> tuple[Candidates, Vectors]:
        ends, features, cells, closest, belief = memory.kept("scores", inputs, _Scores, scored)
        scenes = sparse.csr_array(cells, shape=(len(passages), len(passages)), copy=True)
        return Candidates(Pairs(passages, *ends), features, scenes, closest), belief

    inputs = passages.key, settings
    return memory.held("candidates", inputs, unpacked)


def parallel_features(candidates: Candidates) -> Features:
    """Two passages that match the same passage of a third telling likely match each other."""
    pairs, features, scenes, _ = candidates
    belief = features["both_ways"]
    upper = pairs.matrix(belief)
    whole = (upper + upper.T).tocsr()
    elsewhere = np.maximum(whole.sum(axis=1)[np.stack([pairs.a, pairs.b])] - pairs.total(belief), 0)
    near = dots(whole, pairs.a, scenes, pairs.b) + dots(scenes, pairs.a, whole, pairs.b)
    return features | {
        "thirds_agree": np.sqrt(
            dots(whole, pairs.a, whole, pairs.b) / np.sqrt((elsewhere + 0.3).prod(axis=0))
        ),
        "thirds_near": np.sqrt(near / (elsewhere.sum(axis=0) + 1)),
        "thirds_heard": np.minimum(elsewhere.min(axis=0), 2),
        **(_as_translations(pairs, features) if "bead" in features else {}),
    }


def _as_translations(pairs: Pairs, features: Features) -> Features:
    """Where a telling has a translation, a pair that falls short of that is only a like scene."""
    tellings = pairs.passages.telling[np.stack([pairs.a, pairs.b])]
    literal, usual = (highest(features[name], tellings) for name in ("literal", "usual"))
    return both_ways("most_literal", literal) | {
        "as_usual": features["meaning"] / np.maximum(usual.min(axis=0), 0.2)
    }
