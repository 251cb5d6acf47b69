"""What the default method learned from labelled stories, and how features are put to it."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from storystitch.encoder import Vectors
from storystitch.learned.network import Network, shipped

Features = dict[str, NDArray[Any]]
"""Columns, in the order that their network was trained on."""

ROUNDS = 3
FILES = ("merges", "openings", *(f"parallels-{number + 1}" for number in range(ROUNDS)))
_ROWS_AT_ONCE = 100_000


class Weights(NamedTuple):
    merges: Network
    openings: Network
    parallels: list[Network]
    """One a round; each after the first sees the beliefs of the round before."""


@cache
def shipped_weights() -> Weights:
    merges, openings, *parallels = map(shipped, FILES)
    return Weights(merges, openings, parallels)


def both_ways(name: str, values: ArrayLike) -> Features:
    """Name two rows of values so that it does not matter which side of a pair is which."""
    return {f"{name}_low": np.min(values, axis=0), f"{name}_high": np.max(values, axis=0)}


def as_rows(features: Features, rows: slice = slice(None)) -> Vectors:
    return np.stack([column[rows] for column in features.values()], axis=1, dtype=np.float32)


def probability(network: Network, features: Features) -> Vectors:
    size = len(next(iter(features.values())))
    batches = (slice(start, start + _ROWS_AT_ONCE) for start in range(0, size, _ROWS_AT_ONCE))
    return np.concatenate([network.probabilities(as_rows(features, b))[:, 1] for b in batches])
