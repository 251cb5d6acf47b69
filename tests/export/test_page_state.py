"""Deciding, hiding, searching and printing in the page, and what must outlast them."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import storystitch
from export import stories
from export.test_page import PHONE, download, overflows
from storystitch import corrections
from storystitch.export.edition import Edition
from storystitch.model import Parallel


def hide(page, *names):
    page.click("#tellings summary")
    for name in names:
        page.get_by_label(name, exact=True).uncheck()
    page.keyboard.press("Escape")


def rule(page, verdict, *words):
    card = page.locator("#matches .match", has_text="same moment")
    for some in words:
        card = card.filter(has_text=some)
    card.get_by_text(verdict).click()


def search(page, words):
    page.fill("#search input", words)
    page.press("#search input", "Enter")
    return page.evaluate("[...CSS.highlights.get('found')].map(String)")


def with_corrections(story, *rows):
    made = (corrections.make(*row, fragments=story.fragments) for row in rows)
    return replace(story, corrections=tuple(made))


def split_first_episode(story):
    first, *rest = story.episodes
    halves = (replace(first, events=events) for events in (first.events[:1], first.events[1:]))
    return replace(story, episodes=(*halves, *rest))


def test_decisions_outlast_another_export_until_the_story_has_them(visit, ferry, tmp_path):
    page = visit(ferry, "#review")
    for words in "A squall struck", "The mast broke", "The crew rowed":
        rule(page, "Reject", words)
    decided = download(page, tmp_path)
    # The correction has also done away with one of the matches.
    later = replace(with_corrections(ferry, ("split", "Clerk:2")), parallels=ferry.parallels[:-1])
    page = visit(later, "#review", beside=page)
    assert download(page, tmp_path) == [*later.corrections, *decided]
    page.select_option("#review-filter", "decided")
    expect(page.locator('#matches [aria-pressed="true"]')).to_have_text(["Reject"] * 3)

    page = visit(replace(ferry, corrections=tuple(decided[:2])), "#review", beside=page)
    assert download(page, tmp_path) == decided
    undone = visit(ferry, "#review", beside=page)
    assert download(undone, tmp_path) == decided[2:]
    other_story = visit(stories.slipper(), "#review", beside=page)
    assert download(other_story, tmp_path) == []


def test_two_tabs_add_to_each_other(visit, ferry, tmp_path):
    first = visit(ferry, "#review")
    second = visit(ferry, "#review", beside=first)
    rule(first, "Reject", "A squall struck")
    rule(second, "Accept", "The mast broke")
    for tab in first, second:
        expect(tab.locator("#review-count")).to_contain_text("1 accepted and 1 rejected")
        assert [one.kind for one in download(tab, tmp_path)] == ["unlink", "parallel"]


def test_accepted_parallels_that_cross_can_all_be_imported(visit, tmp_path):
    told = {
        "A": ["The guards {mocked:1.1} him.", "The rooster {crowed:1.2}."],
        "B": ["A rooster {crowed:1.2}.", "Some guards {mocked:1.3} him."],
    }
    crossing = Parallel(stories.at("A", 1), stories.at("B", 2), 0.8, conflict=True)
    story = stories.timeline(told, parallels=[crossing])
    page = visit(story, "#review")
    for words in "guards", "rooster":
        rule(page, "Accept", words)
    stitched = storystitch.stitch(story.fragments, corrections=download(page, tmp_path))
    assert sorted(one.conflict for one in stitched.parallels if one.confirmed) == [False, True]
    rule(page, "Move together", "guards")
    assert [one.kind for one in download(page, tmp_path)] == ["parallel", "link"]


def test_links_lead_to_the_same_words_after_a_correction(visit, ferry):
    page = visit(ferry)
    passage = page.locator(".passage", has_text="The crew rowed").locator(".id")
    episode = page.locator("#synopsis-2 .number")
    links = [link.get_attribute("href") for link in (passage, episode)]
    links.append("#" + page.locator("#differences .entry", has_text="Hallam").get_attribute("id"))
    later = replace(
        split_first_episode(ferry),
        fragments=ferry.fragments[::-1],
        differences=ferry.differences[::-1],
    )
    for link, words in zip(links, ["The crew rowed", "3 The squall", "Hallam"], strict=True):
        page = visit(later, link, beside=page)
        expect(page.locator(".arrived")).to_contain_text(words)
    page = visit(stories.slipper(), links[0], beside=page)
    expect(page.locator("#left-out")).to_contain_text("no longer has")


def test_with_a_telling_hidden_the_others_are_read_whole_and_in_their_own_order(visit):
    told = {
        "Full": [
            "Peter {denied:1.3} it before them all, as he {sat:1.4} by the fire in the yard.",
            "Then he {wept:1.5} bitterly, for a long time.",
        ],
        "Short": ["He {sat:1.1}.", "A maid {came:1.2}.", "He {denied:1.3} it.", "He {wept:1.5}."],
    }
    backwards = Parallel(stories.at("Full", 2), stories.at("Short", 1), 0.9)
    page = visit(stories.timeline(told, parallels=[backwards]), "#reading")
    hide(page, "Full")
    expect(page.locator("#reading .id:visible")).to_have_text([f"Short:{n}" for n in range(1, 5)])


def test_eight_retellings_are_one_story_whichever_is_hidden(visit):
    page = visit(stories.retellings(), "#reading")
    voices = page.locator("#reading .siglum:visible")
    expect(voices).to_have_text(["R0", "R0"])
    hide(page, "R0")
    expect(voices).to_have_text(["R1", "R1"])
    assert search(page, "teller 5 said thing 21") == ["Teller 5 said thing 21"]
    expect(page.locator(".prose:visible", has_text="Teller 5")).to_have_count(1)
    search(page, "")
    expect(voices).to_have_text(["R1", "R1"])


@pytest.mark.parametrize(
    ("story", "name", "words"),
    [
        ("ferry", "Pilot", ["nine", "Dunmore", "A squall hit"]),
        ("flood", "Herald", ["22 people", "mayor"]),
        ("inquest", "Mate", ["We struck", "No, sir", "Something fell"]),
    ],
)
def test_a_hidden_telling_is_gone_from_every_view_and_stays_so(visit, request, story, name, words):
    page = visit(request.getfixturevalue(story))
    hide(page, name)
    page.reload()
    expect(page.locator("#left-out")).to_contain_text(f"Hidden: {name}.")
    expect(page.locator("#views [href='#differences']")).to_have_text("Differences 0")
    expect(page.locator("#picture [data-telling]", has_text=name)).to_have_css("display", "none")
    page.evaluate("document.querySelector('#picture g[hidden]').remove()")  # Or it counts as text.
    page.emulate_media(media="print")  # This lays out all of a view, with its folds open.
    for view in page.locator(".view").all():
        page.evaluate("id => storystitch.goTo(id)", view.get_attribute("id"))
        shown = view.inner_text() + page.inner_text("footer")
        assert [some for some in (name, *words) if some in shown] == [], view
    expect(
        page.locator("#picture .disputed:not([hidden]), .passage mark:not(.moot)")
    ).to_have_count(0)


def test_search_takes_words_in_any_order_and_form_and_citations(visit):
    told = [f"Peter {{waited:{n}.1}}." for n in range(1, 11)]
    told[0], told[9] = "Peter {denied:1.1} it, and a rooster crowed.", "He {wept:10.1}."
    page = visit(stories.timeline({"Ta-Ha": told}))
    assert search(page, "rooster peter") == ["Peter", "rooster"]
    assert search(page, "denial") == ["denied"]
    assert search(page, "weeping") == ["wept"]
    assert search(page, '"rooster peter"') == []
    assert search(page, "ta-ha 1") == ["Ta-Ha:1 Peter denied it, and a rooster crowed."]
    assert search(page, "peter ta-ha:1") == ["Ta-Ha:1", "Peter"]
    assert search(page, "( [ \\") == []
    expect(page.locator("#left-out")).to_contain_text("Nothing was found.")
    page.click("nav >> text=Differences")
    search(page, "rooster")
    page.locator("#left-out").get_by_role("link", name="Reading").click()
    expect(page.locator("#reading .episode:visible")).to_have_id("reading-1")


def test_a_ruling_marks_its_passages_and_is_listed_in_their_words(visit, ferry):
    story = with_corrections(ferry, ("unlink", "Clerk:2", "Widow:1"), ("split", "Pilot:3@snapped"))
    page = visit(story)
    expect(page.locator("#synopsis .ruled")).to_have_text(["unlinked", "split", "unlinked"])
    page.locator("#synopsis .ruled").first.click()
    expect(page.locator(".arrived p")).to_contain_text(
        ["do not tell the same thing", "The pilot rang the bell.", "The mast broke."]
    )
    page.click("nav >> text=Review")
    rule(page, "Reject", "The crew rowed")
    expect(page.locator("#synopsis .pending")).to_have_text(["rejected"] * 2)
    assert Edition(story).apparatus["Corrections"][1] == (
        "split Pilot:3@34. A new episode starts here: “snapped” [Pilot:3]."
    )


def test_print_opens_the_folds_and_says_what_is_left_out(visit, flood):
    page = visit(flood, "#storyline")
    hide(page, "Herald")
    search(page, "flood")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator('[id="event-e3.27"] .quotation')).to_be_visible()
    expect(page.locator("#left-out p:visible")).to_contain_text(["Storyline", "Herald", "“flood”"])
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator("#storyline .lesser[open]")).to_have_count(0)


@pytest.mark.parametrize("story", ["ferry", "flood", "inquest"])
def test_on_a_phone_every_tab_is_in_sight_and_every_citation_whole(visit, request, story):
    page = visit(request.getfixturevalue(story), **PHONE)
    broken = """all => all.filter((one) => {
        const range = new Range();
        range.selectNodeContents(one);
        return new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > 1;
    }).map((one) => one.textContent)"""
    for tab in page.locator("#views a").all():
        box = tab.bounding_box()
        assert box["x"] + box["width"] <= PHONE["viewport"]["width"]
        tab.dispatch_event("click")
        assert page.locator(":is(.source, .id):visible").evaluate_all(broken) == []
        assert not overflows(page)
