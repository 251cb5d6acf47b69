"""Sorting words by their likeness to two lists."""

from collections.abc import Collection, Iterable

from sklearn.linear_model import Ridge

from storystitch.learned.protocols import Encoder


def likeness(
    words: Iterable[str], like: Collection[str], unlike: Collection[str], encoder: Encoder
) -> dict[str, float]:
    """Return about 1 for each word that is like the one list, and 0 if it is like the other.

    A ridge regression is fitted on the spot, so that any encoder will do.
    """
    known = dict.fromkeys(sorted(unlike), 0.0) | dict.fromkeys(sorted(like), 1.0)
    asked = sorted(set(words))
    vectors = [one.sentence for one in encoder.encode([*known, *asked])]
    fitted = Ridge(alpha=0.3).fit(vectors[: len(known)], list(known.values()))
    return dict(zip(asked, fitted.predict(vectors)[len(known) :].tolist(), strict=True)) | known
