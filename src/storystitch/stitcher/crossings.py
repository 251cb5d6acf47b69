"""What it costs to take a pair as parallel, in the other pairs that it would cross."""

from itertools import pairwise

import numpy as np

from storystitch.stitcher.matching.candidates import Pairs
from storystitch.support.vectors import Indices, Vectors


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
