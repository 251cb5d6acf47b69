"""Making the named columns that a classifier reads."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from storystitch.learned.protocols import Features


def both_ways(name: str, values: ArrayLike) -> Features:
    """Name two rows of values so that it does not matter which side of a pair is which."""
    return {f"{name}_low": np.min(values, axis=0), f"{name}_high": np.max(values, axis=0)}


def prefixed(prefix: str, features: Features) -> Features:
    return {f"{prefix}_{name}": values for name, values in features.items()}


def by_column(names: Iterable[str], rows: ArrayLike) -> Features:
    """Name the columns of a table that may have no rows."""
    names = list(names)
    table = np.array(rows, np.float32).reshape(len(np.asarray(rows)), len(names))
    return dict(zip(names, table.T, strict=True))


def by_name(rows: Sequence[Mapping[str, float]]) -> Features:
    """Make columns of one or more rows that have the same names in the same order."""
    return by_column(rows[0], [list(row.values()) for row in rows])


def chosen(features: Features, rows: ArrayLike | slice) -> Features:
    return {name: values[rows] for name, values in features.items()}


def stacked(examples: Sequence[Features]) -> Features:
    columns = {name: [some[name] for some in examples] for name in examples[0]}
    return {
        name: sparse.vstack(parts, "csr") if sparse.issparse(parts[0]) else np.concatenate(parts)
        for name, parts in columns.items()
    }


def hashed(rows: Iterable[Iterable[str]], width: int) -> sparse.csr_array:
    """Return one row of `width` columns for each set of feature names."""
    columns = [[zlib.crc32(name.encode(errors="replace")) % width for name in row] for row in rows]
    indices = np.fromiter(chain.from_iterable(columns), np.int32)
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    ones = np.ones(len(indices), np.float32)
    return sparse.csr_array((ones, indices, starts), shape=(len(columns), width))
