"""Every account as a walk along one axis of story time: coupled hidden Markov models.

The state is a slot of the axis. A passage is likely in a slot as far as it resembles what the other
witnesses tell there, and as far as stated times allow. Forward-backward is run on each account in
turn, against the others' current posteriors (mean-field inference). Accounts need not start or end
together, and only step back where `departures` gives them a chance to.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.ndimage import gaussian_filter1d
from scipy.special import softmax

from storystitch.graph.passages import Passages
from storystitch.model import PassageRef
from storystitch.stitcher.witnesses.departures import Step
from storystitch.stitcher.witnesses.resemblance import Resemblance
from storystitch.stitcher.witnesses.stated_order import stated_order
from storystitch.support.vectors import Indices, Vectors, unit
from storystitch.times.story_clock import StoryClock

Array = NDArray[np.float64]

_SLOTS = 60, 200


@dataclass(frozen=True)
class AxisSettings:
    sweeps: int = 12
    weight: float = 0.7  # Log-odds for a standard deviation of mean resemblance.
    doubt: float = 0.6  # A slot's evidence is shrunk as by this share of an average slot.
    blur: float = 1.5  # Slots.
    skip: float = 0.05  # The chance of passing over a long stretch.
    shared_end: float = 0.6  # The chance that an account starts at the start; so too for the end.
    wrong_clock: float = 0.01
    same_happening: float = 0.25  # Two passages this likely to be parallel may differ in time.
    anywhere: float = 0.1  # The chance that a departure is not to a point already told.


class Axis(NamedTuple):
    position: Array
    """Each passage's expected place, as the share of the story that comes before it."""
    profile: Vectors
    """Unit rows, whose dot product is near 1 for two passages that are told of the same time."""


def place_on_axis(
    passages: Passages,
    resemblance: Resemblance,
    belief: sparse.csr_array,
    steps: Mapping[PassageRef, Step],
    clock: StoryClock,
    settings: AxisSettings,
) -> Axis:
    """`belief` is symmetric, and holds the chance that two passages are parallel."""
    slots = int(np.clip(passages.sizes.max() * 2 // 3, *_SLOTS))
    accounts = list(map(passages.rows, range(len(passages.sizes))))
    lengths = [sum(steps[ref].pace for ref in passages.refs[rows]) for rows in accounts]
    walks = [
        _Walk(passages, rows, steps, resemblance, slots, np.sqrt(own * max(lengths)), settings)
        for rows, own in zip(accounts, lengths, strict=True)
    ]
    stated = [
        pair for pair in stated_order(passages, clock) if belief[pair] < settings.same_happening
    ]
    earlier, later = np.array(stated, np.intp).reshape(-1, 2).T
    sure, doubt = belief.power(4), settings.doubt * len(passages) / slots
    sure.data /= 1.01 - sure.data  # As odds, so that a near-copy all but fixes its partner.
    anywhere = np.full((len(passages), slots), 1 / slots)
    at = np.vstack([walk.solve(anywhere[walk.rows], anywhere[walk.rows]) for walk in walks])
    for _ in range(settings.sweeps):
        near = gaussian_filter1d(at, settings.blur, axis=1)
        told, crowd = resemblance.right.T @ near, near.sum(axis=0)
        for walk in walks:
            rows, own = walk.rows, near[walk.rows].copy()
            told -= resemblance.right[rows].T @ own
            crowd -= own.sum(axis=0)
            alike = resemblance.left[rows] @ told + belief[rows] @ near / resemblance.spread
            score = settings.weight * alike / (crowd + doubt) + np.log1p(slots * sure[rows] @ near)
            score += _as_stated(at, rows, earlier, later, settings.wrong_clock)
            # Damping keeps two accounts from chasing each other.
            at[rows] = (at[rows] + walk.solve(softmax(score, axis=1) + 1e-12, own)) / 2
            near[rows] = gaussian_filter1d(at[rows], settings.blur, axis=1)
            told += resemblance.right[rows].T @ near[rows]
            crowd += near[rows].sum(axis=0)
    crowd = at.sum(axis=0)
    position = at @ ((crowd.cumsum() - crowd / 2) / len(passages))
    near = gaussian_filter1d(at, settings.blur, axis=1)
    return Axis(position.round(5), unit(near / np.sqrt(near.sum(axis=0) + 1e-9)))


class _Walk:
    """One account's transitions."""

    def __init__(
        self,
        passages: Passages,
        rows: slice,
        steps: Mapping[PassageRef, Step],
        resemblance: Resemblance,
        slots: int,
        length: float,
        settings: AxisSettings,
    ) -> None:
        self.rows, self._settings = rows, settings
        self._steps = [steps[ref] for ref in passages.refs[rows]]
        self._left_at = [
            passages.index[step.left_at] - rows.start if step.left_at else 0 for step in self._steps
        ]
        self._onward = [
            _onward(slots, step.pace * slots / length, step.pace * settings.skip)
            for step in self._steps
        ]
        self._left, self._right = resemblance.left[rows], resemblance.right[rows]
        near = softmax(-np.arange(slots) / (slots / 20))
        self._start = settings.shared_end * near + (1 - settings.shared_end) / slots

    def solve(self, emission: Array, last: Array) -> Array:
        """Return the posterior of each passage, given `last`, the previous estimate of it."""
        stay = [1 - step.leave - step.resume for step in self._steps]
        landing = [self._landing(n, last) for n in range(len(emission))]
        forward, backward = np.empty((2, *emission.shape))
        state = self._start
        for n in range(len(emission)):
            state = stay[n] * forward[n - 1] @ self._onward[n] + landing[n] if n else state
            forward[n] = state * emission[n] / (state @ emission[n])
        backward[-1] = self._start[::-1] if self._steps[-1].pace == 1 else 1
        for n in range(len(emission) - 1, 0, -1):
            ahead = backward[n] * emission[n]
            state = stay[n] * self._onward[n] @ ahead + np.sum(landing[n] * ahead)
            backward[n - 1] = state / state.sum()
        both: Array = forward * backward + 1e-300
        both /= both.sum(axis=1, keepdims=True)
        return both

    def _landing(self, n: int, last: Array) -> Array | float:
        """A witness who leaves the order mostly returns to something like what is now told."""
        step, anywhere = self._steps[n], self._settings.anywhere
        landing: Array | float = 0
        if step.restart:
            landing += step.leave * self._start
        elif step.leave:
            likest = softmax(self._right[:n] @ self._left[n]) @ last[:n]
            landing += step.leave * ((1 - anywhere) * likest + anywhere / len(likest))
        if step.resume:
            landing += step.resume * last[self._left_at[n]] @ self._onward[n]
        return landing


@cache
def _onward(slots: int, pace: float, skip: float) -> Array:
    """Return the transition matrix: a geometric step with the mean `pace`, or else a long skip."""
    ahead = np.arange(slots) - np.arange(slots)[:, None]
    step = (pace / (1 + pace)) ** np.abs(ahead) / (1 + pace)
    far = np.exp(-2 * np.abs(ahead) / slots) * 2 / slots
    matrix: Array = (ahead >= 0) * ((1 - skip) * step + skip * far * (ahead > 0))
    return matrix


def _as_stated(at: Array, rows: slice, earlier: Indices, later: Indices, wrong: float) -> Array:
    """Return, for each of these passages in each slot, the log-chance of the stated order."""
    score = np.zeros_like(at[rows])
    for own, other, direction in ((later, earlier, 1), (earlier, later, -1)):
        mine = (rows.start <= own) & (own < rows.stop)
        theirs = at[other[mine]]
        passed = theirs[:, ::direction].cumsum(axis=1)[:, ::direction] - theirs / 2
        np.add.at(score, own[mine] - rows.start, np.log(passed + wrong))
    return score
