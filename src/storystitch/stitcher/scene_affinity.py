"""How likely each two passages that are read close together are to be in one scene."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.special import expit

from storystitch.graph.passages import Passages
from storystitch.learned.protocols import Classifier, Features
from storystitch.support.vectors import Indices, Vectors, batches, unit

_A_TELLING = 20  # The most passages of a scene, for each of at least 4 and at most 16 tellings.
_ROWS_AT_ONCE = 256


def affinity(
    passages: Passages,
    order: Indices,
    scenes: sparse.csr_array,
    opening: Vectors,
    network: Classifier,
) -> sparse.csr_array:
    """Return a chance for each pair within reach in `order`, with the earlier read as the row."""
    ends, chances = [], []
    for a, b, features in nearby_pairs(passages, order, scenes, opening):
        ends.append([a, b])
        chances.append(network.probabilities(features)[:, 1])
    return sparse.csr_array((np.hstack(chances), np.hstack(ends)), shape=scenes.shape)


def nearby_pairs(
    passages: Passages, order: Indices, scenes: sparse.csr_array, opening: Vectors
) -> Iterator[tuple[Indices, Indices, Features]]:
    reach = _A_TELLING * np.clip(len(passages.sizes), 4, 16)
    breaks = np.cumsum(-np.log1p(-expit(opening).clip(max=0.9)))
    """Within a telling, exp(-difference) is the chance that no scene opens between two passages."""
    around = passages.neighbours(dict.fromkeys(range(-8, 9), 1.0)).tocoo()
    around.data = np.exp(-np.abs(breaks[around.row] - breaks[around.col])).astype(np.float32)
    setting = unit(around @ passages.meaning)
    told = passages.telling[order]
    side_by_side = np.array(
        [len(set(told[max(0, n - reach // 8) : n + reach // 8 + 1])) for n in range(len(told))]
    )
    for some in batches(len(order), _ROWS_AT_ONCE):
        these, those = order[some], order[some.start : some.stop + reach]
        apart = np.arange(len(those)) - np.arange(len(these))[:, None]
        i, j = np.nonzero((apart > 0) & (apart < reach))
        a, b = these[i], those[j]
        own = passages.telling[a] == passages.telling[b]
        tellings = (side_by_side[some.start + i] + side_by_side[some.start + j]) / 2
        features = {
            "one_telling": own,
            "unbroken": own * np.exp(-np.abs(breaks[a] - breaks[b])),
            "aligned": np.sqrt(scenes[these][:, those].toarray()[i, j]),
            "distance": np.log1p((j - i) / tellings),
            "meaning": (passages.meaning[these] @ passages.meaning[those].T)[i, j],
            "setting": (setting[these] @ setting[those].T)[i, j],
        }
        yield a, b, features
