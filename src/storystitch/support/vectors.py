"""Arithmetic on rows of vectors, dense or sparse."""

from collections.abc import Hashable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Vectors = NDArray[np.float32]
Indices = NDArray[np.intp]

_PAIRS_AT_ONCE = 8192
_DENSE_AT_ONCE = 256  # Their rows stay in the processor's cache.


def unit(vectors: NDArray[np.floating]) -> Vectors:
    """Scale a vector, or each row, to length 1. Zero stays zero.

    >>> unit(np.array([[0.0, 2.0], [0.0, 0.0]])).tolist()
    [[0.0, 1.0], [0.0, 0.0]]
    """
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Vectors = (vectors / np.maximum(lengths, 1e-6)).astype(np.float32, copy=False)
    return scaled


def dots(
    left: Vectors | sparse.csr_array, a: Indices, right: Vectors | sparse.csr_array, b: Indices
) -> Vectors:
    """Return the dot product of `left[a[n]]` and `right[b[n]]` for each n."""
    result = np.empty(len(a), np.float32)
    dense = isinstance(left, np.ndarray)
    for some in batches(len(a), _DENSE_AT_ONCE if dense else _PAIRS_AT_ONCE):
        these, those = left[a[some]], right[b[some]]
        result[some] = np.vecdot(these, those) if dense else (these * those).sum(axis=1)
    return result


def components(size: int, a: Indices, b: Indices, *, strong: bool = False) -> Indices:
    """Number the connected parts of the graph with edges from `a[n]` to `b[n]`."""
    edges = sparse.coo_array((np.ones(len(a)), (a, b)), shape=(size, size))
    labels: Indices = sparse.csgraph.connected_components(edges, strong, "strong")[1]
    return labels


def highest(values: Vectors, groups: Indices) -> Vectors:
    """Return for each value the highest of its group. With two rows of groups, it is in both."""
    best = np.full((groups.max(initial=-1) + 1, *values.shape[1:]), -np.inf, np.float32)
    for row in np.atleast_2d(groups):
        np.maximum.at(best, row, values)
    return best[groups]


def batches(length: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, length, size))


def numbered(values: Iterable[Hashable]) -> Indices:
    """Number the values so that equal ones get equal numbers.

    >>> numbered("abca").tolist()
    [0, 1, 2, 0]
    """
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.intp)
