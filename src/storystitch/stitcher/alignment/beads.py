"""Two tellings as translations of each other: Gale and Church's beads, by forward-backward.

A bead is a few passages of one telling that render a few of the other. Translators split and join
sentences, so a bead is judged whole: by its summed vectors, its two lengths and, as Moore has it,
by how much likelier each side makes the words of the other.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import logit

from storystitch.learned.protocols import Features
from storystitch.stitcher.alignment.likeness import Likeness, own_centres
from storystitch.stitcher.alignment.profiles import Profile
from storystitch.support.vectors import Vectors, unit

Array = NDArray[np.float64]
Shape = tuple[int, int]

_SHAPES = (1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1)
_DOUBT = 4  # Passages.
_LEAST_SPREAD = 0.05
_LEAST_USUAL = 0.55  # A cosine. Tellings that share nothing have their best matches too.


@dataclass(frozen=True)
class BeadSettings:
    """Log-odds, and what each kind of evidence adds to them."""

    base: float = -2
    further: float = -2.2  # For each passage beyond the first two.
    skip: float = -0.7  # For a passage that is in no bead.
    sense: float = 4
    words: float = 0.35
    length: float = 0.6
    unmatched: float = 0.1  # What a word with no counterpart counts as having found.


class _Runs(NamedTuple):
    """Each has a row for every run of so many passages."""

    vectors: Vectors
    length: Vectors
    words: sparse.csr_array
    surprise: Vectors
    """For each word of the other telling, the log of how much better than usual it is found."""

    @classmethod
    def of(
        cls, telling: Profile, centre: Vectors, found: Vectors, size: int, unmatched: float
    ) -> Self:
        runs = sparse.diags_array(
            np.ones(size), offsets=range(size), shape=(len(telling) - size + 1, len(telling))
        ).astype(np.float32)
        weight = np.sqrt(telling.characters)[:, None]
        has = sliding_window_view(found, size, axis=0).max(axis=-1) ** 2 + unmatched
        average = has.mean() if has.size else 0
        return cls(
            unit(runs @ (unit(telling.sentences - centre) * weight)),
            np.log(runs @ telling.characters + 0.2 * telling.characters.mean()),
            runs @ telling.words,
            np.log(has * (len(has) + _DOUBT) / (has.sum(axis=0) + _DOUBT * average)),
        )


class _Usual(NamedTuple):
    """What a match is like between two tellings."""

    cosine: float
    ratio: float
    """Of the lengths, as a log."""
    spread: float
    """How far that strays in a match, and `by_chance` in any pair."""
    by_chance: float

    @classmethod
    def of(cls, a: _Runs, b: _Runs, matched: Vectors) -> Self:
        likely = matched >= min(0.1, matched.max())
        weights = matched[likely] ** 2 + 1e-9

        def typical(values: Vectors) -> float:
            return float(np.quantile(values[likely], 0.5, weights=weights, method="inverted_cdf"))

        gap = a.length[:, None] - b.length
        strays = np.abs(gap - (ratio := typical(gap)))
        by_chance = max(float(np.median(strays)), _LEAST_SPREAD)
        spread = np.average([typical(strays), by_chance], weights=[weights.sum(), _DOUBT / 2])
        spread = np.clip(spread, _LEAST_SPREAD, by_chance)
        return cls(typical(a.vectors @ b.vectors.T), ratio, float(spread), by_chance)

    def length_odds(self, a: _Runs, b: _Runs) -> Vectors:
        gap = a.length[:, None] - b.length - self.ratio
        return _log_density(gap, self.spread) - _log_density(gap, self.by_chance)


def as_translations(
    a: Profile, b: Profile, likeness: Likeness, matched: Vectors, settings: BeadSettings
) -> Features:
    """Return arrays with a cell for each two passages. `matched` is a first opinion of each."""
    these, those = (
        {
            size: _Runs.of(telling, centre, found, size, settings.unmatched)
            for size in range(1, min(len(telling), max(map(max, _SHAPES))) + 1)
        }
        for telling, centre, found in zip(
            (a, b), own_centres(a.sentences, b.sentences), likeness.found[::-1], strict=True
        )
    )
    usual = _Usual.of(these[1], those[1], matched)
    odds = {
        (high, wide): _log_odds(these[high], those[wide], usual, settings)
        + settings.further * (high + wide - 2)
        for high, wide in _SHAPES
        if high in these and wide in those
    }
    bead = _chances(odds, settings.skip)
    of_the_couple = {
        "usual": usual.cosine,
        "literal": np.log(usual.by_chance / usual.spread),
        "across": a.language != b.language,
    }
    return {
        "bead": bead,
        "bead_odds": logit(bead.clip(1e-3, 1 - 1e-3)),
        "length_odds": usual.length_odds(these[1], those[1]),
        **{
            name: np.broadcast_to(np.float32(one), bead.shape)
            for name, one in of_the_couple.items()
        },
    }


def _log_odds(a: _Runs, b: _Runs, usual: _Usual, settings: BeadSettings) -> Array:
    odds: Vectors = (
        settings.base
        + settings.sense * (a.vectors @ b.vectors.T) / max(usual.cosine, _LEAST_USUAL)
        + settings.words * (a.words @ b.surprise.T + (b.words @ a.surprise.T).T)
        + settings.length * usual.length_odds(a, b)
    )
    return odds.astype(float)


def _chances(odds: Mapping[Shape, Array], skip: float) -> Vectors:
    """From the log-odds of each bead, by where it starts, to the chance that two share one."""
    before = _forward(odds, skip)
    after = _forward({shape: own[::-1, ::-1] for shape, own in odds.items()}, skip)[::-1, ::-1]
    chances = np.zeros(odds[1, 1].shape, np.float32)
    for (high, wide), own in odds.items():
        share = np.exp(before[:-high, :-wide] + own + after[high:, wide:] - before[-1, -1])
        for row, column in np.ndindex(high, wide):
            chances[row : row + len(share), column : column + share.shape[1]] += share
    return chances


def _log_density(gap: Vectors, spread: float) -> Vectors:
    """Student's t with three degrees of freedom, since a translator may leave out a clause."""
    density: Vectors = -2 * np.log1p((gap / (2.3 * spread)) ** 2) - np.log(spread)
    return density


def _forward(odds: Mapping[Shape, Array], skip: float) -> Array:
    """Return the log-weight of all ways to account for the first `row` and `column` passages."""
    rows, columns = odds[1, 1].shape
    skipped = skip * np.arange(columns + 1)
    total = np.tile(skipped, (rows + 1, 1))
    for row in range(1, rows + 1):
        here = total[row - 1] + skip
        for (high, wide), own in odds.items():
            if high <= row:
                here[wide:] = np.logaddexp(here[wide:], total[row - high, :-wide] + own[row - high])
        total[row] = np.logaddexp.accumulate(here - skipped) + skipped
    return total
