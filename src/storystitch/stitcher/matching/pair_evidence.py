"""What two passages' own words, and the words around them, say for their being parallel."""

from collections.abc import Iterator

import numpy as np

from storystitch.graph.passages import Passages
from storystitch.learned.features import both_ways
from storystitch.learned.protocols import Features
from storystitch.model import Passage
from storystitch.stitcher.matching.candidates import Pairs
from storystitch.support.vectors import Vectors, dots, unit


def evidence(pairs: Pairs) -> Features:
    passages, a, b = pairs.passages, pairs.a, pairs.b
    meaning = dots(passages.meaning, a, passages.meaning, b)
    lemmas = dots(passages.lemmas, a, passages.lemmas, b)
    spelling = dots(passages.spelling, a, passages.spelling, b)
    likeness = np.mean([meaning, meaning, lemmas, spelling], axis=0)
    return {
        "topic": dots(passages.raw, a, passages.raw, b),
        "meaning": meaning,
        "lemmas": lemmas,
        "spelling": spelling,
        "likeness": likeness,
        **_wording(pairs),
        **_rivalry(pairs, likeness),
        **_surroundings(pairs, meaning),
        **_disagreements(pairs),
    }


def _wording(pairs: Pairs) -> Features:
    """A short passage inside a long one is well covered, though the two are not much alike."""
    passages, a, b = pairs.passages, pairs.a, pairs.b
    weights, present = passages.lemmas**2, passages.lemmas.sign()
    length = np.log([len(text) + 10 for text in passages.texts], dtype=np.float32)
    return {
        **both_ways("covered", [dots(weights, a, present, b), dots(weights, b, present, a)]),
        **both_ways("length", [length[a], length[b]]),
    }


def _rivalry(pairs: Pairs, likeness: Vectors) -> Features:
    best = pairs.best(likeness)
    sharp = np.exp(10 * likeness)
    mutual = (likeness == best).all(axis=0)
    usual = np.bincount(pairs.couple, mutual * likeness) / np.bincount(pairs.couple, mutual)
    passages, ends = pairs.passages, np.stack([pairs.a, pairs.b])
    closest = np.zeros(len(passages), np.float32)
    for end in ends:
        np.maximum.at(closest, end, likeness)
    return {
        **both_ways("closest", closest[ends]),
        "close_in_story": np.full(len(pairs), np.quantile(closest, 0.75)),
        **both_ways("behind_best", best - likeness),
        **both_ways("share", sharp / pairs.total(sharp)),
        # Copyists agree closely where they agree at all; people who retell never do.
        "usual_likeness": usual[pairs.couple],
    }


def _surroundings(pairs: Pairs, meaning: Vectors) -> Features:
    passages, a, b = pairs.passages, pairs.a, pairs.b

    def around(weights: dict[int, float]) -> Vectors:
        return unit(passages.neighbours(weights) @ passages.meaning)

    before = around({-1: 1, -2: 0.6, -3: 0.35})
    after = around({1: 1, 2: 0.6, 3: 0.35})
    scene = around({-2: 0.4, -1: 0.8, 0: 1, 1: 0.8, 2: 0.4})
    topics = unit(np.add.reduceat(passages.raw, passages.starts))
    return {
        **both_ways("beside", [dots(before, a, before, b), dots(after, a, after, b)]),
        **both_ways("in_scene", [dots(passages.meaning, x, scene, y) for x, y in ((a, b), (b, a))]),
        "scene": dots(scene, a, scene, b),
        "telling_topic": dots(topics, passages.telling[a], topics, passages.telling[b]),
        "progress_gap": np.abs(passages.progress[a] - passages.progress[b]),
        **both_ways("cohesion", _cohesion(passages)[np.stack([a, b])]),
    }


def _cohesion(passages: Passages) -> Vectors:
    neighbours = passages.neighbours({-1: 0.5, 1: 0.5}) @ passages.meaning
    cohesion: Vectors = np.vecdot(passages.meaning, neighbours)
    return cohesion


def _disagreements(pairs: Pairs) -> Features:
    passages, a, b = pairs.passages, pairs.a, pairs.b
    features = {}
    for name, terms in (("names", _names), ("numbers", _numbers)):
        has = passages.having(terms)
        shared, counts = dots(has, a, has, b), has.sum(axis=1)
        features[f"{name}_shared"] = np.minimum(shared, 2)
        features[f"{name}_differ"] = np.minimum(np.minimum(counts[a], counts[b]) - shared, 1)
    told, spoken_of = (passages.having(_verbs), passages.having(_verbs_with_mode))
    same_way = dots(spoken_of, a, spoken_of, b)
    features["verbs_shared"] = np.minimum(same_way, 3)
    features["modes_differ"] = np.clip(dots(told, a, told, b) - same_way, 0, 2)
    speech = np.array([np.mean([m.quoted for m in p.mentions]) for p in passages.passages])
    features["speech_gap"] = np.abs(speech[a] - speech[b])
    return features


def _names(passage: Passage) -> Iterator[str]:
    return (word.lemma for word in passage.words if word.kind in ("name", "place", "pronoun"))


def _numbers(passage: Passage) -> Iterator[str]:
    return (word.lemma for word in passage.words if word.kind == "number")


def _verbs(passage: Passage) -> Iterator[str]:
    return (m.lemma for m in passage.mentions if m.lemma and not m.reporting)


def _verbs_with_mode(passage: Passage) -> Iterator[str]:
    return (f"{m.lemma} {m.mode}" for m in passage.mentions if m.lemma and not m.reporting)
