"""Retellings, judged against an original."""

import json

import pytest

from stitching.tellings import beekeeper, telling
from storystitch import Fragment, InputError, compare
from storystitch.evaluate.narrative.retelling_scores import score_folder
from storystitch.model import Correction

ORIGINAL, FAITHFUL, BACKWARDS = beekeeper()


def judged(retelling, **options):
    return compare(ORIGINAL, [retelling], **options).retellings[0]


def links(retelling):
    return {(link.passage, link.reference) for link in retelling.links}


def test_what_is_told_left_out_and_added():
    found = judged(FAITHFUL)
    assert links(found) == {("f1", "o1"), ("f2", "o2"), ("f3", "o3"), ("f5", "o6")}
    assert found.omitted == ("o4", "o5", "o7")
    assert found.added == found.surely_added == ("f4",)
    assert (found.coverage, found.order) == (0.571, 1)


def test_what_is_told_backwards_still_counts():
    found = judged(BACKWARDS)
    assert links(found) == {("b1", "o7"), ("b2", "o5"), ("b3", "o3"), ("b4", "o2")}
    assert found.order == 0


def test_another_retelling_changes_nothing():
    together = compare(ORIGINAL, [BACKWARDS, FAITHFUL]).retellings
    assert together == (judged(BACKWARDS), judged(FAITHFUL))


def test_another_story_tells_nothing():
    found = judged(telling("x", "Interest rates rose in March.\nThe bank blamed cheap imports."))
    assert (found.links, found.coverage, found.order) == ((), 0, None)


def test_a_missed_match_is_not_called_an_invention():
    found = judged(FAITHFUL, threshold=1)
    assert len(found.added) == 5
    assert found.surely_added == ("f4",)


def test_a_copy_tells_everything_once_even_through_a_refrain():
    song = "The bell rang.\nA monk woke.\nThe bell rang.\nA nun woke.\nThe bell rang."
    [copy] = compare(telling("a", song), [telling("b", song)]).retellings
    assert links(copy) == {(f"b{n}", f"a{n}") for n in range(1, 6)}


@pytest.mark.parametrize("kind", ["link", "parallel"])
def test_corrections_overrule_it_in_any_order(kind):
    rulings = [(kind, "f4", "o1"), ("unlink", "f2", "o2"), ("exclude", "f5")]
    found = judged(FAITHFUL, corrections=[Correction(*one) for one in rulings])
    assert links(found) == {("f1", "o1"), ("f3", "o3"), ("f4", "o1")}
    assert [link.passage for link in found.links if link.confirmed] == ["f4"]
    assert found.added == ("f2",)


@pytest.mark.parametrize(
    ("retellings", "options", "message"),
    [
        ([], {}, "nothing to compare"),
        ([FAITHFUL, FAITHFUL], {}, "'f'"),
        ([Fragment("blank", ())], {}, "blank"),
        ([FAITHFUL], {"threshold": 2}, "threshold"),
    ],
)
def test_what_cannot_be_compared_is_named(retellings, options, message):
    with pytest.raises(InputError, match=message):
        compare(ORIGINAL, retellings, **options)


def test_a_users_own_labels_are_scored_beside_position(tmp_path):
    folder = tmp_path / "mine" / "bees"
    folder.mkdir(parents=True)
    rows = [
        {"fragment": one.name, "id": passage.id, "text": passage.text}
        for one in (ORIGINAL, BACKWARDS)
        for passage in one.passages
    ]
    (folder / "fragments.jsonl").write_text("\n".join(map(json.dumps, rows)))
    wanted = [["o7", "b1"], ["o5", "b2"], ["o3", "b3"], ["o2", "b4"], ["o1", "b4"], ["o4", "b2"]]
    gold = {"grain": "event", "reference": "o", "links": wanted}
    (folder / "gold.json").write_text(json.dumps(gold))
    scores = score_folder(folder).scores["mine"]
    assert scores["default"] == {"link": 0.8, "told": 0.8}
    assert scores["by-position"]["link"] < 0.3
