"""Real testimony still reaches the scores in docs/results.md, and reads in the right order."""

import storystitch
from storystitch.evaluate.narrative.comparison import Report
from storystitch.evaluate.narrative.gold import read_gold

# Each is a little under the published figure, which other processors may round differently.
FLOORS = {"anchor": 0.31, "episode": 0.16, "order": 0.865}


def from_files(folder):
    return storystitch.stitch(storystitch.read(sorted(folder.glob("*.txt"))), kind="testimony")


def places(timeline, *phrases):
    """Return the position of the first event in a passage with each phrase."""
    texts = [[timeline.passage(ref).text for ref in one.mentions] for one in timeline.events]
    return [
        next(n for n, some in enumerate(texts) if any(phrase in text for text in some))
        for phrase in phrases
    ]


def test_no_score_has_fallen(corpora):
    stories, report = read_gold(corpora / "accounts/testimony"), Report()
    stitched = [(one, storystitch.stitch(one.fragments, kind="testimony")) for one in stories]
    report.add("testimony", stitched)
    scores = report.scores["testimony"]["testimony"]
    assert {m: scores[m] for m, floor in FLOORS.items() if scores[m] < floor} == {}
    assert scores["missing"] == scores["invalid"] == 0


def test_the_titanic_strikes_sinks_and_is_mourned_in_that_order(corpora):
    timeline = from_files(corpora / "raw/titanic")
    jar, collision, *rest = places(
        timeline,
        *("a slight jar", "collision occurred", "boats were swung out", "stern then seemed"),
        *("Rope ladders", "Two boats came up", "funeral service"),
    )
    assert [collision, *rest] == sorted([collision, *rest])
    both = timeline.events[jar]
    assert {ref.fragment for ref in both.mentions} >= {"beesley", "mcgough"}
    assert "T" not in both.timing.date
    assert (both.timing.earliest[-5:], both.timing.latest[-5:]) == ("23:00", "23:40")


def test_the_shots_in_dallas_are_in_order(corpora):
    timeline = from_files(corpora / "raw/dallas")
    first, second, *third = places(
        timeline, "heard this noise", "the second shot that", "the third shot", "The third shot"
    )
    assert first < second < min(third)
    assert len({ref.fragment for ref in timeline.events[first].mentions}) >= 3
    assert not any(parallel.conflict for parallel in timeline.parallels)
