"""Documents as sparse rows, with a column for each term."""

from collections.abc import Iterable, Mapping

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

Document = Mapping[str, float] | Iterable[str]
"""Terms with their weights, or else each with the weight 1."""


def term_matrix(documents: Iterable[Document]) -> sparse.csr_array:
    rows = [one if isinstance(one, Mapping) else dict.fromkeys(one, 1.0) for one in documents]
    # The last row keeps the matrix from having no columns.
    matrix = DictVectorizer(dtype=np.float32, sort=False).fit_transform([*rows, {"": 1}])
    return sparse.csr_array(matrix)[:-1]


def bags(documents: Iterable[Document]) -> sparse.csr_array:
    """Return unit rows, so that a dot product is a cosine."""
    terms = term_matrix(documents)
    return sparse.csr_array(normalize(terms)) if terms.shape[0] else terms


def tfidf(terms: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array(TfidfTransformer().fit_transform(terms), dtype=np.float32)
