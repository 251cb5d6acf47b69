"""The page of a comparison, driven in real Chromium."""

from dataclasses import replace

from playwright.sync_api import expect
from stitching.tellings import beekeeper

from storystitch import compare

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_cell_opens_the_words_behind_it(chromium, tmp_path):
    original, faithful, backwards = beekeeper()
    path = tmp_path / "map.html"
    compare(original, [faithful, replace(backwards, name=MARKUP)]).export(path)
    page = chromium.new_page(offline=True)
    page.goto(path.as_uri())
    shown = page.locator("aside:visible")
    expect(shown).to_have_count(0)
    expect(page.locator("tbody td a")).to_have_count(8)

    page.get_by_label("f tells o2").click()
    expect(shown).to_contain_text("a bear smashed three of her hives")
    expect(shown).to_contain_text("wrecked her beehives")

    page.get_by_role("link", name="f", exact=True).click()
    expect(shown.locator("p", has_text="battery")).to_contain_text("not in the original")

    expect(page.locator("tbody th").last).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
