"""The page, driven in real Chromium."""

import re
from dataclasses import replace

import pytest
from languages.tellings import FERRY, telling
from playwright.sync_api import expect

import storystitch
from export import stories
from storystitch import corrections
from storystitch.model import Suspended

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}
VIEWS = ["synopsis", "reading", "cast", "motifs", "differences", "doubts", "review"]


def word(page, text):
    return page.locator("#synopsis [data-mention]", has_text=text).first


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def download(page, tmp_path):
    with page.expect_download() as started:
        page.locator(".download:visible").first.click()
    started.value.save_as(tmp_path / "corrections.csv")
    return corrections.read_csv(tmp_path / "corrections.csv")


def test_the_synopsis_holds_every_passage_with_partners_side_by_side(visit, ferry):
    page = visit(ferry)
    shown = page.locator(".passage .words").all_text_contents()
    assert sorted(shown) == sorted(p.text for f in ferry.fragments for p in f.passages)
    clerk, pilot = (page.locator(".passage", has_text=w).bounding_box() for w in ("struck", "hit"))
    assert clerk["y"] == pilot["y"]
    assert clerk["x"] + clerk["width"] <= pilot["x"]


def test_an_out_of_order_parallel_stands_beside_its_partner(visit, ferry):
    row = visit(ferry).locator("#synopsis-1 .row", has_text="The pilot rang the bell.")
    expect(row.locator(".echo.conflict")).to_contain_text("I rang the bell.")
    expect(row.locator("summary")).to_have_text(
        "Out of order: Pilot:4 with Clerk:2 · 75% · related"
    )
    row.get_by_text("in episode 2").click()
    expect(row.page.locator("#synopsis-2 .arrived")).to_contain_text("I rang the bell.")


def test_pointing_at_a_mention_lights_its_partners_and_gives_the_confidence(visit, ferry):
    page = visit(ferry)
    word(page, "struck").hover()
    expect(page.locator(".lit")).to_have_text(["struck", "hit"])
    expect(page.locator("#inspector")).to_contain_text("55% sure")
    page.locator("h1").hover()
    expect(page.locator("#inspector")).to_be_hidden()


def test_differing_words_are_marked_and_listed(visit, ferry):
    page = visit(ferry)
    expect(page.locator("#synopsis .passage mark")).to_have_text(
        ["twelve", "nine", "Hallam", "Dunmore"]
    )
    page.click("nav >> text=Differences")
    expect(page.locator("#differences h2")).to_contain_text(["twelve or nine", "Hallam or Dunmore"])


def test_a_difference_is_confirmed_in_its_list_and_dismissed_at_its_words(visit, ferry, tmp_path):
    page = visit(ferry, "#differences")
    expect(page.locator("#differences h2").first).to_contain_text("60% sure")
    page.locator("#differences .entry").first.get_by_text("Confirm").click()
    page.reload()
    page.click("nav >> text=Synopsis")
    page.locator("#synopsis mark", has_text="Hallam").click()
    page.locator("#inspector").get_by_text("Dismiss").click()
    expect(page.locator("#differences-count")).to_have_text("1 confirmed and 1 dismissed")
    assert download(page, tmp_path) == [
        corrections.make("confirm", "Clerk:1@twelve", "Pilot:1@nine", fragments=ferry.fragments),
        corrections.make("dismiss", "Clerk:4@Hallam", "Pilot:5@Dunmore", fragments=ferry.fragments),
    ]


def test_the_cast_shows_doubt_and_leads_to_the_words(visit, ferry):
    page = visit(ferry, "#cast")
    expect(page.locator("#cast tbody th")).to_have_text(
        ["the pilot (90%)", "? the crew (55%)", "the son"]
    )
    page.click("#cast >> text=Widow:2")
    expect(page.locator(".arrived")).to_contain_text("My son found")


def test_a_click_in_the_picture_goes_to_the_episode_and_back_returns(visit, ferry):
    page = visit(ferry, "#reading", viewport={"width": 1100, "height": 500})
    expect(page.locator("#reading-4")).not_to_be_in_viewport()
    page.click('#picture [data-episode="4"]')
    expect(page.locator("#reading-4 h2")).to_be_in_viewport()
    page.click("#reading-4 a.id")
    expect(page.locator(".passage", has_text="My son found")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#reading-4 h2")).to_be_in_viewport()


def test_doubts_and_corrections_are_gathered_and_told_apart(visit, ferry):
    stale = corrections.make("exclude", "Widow:3", fragments=ferry.fragments)
    crossing = ferry.episodes[0]
    linked = (replace(crossing.events[0], confirmed=True), *crossing.events[1:])
    page = visit(
        replace(
            ferry,
            episodes=(replace(crossing, events=linked), *ferry.episodes[1:]),
            corrections=(stale,),
            suspended=(Suspended(stale, "Its words have changed."),),
        )
    )
    expect(page.locator(".passage .confirmed")).to_have_text(["left", "sailed"])
    expect(page.locator(".passage .doubtful")).to_have_text(["struck", "hit"])
    expect(page.locator("#synopsis-4 .guessed")).to_have_count(1)
    page.click("nav >> text=Doubts")
    expect(page.locator("#guesses + div b")).to_have_text(["rowed", "found"])
    expect(page.locator("#doubts .entry")).to_contain_text(
        ["I rang the bell.", "My son found", "A squall struck", "suspended Its words have changed."]
    )


def test_search_ignores_case_and_accents_and_crosses_marked_words(visit, ferry):
    page = visit(ferry)
    page.keyboard.press("/")
    page.keyboard.type("MÁST SNAPPED")
    expect(page.locator("#search output")).to_have_text("1 found")
    expect(page.locator("#synopsis .episode:visible")).to_have_id("synopsis-2")
    assert page.evaluate("[...CSS.highlights.get('found')].map(String)") == ["mast snapped"]
    page.fill("#search input", "")
    expect(page.locator("#synopsis .episode:visible")).to_have_count(5)


def test_hiding_a_telling_removes_it_and_the_reading_falls_back_on_the_others(visit, ferry):
    page = visit(ferry)
    page.click("#tellings summary")
    page.get_by_label("Pilot").uncheck()
    expect(page.locator("#synopsis .siglum:visible", has_text="Pilot")).to_have_count(0)
    expect(page.locator("#picture text:visible", has_text="Pilot")).to_have_count(0)
    page.click("nav >> text=Reading")
    expect(page.locator("#reading-2 .prose:visible")).to_contain_text(
        ["A squall struck the boat in the narrows. Clerk:3"]
    )
    page.click("#tellings summary")
    page.get_by_label("Pilot").check()
    expect(page.locator("#reading-2 .prose:visible")).to_contain_text(["A squall hit us"])


def test_the_review_starts_least_certain_and_downloads_old_and_new_corrections(
    visit, ferry, tmp_path
):
    earlier = corrections.make("rename", "Clerk:1", title='=Über, "all"', fragments=ferry.fragments)
    page = visit(replace(ferry, corrections=(earlier,)), "#review")
    sure = [int(re.search(r"\d+", h)[0]) for h in page.locator(".match h3").all_text_contents()]
    assert sure == sorted(sure)
    assert len(sure) == len(ferry.parallels) + len(ferry.merges)

    page.locator(".match").nth(0).get_by_text("Accept").click()
    page.locator(".match").nth(1).get_by_text("Reject").click()
    page.locator(".match").nth(2).get_by_text("Reject").dblclick()
    page.reload()
    expect(page.locator("#review-count")).to_have_text("1 accepted and 1 rejected, of 9")
    assert download(page, tmp_path) == [
        earlier,
        corrections.make("parallel", "Clerk:3", "Pilot:3", fragments=ferry.fragments),
        corrections.make("unlink", "Clerk:3@struck", "Pilot:3@hit", fragments=ferry.fragments),
    ]


def test_rejecting_two_passages_withdraws_an_accepted_event_in_them(visit, ferry, tmp_path):
    page = visit(ferry, "#review")
    page.locator(".match").nth(1).get_by_text("Accept").click()
    page.locator(".match").nth(0).get_by_text("Reject").click()
    assert [(c.kind, c.a) for c in download(page, tmp_path)] == [("unlink", "Clerk:3")]


def test_a_wrong_merge_can_be_rejected_by_keyboard_alone(visit, ferry, tmp_path):
    page = visit(ferry)
    for key in "j", "j", "Tab", "Tab", "ArrowRight":
        page.keyboard.press(key)
    expect(page.locator(".lit")).to_have_text(["struck", "hit"])
    for key in "Enter", "r":
        page.keyboard.press(key)
    [rejected] = download(page, tmp_path)
    assert (rejected.kind, rejected.a, rejected.b) == ("unlink", "Clerk:3@9", "Pilot:3@9")
    page.keyboard.press("Escape")
    expect(word(page, "struck")).to_be_focused()


def test_the_picture_is_one_tab_stop_with_arrows_inside(visit, ferry):
    page = visit(ferry)
    for key in "Tab", "ArrowRight", "ArrowRight":
        page.keyboard.press(key)
    expect(page.locator("figcaption")).to_have_text("3. Ashore")
    page.keyboard.press("Tab")
    expect(page.locator("nav a").first).to_be_focused()


@pytest.mark.parametrize("screen", [PHONE, {"viewport": {"width": 1280, "height": 800}}])
def test_twelve_tellings_stay_readable(visit, screen):
    told = ["The ferry {left:1.1} the quay at first light.", "It {sank:2.1} in the narrows."]
    page = visit(stories.timeline({f"Witness {n}": told for n in range(12)}), **screen)
    widths = page.locator("#synopsis-1 .cell").evaluate_all("all => all.map(c => c.offsetWidth)")
    assert len(widths) == 12
    assert min(widths) >= 190
    expect(page.locator("#picture .strand")).to_have_count(12)
    for view in VIEWS:
        page.click(f'nav [href="#{view}"]')
        assert not overflows(page), view


def test_on_a_phone_columns_stack_and_a_tap_opens_the_matches(visit, ferry):
    page = visit(ferry, **PHONE)
    clerk, pilot = (page.locator(".passage", has_text=w).bounding_box() for w in ("left", "sailed"))
    assert clerk["x"] == pilot["x"]
    word(page, "sailed").tap()
    expect(page.locator("#inspector").get_by_text("Reject").first).to_be_in_viewport()
    expect(word(page, "sailed")).to_be_in_viewport()


def test_right_to_left_text_runs_from_the_right(visit):
    tellings = {"العربية": ["ثم {غرقت:1.1} السفينة."], "English": ["Then the ship {sank:1.1}."]}
    page = visit(stories.timeline(tellings))
    arabic, english = (page.locator(".passage", has_text=w) for w in ("غرقت", "sank"))
    expect(arabic).to_have_css("direction", "rtl")
    expect(english).to_have_css("direction", "ltr")
    assert arabic.locator(".id").bounding_box()["x"] > arabic.locator(".words").bounding_box()["x"]
    expect(page.locator("#reading .prose")).to_have_count(1)


def test_print_has_the_whole_open_view_and_no_controls(visit, ferry):
    page = visit(ferry, color_scheme="dark")
    page.emulate_media(media="print")
    expect(page.locator("#toolbar")).to_be_hidden()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("#synopsis-4")).to_have_css("content-visibility", "visible")
    expect(page.locator("footer")).to_contain_text("storystitch 9.8.7")


def test_without_a_script_every_view_is_there(visit, ferry):
    page = visit(ferry, java_script_enabled=False)
    expect(page.locator(".view:visible")).to_have_count(len(VIEWS))
    expect(page.locator("#search")).to_be_hidden()


def test_users_text_stays_text(visit, hostile, tmp_path):
    page = visit(hostile)
    word(page, "sank").click()
    page.locator("#inspector").get_by_text("Reject").first.click()
    [rejected] = download(page, tmp_path)
    assert corrections.resolve([rejected], hostile.fragments)[1] == []
    page.click("nav >> text=Review")
    expect(page.locator("#matches b:not(:empty)")).to_have_text(["sank"] * 2 * len(stories.HOSTILE))
    expect(page.locator("script")).to_have_count(2)
    expect(page.locator("img, [href^=javascript]")).to_have_count(0)
    for text in stories.HOSTILE[:5]:
        for view in "synopsis", "reading", "review":
            expect(page.locator(f"#{view}")).to_contain_text(text)


def test_news_shows_dates_figures_over_time_causes_and_consequences(visit, flood):
    page = visit(flood, "#storyline")
    toll = page.locator('[id="event-e3.1"]')
    expect(toll.locator(".figures tr")).to_contain_text(
        ["2 Mar 2021 14 people Courier", "4 Mar 2021 22 people Herald"]
    )
    expect(toll.locator(".relation")).to_have_text(["Because of burst", "Led to resigned"])
    toll.get_by_role("link", name="burst").click()
    expect(page.locator(".arrived")).to_contain_text("1 Mar 2021, 06:30 burst climax")
    expect(page.locator('[id="event-e3.27"]')).to_be_hidden()


def test_a_notebook_shows_a_working_page(chromium, ferry):
    page = chromium.new_page()
    page.set_content(ferry._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("nav >> text=Review").click()
    frame.get_by_role("button", name="Accept").first.click()
    expect(frame.locator("#review-count")).to_contain_text("1 accepted")
    page.close()


def test_each_telling_has_its_language_and_direction(visit):
    arabic = telling("ar", "Titanic " + FERRY["ar"])
    page = visit(storystitch.stitch([arabic, telling("zh")]), "#synopsis")
    first = page.locator(".passage", has_text="Titanic")
    expect(first).to_have_attribute("lang", "ar")
    expect(first).to_have_css("direction", "rtl")
    expect(page.locator(".passage", has_text="船桨")).to_have_attribute("lang", "zh")
