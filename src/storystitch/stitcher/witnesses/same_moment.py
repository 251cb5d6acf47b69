"""How likely two witnesses' passages are to tell one moment, once the accounts share an axis."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit

from storystitch.stitcher.matching.candidates import Pairs
from storystitch.stitcher.witnesses.common_axis import Axis
from storystitch.stitcher.witnesses.resemblance import Resemblance
from storystitch.support.vectors import Indices, Vectors, dots
from storystitch.times.story_clock import StoryClock

_REACH = 320  # Passages: as far as `scene_affinity` looks.


@dataclass(frozen=True)
class MomentSettings:
    """The coefficients of a logistic regression, and what overrules it."""

    base: float = -2.15
    alike: float = 0.25
    neighbours: float = 0.5
    together: float = 1.15
    aligned: float = 2.0
    both_timed: float = 1.0  # Witnesses give the time of the same few happenings.
    sure: float = 0.8  # The wording alone is so close that they match wherever they stand.


def same_moment(
    pairs: Pairs,
    belief: Vectors,
    resemblance: Resemblance,
    axis: Axis,
    clock: StoryClock,
    settings: MomentSettings,
) -> Vectors:
    """`belief` is each pair's chance as a narrative would judge it, by wording and by order."""
    passages, a, b = pairs.passages, pairs.a, pairs.b
    around = passages.neighbours({-1: 0.5, 1: 0.5})
    timed = np.zeros(len(passages), bool)
    timed[[passages.index[r.mention.passage_ref] for r in clock.readings if r.on_the_clock]] = True
    odds = (
        settings.base
        + settings.alike * dots(resemblance.left, a, resemblance.right, b)
        + settings.neighbours * dots(around @ resemblance.left, a, around @ resemblance.right, b)
        + settings.together * np.log(dots(axis.profile, a, axis.profile, b) + 0.01)
        + settings.aligned * np.sqrt(belief)
        + settings.both_timed * (timed[a] & timed[b])
    )
    chance: Vectors = np.where(belief >= settings.sure, belief, expit(odds)).astype(np.float32)
    return chance


def twins_of(pairs: Pairs, belief: Vectors, settings: MomentSettings) -> dict[int, int]:
    """Return the surest partner of each row that has a sure one."""
    twins: dict[int, int] = {}
    for n in sorted(np.flatnonzero(belief >= settings.sure), key=belief.__getitem__):
        twins |= {int(pairs.a[n]): int(pairs.b[n]), int(pairs.b[n]): int(pairs.a[n])}
    return twins


def side_by_side(axis: Axis, order: Indices, telling: Indices) -> sparse.csr_array:
    """Return how surely passages of different accounts are of one time, if near in `order`."""
    a = np.concatenate([order[: len(order) - n] for n in range(min(_REACH, len(order)))])
    b = np.concatenate([order[n:] for n in range(min(_REACH, len(order)))])
    a, b = a[telling[a] != telling[b]], b[telling[a] != telling[b]]
    upper = sparse.csr_array((dots(axis.profile, a, axis.profile, b), (a, b)), (len(order),) * 2)
    return (upper + upper.T).tocsr()
