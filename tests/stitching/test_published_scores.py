"""The shipped weights still reach the scores in docs/results.md, on the labelled stories."""

import pytest

import storystitch
from stitching.tellings import merged_words, parallels
from storystitch.evaluate.narrative.comparison import compare

# Each is a little under the published figure, which other processors may round differently.
FLOORS = {
    "aesop": {"link": 0.75},
    "holy-week": {"anchor": 0.84, "episode": 0.62, "awareness": 0.76, "order": 0.87},
    "kings": {"link": 0.93},
    "moses": {"anchor": 0.73, "mention": 0.75, "episode": 0.49, "awareness": 0.73, "order": 0.97},
    "recall": {"link": 0.51, "order": 0.95},
}


@pytest.mark.parametrize("name", FLOORS)
def test_no_score_has_fallen(corpora, name):
    scores = compare(corpora / "stories" / name, ["default"]).scores[name]["default"]
    assert {m: scores[m] for m, floor in FLOORS[name].items() if scores[m] < floor} == {}
    assert scores["missing"] == scores["backward"] == scores["invalid"] == 0


def test_the_two_staffs_and_the_two_blows_stay_apart(corpora):
    timeline = storystitch.stitch(storystitch.read(corpora / "stories/moses/quran/fragments.jsonl"))
    listed = parallels(timeline) | parallels(timeline, conflict=True)
    assert not listed & {("7:107", "20:20"), ("26:32", "20:20"), ("7:160", "26:63")}
    assert {"7:107 flung", "26:32 flung"} in merged_words(timeline)
