"""Where a stretch goes when only one telling has it."""

import numpy as np
import pytest

from stitching.tellings import telling
from storystitch.graph.matches import Match
from storystitch.graph.passages import Passages
from storystitch.learned import encoder
from storystitch.stitcher.placing import PlacingSettings, positions

JOURNEY = 40


def numbered(name, count):
    return telling(name, "\n".join(f"{name} tells step {n}." for n in range(count)))


@pytest.mark.parametrize(("new_scene_at", "comes_first"), [("a5", True), ("a2", False)])
def test_a_stretch_stays_with_the_scene_that_it_belongs_to(new_scene_at, comes_first):
    """All three tell the start and the end. Between them a has a speech, and the rest a journey."""
    tellings = [numbered("a", 5), numbered("b", JOURNEY + 2), numbered("c", JOURNEY + 2)]
    passages = Passages(tellings, encoder.load())
    row = {ref.passage: n for n, ref in enumerate(passages.refs)}
    pairs = [("a1", "b1"), ("a5", f"b{JOURNEY + 2}")]
    pairs += [(f"b{n}", f"c{n}") for n in range(1, JOURNEY + 3)]
    opening = np.full(len(passages), -2, np.float32)
    opening[row[new_scene_at]] = 3

    matches = [Match(row[a], row[b], 1.0) for a, b in pairs]
    position = positions(passages, matches, matches, opening, PlacingSettings())

    speech = position[[row["a2"], row["a3"], row["a4"]]]
    journey = position[row["b2"] : row["b2"] + JOURNEY]
    assert len(set(speech)) == 1
    assert (journey < speech[0]).mean() == pytest.approx(0 if comes_first else 1, abs=0.2)
