"""How alike passages of different accounts are, as a product of two thin matrices."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from storystitch.graph.passages import Passages
from storystitch.support.vectors import Vectors, unit

_SAMPLE = 1000
_LEAST_SPREAD = 0.03
_SAME = 0.8  # A cosine.
_OWN_STYLE = 0.7
_DOUBT = 10  # Passages.


@dataclass(frozen=True)
class Resemblance:
    """`left[a] @ right[b]` is a cosine less its row's and column's mean, in standard deviations.

    Witnesses share few words, so only sums over many pairs say much. In this form a sum over all
    pairs costs no more than one pass over the passages.
    """

    left: Vectors
    right: Vectors
    spread: float
    """The standard deviation, as a cosine."""

    @classmethod
    def of(cls, passages: Passages) -> Self:
        meaning, telling = _whitened(passages), passages.telling
        others = meaning.sum(axis=0) - np.add.reduceat(meaning, passages.starts)
        counts = np.maximum(len(passages) - passages.sizes, 1)
        usual = np.vecdot(meaning, others[telling]) / counts[telling]
        ones = np.ones(len(passages))
        left = np.column_stack([meaning, -usual, ones]).astype(np.float32)
        right = np.column_stack([meaning, ones, usual.mean() - usual]).astype(np.float32)
        some = slice(None, None, len(passages) // _SAMPLE + 1)
        across = (left[some] @ right[some].T)[telling[some, None] != telling[some]]
        spread = max(float(across.std()) if across.size else 0, _LEAST_SPREAD)
        return cls(left / spread, right, spread)


def say_the_same(passages: Passages, a: int, b: int) -> bool:
    return bool(passages.raw[a] @ passages.raw[b] >= _SAME)


def _whitened(passages: Passages) -> Vectors:
    """Take out most of each witness's style, and half flatten the story's few dominant themes."""
    sums = np.add.reduceat(passages.meaning, passages.starts)
    style = _OWN_STYLE * sums / (passages.sizes[:, None] + _DOUBT)
    basis, strength, _ = np.linalg.svd(
        unit(passages.meaning - style[passages.telling]), full_matrices=False
    )
    return unit(basis * np.sqrt(strength))
