"""Working out again the scores between two parts of a stitched story."""

from itertools import product

import numpy as np

from storystitch.corrections import resolve
from storystitch.graph.matches import Match
from storystitch.graph.passages import Passages, by_content, without
from storystitch.graph.rulings import Rulings
from storystitch.model import Selection, TimelineData
from storystitch.stitcher.matching.candidates import CandidateSettings, Pairs, find_candidates
from storystitch.stitcher.matching.mention_pairs import Mentions
from storystitch.stitcher.mention_merging import propose
from storystitch.stitcher.narrative import NarrativeModels


def rescore(
    timeline: TimelineData, a: Selection, b: Selection, models: NarrativeModels
) -> dict[str, float]:
    """Return the best of each score between the two selections, for those that apply."""
    fragments = by_content(timeline.fragments)
    excluded = Rulings(
        fragments, timeline.kind, resolve(timeline.corrections, fragments)[0]
    ).excluded
    wanted = [pair for pair in product(a.passages, b.passages) if excluded.isdisjoint(pair)]
    if not wanted:
        return {}
    passages = Passages([f for f in without(fragments, excluded) if f.passages], models.encoder)
    x, y = np.array([[passages.index[ref] for ref in pair] for pair in wanted]).T
    scores = {
        "meaning (cosine of sentence vectors)": np.vecdot(passages.meaning[x], passages.meaning[y]),
        "wording (cosine of tf-idf)": (passages.lemmas[x] * passages.lemmas[y]).sum(axis=1),
    }
    learned = (timeline.kind, timeline.settings["method"]) == ("narrative", "default")
    if learned and a.passages[0].fragment != b.passages[0].fragment:
        usual = find_candidates(passages, models.aligner, CandidateSettings())
        asked = Pairs(passages, x, y)
        scores["parallel"] = belief = asked.sample(usual.pairs.matrix(models.scorer(usual)))
        matches = [Match(*match) for match in zip(asked.a, asked.b, belief, strict=True)]
        named = {a.mention, b.mention} - {None}
        scores["merge"] = [
            one.merge.confidence
            for one in propose(Mentions(passages), matches, models.merges)
            if named <= {one.merge.a, one.merge.b} and not one.objection
        ]
    return {name: round(float(max(some)), 3) for name, some in scores.items() if len(some)}
