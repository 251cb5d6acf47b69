"""Only what agrees is cited as support, in every view."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from export import stories
from export.test_formats import csv_rows, opened, sheet_rows, word_episodes
from export.test_terminal import flat, printed
from storystitch import export
from storystitch.export.edition import Edition


def cited(timeline):
    paragraphs = (one for held in Edition(timeline).reading for one in held.paragraphs)
    return {one.citations[0]: (one.also, one.related, one.against) for one in paragraphs}


def test_markdown_tells_what_agrees_from_what_is_related_and_what_differs(slipper):
    text = export.render(slipper, "md").decode()
    assert "She wore slippers of glass. [a:2] *Differs from b:2.*\n" in text
    assert "for her. [a:4] *Also in b:3. Compare b:4.*\n" in text
    assert "The girl blinded her sisters. [b:5] *Differs from a:5.*\n" in text
    assert text.count("Also in") == 1
    assert "Parallel passages: 3 differ, 1 agree, 1 only related." in text


def test_so_does_the_terminal(slipper):
    assert "[a:3–4; also b:3; compare b:4]" in flat(printed(slipper))
    events = printed(slipper, view="events")
    assert "“blinded”] 90% ≠" in events
    assert "“rode”] 90%\n" in events


def test_so_do_the_tables(slipper):
    notes = [
        "Differ: a:2 with b:2.",
        "Agree: a:3 with b:3.",
        "Only related: a:4 with b:4.",
    ]
    assert [row[3] for row in csv_rows(slipper) if row[0] == "2"] == notes
    assert all(note in word_episodes(slipper)["2. She lost a slipper"]["a"] for note in notes)
    assert sheet_rows(slipper, "Parallels")[4] == ("a", "a:4", "b", "b:4", 0.9, "related")


def test_so_does_the_page_which_keeps_the_related_words_at_hand(visit, slipper):
    page = visit(slipper, "#reading")
    expect(page.locator("#reading-2 .margin span")).to_contain_text(["also b:3", "compare b:4"])
    page.get_by_text("Read what to compare").click()
    expect(page.locator("#reading").get_by_text("A herald rode out.")).to_be_visible()


def test_the_picture_marks_the_episodes_with_a_difference(ferry):
    assert export.render(ferry, "svg").count(b'class="disputed"') == 2


def test_a_shared_event_alone_is_not_agreement(slipper):
    assert cited(replace(slipper, parallels=()))["a:3–4"] == ([], ["b:3–4"], [])


def test_a_dispute_between_unmatched_passages_is_cited_once():
    timeline = stories.timeline(
        {
            "a": ["A fairy {came:1.1}.", "The fairy {left:3.1}."],
            "b": ["A calf {spoke:2.1}.", "The calf {died:4.1}."],
        },
        differ=[("agent", ["a:1 fairy", "a:2 fairy"], ["b:1 calf", "b:2 calf"])],
    )
    against = {passage: against for passage, (*_, against) in cited(timeline).items()}
    assert against == {"a:1": ["b:1"], "b:1": ["a:1"], "a:2": [], "b:2": []}


@pytest.mark.parametrize("matched", ["{killed:1.1}", "{killed:2.1}"])
def test_an_article_that_takes_another_side_anywhere_is_no_support(matched):
    timeline = stories.timeline(
        {
            "A": ["The flood {killed:1.1} 14 people."],
            "B": ["It {killed:1.1} many.", f"It {matched} 22 people."],
            "C": ["It {killed:1.1} some."],
        },
        differ=[("number", ["A:1 14"], ["B:2 22"])],
    )
    assert cited(replace(timeline, kind="news", parallels=()))["A:1"] == (["C:1"], [], ["B:2"])


def test_timelinejs_sets_a_differing_report_apart(flood):
    slides = json.load(opened(flood, "timelinejs"))["events"]
    assert "[Courier:1; differs from Herald:1]" in slides[2]["text"]["text"]
