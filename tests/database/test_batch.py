"""A collection, stitched into Neo4j."""

from pathlib import Path
from signal import SIGINT, raise_signal

import pytest
from batch.collection import work_here, write_story
from cli.invoking import refusal

import storystitch
from storystitch.cypher.local import server

TALES = Path("tales")


@pytest.fixture(autouse=True)
def own_server(cli, db, home, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", server.start(home).uri)
    monkeypatch.setenv("NEO4J_PASSWORD", home.password())


def as_run(story, **options):
    return storystitch.stitch(storystitch.read(TALES / story), **options)


def test_a_worker_stores_what_run_makes(cli, db, story):
    write_story(TALES / story, "fox")
    (TALES / "torn").mkdir()
    (TALES / "torn" / "ann.json").write_text("{")
    status, out, _ = cli("batch", TALES, "--workers", 1, "--no-entailment")
    assert (status, out.splitlines()[0]) == (1, "1 stitched, 0 skipped as unchanged, 1 failed")
    assert db.timeline(story).to_dict() == as_run(story, entailment=False).to_dict()
    assert db.check(story) == []
    assert "torn" not in [one.name for one in db.list()]


def test_a_second_run_follows_the_folder_and_keeps_the_users_work(db, story, monkeypatch, caplog):
    def redone(**options):
        report = storystitch.batch(TALES, **options)
        assert not report.failed
        return report.stitched == [story]

    work_here(monkeypatch)
    write_story(TALES / story, "fox")
    (TALES / story / "cy.txt").write_text("A fox stole some eggs.")
    assert redone()
    rulings = db.exclude(story, "ben:3").corrections
    assert not redone()
    (TALES / story / "cy.txt").unlink()
    assert redone()
    assert "Removed cy" in caplog.text
    assert db.timeline(story).to_dict() == as_run(story, corrections=rulings).to_dict()

    db.ingest(story, [storystitch.Fragment("ann", (storystitch.Passage("1", "It rained."),))])
    db.ingest(story, [storystitch.Fragment("di", (storystitch.Passage("1", "A fox ran."),))])
    db.stitch(story)
    assert redone()
    assert db.about(story).fragments == ["ann", "ben", "di"]
    assert "besides its folder: di" in caplog.text

    Path("rulings.csv").write_text("kind,a\nexclude,ann:3\n")
    assert redone(corrections="rulings.csv")
    assert len(db.corrections(story)) == 2
    db.remove(story)
    assert redone(corrections="rulings.csv")


def test_a_story_whose_worker_stopped_halfway_is_done_again(db, story, monkeypatch):
    work_here(monkeypatch)
    write_story(TALES / story, "fox")
    storystitch.batch(TALES)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("storystitch.cypher.batch_receipts.finish", lambda *_: raise_signal(SIGINT))
        storystitch.batch(TALES, threshold=1)
    assert storystitch.batch(TALES).stitched == [story]
    assert db.timeline(story).to_dict() == as_run(story).to_dict()


def test_a_wrong_password_stops_the_batch_before_any_work(cli, story, monkeypatch):
    write_story(TALES / story, "fox")
    monkeypatch.setenv("NEO4J_PASSWORD", "not the password")
    assert "Wrong user name or password" in refusal(cli("batch", TALES))
