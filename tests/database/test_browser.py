"""Neo4j Browser itself, in Chromium."""

import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright


@pytest.fixture
def page(unavailable):
    installed = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(
                executable_path=next(filter(None, installed), None)
            )
        except Error:
            unavailable("needs Chromium: put it on PATH, or run `playwright install chromium`")
        page = chromium.new_page(viewport={"width": 1500, "height": 1000})
        page.set_default_timeout(60_000)
        yield page
        chromium.close()


def test_browse_opens_on_the_story_path(page, db, cli, home, flood, tmp_path):
    story = "Tom & Jerry's #1"
    db.ingest(story, flood)
    timeline = db.stitch(story)
    url = cli("browse", story, "--no-open").out.strip()
    assert page.goto(url).headers["content-security-policy"].startswith("default-src 'self'")
    page.get_by_test_id("password").fill(home.password())
    page.get_by_test_id("connect").click()
    page.get_by_text(":style").first.wait_for()
    page.get_by_test_id("editor-Run").click()
    events = page.locator("g.node circle.b-outline[fill='#2a7f9e']")
    expect(events).to_have_count(min(len(timeline.events), 30), timeout=60_000)
    expect(page.locator("g.node", has_text="Tom")).to_have_count(1)

    cli("cookbook", "--story", story, "-o", tmp_path / "favourites.zip")
    dropped = page.evaluate_handle(
        """bytes => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], "favourites.zip"));
          return transfer;
        }""",
        list((tmp_path / "favourites.zip").read_bytes()),
    )
    page.get_by_test_id("main").dispatch_event("drop", {"dataTransfer": dropped})
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_text("storystitch", exact=True).click()
    expect(page.get_by_text("conflicts", exact=True)).to_be_visible(timeout=30_000)
