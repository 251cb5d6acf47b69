"""What the other likely parallels say for or against each one."""

from itertools import pairwise

import numpy as np

from storystitch.learned.features import both_ways
from storystitch.learned.protocols import Features
from storystitch.stitcher.backbone import lay_out
from storystitch.stitcher.matching.candidates import Pairs
from storystitch.support.vectors import Indices, Vectors

_NEGLIGIBLE = 0.04
_FADING = {1: 1.0, 2: 0.6, 3: 0.4, 4: 0.25, 5: 0.15}


def context(pairs: Pairs, belief: Vectors) -> Features:
    """Describe each pair by the current `belief`, a probability, in all the others."""
    passages = pairs.passages
    belief = np.where(belief < _NEGLIGIBLE, np.float32(0), belief)
    upper = pairs.matrix(belief)
    ahead = passages.neighbours(_FADING)
    step = passages.neighbours({1: 1})
    beside = step + step.T
    close = beside + passages.neighbours({-2: 1, 2: 1})
    claimed, loss = pairs.total(belief), crossed(pairs, belief)
    nearby = np.stack([pairs.sample(upper @ close), pairs.sample(close @ upper)])
    return {
        "belief": belief,
        **both_ways(
            "run", np.sqrt([pairs.sample(way @ upper @ way.T) for way in (ahead, ahead.T.tocsr())])
        ),
        **both_ways("next", [pairs.sample(way @ upper @ way.T) for way in (step, step.T.tocsr())]),
        "against_run": np.sqrt(pairs.sample(ahead @ upper @ ahead + ahead.T @ upper @ ahead.T)),
        **both_ways("adjoining", [pairs.sample(upper @ beside), pairs.sample(beside @ upper)]),
        **both_ways("claimed_elsewhere", np.clip(claimed - belief - nearby, 0, 2)),
        **both_ways("best_belief", pairs.best(belief)),
        "crossed": np.log1p(loss),
        "apart": np.log1p(_apart(pairs, belief**4 / (1 + loss) ** 2)),
        **_third_tellings(pairs, belief, claimed),
    }


def _third_tellings(pairs: Pairs, belief: Vectors, claimed: Vectors) -> Features:
    """Two passages that match the same passage of a third telling likely match each other."""
    upper = pairs.matrix(belief)
    whole = (upper + upper.T).tocsr()
    agreed = pairs.sample(whole @ whole)
    elsewhere = np.maximum(whole.sum(axis=1)[np.stack([pairs.a, pairs.b])] - claimed, 0)
    return {
        "thirds_agree": agreed / np.sqrt((elsewhere + 0.3).prod(axis=0)),
        "thirds_heard": np.minimum(elsewhere.min(axis=0), 2),
    }


def _apart(pairs: Pairs, pull: Vectors) -> Vectors:
    """Return how far apart each pair lies once all tellings are laid out together."""
    tied = pull > _NEGLIGIBLE**2
    a, b, strength = pairs.a[tied], pairs.b[tied], pull[tied]
    position = lay_out(pairs.passages, a, b, strength)
    for _ in range(2):  # Ties that stay stretched are likely wrong, and are let go.
        position = lay_out(pairs.passages, a, b, strength / (1 + (position[a] - position[b]) ** 2))
    apart: Vectors = np.abs(position[pairs.a] - position[pairs.b]).astype(np.float32)
    return apart


def crossed(pairs: Pairs, belief: Vectors) -> Vectors:
    """Return how much belief the best in-order alignment of two tellings loses by each pair.

    It is zero for a pair on that alignment or compatible with it.
    """
    weight = belief.astype(np.float64) ** 2
    loss = np.zeros(len(pairs), np.float32)
    by_couple = np.argsort(pairs.couple, kind="stable")
    for some in np.split(by_couple, np.flatnonzero(np.diff(pairs.couple[by_couple])) + 1):
        a, b = pairs.a[some], pairs.b[some]
        before = _best_chain_before(a, b - b.min(), weight[some])
        after = _best_chain_before(-a[::-1], (b.max() - b)[::-1], weight[some][::-1])[::-1]
        through = before + weight[some] + after
        loss[some] = through.max() - through
    return loss


def _best_chain_before(rows: Indices, columns: Indices, weight: np.ndarray) -> np.ndarray:
    """Return, for each pair, the weight of the heaviest chain in earlier rows and columns."""
    best = np.zeros(columns.max() + 2)
    result = np.empty(len(rows))
    bounds = [0, *(np.flatnonzero(np.diff(rows)) + 1), len(rows)]
    for start, end in pairwise(bounds):
        here = columns[start:end]
        result[start:end] = before = best[here]
        best[here + 1] = np.maximum(best[here + 1], before + weight[start:end])
        np.maximum.accumulate(best, out=best)
    return result
