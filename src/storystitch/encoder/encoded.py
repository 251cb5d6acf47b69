"""What the encoder makes of one text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


def unit(vectors: NDArray[np.floating]) -> Vectors:
    """Scale a vector, or each row, to length 1. Zero stays zero.

    >>> unit(np.array([[0.0, 2.0], [0.0, 0.0]])).tolist()
    [[0.0, 1.0], [0.0, 0.0]]
    """
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Vectors = (vectors / np.maximum(lengths, 1e-6)).astype(np.float32, copy=False)
    return scaled


@dataclass(frozen=True, slots=True)
class Encoded:
    sentence: Vectors
    """The unit vector of the whole text."""
    tokens: NDArray[np.int8]
    """One row a subword. Only directions matter, so bytes are precise enough."""
    offsets: NDArray[np.int32]
    """Each subword's start and end in the text."""

    def span(self, start: int, end: int) -> Vectors:
        """Return the unit vector of some characters in their context."""
        vector: Vectors = self.spans([(start, end)])[0]
        return vector

    def spans(self, spans: Sequence[tuple[int, int]]) -> Vectors:
        """Return one unit vector for each (start, end): zero where it covers no subword."""
        bounds = np.array(spans, dtype=np.int32).reshape(-1, 2)
        covers = (self.offsets[:, 0] < bounds[:, 1:]) & (self.offsets[:, 1] > bounds[:, :1])
        return unit(covers.astype(np.float32) @ self.tokens.astype(np.float32))
