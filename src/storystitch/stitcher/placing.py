"""Where each passage belongs on the timeline, when the tellings leave some choice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from storystitch.graph.matches import Match, ends_of
from storystitch.graph.passages import Passages
from storystitch.stitcher.backbone import families, lay_out
from storystitch.support.vectors import Vectors


@dataclass(frozen=True)
class PlacingSettings:
    scene: int = 3  # An unshared stretch this long is a scene, and should not interrupt another.
    reach: float = 8


def positions(
    passages: Passages, matches: Sequence[Match], opening: Vectors, settings: PlacingSettings
) -> NDArray[np.float64]:
    """Return each passage's position. `opening` holds its log-odds of opening a scene."""
    kept = [match for match in matches if not match.conflict]
    a, b = ends_of(kept)
    position = lay_out(passages, a, b, [match.confidence**2 for match in kept])
    # Tellings that never meet are read one after the other, the largest family first.
    family = families(passages, a, b)
    turn = np.argsort(np.argsort(-np.bincount(family), kind="stable"))[family]
    position += turn * (np.ptp(position) + 2 * len(passages) + settings.reach)

    shared = np.isin(np.arange(len(passages)), np.r_[a, b])
    breaks = np.flatnonzero(shared | np.roll(shared, 1))
    breaks = breaks[np.argsort(position[breaks], kind="stable")]
    ladder, placed = position[breaks], position.copy()
    for first, last in _stretches(passages, shared):
        wanted = position[first : last + 1].mean()
        if last - first + 1 >= settings.scene:
            low = position[first - 1] if passages.place[first] else -np.inf
            high = position[last + 1] if passages.has_neighbour(np.array([last]), 1) else np.inf
            if np.isfinite(high - low):
                # What the other tellings add goes at the end where this one likelier changes scene.
                wanted = low + (high - low) * expit(opening[first] - opening[last + 1])
            bounds = [
                max(low + 0.5, wanted - settings.reach),
                min(high + 0.5, wanted + settings.reach),
            ]
            rows = breaks[slice(*np.searchsorted(ladder, bounds))]
            rows = rows[passages.telling[rows] != passages.telling[first]]
            if len(rows):
                merit = opening[rows] - np.abs(position[rows] - wanted) / settings.reach
                wanted = position[rows[merit.argmax()]] - 0.5
        placed[first : last + 1] = wanted  # One position keeps the stretch whole.
    return placed


def _stretches(passages: Passages, shared: NDArray[np.bool_]) -> Iterator[tuple[int, int]]:
    """Yield the first and last row of each run of passages that no other telling has."""
    rows = np.arange(len(passages))
    opens = ~shared & (np.roll(shared, 1) | ~passages.has_neighbour(rows, -1))
    closes = ~shared & (np.roll(shared, -1) | ~passages.has_neighbour(rows, 1))
    yield from zip(rows[opens].tolist(), rows[closes].tolist(), strict=True)
