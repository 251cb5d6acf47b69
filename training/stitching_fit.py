"""Fitting the default stitcher's networks."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from stitching_examples import Example, mention_examples, opening_examples

from storystitch.learned.network import Network, train
from storystitch.stitcher.matching.context import context
from storystitch.stitcher.matching.weights import ROUNDS, Features, Weights, as_rows, probability

SHAPE = {"classes": 2, "units": 16, "members": 3, "epochs": 12, "decay": 0.07}


def fit(examples: Sequence[Example]) -> Weights:
    whole = [one for one in examples if not one.damaged]
    return Weights(
        _fit_linear([mention_examples(one) for one in whole if one.story.events]),
        _fit_linear(
            [opening_examples(one) for one in whole if one.story.labels.grain == "episode"]
        ),
        _fit_parallels(examples),
    )


def _fit_parallels(examples: Sequence[Example]) -> list[Network]:
    """Fit one network a round. Every set counts equally, however many parallels it has."""
    positives: Counter[str] = Counter()
    for example in examples:
        positives[example.story.set] += example.weight @ example.label
    weight = np.concatenate([one.weight / positives[one.story.set] for one in examples])
    known = weight > 0
    weight, label = weight[known], np.concatenate([one.label for one in examples])[known]
    features = [example.features for example in examples]
    rounds: list[Network] = []
    while len(rounds) < ROUNDS:
        if rounds:
            features = [
                example.features | context(example.pairs, probability(rounds[-1], last))
                for example, last in zip(examples, features, strict=True)
            ]
        rows = np.concatenate([as_rows(some) for some in features])[known]
        rounds.append(train(rows, label.astype(int), weights=weight / weight.mean(), **SHAPE))
    return rounds


def _fit_linear(found: Sequence[tuple[Features, np.ndarray]]) -> Network:
    """With so few examples a logistic regression is safest. Two opposed units express it."""
    rows = np.concatenate([as_rows(features) for features, _ in found])
    label = np.concatenate([labels for _, labels in found])
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
    model = LogisticRegression(C=0.3).fit((rows - mean) / spread, label)
    slope = model.coef_[0] / spread
    bias, signs = model.intercept_[0] - mean @ slope, np.array([1.0, -1.0])
    network = Network(np.outer(slope, signs), bias * signs, np.outer(signs, [0, 1]), np.zeros(2))
    return Network.from_bytes(network.to_bytes())
