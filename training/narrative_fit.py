"""Fitting the default stitcher's networks."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from fitting import stacked, stored, train
from narrative_examples import Example, mention_examples, opening_examples
from sklearn.linear_model import LogisticRegression

from storystitch.learned.features import chosen
from storystitch.learned.network import Network, as_matrices
from storystitch.learned.protocols import Features
from storystitch.stitcher.matching.pair_context import context

ROUNDS = 3
SHAPE = {"classes": 2, "units": 16, "members": 3, "epochs": 12, "decay": 0.07}


def fit(examples: Sequence[Example]) -> list[Network]:
    """Return the networks for merges and openings, and one for each round of parallels."""
    whole = [one for one in examples if not one.damaged]
    return [
        _fit_linear([mention_examples(one) for one in whole if one.story.events]),
        _fit_linear(
            [opening_examples(one) for one in whole if one.story.labels.grain == "episode"]
        ),
        *_fit_parallels(examples),
    ]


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
                example.features | context(example.pairs, rounds[-1].probabilities(last)[:, 1])
                for example, last in zip(examples, features, strict=True)
            ]
        rows = [chosen(stacked(features), known)]
        rounds.append(train(rows, label.astype(int), weights=weight / weight.mean(), **SHAPE))
    return rounds


def _fit_linear(found: Sequence[tuple[Features, np.ndarray]]) -> Network:
    """With so few examples a logistic regression is safest. Two opposed units express it."""
    rows, _ = as_matrices(stacked([features for features, _ in found]))
    label = np.concatenate([labels for _, labels in found])
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
    model = LogisticRegression(C=0.3).fit((rows - mean) / spread, label)
    slope = model.coef_[0] / spread
    bias, signs = model.intercept_[0] - mean @ slope, np.array([1.0, -1.0])
    layers = np.outer(slope, signs), bias * signs, np.outer(signs, [0.0, 1.0]), np.zeros(2)
    return stored(found[0][0], *layers)
