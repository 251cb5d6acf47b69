"""Documents as sparse rows, with a column for each term.

scikit-learn gives the same numbers, but importing it takes longer than the rest of an `explain`.
"""

from collections.abc import Iterable, Mapping
from itertools import chain

import numpy as np
from scipy import sparse

from storystitch.support.vectors import numbered

Document = Mapping[str, float] | Iterable[str]
"""Terms with their weights, or else each with the weight 1."""


def term_matrix(documents: Iterable[Document]) -> sparse.csr_array:
    rows = [one if isinstance(one, Mapping) else dict.fromkeys(one, 1.0) for one in documents]
    columns = numbered(chain(*rows, [""]))  # The last keeps the matrix from having no columns.
    weights = np.array([weight for row in rows for weight in row.values()], np.float32)
    cells = weights, columns[:-1], np.cumsum([0, *map(len, rows)])
    return sparse.csr_array(cells, shape=(len(rows), columns.max() + 1)).sorted_indices()


def bags(documents: Iterable[Document]) -> sparse.csr_array:
    """Return unit rows, so that a dot product is a cosine."""
    return unit_rows(term_matrix(documents))


def tfidf(terms: sparse.csr_array) -> sparse.csr_array:
    weighed = sparse.csr_array(terms, dtype=np.float32, copy=True)
    having = np.bincount(weighed.indices).astype(np.float32)
    weighed.data *= (np.log((terms.shape[0] + 1) / (having + 1)) + 1)[weighed.indices]
    return unit_rows(weighed)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    scaled = sparse.csr_array(matrix, copy=True)
    rows = np.repeat(np.arange(scaled.shape[0]), np.diff(scaled.indptr))
    lengths = np.sqrt(np.bincount(rows, scaled.data**2))[rows]
    scaled.data /= np.where(lengths, lengths, 1)
    return scaled
