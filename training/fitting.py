"""Fitting a `Network`, and writing it where the package finds it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.neural_network import MLPClassifier

from storystitch.learned import encoder
from storystitch.learned.features import stacked
from storystitch.learned.network import Network, as_matrices, columns_of
from storystitch.learned.protocols import Features
from storystitch.support.atomic_writes import write_whole

WEIGHTS = Path(__file__).parents[1] / "src" / "storystitch" / "learned" / "weights"


def train(
    examples: Sequence[Features],
    labels: Sequence[int] | NDArray[np.integer],
    *,
    classes: int,
    units: int,
    epochs: int,
    decay: float,
    members: int = 1,
    spread: float = 1.0,
    weights: NDArray[np.floating] | None = None,
) -> Network:
    """Fit `members` networks from different seeds, and join them so as to average their logits.

    Measured features are scaled to a standard deviation of `spread` while fitting. `weights`
    says how much each example counts.
    """
    measured, named = as_matrices(stacked(examples))
    width = measured.shape[1]
    mean, scale = measured.mean(axis=0), np.maximum(measured.std(axis=0), 0.02) / spread
    features = (measured - mean) / scale
    if named is not None:
        features = sparse.hstack([sparse.csr_array(features), named], format="csr")
    fitted = []
    for seed in range(members):
        member = MLPClassifier(
            (units,),
            alpha=decay,
            batch_size=min(256, len(labels)),
            learning_rate_init=0.002,
            random_state=np.random.RandomState(seed),
        )
        for _ in range(epochs):
            member.partial_fit(features, labels, classes=np.arange(classes), sample_weight=weights)
        fitted.append(member)
    hidden = np.hstack([member.coefs_[0] for member in fitted])
    hidden[:width] /= scale[:, None]
    bias = np.hstack([member.intercepts_[0] for member in fitted]) - mean @ hidden[:width]
    output = np.vstack([member.coefs_[1] for member in fitted]) / members
    output_bias = np.mean([member.intercepts_[1] for member in fitted], axis=0)
    if classes == 2:  # scikit-learn then fits a single logit.
        output, output_bias = np.hstack([0 * output, output]), np.hstack([0, output_bias])
    return stored(examples[0], hidden, bias, output, output_bias)


def stored(example: Features, *arrays: NDArray[np.floating]) -> Network:
    """Return a network rounded as it will be on disk, so that what is measured is what ships."""
    default = encoder.load()
    network = Network(columns_of(example), default.name, default.digest, *arrays)
    return Network.from_bytes(network.to_bytes())


def save(networks: Mapping[str, Network], folder: Path = WEIGHTS) -> None:
    for name, network in networks.items():
        path = folder / f"{name}.npz"
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, network.to_bytes())
        print(f"Wrote {path}")
