"""Which of the scored pairs are listed as parallels."""

import numpy as np

from stitching.tellings import telling
from storystitch.graph.impossible_corrections import settle
from storystitch.graph.passages import Passages
from storystitch.learned import encoder
from storystitch.stitcher.matching.candidates import Candidates, Pairs
from storystitch.stitcher.parallels import ParallelSettings, order_parallels, over_threshold


def listed(beliefs):
    tellings = [telling("a", "It hit.\nIt stopped."), telling("b", "It struck.\nIt halted.")]
    passages = Passages(tellings, encoder.load())
    ids = [ref.passage for ref in passages.refs]
    rows = np.array([[ids.index(a), ids.index(b)] for a, b in sorted(beliefs)])
    belief = np.array([beliefs[pair] for pair in sorted(beliefs)], np.float32)
    rulings = settle(tellings, [], "narrative")
    found = Candidates(Pairs(passages, *rows.T), {}, None, np.zeros(2))
    ties = order_parallels(found, belief, rulings, ParallelSettings())
    matches = over_threshold(found, ties, ParallelSettings())
    return {(ids[match.a], ids[match.b]) for match in matches}


def test_a_pair_is_dropped_if_both_passages_have_a_far_better_partner():
    best = {("a1", "b1"): 0.95, ("a2", "b2"): 0.95}
    assert listed(best | {("a1", "b2"): 0.6}) == best.keys()


def test_one_passage_answers_to_two_if_the_second_has_nothing_better():
    beliefs = {("a1", "b1"): 0.95, ("a1", "b2"): 0.6}
    assert listed(beliefs) == beliefs.keys()
