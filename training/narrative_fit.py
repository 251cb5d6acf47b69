"""Fitting the narrative networks, each on what those before it give."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import narrative_examples as examples
import numpy as np
from damage import damaged, jumbled, overwritten, with_intrusions
from fitting import stored, train
from narrative_examples import Examples, pooled
from own_stories import as_retellings
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from storystitch.app.model_choice import aligner_for, weights_name
from storystitch.evaluate.narrative.gold import GoldStory
from storystitch.graph.passages import Passages
from storystitch.learned.features import chosen, stacked
from storystitch.learned.network import Network, as_matrices
from storystitch.learned.protocols import Encoder, Features
from storystitch.model import Fragment
from storystitch.stitcher.matching.candidates import Candidates, CandidateSettings, find_candidates
from storystitch.stitcher.matching.scoring import LearnedScorer

_DAMAGED_A_SET = 1500  # Passages.
_DRAWN = 80_000


def fit(stories: Sequence[GoldStory], encoder: Encoder) -> dict[str, Network]:
    told = [story for story in stories if not story.labels.reference]
    retold = [*(story for story in stories if story.labels.reference), *as_retellings(told)]
    words = fit_words(stories, encoder)
    aligner = aligner_for(encoder, words)

    def aligned(fragments: Sequence[Fragment]) -> Candidates:
        return find_candidates(Passages(fragments, encoder), aligner, CandidateSettings())

    whole = {story.folder: aligned(story.fragments) for story in told}
    parallels = fit_hidden(
        [examples.parallel_examples(story, whole[story.folder]) for story in some]
        + [
            examples.parallel_examples(story, aligned(copy))
            for story, copy in damaged_copies(some, told)
        ]
        for some in by_set(told)
    )
    by_scene = [story for story in told if story.labels.grain == "episode"]
    merges = fit_linear([[examples.mention_examples(s, whole[s.folder]) for s in told if s.events]])
    openings = fit_linear(
        [[examples.opening_examples(s, whole[s.folder].pairs.passages) for s in by_scene]]
    )
    scorer = LearnedScorer(parallels)
    scenes = fit_linear(
        [examples.scene_examples(s, whole[s.folder], scorer, openings)] for s in by_scene
    )
    links = fit_hidden(
        [examples.link_examples(*couple, encoder, aligner) for couple in retellings(some, told)]
        for some in by_set(retold)
    )
    names = "words", "parallels", "merges", "openings", "scenes", "retellings"
    networks = words, parallels, merges, openings, scenes, links
    return {
        weights_name(name, encoder): replace(
            network, encoder=encoder.name, encoder_digest=encoder.digest
        )
        for name, network in zip(names, networks, strict=True)
    }


def by_set(stories: Sequence[GoldStory]) -> list[list[GoldStory]]:
    return [list(some) for _, some in groupby(stories, lambda story: story.folder.parent)]


def damaged_copies(
    stories: Sequence[GoldStory], strangers: Sequence[GoldStory]
) -> Iterator[tuple[GoldStory, list[Fragment]]]:
    chance, size = random.Random(0), 0
    while size < _DAMAGED_A_SET:
        story = chance.choice(stories)
        some = chance.sample(story.fragments, chance.randint(2, min(4, len(story.fragments))))
        copy = [damaged(fragment, chance) for fragment in some]
        copy[0] = overwritten(copy[0], _stranger(story, strangers, chance), chance)
        size += sum(len(fragment.passages) for fragment in copy)
        yield story, copy


def retellings(
    stories: Sequence[GoldStory], strangers: Sequence[GoldStory]
) -> Iterator[tuple[GoldStory, Fragment, Fragment]]:
    """Yield each retelling with its original, and again as worse memories have it."""
    chance = random.Random(0)
    for story in stories:
        original, told = story.retold()
        yield from ((story, retelling, original) for retelling in told)
        for worse in [
            *(damaged(r, chance) for r in told[::3]),
            *(jumbled(r, chance) for r in told),
        ]:
            stranger = _stranger(story, strangers, chance)
            yield story, with_intrusions(worse, stranger, chance), original


def _stranger(story: GoldStory, others: Sequence[GoldStory], chance: random.Random) -> Fragment:
    unrelated = [other for other in others if other.set != story.set]
    return chance.choice(chance.choice(unrelated).fragments)


def fit_words(stories: Sequence[GoldStory], encoder: Encoder) -> Network:
    """A conditional logit: which of several passages is the partner?"""
    sets = [
        stacked([f for s in some for f in examples.word_examples(s, encoder)])
        for some in by_set(stories)
    ]
    rows = np.concatenate([np.stack(list(one.values()), axis=-1) for one in sets]).astype(float)
    sizes = [len(one["meaning"]) for one in sets]
    weight = np.repeat(1 / np.array(sizes), sizes) / len(sets)

    def loss(slope: np.ndarray) -> float:
        return -weight @ np.log(softmax(rows @ slope, axis=1)[:, 0]) + 1e-4 * slope @ slope

    return as_network(
        {n: v[:, 0] for n, v in sets[0].items()}, minimize(loss, np.ones(rows.shape[2])).x, 0
    )


def fit_hidden(sets: Iterable[Sequence[Examples]]) -> Network:
    features, label, weight = pooled(list(sets))
    drawn = np.random.default_rng(0).choice(len(label), _DRAWN, p=weight / weight.sum())
    return train(
        [chosen(features, drawn)],
        label[drawn],
        classes=2,
        units=8,
        members=3,
        epochs=10,
        decay=0.05,
    )


def fit_linear(sets: Iterable[Sequence[Examples]], strength: float = 0.3) -> Network:
    features, label, weight = pooled(list(sets))
    rows, _ = as_matrices(features)
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
    model = LogisticRegression(C=strength).fit((rows - mean) / spread, label, weight)
    slope = model.coef_[0] / spread
    return as_network(features, slope, model.intercept_[0] - mean @ slope)


def as_network(features: Features, slope: np.ndarray, bias: float) -> Network:
    """Two opposed units express a linear model."""
    signs = np.array([1.0, -1.0])
    return stored(
        features, np.outer(slope, signs), bias * signs, np.outer(signs, [0, 1]), np.zeros(2)
    )
