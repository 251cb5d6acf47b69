import json
from importlib.util import find_spec

import pytest

from storystitch import InputError
from storystitch.evaluate.narrative.awareness import awareness, closure, reduction
from storystitch.evaluate.narrative.comparison import compare
from storystitch.evaluate.narrative.reliability import Band, bands

PATH = [{1, 2}, {3}, {4, 5}]


def test_the_papers_worked_example():
    assert reduction(PATH) == {(1, 3), (2, 3), (3, 4), (3, 5)}
    assert closure(PATH) == reduction(PATH) | {(1, 4), (1, 5), (2, 4), (2, 5)}
    assert awareness(PATH, PATH).f1 == 1
    tally = awareness([{1}, {2, 3}, {4, 5}], PATH)
    assert (tally.precision, tally.recall) == (5 / 6, 3 / 4)


def test_verdicts_fall_into_bands():
    assert bands([(0.3, True), (0.3, False), (1.0, True)]) == [
        Band(0.0, 0.4, 2, 0.3, 0.5),
        Band(0.9, 1.0, 1, 1.0, 1.0),
    ]


@pytest.fixture
def labelled(tmp_path):
    folder = tmp_path / "mine" / "kite"
    folder.mkdir(parents=True)
    lines = ["A girl built a kite.", "The wind snapped the string.", "A fisherman returned it."]
    rows = [
        {"fragment": name, "id": f"{name}{n}", "text": text}
        for name in "ab"
        for n, text in enumerate(lines)
    ]
    (folder / "fragments.jsonl").write_text("\n".join(map(json.dumps, rows)))
    groups = [{"label": f"scene {n}", "passages": [f"a{n}", f"b{n}"]} for n in range(3)]
    gold = {"grain": "episode", "ordered": True, "groups": groups}
    (folder / "gold.json").write_text(json.dumps(gold))
    (folder / "mentions.json").write_text('[[["a0", 7, "built"], ["b0", 7, "built"]]]')
    return folder


def test_a_users_own_labels_are_scored_beside_no_merging(labelled):
    report = compare(labelled, ["default", "no-merging"])
    scores = report.scores["mine"]
    assert list(scores) == ["default", "no-merging", "no-merging+episodes"]
    assert [scores["default"][name] for name in ("anchor", "mention", "order")] == [1, 1, 1]
    assert [scores["no-merging"][name] for name in ("anchor", "mention", "order")] == [0, 0, 0.5]
    first = report.events["mine/kite"][0]
    assert (first.label, first.fragments, first.passages) == ("scene 0", 2, 2)


@pytest.mark.extras
def test_collatex_aligns_the_lemmas(labelled, unavailable):
    if not find_spec("collatex"):
        unavailable("needs the collatex extra: pip install '.[collatex]'")
    scores = compare(labelled, ["collatex"]).scores["mine"]["collatex"]
    assert (scores["anchor"], scores["episode"], scores["awareness"]) == (1, 1, 1)


@pytest.mark.parametrize(
    ("gold", "message"),
    [
        ("{", "gold.json cannot be read"),
        ('{"grain": "scene"}', "grain"),
        ('{"grain": "event"}', "either groups or links"),
        ('{"grain": "event", "links": [["a0", "z9"]]}', "'z9' is labelled, but not in"),
    ],
)
def test_faulty_labels_are_named(labelled, gold, message):
    (labelled / "gold.json").write_text(gold)
    with pytest.raises(InputError, match=message):
        compare(labelled)
