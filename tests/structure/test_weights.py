"""Weights know their columns and their encoder."""

import numpy as np
import pytest
from fitting import WEIGHTS, train

import storystitch
from storystitch import SetupError, demo
from storystitch.app import model_choice
from storystitch.learned import encoder
from storystitch.learned.features import hashed
from storystitch.learned.network import Network, shipped, shipped_digest


@pytest.mark.parametrize("classes", [2, 3])
def test_a_network_learns_from_both_kinds_of_feature_and_survives_storage(classes):
    random = np.random.default_rng(0)
    size, noise = random.normal(50, 10, (2, 4000))
    flags = random.random(4000) < 0.5
    labels = (size > 50) * (1 + flags * (classes - 2)) * (flags | (classes > 2))
    features = {"size": size, "noise": noise, "flag": hashed(([str(one)] for one in flags), 16)}
    network = train([features], labels, classes=classes, units=16, epochs=40, decay=0, members=2)
    stored = Network.from_bytes(network.to_bytes())
    assert stored.columns == ["size", "noise", "flag[16]"]
    assert (stored.probabilities(features).argmax(axis=1) == labels).mean() > 0.95


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda names: names[1:], "same_lemma is missing"),
        (lambda names: [*names, "mood"], "mood is new"),
        (lambda names: names[::-1], "reordered"),
    ],
)
def test_other_columns_are_refused(change, fault):
    network = shipped("coreference")
    with pytest.raises(SetupError, match=fault):
        network.probabilities(dict.fromkeys(change(network.columns), np.zeros(2)))


def test_all_weights_were_fitted_on_the_encoder_that_they_are_used_with():
    for path in WEIGHTS.rglob("*.npz"):
        network = Network.from_bytes(path.read_bytes())
        used = encoder.load(encoder.MULTILINGUAL if path.parent.name == "multilingual" else None)
        assert (network.encoder, network.encoder_digest) == (used.name, used.digest), path


@pytest.mark.parametrize("kind", ["narrative", "news"])
def test_a_timeline_records_all_of_its_weights(kind):
    timeline = storystitch.stitch(storystitch.read(demo.files(kind)), kind=kind)
    names = model_choice.WEIGHTS[kind]
    recorded = timeline.settings["models"]["weights_digest"]
    assert shipped_digest(*names) == recorded != shipped_digest(*names[:-1])
