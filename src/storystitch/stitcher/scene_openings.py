"""What suggests, within one telling, that a passage opens a new scene."""

import numpy as np
from scipy.special import logit

from storystitch.graph.passages import Passages
from storystitch.lang import en
from storystitch.learned.protocols import Classifier, Features
from storystitch.model import Passage
from storystitch.support.vectors import Vectors, dots, unit

_FINISHED = tuple(".!。！׃।")


def opening_odds(passages: Passages, network: Classifier) -> Vectors:
    """Return each passage's log-odds of opening a scene. A telling may well start with one."""
    odds: Vectors = logit(network.probabilities(opening_features(passages))[:, 1])
    odds[passages.place == 0] = 0
    return odds


def opening_features(passages: Passages) -> Features:
    rows = np.arange(len(passages))
    previous = np.maximum(rows - 1, 0)
    features: Features = {}
    for name, reach in (("step", 1), ("near", 3), ("far", 6)):
        before = passages.neighbours({-1 - n: 0.8**n for n in range(reach)})
        after = passages.neighbours({n: 0.8**n for n in range(reach)})
        likeness = np.vecdot(unit(before @ passages.meaning), unit(after @ passages.meaning))
        features[f"{name}_meaning"] = likeness
        features[f"{name}_dip"] = passages.neighbours({-1: 0.5, 1: 0.5}) @ likeness - likeness
    features["same_words"] = dots(passages.lemmas, rows, passages.lemmas, previous)
    for name, pattern in (
        ("sets_a_time", en.SETS_A_TIME),
        ("carries_on", en.CARRIES_ON),
        ("starts_with_pronoun", en.STARTS_WITH_PRONOUN),
    ):
        found = np.array([bool(pattern.match(text)) for text in passages.texts], float)
        features[name] = found * passages.english
    narrated = np.array([not one.mentions[0].quoted for one in passages.passages], float)
    finished = np.array(
        [text.rstrip("\"') 」』").endswith(_FINISHED) for text in passages.texts], float
    )
    return features | {
        "narrated": narrated,
        "opens_with_speaking": np.array(
            [p.mentions[0].reporting for p in passages.passages], float
        ),
        "after_speech": narrated
        * np.array([p.mentions[-1].quoted for p in passages.passages])[previous],
        "after_full_stop": finished[previous],
        "moves": np.array([_moves(passage) for passage in passages.passages], float)
        * passages.english,
    }


def _moves(passage: Passage) -> bool:
    return any(m.lemma in en.MOVING_VERBS and not m.quoted for m in passage.mentions[:2])
