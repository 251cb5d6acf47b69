"""How articles are related: which tell the same story, and which are copies of one report."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import cophenet, fcluster, linkage
from scipy.spatial.distance import squareform

from storystitch.model import Fragment
from storystitch.plot.mention_row import NAMES
from storystitch.support.folding import folded
from storystitch.support.term_matrices import bags, term_matrix
from storystitch.support.vectors import Indices, Vectors, components

_NAME_WEIGHT = 2.5
_FADING = 0.3  # How fast a sentence's weight falls with its distance from the top.
_SAME_STORY = 0.84


@dataclass(frozen=True)
class CopySettings:
    shingle: int = 4  # Words.
    copied: float = 0.6  # The share of the longer text's shingles that the shorter must have.
    excerpted: float = 0.8  # Or of the shorter text's in the longer.
    fewest_shingles: int = 40  # Anything shorter could be quoted whole by an independent report.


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


def sources(articles: Sequence[Fragment], settings: CopySettings = CopySettings()) -> Indices:
    """Number the articles so that near-copies of one report get the same number."""
    shingles = term_matrix(_shingles(one, settings.shingle) for one in articles).astype(np.int32)
    shared = (shingles @ shingles.T).tocoo()
    sizes = shared.diagonal()
    shorter = np.minimum(sizes[shared.row], sizes[shared.col])
    longer = np.maximum(sizes[shared.row], sizes[shared.col])
    excerpt = (shorter >= settings.fewest_shingles) & (shared.data >= settings.excerpted * shorter)
    copied = excerpt | (shared.data >= settings.copied * longer)
    return components(len(articles), shared.row[copied], shared.col[copied])


def _weights(article: Fragment) -> dict[str, float]:
    counts: dict[tuple[str, bool], float] = defaultdict(float)
    for position, passage in enumerate(one for one in article.passages if not one.boilerplate):
        for word in passage.words:
            counts[word.lemma.lower(), word.kind in NAMES] += 1 / (1 + _FADING * position)
    weights: dict[str, float] = defaultdict(float)
    for (lemma, is_name), count in counts.items():
        weights[lemma] += math.log1p(2 * count) * (_NAME_WEIGHT if is_name else 1)
    return weights


def _shingles(article: Fragment, size: int) -> list[str]:
    text = " ".join(passage.text for passage in article.passages if not passage.boilerplate)
    words = re.findall(r"\w+", folded(text))
    return [" ".join(words[at : at + size]) for at in range(len(words) - size + 1)]
