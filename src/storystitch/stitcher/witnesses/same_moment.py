"""How likely two witnesses' passages are to be of one time, once the accounts share an axis."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from storystitch.graph.passages import Passages
from storystitch.stitcher.matching.candidates import Pairs
from storystitch.stitcher.witnesses.common_axis import Axis
from storystitch.stitcher.witnesses.resemblance import Resemblance
from storystitch.support.vectors import Indices, Vectors, dots
from storystitch.times.story_clock import StoryClock

_AROUND = {offset: 0.8 * 0.45 ** abs(offset) for offset in range(-3, 4)}


class Weights(NamedTuple):
    """A logistic regression's coefficients, as `training/train_moments.py` prints them."""

    base: float = -3.27
    alike: float = 0.13
    same_words: float = 1.51
    together: float = 0.14
    aligned: float = -0.14
    aligned_around: float = 3.58


@dataclass(frozen=True)
class MomentSettings:
    weights: Weights = Weights()
    same_hour: float = 1.5  # Log-odds. Witnesses give the time of the same few happenings.
    sure: float = 0.8  # The wording alone is so close that they match wherever they stand.


class Evidence(NamedTuple):
    passages: Passages
    belief: sparse.csr_array
    """Symmetric: the chance of a parallel as a narrative would judge it, by wording and order."""
    resemblance: Resemblance
    axis: Axis

    def columns(self, a: Indices, b: Indices) -> Vectors:
        """Return a row for each pair, and a column for each of the `Weights`.

        One sentence says little, so two passages are also judged by those around them.
        """
        around, lemmas = self.passages.neighbours(_AROUND), self.passages.lemmas
        left, right = around @ self.resemblance.left, around @ self.resemblance.right
        columns = (
            np.ones(len(a)),
            dots(left, a, right, b),
            dots(lemmas, a, lemmas, b),
            np.log(dots(self.axis.profile, a, self.axis.profile, b) + 0.01),
            np.sqrt(_at(self.belief, a, b)),
            np.sqrt(_at(around @ self.belief @ around, a, b)),
        )
        return np.column_stack(columns).astype(np.float32)


def same_moment(
    pairs: Pairs, evidence: Evidence, clock: StoryClock, settings: MomentSettings
) -> Vectors:
    """Return each pair's chance of being a parallel. Short of sure, only a first choice has one."""
    a, b, index = pairs.a, pairs.b, evidence.passages.index
    timed = {index[one.mention.passage_ref]: one for one in clock.readings if one.on_the_clock}
    same_hour = [
        x in timed and y in timed and timed[x].near(timed[y]) for x, y in zip(a, b, strict=True)
    ]
    belief = _at(evidence.belief, a, b)
    # Being of one scene is half of it, so place alone never makes a parallel likely.
    both = (expit(evidence.columns(a, b) @ settings.weights) + belief) / 2
    odds = logit(both) + settings.same_hour * np.array(same_hour)
    chance = np.where(belief >= settings.sure, belief, expit(odds)).astype(np.float32)
    kept: Vectors = chance * (
        (belief >= settings.sure) | (pairs.best(chance) == chance).any(axis=0)
    )
    return kept


def same_scene(
    affinity: sparse.csr_array, evidence: Evidence, settings: MomentSettings
) -> sparse.csr_array:
    """Return a narrative's affinity with each pair from two accounts judged as testimony."""
    judged, telling = affinity.tocoo(copy=True), evidence.passages.telling
    across = telling[judged.row] != telling[judged.col]
    columns = evidence.columns(judged.row[across], judged.col[across])
    judged.data[across] = expit(columns @ settings.weights)
    return judged.tocsr()


def twins_of(belief: sparse.csr_array, settings: MomentSettings) -> dict[int, int]:
    """Return the surest partner of each row that has a sure one."""
    sure = np.flatnonzero(belief.max(axis=1).toarray().ravel() >= settings.sure)
    return dict(zip(sure.tolist(), np.ravel(belief.argmax(axis=1))[sure].tolist(), strict=True))


def _at(matrix: sparse.csr_array, a: Indices, b: Indices) -> Vectors:
    matrix.sort_indices()
    return np.asarray(matrix[a, b], np.float32) if len(a) else np.empty(0, np.float32)
