"""How articles are related: which tell the same story, and which are copies of one report."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import cophenet, fcluster, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform

from storystitch.encoder import Vectors
from storystitch.folding import folded
from storystitch.model import Fragment
from storystitch.plot.story import NAMES, Indices, bags

_SHINGLE = 4
_COPIED = 0.6  # The share of the longer text's runs of words that the shorter must have.
_EXCERPTED = 0.8  # Or of the shorter text's in the longer.
_FEWEST_SHINGLES = 40  # Anything shorter could be quoted whole by an independent report.
_NAME_WEIGHT = 2.5
_FADING = 0.3  # How fast a sentence's weight falls with its distance from the top.
_SAME_STORY = 0.84


@dataclass(frozen=True, slots=True)
class Likeness:
    """Article by article. No word is weighted by its rarity, which would vary with the story."""

    words: Vectors
    circles: Vectors
    """The likeness of the articles around the one to those around the other."""
    joined: Vectors
    """The level of `circles` at which clustering brings the two together."""
    strand: Indices
    """A number shared by the articles that seem to tell one story."""


def likeness(articles: Sequence[Fragment]) -> Likeness:
    weights = bags(map(_weights, articles))
    words = (weights @ weights.T).toarray()
    pull = words.copy()
    np.fill_diagonal(pull, 0)
    np.fill_diagonal(pull, np.maximum(pull.max(axis=1), 0.5))
    pull **= 3
    circles = pull @ words @ pull.T
    lengths = np.sqrt(np.maximum(circles.diagonal(), 1e-12))
    circles /= np.outer(lengths, lengths)
    if len(articles) == 1:
        return Likeness(words, circles, circles, np.zeros(1, np.intp))
    tree = linkage(squareform(np.clip(1 - circles, 0, 1), checks=False), "average")
    joined = 1 - squareform(cophenet(tree)).astype(np.float32)
    return Likeness(words, circles, joined, fcluster(tree, 1 - _SAME_STORY, "distance"))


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


def _weights(article: Fragment) -> dict[str, float]:
    counts: dict[tuple[str, bool], float] = defaultdict(float)
    for position, passage in enumerate(one for one in article.passages if not one.boilerplate):
        for word in passage.words:
            counts[word.lemma.lower(), word.kind in NAMES] += 1 / (1 + _FADING * position)
    weights: dict[str, float] = defaultdict(float)
    for (lemma, is_name), count in counts.items():
        weights[lemma] += math.log1p(2 * count) * (_NAME_WEIGHT if is_name else 1)
    return weights


def _shingles(article: Fragment) -> list[str]:
    text = " ".join(passage.text for passage in article.passages if not passage.boilerplate)
    words = re.findall(r"\w+", folded(text))
    return [" ".join(words[at : at + _SHINGLE]) for at in range(len(words) - _SHINGLE + 1)]
