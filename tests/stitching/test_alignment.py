"""Aligning whole sequences, on odds that are made up, and on text."""

import numpy as np
import pytest

from stitching.tellings import parallels, telling
from storystitch import Fragment, Passage, stitch
from storystitch.learned import encoder
from storystitch.stitcher.alignment import tiles
from storystitch.stitcher.alignment.profiles import Profile
from storystitch.stitcher.alignment.walk import WalkSettings, walk


def walked(partners, columns):
    odds = np.zeros((len(partners), columns), np.float32)
    for row, some in enumerate(partners):
        odds[row, some] = 7
    return walk(odds, WalkSettings())


def test_a_passage_like_nothing_lies_between_its_neighbours():
    found = walked([[3], [4], [5], [], [7], [8], [9]], 20)
    assert found.at[3].argmax() == 6
    assert np.all(found.at.sum(axis=1) < 1.0001)


def test_order_chooses_between_two_passages_of_the_same_words():
    found = walked([[11], [12], [2, 13], [14], [15]], 20)
    assert found.unordered[2, 2] == found.unordered[2, 13]
    assert found.matched[2, 13] > 0.9 > 0.05 > found.matched[2, 2]


def test_a_summary_strides_and_a_long_telling_lingers():
    summary = walked([[4], [14], [], [34], [44]], 50)
    assert summary.at[2, 15:34].sum() > 0.7
    long = walked([[0], [], [0], [1], [], [1], [2], [], [2]], 3)
    assert long.at.argmax(axis=1).tolist() == [0, 0, 0, 1, 1, 1, 2, 2, 2]


def test_a_moved_stretch_is_followed():
    order = [*range(10, 15), *range(10), *range(15, 20)]
    found = walked([[column] for column in order], 20)
    assert found.matched.argmax(axis=1).tolist() == order
    assert found.matched.max(axis=1).min() > 0.5


def test_long_tellings_are_cut_into_small_tiles_that_keep_the_partners(monkeypatch):
    monkeypatch.setattr(tiles, "_MOST_CELLS", 2_000)
    monkeypatch.setattr(tiles, "_MOST_ROWS", 20)
    who = ["king", "monk", "thief", "nurse", "goat", "sailor", "judge", "witch", "baker", "spider"]
    did = ["sang", "wept", "swam", "hid", "slept", "prayed", "cooked", "fled", "voted", "drew"]
    texts = [f"The {a} {b} {when}." for a in who for b in did for when in ("at noon", "in winter")]
    whole = Profile.of(
        Fragment("a", tuple(Passage(text, text) for text in texts)), encoder.load().encode(texts)
    )
    cut = list(tiles.tiles(whole.only(np.arange(120, 180)), whole))
    assert np.concatenate([rows for rows, _ in cut]).tolist() == list(range(60))
    for rows, columns in cut:
        assert len(rows) * len(columns) <= 2_000
        assert set(rows + 120) <= set(columns)


def test_plain_paraphrases_match_in_very_short_tellings():
    a = "A climber left camp.\nHer rope snapped on the ridge.\nShe crawled to a mountain hut."
    b = "The rope broke high on the ridge.\nShe dragged herself to a hut.\nRescuers came."
    assert parallels(stitch([telling("a", a), telling("b", b)])) == {("a2", "b1"), ("a3", "b2")}


@pytest.mark.parametrize("ending", ["Dawn broke.", "The price of wool rose that year."])
def test_near_copies_with_different_endings_keep_them_apart(ending):
    start = "The fox crept into the yard.\nThe farmer threw a boot at the fox.\n"
    timeline = stitch([telling("a", start + "The hens slept."), telling("b", start + ending)])
    assert parallels(timeline) == {("a1", "b1"), ("a2", "b2")}


@pytest.mark.parametrize("order", [(2, 0, 4, 1, 3), (4, 3, 2, 1, 0)])
def test_plain_paraphrases_match_when_shuffled(order):
    pairs = [
        ("A storm tore the roof off the school.", "The school lost its roof in a gale."),
        ("The doctor delivered twins.", "Twins were delivered by the physician."),
        ("A wolf killed two lambs.", "Two lambs were slain by a wolf."),
        ("The tailor won the lottery.", "A lottery prize went to the tailor."),
        ("Soldiers burned the bridge.", "Troops set fire to the bridge."),
    ]
    a = telling("a", "\n".join(first for first, _ in pairs))
    timeline = stitch([a, telling("b", "\n".join(pairs[n][1] for n in order))])
    wanted = {(f"a{n + 1}", f"b{place}") for place, n in enumerate(order, 1)}
    assert parallels(timeline) | parallels(timeline, conflict=True) == wanted
