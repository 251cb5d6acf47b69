"""Fitting the default stitcher's networks."""

import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from stitching_examples import Example, mention_examples, opening_examples

from storystitch.stitcher.matching.context import context
from storystitch.stitcher.matching.network import Features, Network

ROUNDS = 3
HIDDEN_UNITS = 24
DECAY = 0.4
EPOCHS = 15


def fit_parallels(examples: Sequence[Example]) -> list[Network]:
    positives: Counter[str] = Counter()
    for example in examples:
        positives[example.story.set] += example.weight @ example.label
    weight = np.concatenate([one.weight / positives[one.story.set] for one in examples])
    label = np.concatenate([example.label for example in examples])
    features = [example.features for example in examples]
    rounds = [_fit_perceptron(features, label, weight)]
    while len(rounds) < ROUNDS:
        features = [
            example.features | context(example.pairs, rounds[-1].probability(known))
            for example, known in zip(examples, features, strict=True)
        ]
        rounds.append(_fit_perceptron(features, label, weight))
    return rounds


def fit_merges(examples: Sequence[Example]) -> Network:
    return _fit_linear([mention_examples(e) for e in examples if e.story.events and not e.damaged])


def fit_openings(examples: Sequence[Example]) -> Network:
    whole = [one for one in examples if one.story.labels.grain == "episode" and not one.damaged]
    return _fit_linear([opening_examples(one) for one in whole])


def _fit_linear(found: Sequence[tuple[Features, np.ndarray]]) -> Network:
    inputs = np.concatenate([np.stack(list(some.values()), axis=1) for some, _ in found])
    label = np.concatenate([labels for _, labels in found])
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 1e-6
    model = LogisticRegression(C=0.3).fit((inputs - mean) / spread, label)
    return _network(list(found[0][0]), [model.coef_.T], [model.intercept_], mean, spread)


def _fit_perceptron(features: Sequence[Features], label: np.ndarray, weight: np.ndarray) -> Network:
    names, known = list(features[0]), weight > 0
    columns = [np.concatenate([some[name] for some in features])[known] for name in names]
    inputs = np.stack(columns, axis=1, dtype=np.float32)
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 1e-6
    model = MLPClassifier(
        (HIDDEN_UNITS,),
        alpha=DECAY,
        batch_size=1024,
        learning_rate_init=0.003,
        max_iter=EPOCHS,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit((inputs - mean) / spread, label[known], weight[known] / weight[known].mean())
    return _network(names, model.coefs_, model.intercepts_, mean, spread)


def _network(
    names: list[str],
    weights: list[np.ndarray],
    biases: list[np.ndarray],
    mean: np.ndarray,
    spread: np.ndarray,
) -> Network:
    """Fold the scaling of the inputs into the first layer."""
    weights = [weights[0] / spread[:, None], *weights[1:]]
    biases = [biases[0] - mean @ weights[0], *biases[1:]]
    layers = [
        np.vstack(layer).T.astype(float).round(4) for layer in zip(weights, biases, strict=True)
    ]
    return Network(names, [layer.tolist() for layer in layers])
