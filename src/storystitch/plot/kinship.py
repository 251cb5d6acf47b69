"""How articles are related: which tell the same story, and which are copies of one report."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform

from storystitch.encoder import Vectors
from storystitch.folding import folded
from storystitch.model import Fragment
from storystitch.plot.story import Indices, bags

_SHINGLE = 4
_COPIED = 0.6  # The share of the longer text's runs of words that the shorter must have.
_EXCERPTED = 0.8  # Or of the shorter text's in the longer.
_FEWEST_SHINGLES = 40  # Anything shorter could be quoted whole by an independent report.


@dataclass(frozen=True, slots=True)
class Likeness:
    """Article by article. No word is weighted by its rarity, which would vary with the story."""

    words: Vectors
    names: Vectors
    grouped: Vectors
    """The likeness of the two groups of articles that clustering joins to bring them together."""


def likeness(articles: Sequence[Fragment]) -> Likeness:
    words = _cosines(bags(_weights(article, names_only=False) for article in articles))
    names = _cosines(bags(_weights(article, names_only=True) for article in articles))
    grouped = (words + names) / 2
    if len(articles) > 2:
        distances = squareform(np.clip(1 - grouped, 0, 1), checks=False)
        grouped = 1 - squareform(cophenet(linkage(distances, "average"))).astype(np.float32)
    return Likeness(words, names, grouped)


def sources(articles: Sequence[Fragment]) -> Indices:
    """Number the articles so that near-copies of one report get the same number."""
    shingles = (bags(dict.fromkeys(_shingles(one), 1.0) for one in articles) > 0).astype(np.int32)
    shared = (shingles @ shingles.T).tocoo()
    sizes = shared.diagonal()
    shorter = np.minimum(sizes[shared.row], sizes[shared.col])
    longer = np.maximum(sizes[shared.row], sizes[shared.col])
    excerpt = (shorter >= _FEWEST_SHINGLES) & (shared.data >= _EXCERPTED * shorter)
    copied = excerpt | (shared.data >= _COPIED * longer)
    pairs = sparse.coo_array(
        (copied[copied], (shared.row[copied], shared.col[copied])), shared.shape
    )
    labels: Indices = connected_components(pairs, directed=False)[1]
    return labels


def _weights(article: Fragment, *, names_only: bool) -> dict[str, float]:
    kinds = ("name", "place") if names_only else ("name", "place", "word", "number")
    counts = Counter(
        word.lemma.lower()
        for passage in article.passages
        if not passage.boilerplate
        for word in passage.words
        if word.kind in kinds
    )
    return {lemma: 1 + math.log(count) for lemma, count in counts.items()}


def _cosines(rows: sparse.csr_array) -> Vectors:
    cosines: Vectors = (rows @ rows.T).toarray()
    return cosines


def _shingles(article: Fragment) -> list[str]:
    text = " ".join(passage.text for passage in article.passages if not passage.boilerplate)
    words = re.findall(r"\w+", folded(text))
    return [" ".join(words[at : at + _SHINGLE]) for at in range(len(words) - _SHINGLE + 1)]
