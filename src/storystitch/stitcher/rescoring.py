"""The scores between parts of a stitched story, from what its stitch has kept."""

from collections.abc import Container, Set
from itertools import product

import numpy as np
from scipy import sparse

from storystitch.graph.matches import Match
from storystitch.graph.passages import Passages, by_content, without
from storystitch.learned.protocols import Encoder
from storystitch.model import PassageRef, Selection, TimelineData
from storystitch.stitcher.matching.candidates import CandidateSettings, Pairs
from storystitch.stitcher.matching.mention_pairs import Mentions
from storystitch.stitcher.matching.scoring import score
from storystitch.stitcher.mention_merging import propose
from storystitch.stitcher.narrative import NarrativeModels


def scored_passages(
    timeline: TimelineData, excluded: Container[PassageRef], encoder: Encoder
) -> Passages:
    tellings = without(by_content(timeline.fragments), excluded)
    return Passages.of([one for one in tellings if one.passages], encoder)


def has_beliefs(timeline: TimelineData) -> bool:
    return (timeline.kind, timeline.settings["method"]) == ("narrative", "default")


def beliefs(passages: Passages, models: NarrativeModels) -> sparse.csr_array:
    """Return each two passages' chance of being parallel, with the earlier row first."""
    found, belief = score(passages, models.aligner, models.scorer, CandidateSettings())
    return found.pairs.matrix(belief)


def rescore(
    timeline: TimelineData,
    a: Selection,
    b: Selection,
    excluded: Set[PassageRef],
    models: NarrativeModels,
) -> dict[str, float]:
    """Return the best of each score between the two selections, for those that apply."""
    wanted = [pair for pair in product(a.passages, b.passages) if excluded.isdisjoint(pair)]
    if not wanted:
        return {}
    passages = scored_passages(timeline, excluded, models.encoder)
    x, y = np.array([[passages.index[ref] for ref in pair] for pair in wanted]).T
    scores = {
        "meaning (cosine of sentence vectors)": np.vecdot(passages.meaning[x], passages.meaning[y]),
        "wording (cosine of tf-idf)": (passages.lemmas[x] * passages.lemmas[y]).sum(axis=1),
    }
    if has_beliefs(timeline) and a.passages[0].fragment != b.passages[0].fragment:
        asked = Pairs(passages, x, y)
        scores["parallel"] = belief = asked.sample(beliefs(passages, models))
        matches = [Match(*match) for match in zip(asked.a, asked.b, belief, strict=True)]
        named = {a.mention, b.mention} - {None}
        scores["merge"] = [
            one.merge.confidence
            for one in propose(Mentions.of(passages), matches, models.merges)
            if named <= {one.merge.a, one.merge.b} and not one.objection
        ]
    return {name: round(float(max(some)), 3) for name, some in scores.items() if len(some)}
