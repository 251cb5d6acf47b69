"""Where each passage belongs on the timeline, when the tellings leave some choice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import isotonic_regression
from scipy.special import expit

from storystitch.graph.matches import Match, ends_of
from storystitch.graph.passages import Passages
from storystitch.stitcher.backbone import families, lay_out
from storystitch.support.vectors import Vectors


@dataclass(frozen=True)
class PlacingSettings:
    joining: float = 0.25  # Tellings with no match this sure are not laid side by side.
    sharpness: float = 4  # The power of its confidence with which a match pulls.
    scene: int = 3  # One telling's own run this long is a scene, and should not interrupt another.


def positions(
    passages: Passages,
    matches: Sequence[Match],
    likely: Sequence[Match],
    opening: Vectors,
    settings: PlacingSettings,
) -> NDArray[np.float64]:
    """Return each passage's position.

    All `matches` pull, but a run of passages with no `likely` one is a telling's own and stays
    whole. `opening` holds each passage's log-odds of opening a scene.
    """
    in_order = [match for match in matches if match.in_order]
    family = families(passages, *ends_of([m for m in in_order if m.confidence >= settings.joining]))
    kept = [match for match in in_order if family[match.a] == family[match.b]]
    a, b = ends_of(kept)
    position = lay_out(passages, a, b, [m.confidence**settings.sharpness for m in kept])
    # Tellings that never meet are read one after the other, the largest family first.
    turn = np.argsort(np.argsort(-np.bincount(family), kind="stable"))[family]
    position += turn * (np.ptp(position) + 1)

    sure = ends_of([m for m in likely if m.in_order and family[m.a] == family[m.b]])
    for first, last in _stretches(passages, np.isin(np.arange(len(passages)), sure)):
        wanted = position[first : last + 1].mean()
        inside = passages.place[first] and passages.has_neighbour(np.array([last]), 1)
        if inside and last - first + 1 >= settings.scene:
            # What the other tellings add goes at the end where this one likelier changes scene.
            low, high = position[first - 1], position[last + 1]
            wanted = low + (high - low) * expit(opening[first] - opening[last + 1])
        position[first : last + 1] = wanted  # One position keeps the stretch whole.
    for rows in map(passages.rows, range(len(passages.sizes))):
        position[rows] = isotonic_regression(position[rows]).x  # Springs can fold a telling back.
    return np.round(position, 4)


def _stretches(passages: Passages, shared: NDArray[np.bool_]) -> Iterator[tuple[int, int]]:
    """Yield the first and last row of each run of passages that no other telling has."""
    rows = np.arange(len(passages))
    opens = ~shared & (np.roll(shared, 1) | ~passages.has_neighbour(rows, -1))
    closes = ~shared & (np.roll(shared, -1) | ~passages.has_neighbour(rows, 1))
    yield from zip(rows[opens].tolist(), rows[closes].tolist(), strict=True)
