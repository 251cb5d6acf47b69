"""Working out again the scores between two parts of a stitched story."""

from itertools import product

import numpy as np

from storystitch import encoder
from storystitch.corrections import resolve
from storystitch.model import Selection, Timeline
from storystitch.stitcher.matches import Match
from storystitch.stitcher.matching.candidates import Pairs, find_candidates
from storystitch.stitcher.matching.mentions import Mentions
from storystitch.stitcher.matching.passages import Passages, by_content
from storystitch.stitcher.matching.scoring import score
from storystitch.stitcher.matching.weights import shipped_weights
from storystitch.stitcher.merging import propose
from storystitch.stitcher.narrative import without
from storystitch.stitcher.rulings import Rulings


def rescore(timeline: Timeline, a: Selection, b: Selection) -> dict[str, float]:
    """Return the best of each score between the two selections, for those that apply."""
    fragments = by_content(timeline.fragments)
    excluded = Rulings(
        fragments, timeline.kind, resolve(timeline.corrections, fragments)[0]
    ).excluded
    wanted = [pair for pair in product(a.passages, b.passages) if excluded.isdisjoint(pair)]
    if not wanted:
        return {}
    model = encoder.load(timeline.settings["encoder"])
    passages = Passages(without(fragments, excluded), model)
    x, y = np.array([[passages.index[ref] for ref in pair] for pair in wanted]).T
    scores = {
        "meaning (cosine of sentence vectors)": np.vecdot(passages.meaning[x], passages.meaning[y]),
        "wording (cosine of tf-idf)": (passages.lemmas[x] * passages.lemmas[y]).sum(axis=1),
    }
    learned = (timeline.kind, timeline.settings["method"]) == ("narrative", "default")
    if learned and a.passages[0].fragment != b.passages[0].fragment:
        weights, usual = shipped_weights(), find_candidates(passages)
        pairs = Pairs(passages, np.r_[usual.a, x], np.r_[usual.b, y])
        asked = Pairs(passages, x, y)
        scores["parallel"] = belief = asked.sample(pairs.matrix(score(pairs, weights.parallels)))
        matches = [Match(*match) for match in zip(asked.a, asked.b, belief, strict=True)]
        named = {a.mention, b.mention} - {None}
        scores["merge"] = [
            one.merge.confidence
            for one in propose(Mentions(passages), matches, weights.merges)
            if named <= {one.merge.a, one.merge.b} and not one.objection
        ]
    return {name: round(float(max(some)), 3) for name, some in scores.items() if len(some)}
