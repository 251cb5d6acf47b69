from dataclasses import replace

import pytest

from storystitch.model import Correction

from .articles import article, stitched

COLLAPSE = article(
    "a",
    "2021-03-10",
    "Footbridge collapses into the Wend",
    "The Orlen footbridge collapsed into the River Wend on Tuesday, injuring nine people.",
    "The bridge is made of oak and iron.",
    '"I have never heard such a noise," said a baker.',
)
INQUIRY = article(
    "b",
    "2021-11-19",
    "Inquiry blames rust for footbridge failure",
    "A public inquiry has blamed rusted bolts for the failure of the Orlen footbridge.",
    "The footbridge collapsed into the Wend on 9 March 2021.",
)
SETTLEMENT = article(
    "c",
    "2022-06-14",
    "Council settles with footbridge victims",
    "Orlen council announced on Sunday that it had reached a settlement with the victims.",
    "On 4 August 2021, divers raised the footbridge from the river; the council closed the "
    "towpath on 2 September 2021.",
    "The footbridge collapsed in March 2021.",
)
PLAN = article(
    "d",
    "2023-02-07",
    "New crossing for Orlen",
    "Orlen council will open a new steel crossing on 1 May 2024, the mayor said on Monday.",
)
STORY = COLLAPSE, INQUIRY, SETTLEMENT, PLAN


@pytest.fixture(scope="module")
def bridge():
    return stitched(*STORY)


def line(timeline, words):
    (found,) = (one for one in timeline.digest if words in timeline.words(one.quote))
    return found


def test_each_article_s_news_is_listed_in_date_order_in_whole_sentences(bridge):
    listed = [bridge.words(one.quote) for one in bridge.digest if one.listed]
    leads = [one.passages[1].text for one in STORY]
    assert [text for text in listed if text in leads] == leads
    assert sorted(one.rank for one in bridge.digest) == list(range(1, len(bridge.digest) + 1))


def test_a_development_that_recaps_tell_again_is_one_line_that_cites_them(bridge):
    collapse = line(bridge, "collapsed")
    assert (collapse.date, collapse.dating) == ("2021-03-09", "stated")
    assert [ref.passage for ref in collapse.tellings] == ["a2", "b3", "c4"]


def test_a_line_has_the_day_that_it_happened_or_says_that_it_is_only_the_report_s(bridge):
    settlement, inquiry = line(bridge, "settlement"), line(bridge, "public inquiry")
    assert (settlement.date, settlement.dating) == ("2022-06-12", "stated")
    assert (inquiry.date, inquiry.dating) == ("2021-11-19", "reported")


def test_a_plan_is_marked_and_dated_when_it_was_made(bridge):
    plan = line(bridge, "steel crossing")
    assert (plan.prospective, plan.date) == (True, "2023-02-06")
    assert not line(bridge, "settlement").prospective


def test_two_developments_of_one_sentence_are_two_lines(bridge):
    assert line(bridge, "divers").date == "2021-08-04"
    assert bridge.words(line(bridge, "towpath").quote).startswith("the council closed")
    assert line(bridge, "towpath").date == "2021-09-02"


def test_standing_facts_and_remarks_are_no_developments(bridge):
    assert not {"a3", "a4"} & {one.quote.passage for one in bridge.digest}


def test_the_day_of_a_statement_is_not_given_as_the_day_of_what_it_tells():
    timeline = stitched(
        article("a", "2024-04-10", "Police said on Tuesday that a guard stole the painting.")
    )
    assert [(one.date, one.dating) for one in timeline.digest] == [("2024-04-09", "reported")]


def test_a_line_borrows_no_date_from_another_happening():
    timeline = stitched(
        article("a", "2024-04-08", "A fire destroyed the Orlen bakery on Sunday."),
        article("b", "2024-04-10", "Police have arrested a man over the fire at the Orlen bakery."),
    )
    arrest = line(timeline, "arrested")
    assert (arrest.date, arrest.dating) == ("2024-04-10", "reported")


def test_the_digest_does_not_depend_on_the_order_of_the_files(bridge):
    assert stitched(*reversed(STORY)).digest == bridge.digest


def test_without_dates_lines_have_none():
    timeline = stitched(replace(INQUIRY, date=None, passages=INQUIRY.passages[:2]))
    assert [(one.quote.passage, one.date) for one in timeline.digest] == [("b2", None)]


def test_an_article_that_tells_nothing_has_an_empty_digest():
    assert stitched(article("a", "2024-04-10", "By Ann Roe")).digest == ()


def test_a_long_story_lists_about_ten_lines_and_keeps_the_rest():
    towns = "Orlen Tarvia Brindle Elm Ansel Corve Dunmere Harth Ister Jessop Keld Lorne Marl Noss"
    timeline = stitched(
        *(
            article(town, f"{2000 + year}-06-10", f"The railway reached {town} on 8 June.")
            for year, town in enumerate(towns.split())
        )
    )
    assert (len(timeline.digest), sum(one.listed for one in timeline.digest)) == (14, 12)


def test_what_is_excluded_is_neither_quoted_nor_cited():
    timeline = stitched(*STORY, corrections=[Correction("exclude", "a2")])
    assert "a2" not in {ref.passage for one in timeline.digest for ref in one.tellings}
    assert line(timeline, "collapse").date == "2021-03-09"


def test_link_makes_two_lines_one_and_unlink_parts_them():
    joined = stitched(*STORY, corrections=[Correction("link", "b2", "c2")])
    (one,) = (one for one in joined.digest if one.quote.passage in ("b1", "b2", "c1", "c2"))
    assert {ref.fragment for ref in one.tellings} == {"b", "c"}
    parted = stitched(*STORY, corrections=[Correction("unlink", "a2", "b3")])
    assert not any({"a2", "b3"} <= {ref.passage for ref in one.tellings} for one in parted.digest)


def test_a_date_correction_redates_a_line_and_lists_it():
    timeline = stitched(*STORY, corrections=[Correction("date", "b2", title="2021-11-17")])
    inquiry = line(timeline, "public inquiry")
    assert (inquiry.date, inquiry.dating, inquiry.listed) == ("2021-11-17", "corrected", True)


def test_mere_speech_below_the_lead_is_no_development():
    accounts = "The bridge's builder reported $2 million of revenue in 2020."
    timeline = stitched(article("a", "2021-03-10", COLLAPSE.passages[1].text, accounts))
    assert [one.quote.passage for one in timeline.digest] == ["a1"]


def test_a_line_is_not_dated_by_an_earlier_report_that_knew_less():
    timeline = stitched(
        article(
            "a", "2024-04-02", "A ferry sank near Tarvia on Monday.", "Then divers found the wreck."
        ),
        article(
            "b",
            "2024-04-20",
            "The owner of the Tarvia ferry has resigned.",
            "Divers found the wreck and forty bodies.",
        ),
        corrections=[Correction("link", "a2@found", "b2@found")],
    )
    wreck = line(timeline, "wreck")
    assert (wreck.quote.passage, wreck.date) == ("b2", "2024-04-20")


def test_the_latest_toll_is_listed_wherever_it_stands(flood):
    toll = line(flood, "27 people")
    assert (toll.listed, toll.date, toll.dating) == (True, "2024-04-12", "reported")


def test_what_had_happened_comes_first_in_its_day():
    timeline = stitched(
        article("a", "2024-04-10", "A ferry sank near Tarvia on Monday."),
        article("b", "2024-04-09", "The captain had left Orlen harbour on Monday."),
    )
    assert [one.quote.passage for one in timeline.digest] == ["b1", "a1"]


def test_a_line_is_not_bounded_by_the_day_of_other_news_in_its_article():
    timeline = stitched(
        article(
            "a",
            "2024-04-10",
            "A judge has lifted the ban on the Orlen ferry.",
            "The ferry's owners said on Sunday that they had sold the boat.",
        )
    )
    assert line(timeline, "lifted").date == "2024-04-10"
