"""A classifier with one hidden layer, stored as plain arrays."""

import io
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Matrix = NDArray[np.float32]


@dataclass(frozen=True, slots=True, eq=False)
class Network:
    """Reads measured features followed by hashed ones, and gives a probability for each class."""

    hidden: Matrix
    hidden_bias: Matrix
    output: Matrix
    output_bias: Matrix

    def probabilities(self, measured: Matrix, named: sparse.csr_array | None = None) -> Matrix:
        width = measured.shape[1]
        inner = measured @ self.hidden[:width] + self.hidden_bias
        if named is not None:
            inner += named @ self.hidden[width:]
        logits = np.maximum(inner, 0, out=inner) @ self.output + self.output_bias
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        result: Matrix = odds / odds.sum(axis=1, keepdims=True)
        return result

    def to_bytes(self) -> bytes:
        arrays: dict[str, Any] = {
            field.name: getattr(self, field.name).astype(np.float16) for field in fields(self)
        }
        buffer = io.BytesIO()
        np.savez_compressed(buffer, **arrays)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Network":
        with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
            return cls(**{name: arrays[name].astype(np.float32) for name in arrays})


@cache
def shipped(name: str) -> Network:
    return Network.from_bytes(files(__package__).joinpath(f"{name}.npz").read_bytes())


def hashed(rows: Iterable[Iterable[str]], width: int) -> sparse.csr_array:
    """Return one row of `width` columns for each set of feature names."""
    columns = [[zlib.crc32(name.encode(errors="replace")) % width for name in row] for row in rows]
    indices = np.fromiter(chain.from_iterable(columns), np.int32)
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    ones = np.ones(len(indices), np.float32)
    return sparse.csr_array((ones, indices, starts), shape=(len(columns), width))


def train(
    measured: Matrix,
    labels: Sequence[int] | NDArray[np.integer],
    named: sparse.csr_array | None = None,
    *,
    classes: int,
    units: int,
    epochs: int,
    decay: float,
    members: int = 1,
    spread: float = 1.0,
    weights: NDArray[np.floating] | None = None,
) -> Network:
    """Fit `members` networks from different seeds, and join them so as to average their logits.

    Measured features are scaled to a standard deviation of `spread` while fitting. `weights`
    says how much each example counts.
    """
    from sklearn.neural_network import MLPClassifier

    width = measured.shape[1]
    mean, scale = measured.mean(axis=0), np.maximum(measured.std(axis=0), 0.02) / spread
    features = (measured - mean) / scale
    if named is not None:
        features = sparse.hstack([sparse.csr_array(features), named], format="csr")
    fitted = []
    for seed in range(members):
        member = MLPClassifier(
            (units,),
            alpha=decay,
            batch_size=min(256, len(labels)),
            learning_rate_init=0.002,
            random_state=np.random.RandomState(seed),
        )
        for _ in range(epochs):
            member.partial_fit(features, labels, classes=np.arange(classes), sample_weight=weights)
        fitted.append(member)
    hidden = np.hstack([member.coefs_[0] for member in fitted])
    hidden[:width] /= scale[:, None]
    bias = np.hstack([member.intercepts_[0] for member in fitted]) - mean @ hidden[:width]
    output = np.vstack([member.coefs_[1] for member in fitted]) / members
    output_bias = np.mean([member.intercepts_[1] for member in fitted], axis=0)
    if classes == 2:  # scikit-learn then fits a single logit.
        output, output_bias = np.hstack([0 * output, output]), np.hstack([0, output_bias])
    # Rounded as it will be when stored, so that what is measured is what is shipped.
    return Network.from_bytes(Network(hidden, bias, output, output_bias).to_bytes())
