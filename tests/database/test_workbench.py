"""The workbench, in Chromium."""

import gc
import os
import re
import signal
from pathlib import Path

import psutil
import pytest
import requests
from cli.invoking import finish, refusal, spawn
from playwright.sync_api import expect
from workbench.serving import serving

import storystitch
from database.support import telling
from storystitch import demo
from storystitch.app.editing import Change, Overtaken, Seen
from storystitch.cypher.local import server as neo4j
from storystitch.model import Correction
from storystitch.workbench.bench import Bench

FILES = sorted(map(Path, demo.files("narrative")))
PATIENCE = 120_000

_DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def server(home):
    expect.set_options(timeout=PATIENCE)
    with serving() as server:
        yield server
    expect.set_options(timeout=None)


@pytest.fixture
def tab(chromium, server):
    """Opens a tab. A script error, or a request for anything from elsewhere, fails the test."""
    context, faults = chromium.new_context(), []
    context.set_default_timeout(PATIENCE)
    ours = server.address().partition("?")[0]
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda one: one.url.startswith(ours) or faults.append(one.url))

    def open_tab(story=None):
        page = context.new_page()
        page.goto(server.address(story))
        return page

    yield open_tab
    context.close()
    assert faults == []


def press(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()


def point_at(page, words):
    page.locator("#synopsis .passage", has_text=words).locator(".id").first.click()


def saved(page, what):
    expect(page.locator("#notice")).to_have_text(f"{what}, and saved.")


def answer(page, text):
    page.locator("dialog input").fill(text)
    page.keyboard.press("Enter")


def link(page, these, those):
    point_at(page, these)
    press(page, "Link to…")
    point_at(page, those)


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name, exact=True).click()
    return download.value.path().read_bytes()


def rulings(db, story):
    return [str(one.correction) for one in db.corrections(story)]


def test_from_dropped_files_to_the_motif_table(tab, db):
    story, page = "Flood / <b>1921</b> & #2", tab()
    page.get_by_role("link", name="Start a story").click()
    page.wait_for_load_state()
    page.evaluate(_DROP, [[file.name, file.read_text()] for file in FILES[:3]] + [["x.txt", ""]])
    expect(page.locator(".unread")).to_contain_text("x.txt is empty")
    expect(page.get_by_role("button", name="Stitch")).to_be_disabled()
    press(page.locator(".unread"), "Leave out")
    page.get_by_text("Paste a telling").click()
    page.get_by_label("Name of the telling").fill("shepherd")
    page.get_by_label("Its text").fill(FILES[3].read_text())
    press(page, "Add this text")
    expect(page.locator(".file").last).to_contain_text("shepherd: 7 passages in English")
    page.get_by_label("Name of the story").fill(story)
    press(page, "Stitch")
    expect(page.locator("#masthead h1")).to_have_text(story)

    link(page, "rowed out towards the mill", "A floating oak")
    saved(page, "Linked")
    press(page, "Retitle")
    answer(page, title := "<img src=x onerror=alert(1)> Rain")
    expect(page.locator("#synopsis h2 bdi").first).to_have_text(title)
    assert [one.split()[0] for one in rulings(db, story)] == ["link", "rename"]

    page.get_by_role("link", name="Download", exact=True).click()
    assert title in downloaded(page, "Motif table: CSV").decode()
    for offer in page.locator(".rows a").all():
        assert page.request.get(offer.evaluate("a => a.href")).ok, offer.get_attribute("href")
    page.get_by_role("link", name="Neo4j").click()
    opener = page.get_by_role("link", name="Open Neo4j Browser")
    expect(opener).to_have_attribute("href", re.compile(r"/browser/\?dbms=.*1921"))


def test_each_correction_by_pointing(tab, db, stitched):
    page = tab(stitched)
    page.evaluate("window.neverReloaded = true")
    page.locator("#synopsis .passage", has_text="Rain fell").click()
    press(page, "Date…")
    answer(page, "1921-05-03")
    saved(page, "Dated")
    point_at(page, "carved the name")
    press(page, "Exclude")
    saved(page, "Excluded")
    point_at(page, "The water sank")
    press(page, "Select a run…")
    point_at(page, "That summer")
    press(page, "Move before…")
    point_at(page, "The boat landed")
    saved(page, "Moved")
    point_at(page, "old dam above")
    press(page, "Start an episode here")
    saved(page, "Episode split")
    press(page.locator("#synopsis-2"), "Join with the next")
    saved(page, "Episodes joined")
    page.get_by_role("link", name="Differences").click()
    press(page, "Dismiss")
    saved(page, "Dismissed")
    page.get_by_role("link", name="Cast").click()
    press(page.locator("#cast-1"), "Join…")
    page.locator("#cast-2 th bdi").click()
    saved(page, "Characters joined")
    page.get_by_role("link", name="Review").click()
    page.keyboard.press("j")
    page.keyboard.press("r")
    saved(page, "Rejected")
    page.keyboard.press("a")
    saved(page, "Accepted")
    made = rulings(db, stitched)
    assert made[:3] == [
        "date shepherd:1 1921-05-03",
        "exclude miller:7",
        "move miller:5..miller:6 before miller:4",
    ]
    kinds = [one.split()[0] for one in made[3:]]
    assert kinds[:-1] == ["split", "join", "dismiss", "unite", "unlink"]
    assert kinds[-1] in ("link", "parallel")
    assert page.evaluate("window.neverReloaded")


def test_a_missed_partner_is_offered_with_the_reason(tab, db, stitched):
    db.stitch(stitched, threshold=1.0)
    page = tab(stitched)
    point_at(page, "threw a rope")
    partner = page.locator(".partner").first
    expect(partner).to_contain_text(re.compile("flung a rope.*under the threshold of 1.00"))
    press(partner, "Link")
    saved(page, "Linked")
    assert rulings(db, stitched) == ["link ferryman:4 miller:1"]
    point_at(page, "flung a rope")
    expect(page.locator("#inspector .ruling")).to_contain_text("threw a rope")


def test_a_refusal_shows_the_path_or_the_ruling(tab, db, stitched):
    db.link(stitched, "ferryman:4", "miller:1")
    page = tab(stitched)
    link(page, "A floating oak", "The boat landed")
    expect(page.locator("dialog .reason")).to_contain_text("“The children slid” (miller:2)")
    expect(page.locator("dialog .reason")).to_contain_text("It clashes with the ruling below. ")
    press(page, "Mark them as parallel, and move neither")
    saved(page, "Marked as parallel")
    point_at(page, "threw a rope")
    press(page, "Unlink from…")
    point_at(page, "flung a rope")
    expect(page.locator("dialog .reason")).to_contain_text("It contradicts the ruling below.")
    press(page.locator("dialog"), "Take back")
    saved(page, "Taken back")
    assert rulings(db, stitched) == ["parallel ferryman:3 miller:4"]


def test_a_tab_undoes_only_its_own_and_notices_others(tab, db, stitched):
    page = tab(stitched)
    point_at(page, "carved the name")
    press(page, "Exclude")
    saved(page, "Excluded")
    press(page, "Retitle")
    db.rename(stitched, "shepherd:1", "Theirs")
    answer(page, "Mine")
    expect(page.locator("dialog .ruling")).to_contain_text("Theirs")
    press(page.locator("dialog"), "Close")
    page.reload()
    press(page, "Undo")
    expect(page.locator("#notice")).to_have_text("Undone: excluded.")
    assert rulings(db, stitched) == ["rename shepherd:1 Theirs"]
    page.keyboard.press("Control+Shift+Z")
    expect(page.locator("#notice")).to_have_text("Redone: excluded.")
    assert rulings(db, stitched) == ["exclude miller:7", "rename shepherd:1 Theirs"]
    db.rename(stitched, "shepherd:1", "Later")
    expect(page.locator("#synopsis h2 bdi").first).to_have_text("Later")


def test_a_change_from_an_old_view(server, db, stitched):
    editor = server.bench.db
    old = Seen.of(db.timeline(stitched))
    db.exclude(stitched, "miller:7")
    db.rename(stitched, "shepherd:1", "Theirs")
    theirs = rulings(db, stitched)
    revision, inverse = editor.change(stitched, Change((Correction("exclude", "miller:7"),)), old)
    assert revision.id == editor.revision(stitched)
    editor.change(stitched, inverse, Seen.of(revision.timeline))
    assert rulings(db, stitched) == theirs
    db.ingest(stitched, [telling("miller", "The mill fell.")])
    with pytest.raises(Overtaken, match="tellings were changed"):
        editor.change(stitched, Change((Correction("exclude", "baker:1"),)), old)


def test_a_suspended_correction_that_was_taken_back_can_return(server, db, stitched):
    editor = server.bench.db
    db.rename(stitched, "baker:2", "Rain")
    db.exclude(stitched, "baker:2")
    db.split(stitched, "miller:3")
    db.remove(stitched, "miller")
    timeline = db.stitch(stitched)
    waiting = tuple(one.correction.id for one in timeline.suspended)
    assert len(waiting) == 2
    revision, inverse = editor.change(stitched, Change(drop=waiting), Seen.of(timeline))
    revision, _ = editor.change(stitched, inverse, Seen.of(revision.timeline))
    assert revision.timeline == timeline


def test_downloads_say_when_the_story_needs_stitching(tab, db, stitched):
    page = tab(stitched)
    page.get_by_role("link", name="Download", exact=True).click()
    expect(page.locator("main")).to_contain_text("as it now stands")
    db.ingest(stitched, [telling("mason", "The miller carved a stone.")])
    page.reload()
    assert "not yet stitched" in page.locator("main").inner_text()
    press(page, "Stitch")
    expect(page.locator("#colophon")).to_contain_text("mason, 1 passage")


def test_tellings_come_and_go_but_are_never_replaced(tab, db, stitched):
    page = tab(stitched)
    page.get_by_role("link", name="Add or remove tellings").click()
    press(page, "Remove miller")
    expect(page.get_by_role("button", name="Put back")).to_be_visible()
    assert db.about(stitched).fragments == ["baker", "ferryman", "shepherd"]
    page.wait_for_load_state()
    page.evaluate(_DROP, [["baker.txt", "The miller carved a stone."]])
    press(page, "Add and stitch again")
    expect(page.locator("dialog")).to_contain_text("already has another telling called baker")
    press(page, "Close")
    page.get_by_text("Read only a part").click()
    page.get_by_label("Name", exact=True).fill("mason")
    press(page, "Read again")
    press(page, "Add and stitch again")
    expect(page.locator("#colophon")).to_contain_text("mason, 1 passage")
    assert len(db.timeline(stitched).fragments[0].passages) == 7


def test_a_backup_and_a_corrections_file_come_back(tab, db, stitched):
    page = tab(stitched)
    page.get_by_role("link", name="Download", exact=True).click()
    file = {"name": "kept.json", "mimeType": "text/plain"}
    backup = downloaded(page, "Backup: JSON")
    page.get_by_role("link", name="all stories").click()
    page.get_by_text("Load a backup").click()
    page.get_by_label("The backup").set_input_files(file | {"buffer": backup})
    page.get_by_label("Name of the story").fill(copy := f"{stitched} again")
    press(page, "Load")
    page.get_by_role("link", name="Add or remove tellings").click()
    rows = b"kind,a,b,title\nexclude,miller:7,,\n"
    page.get_by_label("A corrections file").set_input_files(
        file | {"name": "a.csv", "buffer": rows}
    )
    press(page, "Import")
    expect(page.locator("main [data-correction]")).to_be_visible()
    assert (rulings(db, copy), rulings(db, stitched)) == (["exclude miller:7"], [])


def test_compare(tab):
    page = tab()
    page.get_by_role("link", name="Compare retellings").click()
    page.wait_for_load_state()
    page.set_input_files("[type=file]", FILES[1:3])
    page.get_by_label("The original").select_option("miller")
    press(page, "Compare")
    expect(page.frame_locator("iframe").locator("h1")).to_have_text("Retellings of miller")
    assert downloaded(page, "CSV").splitlines()[1].endswith(b",1,1,1,1,0,0,0")


def test_a_connection_stays_open_until_the_work_on_it_is_done(stitched):
    def sockets():
        return {one.laddr for one in psutil.Process().net_connections()}

    bench, before = Bench(), sockets()
    working = bench.db
    opened = sockets() - before
    bench.disconnect()
    assert opened and opened <= sockets()
    assert working.timeline(stitched).events
    del working
    gc.collect()
    assert opened - sockets()


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_the_command_prints_its_address_and_ends_quietly(cli, stitched):
    assert "There is no story 'nowhere'" in refusal(cli("serve", "nowhere", "--no-open"))
    process = spawn("serve", stitched, "--no-open")
    try:
        with requests.Session() as session:
            session.trust_env = False
            assert "Rain fell" in session.get(process.stdout.readline().strip()).text
    finally:
        process.send_signal(signal.SIGINT)
        ended = finish(process)
    assert not ended.out and "Traceback" not in ended.err


def test_a_stopped_database_loses_nothing(tab, home, stitched):
    page = tab(stitched)
    press(page, "Retitle")
    neo4j.stop(home)
    answer(page, "After the storm")
    expect(page.locator("#failure")).to_contain_text("Cannot reach the local Neo4j")
    press(page, "Try again")
    saved(page, "Retitled")
    with storystitch.connect() as db:
        assert db.timeline(stitched).episodes[0].title == "After the storm"
