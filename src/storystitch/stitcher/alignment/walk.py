"""One telling as a walk through another: a hidden Markov model, solved by forward-backward.

The state is a passage of the other telling. From one of its passages to the next the walker stays,
steps, skips ahead at about the ratio of the two lengths, turns back or jumps anywhere. It may also
be away, telling what the other lacks, and so the two need not start or end together. How often it
makes each kind of move is estimated for each pair of tellings, by Baum-Welch.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from storystitch.support.vectors import Vectors

Array = NDArray[np.float64]


@dataclass(frozen=True)
class WalkSettings:
    back: float = 0.05
    jump: float = 0.02
    habit: float = 20  # The moves that it takes to outweigh the shares above.
    unlike: float = (
        0.15  # The chance that a passage is in its place, yet worded like nothing there.
    )
    leave: float = 0.03
    come_back: float = 0.2
    shared_end: float = (
        0.6  # The chance that two tellings start together, and again that they end so.
    )


class Walk(NamedTuple):
    """Arrays have a row for each passage of the walker, and a column for each of the other."""

    at: Vectors
    """The chance that the walker is there, whether or not the words are alike."""
    matched: Vectors
    unordered: Vectors
    """The chance of a match if order is ignored, and there is one."""
    evidence: float
    """The log-likelihood ratio, a passage, of a walk against words in no order."""


def walk(log_odds: Vectors, settings: WalkSettings) -> Walk:
    rows, columns = log_odds.shape
    unordered = softmax(log_odds.astype(float), axis=1)
    chain = _Chain((1 - settings.unlike) * columns * unordered + settings.unlike, settings)
    moves, usual = _moves(columns / rows, columns, settings)
    counts = chain.solve(usual, moves).counts(usual, moves)
    shares = (counts + settings.habit * usual) / (counts.sum() + settings.habit)
    solved = chain.solve(shares, moves)
    at = solved.forward[:, 0] * solved.backward[:, 0]
    matched = at * (1 - settings.unlike / chain.emission)
    return Walk(
        at.astype("f"), matched.astype("f"), unordered.astype("f"), np.log(solved.scale).mean()
    )


def _moves(pace: float, columns: int, settings: WalkSettings) -> tuple[Array, Array]:
    """Return each local move's distribution over offsets, and the share of each and of jumps."""
    ahead, behind = 1 + 1.5 * max(pace, 0.7), 2 + pace
    reach = min(round(6 * max(ahead, behind)), columns)
    offsets = np.arange(-reach, reach + 1)

    def geometric(steps: NDArray[np.intp], mean: float) -> Array:
        return np.where(steps > 0, (1 - 1 / mean) ** (np.abs(steps) - 1) / mean, 0)

    moves = [offsets == 0, offsets == 1, geometric(offsets, ahead), geometric(-offsets, behind)]
    stay = np.clip(1 - pace, 0.2, 0.8) / (1 if pace < 2 else 2)
    onward, step = 1 - stay - settings.back - settings.jump, 0.4 / max(pace, 1)
    shares = [stay, onward * step, onward * (1 - step), settings.back, settings.jump]
    return np.array(moves), np.array(shares)


class _Solved(NamedTuple):
    """`forward` and `backward` are by row, then present or away, then column."""

    chain: "_Chain"
    forward: Array
    backward: Array
    scale: Array

    def counts(self, shares: Array, moves: Array) -> Array:
        """Return the expected number of each kind of move."""
        leaving = self.chain.switch[:, 0] @ self.forward[:-1]
        arriving = (self.backward[:, 0] * self.chain.emission / self.scale[:, None])[1:]
        flow, reach = leaving.T @ arriving, moves.shape[1] // 2
        by_offset = np.array([flow.trace(offset) for offset in range(-reach, reach + 1)])
        counts: Array = shares * np.r_[moves @ by_offset, flow.sum() / len(flow)]
        return counts


class _Chain:
    def __init__(self, emission: Array, settings: WalkSettings) -> None:
        rows, columns = emission.shape
        self.emission = emission
        near = softmax(-np.arange(columns) / (1 + columns / rows + 0.02 * columns))
        self._start = settings.shared_end * near + (1 - settings.shared_end) / columns
        leave, back = settings.leave, settings.come_back
        self.switch = np.array([[1 - leave, leave], [back, 1 - back]])  # Present, or away.

    def solve(self, shares: Array, moves: Array) -> _Solved:
        emission, switch = self.emission, self.switch
        (rows, columns), kernel, reach = emission.shape, shares[:-1] @ moves, moves.shape[1] // 2

        def moved(chances: Array, kernel: Array) -> Array:
            local: Array = np.convolve(chances, kernel)[reach : reach + columns]
            local += shares[-1] * chances.sum() / columns
            return local

        forward, backward = np.empty((2, rows, 2, columns))
        scale, state = np.empty(rows), np.outer([0.8, 0.2], self._start)
        for row in range(rows):
            state[0] *= emission[row]
            scale[row] = state.sum()
            forward[row] = state / scale[row]
            state = switch.T @ forward[row]
            state[0] = moved(state[0], kernel)
        backward[-1] = self._start[::-1] / (forward[-1].sum(axis=0) @ self._start[::-1])
        for row in range(rows - 1, 0, -1):
            state = backward[row] / scale[row]
            state[0] = moved(state[0] * emission[row], kernel[::-1])
            backward[row - 1] = switch @ state
        return _Solved(self, forward, backward, scale)
