"""All that a stage may ask of a model. Anything with these members can stand in for ours."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from storystitch.support.vectors import Vectors, unit

Features = dict[str, Any]
"""A row for each example. By name: a column, a block of columns or, last, one sparse block."""


@dataclass(frozen=True, slots=True)
class Encoded:
    """What an encoder makes of one text."""

    sentence: Vectors
    """The unit vector of the whole text."""
    tokens: NDArray[np.int8]
    """One row a subword. Only directions matter, so bytes are precise enough."""
    offsets: NDArray[np.int32]
    """Each subword's start and end in the text."""

    def spans(self, spans: Sequence[tuple[int, int]]) -> Vectors:
        """Return one unit vector for each (start, end): zero where it covers no subword."""
        bounds = np.array(spans, dtype=np.int32).reshape(-1, 2)
        covers = (self.offsets[:, 0] < bounds[:, 1:]) & (self.offsets[:, 1] > bounds[:, :1])
        return unit(covers.astype(np.float32) @ self.tokens.astype(np.float32))


class Encoder(Protocol):
    name: str
    digest: str
    """The same for two encoders only if their vectors are."""

    def encode(self, texts: Sequence[str]) -> list[Encoded]: ...


class Entailment(Protocol):
    def verdicts(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        """Return for each pair the chances that the first contradicts, and entails, the second."""


class Classifier(Protocol):
    def probabilities(self, features: Features) -> Vectors:
        """Return a row for each example, and a column for each class. Of two, the second is yes."""
