"""What a storyline claims across articles: totals, causes, announcements and the climax."""

import pytest

from storystitch.export.news_highlights import attribution, figures

from .articles import article, event, stitched, values

EARLY = article(
    "a",
    "2024-04-08",
    "A storm struck Tarvia on Monday, killing at least three people.",
    "Two people were killed in Orlen county, Ida Finch said.",
    "Another person died when a wall collapsed.",
    "In March last year a storm wrecked the harbour.",
    "Eight people died in the storm.",
)
LATER = article(
    "b",
    "2024-04-09",
    "The storm that struck Tarvia on Monday killed four sailors, bringing the death toll to 12.",
    "Nine people were killed in Brindle county.",
)
LAST = article(
    "c",
    "2024-04-10",
    "Monday's storm in Tarvia killed more than 20 people, police said.",
    "Governor Tom Reed said that 23 people had been killed.",
    "Another two people died in hospital.",
)


@pytest.fixture(scope="module")
def storm():
    return stitched(EARLY, LATER, LAST)


def test_a_toll_holds_only_totals_each_with_its_speaker(storm):
    toll = event(storm, "killing", "a1")
    told = [(one.figure.value, one.speaker) for one in toll.development.figures]
    assert told == [(3, None), (12, None), (20, "police"), (23, "Governor Tom Reed")]
    assert "23" in toll.label
    assert figures(toll)["people"][-1].source == "c citing Governor Tom Reed, 10 Apr 2024"


def test_a_part_is_marked_and_says_where_it_was_counted(storm):
    part = event(storm, "killed", "b2")
    assert [(f.figure.value, f.figure.partial) for f in part.development.figures] == [(9, True)]
    assert part.label == "Nine people were killed in Brindle county"


def test_a_toll_that_goes_on_from_a_recollection_is_of_its_year(storm):
    old = event(storm, "died", "a5")
    assert (values(old), old.development.date, old.development.background) == ([8], "2023-03", True)


def test_two_sources_totals_in_one_sentence_are_both_totals():
    rivals = "Police said five people were killed, and doctors said seven people were killed."
    timeline = stitched(article("a", "2024-04-08", "A train derailed in Tarvia.", rivals))
    counts = [
        f.figure for e in (*timeline.events, *timeline.unplaced) for f in e.development.figures
    ]
    assert sorted((one.value, one.partial) for one in counts) == [(5, False), (7, False)]


@pytest.mark.parametrize(
    ("day", "label", "credit"),
    [
        ("2024-04-09", "fire killed 9 people", "according to Tom Reed"),
        ("2024-04-08", "fire killed 9 / 4 people", ""),
    ],
)
def test_a_label_is_credited_only_to_who_gave_its_figure(day, label, credit):
    timeline = stitched(
        article("a", "2024-04-08", "A fire in Tarvia on Monday killed 4 people, Ida Finch said."),
        article("b", day, "A fire in Tarvia on Monday killed 9 people, Tom Reed said."),
    )
    toll = event(timeline, "killed", "a1")
    assert (toll.label, attribution(timeline, toll)) == (label, credit)


def test_a_count_about_other_people_and_places_is_not_the_storys_toll():
    timeline = stitched(
        article(
            "a",
            "2024-04-08",
            "A fire in Tarvia on Monday killed two people.",
            "A blaze at Brindle College once killed nine students.",
        )
    )
    [toll] = event(timeline, "killed", "a1").development.figures
    assert (toll.figure.value, toll.figure.partial) == (2, False)


def tied(one):
    part = one.development
    return {*part.causes, *part.consequences, *part.related}


def test_no_event_causes_itself(storm):
    noun = event(storm, "storm", "a1")
    assert event(storm, "struck", "a1").id not in tied(noun)
    assert event(storm, "killing", "a1").id in noun.development.consequences


@pytest.mark.parametrize(
    ("sentence", "word"),
    [
        ("The explosion on Monday caused no injuries or damage.", "damage"),
        ("The explosion on Monday did not cause a fire.", "fire"),
        ("The explosion on Monday may have caused a fire.", "fire"),
        ("The owner denied that the explosion on Monday caused a fire.", "fire"),
    ],
)
def test_nothing_denied_or_doubted_is_a_consequence(sentence, word):
    timeline = stitched(article("a", "2024-04-08", sentence))
    assert event(timeline, word, "a1").development.causes == ()


def test_another_years_event_explains_nothing_unless_a_sentence_says_so():
    timeline = stitched(
        article(
            "a",
            "2024-04-08",
            "A storm injured 30 people on Monday in a town devastated by the flood of 1998.",
            "The 2019 fire led to the closure of the mill on Friday 5 April.",
        )
    )
    assert event(timeline, "injured", "a1").id not in tied(event(timeline, "flood", "a1"))
    fire = event(timeline, "fire", "a2")
    assert fire.id in event(timeline, "closure", "a2").development.causes


def test_a_doubtful_link_is_related_both_ways_and_no_cause(flood):
    by_id = {one.id: one for one in flood.events}
    pairs = [(one, by_id[other]) for one in flood.events for other in one.development.related]
    assert pairs
    for one, other in pairs:
        assert one.id in other.development.related
        assert other.id not in one.development.causes + one.development.consequences
    rows = (row for episode in flood.to_dict()["episodes"] for row in episode["events"])
    assert sum(len(row["related"]) for row in rows) == len(pairs)
    assert 2 * sum(flag for *_, flag in flood.to_networkx().edges(data="related")) == len(pairs)


def test_an_announcement_and_its_settlement_are_on_the_timeline():
    said = "The mill announced on Friday that it had reached a settlement with its workers."
    timeline = stitched(article("a", "2024-04-13", "A strike closed the mill in March.", said))
    for word in ("announced", "settlement"):
        found = event(timeline, word, "a2")
        assert (found in timeline.events, found.development.date) == (True, "2024-04-12")


def test_a_ruling_is_on_the_timeline_and_mere_speech_is_not():
    timeline = stitched(
        article(
            "a",
            "2024-04-13",
            "A strike closed the mill in March.",
            "A judge ruled that the strike was lawful.",
            "A worker said that she was glad.",
        )
    )
    assert event(timeline, "ruled", "a2") in timeline.events
    assert event(timeline, "said", "a3") in timeline.unplaced


def test_the_climax_is_what_most_articles_open_with(storm):
    part = event(storm, "storm", "a1").development
    assert (part.climax, sorted(part.climax_of)) == (True, ["a", "b", "c"])
