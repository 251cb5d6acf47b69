"""Sorting words by their likeness to two lists."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from storystitch.learned import memory
from storystitch.learned.protocols import Encoder
from storystitch.support.vectors import Vectors


def likeness(
    words: Iterable[str], like: Collection[str], unlike: Collection[str], encoder: Encoder
) -> dict[str, float]:
    """Return about 1 for each word that is like the one list, and 0 if it is like the other.

    A ridge regression is fitted on the spot, so that any encoder will do.
    """
    known = dict.fromkeys(sorted(unlike), 0.0) | dict.fromkeys(sorted(like), 1.0)

    def fit() -> tuple[list[float], float]:
        from sklearn.linear_model import Ridge  # A correction should not wait for it.

        fitted = Ridge(alpha=0.3).fit(word_vectors([*known], encoder), list(known.values()))
        return fitted.coef_.tolist(), float(fitted.intercept_)

    slope, bias = memory.kept("probe", (known, encoder.digest), tuple[list[float], float], fit)
    asked = [*known, *sorted(set(words))]
    scores = np.array(word_vectors(asked, encoder)) @ np.array(slope) + bias
    return dict(zip(asked, scores.tolist(), strict=True)) | known


def word_vectors(words: Sequence[str], encoder: Encoder) -> list[Vectors]:
    """Return the vector of each word or phrase, out of context."""
    known = memory.held("word vectors", encoder.digest, dict[str, Vectors])
    new = [word for word in words if word not in known]
    known.update(zip(new, (one.sentence for one in encoder.encode(new)), strict=True))
    return [known[word] for word in words]
