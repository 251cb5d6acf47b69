from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from export import stories
from storystitch.export.edition import Edition
from storystitch.export.stitching_gains import inferences, sole_witness
from storystitch.export.synopsis import synopsis
from storystitch.model import Parallel


def read(timeline):
    return [
        [line.excerpt.text for paragraph in reading.paragraphs for line in paragraph.lines]
        for reading in Edition(timeline).reading
    ]


def test_a_passage_that_spans_episodes_is_cut_between_its_clauses():
    told = ["The mast {snapped:1.1}, and the crew {rowed:2.1} until the oars {broke:3.1}."]
    story = stories.timeline({"A": told})
    assert [[one.text for one in section.excerpts] for section in synopsis(story)] == [
        ["The mast snapped, "],
        ["and the crew rowed "],
        ["until the oars broke."],
    ]
    assert read(story) == [[], [], ["The mast snapped, and the crew rowed until the oars broke."]]
    assert Edition(story).reading[0].elsewhere.startswith("Told within A:1")


def test_the_reading_never_breaks_into_a_sentence():
    told = {
        "A": ["The keeper {woke:1.1} and", "he {lit:1.3} the lamp", "which {smoked:2.1}."],
        "B": ["A dog {barked:1.2}.", "Morning {came:2.2}."],
    }
    assert read(stories.timeline(told)) == [
        ["The keeper woke and", "he lit the lamp", "which smoked.", "A dog barked."],
        ["Morning came."],
    ]


def test_a_heading_that_is_off_the_timeline_takes_no_sentence_with_it():
    told = ["The long chapter in which it {rains:0.1}", "It {rained:1.1}."]
    assert read(stories.timeline({"A": told})) == [["It rained."]]


def test_text_without_punctuation_is_not_one_sentence():
    told = [f"then we {{rowed:{n}.1}}" for n in range(1, 11)]
    assert read(stories.timeline({"A": told})) == [["then we rowed"]] * 10


def test_loose_retellings_are_read_in_one_voice_with_the_rest_aside(tmp_path):
    story = stories.retellings()
    readings = Edition(story).reading
    assert [{one.telling for one in held.paragraphs} for held in readings] == [{"R0"}] * 2
    assert [len(held.asides) for held in readings] == [7, 7]
    story.export(tmp_path / "story.md")
    assert (tmp_path / "story.md").read_text().count("> *What the other tellings add:*") == 2


def rows_of(story):
    return [[e.ref.passage for e in row.excerpts] for s in synopsis(story) for row in s.rows]


def test_a_long_scene_lines_up_verse_by_verse():
    """C's verses each resemble the next of A's too, and the last of A's takes two of C's."""
    told = {name: [f"He {{denied:1.{n}}} it." for n in range(1, 4)] for name in "ABC"}
    told["A"][2] = "He {denied:1.3} it, and {wept:1.4}."
    told["C"].append("He {wept:1.4}.")
    slips = [Parallel(stories.at("A", n + 1), stories.at("C", n), 0.95) for n in (1, 2)]
    story = stories.timeline(told, parallels=slips)
    assert rows_of(story) == [
        ["A:1", "B:1", "C:1"],
        ["A:2", "B:2", "C:2"],
        ["A:3", "B:3", "C:3", "C:4"],
    ]
    [section] = synopsis(story)
    assert Counter(one for row in section.rows for one in row.parallels) == Counter(story.parallels)


def test_passages_that_stand_side_by_side_are_not_also_out_of_order():
    told = {name: ["He {denied:1.1} it."] for name in "ABC"}
    story = stories.timeline(told)
    first, *rest = story.parallels
    [section] = synopsis(replace(story, parallels=(replace(first, conflict=True), *rest)))
    assert [(len(row.cells), row.echoes) for row in section.rows] == [(3, {})]


def test_the_reading_follows_the_fullest_telling_and_adds_the_rest(ferry):
    assert read(ferry)[0] == [
        "The ferry left the quay with twelve passengers.",
        "The ferry sailed with nine passengers, late as ever on a market day.",
        "I checked the ropes.",
        "The pilot rang the bell.",
    ]


def test_the_reading_keeps_a_passage_that_says_far_more_than_its_partner():
    long = "It {sank:1.1} with the mail, the doctor's horse and the whole season's wool aboard."
    rest = "Nobody in the village {spoke:1.2} of anything else for all the rest of that long year."
    assert (
        long.replace("{sank:1.1}", "sank")
        in read(stories.timeline({"A": ["It {sank:1.1}.", rest], "B": [long]}))[0]
    )


def test_the_reading_never_cites_a_telling_for_what_it_disputes():
    timeline = stories.timeline(
        {
            "A": ["Two men {fled:1.1} the yard."],
            "B": ["Three men {fled:1.1}."],
            "C": ["Two men {ran:1.1}."],
        },
        differ=[("number", ["A:1 Two", "C:1 Two"], ["B:1 Three"])],
    )
    [reading] = Edition(timeline).reading
    cited = [(one.citations, one.also, one.against) for one in reading.paragraphs]
    assert cited == [(["A:1"], ["C:1"], ["B:1"]), (["B:1"], [], ["A:1", "C:1"])]


@pytest.mark.parametrize(("confidence", "passages"), [(0.4, 2), (0.9, 1)])
def test_only_a_sure_match_takes_a_passage_out_of_the_reading(confidence, passages):
    told = {"A": ["One of them {ran:1.1} away."], "B": ["I {called:1.1} a doctor."]}
    assert len(read(stories.timeline(told, sure={"1.1": confidence}))[0]) == passages


def test_an_order_that_needs_two_tellings_is_found(ferry):
    edition = Edition(ferry)
    alone = {name: [e.ref.passage for e in held] for name, held in sole_witness(edition).items()}
    assert alone == {"Clerk": [], "Pilot": ["Pilot:2"], "Widow": ["Widow:2"]}
    [order] = inferences(edition)
    steps = [excerpt.ref.passage for excerpt in (order.first, *order.between, order.last)]
    assert steps == ["Pilot:2", "Pilot:3", "Widow:1", "Widow:2"]


EVENTS = st.sets(st.tuples(st.integers(1, 3), st.integers(1, 4)), min_size=2).map(sorted)


@settings(max_examples=40)
@given(st.lists(EVENTS, min_size=2, max_size=4), st.integers(1, 3), st.booleans())
def test_every_word_appears_once_and_each_column_keeps_its_order(told, per_passage, conflict):
    tellings = {
        f"T{n}": [
            ", ".join(f"she {{ran:{e}.{k}}}" for e, k in events[first : first + per_passage])
            for first in range(0, len(events), per_passage)
        ]
        for n, events in enumerate(told)
    }
    crossing = Parallel(stories.at("T0", 1), stories.at("T1", len(tellings["T1"])), 0.5, conflict)
    timeline = stories.timeline(tellings, parallels=[crossing])
    sections = synopsis(timeline)
    for fragment in timeline.fragments:
        column = [e.text for s in sections for e in s.excerpts if e.telling == fragment.name]
        assert "".join(column) == "".join(passage.text for passage in fragment.passages)
    # Passages with several events each may overlap in a chain, which no one row should hold.
    for section in sections * (per_passage == 1):
        for event in section.events:
            rows = [
                r
                for r in section.rows
                if any(set(e.mentions) & set(event.mentions) for e in r.excerpts)
            ]
            assert len(rows) == 1
