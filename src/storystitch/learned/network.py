"""A classifier with one hidden layer, stored with the columns and encoder that it was fitted on."""

import hashlib
import io
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import softmax

from storystitch.errors import SetupError
from storystitch.learned.features import chosen
from storystitch.learned.protocols import Features
from storystitch.support.display import some_of
from storystitch.support.vectors import Vectors, batches

_ROWS_AT_ONCE = 100_000


@dataclass(frozen=True, slots=True, eq=False)
class Network:
    columns: list[str]
    encoder: str
    encoder_digest: str
    hidden: Vectors
    hidden_bias: Vectors
    output: Vectors
    output_bias: Vectors

    def probabilities(self, features: Features) -> Vectors:
        self._require(columns_of(features))
        rows = max(next(iter(features.values())).shape[0], 1)
        return np.vstack([self._run(chosen(features, b)) for b in batches(rows, _ROWS_AT_ONCE)])

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        arrays: dict[str, Any] = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays |= {n: a.astype(np.float16) for n, a in arrays.items() if isinstance(a, np.ndarray)}
        np.savez_compressed(buffer, **arrays)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Network":
        with np.load(io.BytesIO(content), allow_pickle=False) as file:
            arrays = file.items()
            return cls(
                **{n: a.tolist() if a.dtype.kind == "U" else a.astype("f") for n, a in arrays}
            )

    def _require(self, given: list[str]) -> None:
        if given != self.columns:
            faults = [f"{name} is missing" for name in self.columns if name not in given]
            faults += [f"{name} is new" for name in given if name not in self.columns]
            raise SetupError(
                f"The weights were fitted on other columns: {some_of(faults or ['reordered'])}."
                " Fit them again with the scripts in training/, or reinstall storystitch."
            )

    def _run(self, features: Features) -> Vectors:
        dense, hashed = as_matrices(features)
        inner = dense @ self.hidden[: dense.shape[1]] + self.hidden_bias
        if hashed is not None:
            inner += hashed @ self.hidden[dense.shape[1] :]
        shares: Vectors = softmax(np.maximum(inner, 0) @ self.output + self.output_bias, axis=1)
        return shares


def columns_of(features: Features) -> list[str]:
    """
    >>> columns_of({"gap": np.zeros(5), "head": np.zeros((5, 384))})
    ['gap', 'head[384]']
    """
    return [n if one.ndim == 1 else f"{n}[{one.shape[1]}]" for n, one in features.items()]


def as_matrices(features: Features) -> tuple[Vectors, sparse.csr_array | None]:
    """Return the dense columns side by side, and the sparse block if there is one."""
    blocks = list(features.values())
    hashed = blocks.pop() if sparse.issparse(blocks[-1]) else None
    return np.column_stack(blocks).astype(np.float32, copy=False), hashed


@cache
def shipped(name: str) -> Network:
    return Network.from_bytes(_stored(name))


def shipped_digest(*names: str) -> str:
    return hashlib.sha256(b"".join(map(_stored, names))).hexdigest()[:16]


def _stored(name: str) -> bytes:
    return files(__package__).joinpath(f"weights/{name}.npz").read_bytes()
