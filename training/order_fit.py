"""Fitting the two networks for the order of news, as one pairwise logistic regression."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from fitting import stored
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from storystitch.evaluate.news.corpus import Corpora
from storystitch.evaluate.news.order_scores import Ordered
from storystitch.evaluate.news.plot_link_scores import TYPES
from storystitch.learned import encoder
from storystitch.learned.network import Network
from storystitch.learned.protocols import Features
from storystitch.model import MentionRef
from storystitch.plot import order_cues
from storystitch.plot.lateness import OrderClassifiers
from storystitch.plot.mention_table import MentionTable

_PLOT_WEIGHT = 0.2  # Of an article of ESC, against one of TimeSET.
_FREEDOM = 2.0  # The inverse of the penalty on squared weights.
# A smaller scale is a stronger penalty. Any other column has 1.
_SCALES = {"grammar": 0.6, "joint": 0.7}
_SCALES |= dict.fromkeys(("progress", "undated_progress", "in_opening", "leads"), 0.5)
_SCALES |= dict.fromkeys(("like_opening", "in_sentence", "depth"), 0.5)
_SCALES |= dict.fromkeys(("earlier_word", "later_word"), 0.5)


class Example(NamedTuple):
    """The labelled pairs of one article, each in text order."""

    mentions: Features
    pairs: Features
    table: sparse.csr_array
    in_order: NDArray[np.bool_]
    weight: float


def timeset_example(labelled: Ordered) -> Example:
    return _example(MentionTable([labelled.article], encoder.load()), labelled.before, plot=False)


def plot_examples(corpora: Corpora, topics: Collection[int]) -> Iterator[Example]:
    """A cause comes before its effect. ESC is rich in the close pairs that TimeSET lacks."""
    for article in corpora.esc(topics):
        story = MentionTable([article.with_gold_mentions()], encoder.load())
        before = [
            pair if TYPES[kind] == "rising" else pair[::-1]
            for pair, kind in corpora.plot_links(article).items()
            if kind in TYPES and all(ref in story.index for ref in pair)
        ]
        if before:
            yield _example(story, before, plot=True)


def _example(
    story: MentionTable, before: Sequence[tuple[MentionRef, MentionRef]], *, plot: bool
) -> Example:
    rows = np.array([(story.index[a], story.index[b]) for a, b in before])
    first, second = np.sort(rows).T
    told, near = list(zip(first.tolist(), second.tolist(), strict=True)), set(story.neighbours())
    mentions, pairs = order_cues.mention_features(story), order_cues.pair_features(story, told)
    # Plot links mostly run from the lead to the rest, which says nothing of time.
    own = _table(order_cues.out_of_context(mentions) if plot else mentions)
    joints = sparse.diags_array([float(pair in near) for pair in told]) @ _table(pairs)
    table = sparse.hstack([own[second] - own[first], joints], format="csr")
    return Example(mentions, pairs, table, rows[:, 0] < rows[:, 1], _PLOT_WEIGHT if plot else 1)


def train_order(examples: Sequence[Example]) -> OrderClassifiers:
    """An article counts by its weight, however many pairs it has."""
    mentions, pairs = examples[0].mentions, examples[0].pairs
    scales = np.concatenate([_scales(mentions), _scales(pairs)])
    sizes = [len(one.in_order) for one in examples]
    fitted = LogisticRegression(C=_FREEDOM, fit_intercept=False, max_iter=500).fit(
        sparse.vstack([one.table for one in examples]) @ sparse.diags_array(scales),
        np.concatenate([one.in_order for one in examples]),
        sample_weight=np.repeat(np.array([one.weight for one in examples]) / sizes, sizes),
    )
    own, joint = np.split(fitted.coef_[0] * scales, [len(_scales(mentions))])
    return OrderClassifiers(_linear(mentions, own), _linear(pairs, joint))


def _table(features: Features) -> sparse.csr_array:
    blocks = (one[:, None] if one.ndim == 1 else one for one in features.values())
    return sparse.hstack(list(map(sparse.csr_array, blocks)), format="csr")


def _scales(features: Features) -> NDArray[np.floating]:
    widths = [1 if one.ndim == 1 else one.shape[1] for one in features.values()]
    return np.repeat([_SCALES.get(name, 1.0) for name in features], widths)


def _linear(features: Features, weights: NDArray[np.floating]) -> Network:
    """Two rectified units of opposite sign make a linear function."""
    hidden, output = np.column_stack([weights, -weights]), np.array([[0.0, 1.0], [0.0, -1.0]])
    return stored(features, hidden, np.zeros(2), output, np.zeros(2))
