"""Cutting two long tellings into pieces to align, so that the cost grows in step with them."""

from collections.abc import Iterator

import numpy as np

from storystitch.stitcher.alignment.profiles import Profile
from storystitch.support.vectors import Indices, unit

_MOST_CELLS = 500_000
_MOST_ROWS = 500
_BLOCK = 20


def tiles(one: Profile, other: Profile) -> Iterator[tuple[Indices, Indices]]:
    """Yield each stretch of the shorter telling, with the likest blocks of the longer."""
    if len(one) > len(other):
        yield from ((these, those) for those, these in tiles(other, one))
    elif len(one) * len(other) <= _MOST_CELLS:
        yield np.arange(len(one)), np.arange(len(other))
    else:
        walker, ground = (unit(p.sentences - p.sentences.mean(axis=0)) for p in (one, other))
        block = np.arange(len(other)) // _BLOCK
        for rows in np.array_split(np.arange(len(one)), -(-len(one) // _MOST_ROWS)):
            alike = np.maximum.reduceat(
                walker[rows] @ ground.T, np.arange(0, len(other), _BLOCK), 1
            )
            votes = ((alike / alike.max(axis=1, keepdims=True, initial=1e-6)).clip(0) ** 8).sum(
                axis=0
            )
            votes = np.convolve(votes, [0.5, 1, 0.5])[1:-1]
            kept = np.argsort(-votes, kind="stable")[: _MOST_CELLS // len(rows) // _BLOCK]
            yield rows, np.flatnonzero(np.isin(block, kept))
