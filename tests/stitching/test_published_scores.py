"""The shipped weights still reach the scores in docs/results.md, on sets that they never saw."""

import pytest

import storystitch
from stitching.tellings import merged_words, parallels
from storystitch.evaluate.narrative.comparison import compare
from storystitch.evaluate.narrative.retelling_scores import score_folder

# Each is a little under the published figure, which other processors may round differently.
FLOORS = {
    "films": {"link": 0.6},
    "testimony": {"anchor": 0.26, "episode": 0.15, "order": 0.77},
}


@pytest.mark.parametrize("name", FLOORS)
def test_no_score_has_fallen(corpora, name):
    scores = compare(corpora / "accounts" / name, ["default"]).scores[name]["default"]
    assert {m: scores[m] for m, floor in FLOORS[name].items() if scores[m] < floor} == {}
    assert scores["missing"] == scores["backward"] == scores["invalid"] == 0


def test_retellings_are_linked_as_well_as_published(corpora):
    assert score_folder(corpora / "retellings/films").scores["films"]["default"]["link"] >= 0.63


def test_the_two_staffs_and_the_two_blows_stay_apart(corpora):
    timeline = storystitch.stitch(storystitch.read(corpora / "stories/moses/quran/fragments.jsonl"))
    assert not parallels(timeline) & {("7:107", "20:20"), ("26:32", "20:20"), ("7:160", "26:63")}
    assert {"7:107 flung", "26:32 flung"} in merged_words(timeline)
