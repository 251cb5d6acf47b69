"""A small learned scorer: named features in, a probability out."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit

from storystitch.encoder import Vectors

Features = dict[str, NDArray[Any]]

_ROWS_AT_ONCE = 100_000


def both_ways(name: str, values: ArrayLike) -> Features:
    """Name two rows of values so that it does not matter which side of a pair is which."""
    return {f"{name}_low": np.min(values, axis=0), f"{name}_high": np.max(values, axis=0)}


@dataclass(frozen=True)
class Network:
    """A perceptron whose layers each hold one row a unit: its weights, and then its bias."""

    features: list[str]
    layers: list[list[list[float]]]

    def probability(self, features: Mapping[str, NDArray[Any]]) -> Vectors:
        layers = [np.array(layer, np.float32).T for layer in self.layers]
        result = np.empty(len(features[self.features[0]]), np.float32)
        for start in range(0, len(result), _ROWS_AT_ONCE):
            some = slice(start, start + _ROWS_AT_ONCE)
            signal = np.stack([features[name][some] for name in self.features], axis=1, dtype="f4")
            for layer in layers[:-1]:
                signal = np.maximum(signal @ layer[:-1] + layer[-1], 0)
            result[some] = expit(signal @ layers[-1][:-1] + layers[-1][-1])[:, 0]
        return result


@dataclass(frozen=True)
class Weights:
    """All that the default method learned from labelled stories."""

    credit: str
    parallels: list[Network]
    """One a round; each after the first sees the beliefs of the round before."""
    merges: Network
    openings: Network


@cache
def shipped_weights() -> Weights:
    return msgspec.json.decode(
        files(__package__).joinpath("weights.json").read_bytes(), type=Weights
    )
