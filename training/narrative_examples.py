"""Training examples for the default stitcher, from labelled stories and damaged copies of them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from storystitch.evaluate.narrative.gold import GoldStory
from storystitch.graph.passages import Passages
from storystitch.learned import encoder
from storystitch.learned.protocols import Features
from storystitch.model import Fragment, Passage
from storystitch.stitcher.matching.candidates import CandidateSettings, Pairs, find_candidates
from storystitch.stitcher.matching.mention_pairs import Mentions
from storystitch.stitcher.matching.pair_evidence import evidence
from storystitch.stitcher.scene_openings import opening_features

PASSAGES_A_SET = 2500
SAME_SCENE_WEIGHT = 0.3
CROP, GAP, MOVE = 0.6, 0.6, 0.5


@dataclass
class Example:
    story: GoldStory
    pairs: Pairs
    features: Features
    label: np.ndarray
    weight: np.ndarray
    damaged: bool


def examples(stories: Sequence[GoldStory]) -> list[Example]:
    """Return each story whole, then damaged copies until every set is about as large."""
    chance = random.Random(0)
    result = [_example(story, story.fragments, damaged=False) for story in stories]
    for name in sorted({story.set for story in stories}):
        members = [story for story in stories if story.set == name]
        size = 0
        while size < PASSAGES_A_SET:
            story = chance.choice(members)
            fragments = list(_damage(story.fragments, chance))
            result.append(_example(story, fragments, damaged=True))
            size += sum(len(fragment.passages) for fragment in fragments)
    return result


def _damage(fragments: Sequence[Fragment], chance: random.Random) -> Iterator[Fragment]:
    """Most labelled tellings are whole and in step. Real ones are partial, gappy and reordered."""
    for fragment in chance.sample(fragments, chance.randint(2, len(fragments))):
        passages = list(fragment.passages)
        if chance.random() < CROP:
            passages = passages[
                _stretch(passages, chance.uniform(0.2, 0.8) * len(passages), chance)
            ]
        for _ in range(1 + len(passages) // 30):
            longest = min(12, len(passages) // 3)
            if longest and chance.random() < GAP:
                del passages[_stretch(passages, chance.randint(1, longest), chance)]
            if longest and chance.random() < MOVE:
                some = _stretch(passages, chance.choice([1, chance.randint(1, longest)]), chance)
                moved, passages[some] = passages[some], []
                place = chance.randint(0, len(passages))
                passages[place:place] = moved
        yield replace(fragment, passages=tuple(passages))


def _stretch(passages: Sequence[Passage], length: float, chance: random.Random) -> slice:
    size = max(1, round(length))
    start = chance.randint(0, len(passages) - size)
    return slice(start, start + size)


def _example(story: GoldStory, fragments: Sequence[Fragment], *, damaged: bool) -> Example:
    pairs = find_candidates(Passages(fragments, encoder.load()), CandidateSettings())
    features = evidence(pairs)
    ids = [ref.passage for ref in pairs.passages.refs]
    named = [(ids[a], ids[b]) for a, b in zip(pairs.a, pairs.b, strict=True)]
    known = np.array([story.is_labelled(a) and story.is_labelled(b) for a, b in named])
    label = np.array(
        [both and story.matches(*pair) for both, pair in zip(known, named, strict=True)]
    )
    weight = known.astype(float)
    if story.labels.grain == "episode":
        # Such labels only say which scene a passage is in: its likest there is its parallel.
        likeness = np.where(label, features["likeness"], np.float32(-9))
        best = label & (pairs.best(likeness) == likeness).any(axis=0)
        weight[label & ~best] = SAME_SCENE_WEIGHT
        label = best
    return Example(story, pairs, features, label, weight, damaged)


def mention_examples(example: Example) -> tuple[Features, np.ndarray]:
    """Return features, labels and passage ids for mention pairs in the story's true parallels.

    Not every verb is labelled, so a pair counts only if at least one of its two is.
    """
    mentions = Mentions(example.pairs.passages)
    event_at = {(id, at): n for n, words in enumerate(example.story.events) for id, at, _ in words}
    event = np.array([event_at.get((ref.passage, ref.start), -1) for ref in mentions.refs])
    pairs = mentions.pairs(example.pairs.a[example.label], example.pairs.b[example.label])
    same = (event[pairs.a] == event[pairs.b]) & (event[pairs.a] >= 0)
    true_parallel = np.isin(pairs.parallel, pairs.parallel[same])
    known = true_parallel & ((event[pairs.a] >= 0) | (event[pairs.b] >= 0))
    if example.story.labels.links:
        known[:] = True
    features = {name: values[known] for name, values in mentions.features(pairs).items()}
    return features, same[known]


def opening_examples(example: Example) -> tuple[Features, np.ndarray]:
    """Return features, and whether a scene opens, for labelled passages that follow another."""
    passages = example.pairs.passages
    group = np.array([example.story.group.get(ref.passage, -1) for ref in passages.refs])
    known = (passages.place > 0) & (group >= 0) & (np.roll(group, 1) >= 0)
    features = {name: values[known] for name, values in opening_features(passages).items()}
    return features, (group != np.roll(group, 1))[known]
