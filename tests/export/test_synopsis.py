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
        [line.excerpt.text for paragraph in paragraphs for line in paragraph.lines]
        for _, paragraphs in Edition(timeline).reading
    ]


def test_a_passage_that_spans_episodes_is_cut_between_its_clauses():
    told = ["The mast {snapped:1.1}, and the crew {rowed:2.1} until the oars {broke:3.1}."]
    assert read(stories.timeline({"A": told})) == [
        ["The mast snapped, "],
        ["and the crew rowed "],
        ["until the oars broke."],
    ]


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
    [(_, paragraphs)] = Edition(timeline).reading
    cited = [(one.citations, one.also, one.against) for one in paragraphs]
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
    for section in sections:
        for event in section.events:
            rows = [
                r
                for r in section.rows
                if any(set(e.mentions) & set(event.mentions) for e in r.excerpts)
            ]
            assert len(rows) == 1
