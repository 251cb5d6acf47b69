"""Training examples for the narrative networks, each as features, labels and weights."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np
from damage import is_intrusion
from scipy.special import softmax

from storystitch.evaluate.narrative.gold import GoldStory
from storystitch.graph.impossible_corrections import settle
from storystitch.graph.passages import Passages
from storystitch.learned.features import chosen, stacked
from storystitch.learned.protocols import Classifier, Encoder, Features
from storystitch.model import Fragment
from storystitch.stitcher.alignment.aligner import Aligner
from storystitch.stitcher.alignment.likeness import Likeness
from storystitch.stitcher.alignment.profiles import Profile
from storystitch.stitcher.matching.candidates import Candidates
from storystitch.stitcher.matching.mention_pairs import Mentions
from storystitch.stitcher.matching.scoring import PairScorer, parallel_features
from storystitch.stitcher.parallels import ParallelSettings, order_parallels, over_threshold
from storystitch.stitcher.placing import PlacingSettings, positions
from storystitch.stitcher.retelling import link_features
from storystitch.stitcher.scene_affinity import nearby_pairs
from storystitch.stitcher.scene_openings import opening_features, opening_odds

_RIVALS = 20
_SAME_SCENE = (
    0.15  # The weight of a pair that shares a scene, though neither is the other's likest.
)


class Examples(NamedTuple):
    features: Features
    label: np.ndarray
    weight: np.ndarray
    """Zero where the labels do not say."""


def profile(fragment: Fragment, encoder: Encoder) -> Profile:
    return Profile.of(fragment, encoder.encode([p.text for p in fragment.passages]))


def word_examples(story: GoldStory, encoder: Encoder) -> Iterator[Features]:
    """Yield features with a row for each matched passage: a true partner first, then others."""
    chance = np.random.default_rng(0)
    tellings = [(one, profile(one, encoder)) for one in story.fragments]
    for (walker, these), (other, those) in permutations(tellings, 2):
        if story.labels.reference not in (None, other.name):
            continue
        likeness = Likeness.of(these, those)
        cells = []
        for row, passage in enumerate(walker.passages):
            right = np.array([_labelled(story, passage.id, p.id)[0] for p in other.passages])
            if right.any() and not right.all():
                shares = softmax(np.where(right, 8 * likeness.overall[row].astype(float), -np.inf))
                rivals = chance.choice(np.flatnonzero(~right), _RIVALS)
                cells.append(row * len(right) + np.r_[chance.choice(len(right), p=shares), rivals])
        if cells:
            yield chosen(likeness.features(), np.array(cells))


def parallel_examples(story: GoldStory, found: Candidates) -> Examples:
    pairs, features = found.pairs, parallel_features(found)
    ids = [ref.passage for ref in pairs.passages.refs]
    label, known = np.array(
        [_labelled(story, ids[a], ids[b]) for a, b in zip(pairs.a, pairs.b, strict=True)]
    ).T
    weight = known.astype(float)
    if story.labels.grain == "episode":
        # Such labels only say which scene a passage is in: its likest there is its parallel.
        likeness = np.where(label, features["both_ways"] + features["best_part"], np.float32(-9))
        weight[label & (pairs.best(likeness) != likeness).all(axis=0)] = _SAME_SCENE
    return Examples(features, label, weight)


def link_examples(
    story: GoldStory, retelling: Fragment, original: Fragment, encoder: Encoder, aligner: Aligner
) -> Examples:
    ground = profile(original, encoder)
    found = aligner(profile(retelling, encoder), ground)
    ends = zip(found.a, found.b, strict=True)
    label = [story.matches(retelling.passages[a].id, original.passages[b].id) for a, b in ends]
    return Examples(link_features(found, ground), np.array(label), np.ones(len(label)))


def mention_examples(story: GoldStory, found: Candidates) -> Examples:
    """Pair the mentions of true parallels. Not every verb is labelled, so one of two must be."""
    mentions, right = Mentions(found.pairs.passages), parallel_examples(story, found).label
    event_at = {(id, at): n for n, words in enumerate(story.events) for id, at, _ in words}
    event = np.array([event_at.get((ref.passage, ref.start), -1) for ref in mentions.refs])
    pairs = mentions.pairs(found.pairs.a[right], found.pairs.b[right])
    same = (event[pairs.a] == event[pairs.b]) & (event[pairs.a] >= 0)
    true_parallel = np.isin(pairs.parallel, pairs.parallel[same])
    known = true_parallel & ((event[pairs.a] >= 0) | (event[pairs.b] >= 0))
    known |= bool(story.labels.links)
    known &= ~(mentions.whole[pairs.a] | mentions.whole[pairs.b])
    return Examples(mentions.features(pairs), same, 1.0 * known)


def opening_examples(story: GoldStory, passages: Passages) -> Examples:
    group = _groups(story, passages)
    known = (passages.place > 0) & (group >= 0) & (np.roll(group, 1) >= 0)
    return Examples(opening_features(passages), group != np.roll(group, 1), 1.0 * known)


def scene_examples(
    story: GoldStory, found: Candidates, scorer: PairScorer, openings: Classifier
) -> Examples:
    passages = found.pairs.passages
    rulings = settle(story.fragments, [], "narrative")
    ties = order_parallels(found, scorer(found), rulings, ParallelSettings())
    opening, group = opening_odds(passages, openings), _groups(story, passages)
    likely = over_threshold(found, ties, ParallelSettings())
    order = np.argsort(positions(passages, ties, likely, opening, PlacingSettings()), kind="stable")
    *ends, features = zip(*nearby_pairs(passages, order, found.scenes, opening), strict=True)
    a, b = (group[np.concatenate(side)] for side in ends)
    return Examples(stacked(features), a == b, 1.0 * ((a >= 0) & (b >= 0)))


def pooled(sets: Sequence[Sequence[Examples]]) -> Examples:
    """Join sets of examples so that each counts equally, however many matches it has."""
    positives = [sum(one.weight @ one.label for one in some) for some in sets]
    every = [one for some in sets for one in some]
    weight = np.hstack(
        [one.weight / n for some, n in zip(sets, positives, strict=True) for one in some]
    )
    known, label = weight > 0, np.hstack([one.label for one in every])
    features = chosen(stacked([one.features for one in every]), known)
    return Examples(features, label[known].astype(int), weight[known] / weight[known].mean())


def _labelled(story: GoldStory, a: str, b: str) -> tuple[bool, bool]:
    """Tell whether two passages match, and whether that is known."""
    if is_intrusion(a) or is_intrusion(b):
        return False, True
    known = story.is_labelled(a) and story.is_labelled(b)
    return known and story.matches(a, b), known


def _groups(story: GoldStory, passages: Passages) -> np.ndarray:
    return np.array([story.group.get(ref.passage, -1) for ref in passages.refs])
