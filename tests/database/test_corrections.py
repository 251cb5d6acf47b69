"""A person's rulings are stored with their timeline, and last."""

import json
from dataclasses import replace

import pytest
from cli.invoking import refusal

import storystitch
from database.support import snapshot, telling
from storystitch import CorrectionError, InputError

ANN = telling(
    "ann", "The fox crept into the yard.", "The farmer threw a boot at the fox.", "The hens slept."
)
BEN = telling(
    "ben", "The fox crept into the yard.", "The farmer threw a boot at the fox.", "Dawn broke."
)


@pytest.fixture
def fox(db, story):
    db.ingest(story, [ANN, BEN])
    db.stitch(story)
    return story


def together(db, story, a, b):
    """Ask the graph itself whether two passages share an event."""
    return bool(
        db.query(
            """
            MATCH (:Mention {story: $story, passage: $a})-[:REFERS_TO]->(event)
              <-[:REFERS_TO]-(:Mention {passage: $b})
            RETURN event
            """,
            {"story": story, "a": a, "b": b},
        )
    )


def test_corrections_outlive_a_restitch_a_reingest_and_an_added_fragment(db, fox):
    assert together(db, fox, "ann2", "ben2") and not together(db, fox, "ann3", "ben3")
    db.unlink(fox, "ann2", "ben2")
    db.link(fox, "ann3", "ben3")
    fragments = [ANN, BEN, telling("cal", "The fox crept into the yard.")]
    db.ingest(fox, fragments)
    db.stitch(fox)
    assert not together(db, fox, "ann2", "ben2") and together(db, fox, "ann3", "ben3")
    timeline = db.timeline(fox)
    assert timeline == storystitch.stitch(fragments, corrections=timeline.corrections)
    assert db.query(
        "MATCH (:Story {story: $story})-[:HAS_CORRECTION]->(c:Correction) "
        "RETURN c.kind AS kind, c.a AS a, c.b AS b ORDER BY c.position",
        {"story": fox},
    ) == [
        {"kind": "unlink", "a": "ann#ann2", "b": "ben#ben2"},
        {"kind": "link", "a": "ann#ann3", "b": "ben#ben3"},
    ]
    confirmed = "MATCH (a {story: $story})-[:PARALLEL {confirmed: true}]->(b) RETURN a.id, b.id"
    assert db.query(confirmed, {"story": fox}) == [{"a.id": "ann3", "b.id": "ben3"}]


def test_each_command_changes_the_timeline_and_undo_takes_it_back(db, cli, fox):
    original = db.timeline(fox)

    def after(command, *words):
        assert cli(command, fox, *words).status == 0
        assert db.check(fox) == []
        return db.timeline(fox)

    assert after("join", "ann1", "ben3").episodes[0].confirmed
    assert after("before", "ben3", "ann3").events[-1].mentions[0].passage == "ann3"
    assert after("split", "ann3").episodes[-1].events[0].mentions[0].passage == "ann3"
    assert after("rename", "ann3", "[bold]'Night'").episodes[-1].title == "[bold]'Night'"
    assert [e.mentions[0].passage for e in after("exclude", "ben3").unplaced] == ["ben3"]
    listed = json.loads(cli("corrections", fox, "--json").out)
    assert [row["kind"] for row in listed] == ["join", "before", "split", "rename", "exclude"]
    assert "[bold]'Night'" in cli("corrections", fox).out
    assert after("undo", listed[3]["id"]).episodes[-1].title != "[bold]'Night'"
    assert after("undo").unplaced == ()
    for _ in range(3):
        cli("undo", fox)
    assert db.timeline(fox) == original
    assert "no corrections" in refusal(cli("undo", fox))


def test_a_correction_keeps_the_last_options(db, fox):
    db.stitch(fox, threshold=0.9, lead="ben")
    settings = db.exclude(fox, "ann3").settings
    assert (settings["threshold"], settings["lead"]) == (0.9, "ben")


def test_the_same_correction_twice_is_one(db, fox):
    assert db.link(fox, "ann3", "ben3") == db.link(fox, "ann#ann3", "ben3")


def test_an_impossible_correction_is_refused_with_its_path(db, fox):
    db.link(fox, "ann1", "ben3")
    before = snapshot(db, fox)
    with pytest.raises(CorrectionError, match=r"(?s)refused.*threw"):
        db.link(fox, "ann3", "ben1")
    with pytest.raises(InputError, match="Did you mean 'ann3'"):
        db.exclude(fox, "Ann3")
    assert snapshot(db, fox) == before


def test_a_correction_on_changed_text_is_reported_and_kept(db, cli, fox):
    db.link(fox, "ann3", "ben3")
    changed = replace(ANN.passages[2], text="The cows lowed.")
    db.ingest(fox, [replace(ANN, passages=(*ANN.passages[:2], changed))])
    assert "has changed" in cli("stitch", fox).err
    assert "has changed" in cli("corrections", fox).out
    assert not together(db, fox, "ann3", "ben3")
    assert len(db.exclude(fox, "ben1").suspended) == 1
    db.ingest(fox, [ANN])
    assert db.stitch(fox).suspended == ()
    assert together(db, fox, "ann3", "ben3")


def test_a_correction_whose_words_moved_is_not_overwritten_by_a_new_one(db, story, tmp_path):
    log = tmp_path / "log.txt"
    log.write_text("The ship sailed. The mast broke.")
    db.ingest(story, storystitch.read([log]))
    db.exclude(story, "log:2")
    log.write_text("The ship sailed. The wind rose. The mast broke.")
    db.ingest(story, storystitch.read([log]))
    assert [one.a for one in db.corrections(story)] == ["log:3"]
    unplaced = db.exclude(story, "log:2").unplaced
    assert {event.mentions[0].passage for event in unplaced} == {"log:2", "log:3"}


def test_parallels_that_cross_are_both_kept(db, cli, fox):
    assert cli("parallel", fox, "ann1", "ben3").status == 0
    kept = db.parallel(fox, "ann3", "ben1").parallels
    assert [(p.a.passage, p.conflict) for p in kept if p.confirmed] == [
        ("ann1", True),
        ("ann3", True),
    ]
    assert db.check(fox) == []


def test_corrections_travel_as_csv(db, cli, fox, tmp_path):
    db.unlink(fox, "ann2", "ben2")
    expected = db.rename(fox, "ann1", "=SUM(A1), “so”")
    file = tmp_path / "rulings.csv"
    assert cli("corrections", fox, "-o", file).status == 0
    assert storystitch.stitch([ANN, BEN], corrections=file) == expected
    db.ingest(f"{fox} copy", [ANN, BEN])
    assert cli("corrections", f"{fox} copy", "--import", file).status == 0
    assert db.timeline(f"{fox} copy") == expected

    file.write_text("kind,a,b\nexclude,ann3,\nbefore,ann2,ann1\n")
    assert "refused" in refusal(cli("corrections", fox, "--import", file))
    assert db.timeline(fox) == expected
    file.write_text("kind,a,b\nexclude,ann3,\n")
    assert cli("corrections", fox, "--import", file, "--replace").status == 0
    assert [one.correction.kind for one in db.corrections(fox)] == ["exclude"]


def test_explain_gives_the_path_that_blocks_a_merge(db, cli, fox):
    before = snapshot(db, fox)
    outcome = cli("explain", fox, "ann1", "ben3")
    assert outcome.status == 0
    assert "threw" in outcome.out
    assert snapshot(db, fox) == before
    assert db.query("MATCH (n:Storystitch) WHERE n.story IS NULL RETURN n") == []


def test_a_correction_made_again_becomes_the_newest(db, stitched):
    for title in ("First", "Second", "First"):
        timeline = db.rename(stitched, "shepherd:1", title)
    assert timeline.episodes[0].title == "First"
    assert db.undo(stitched).episodes[0].title == "Second"


def test_a_stored_story_is_compared_with_its_corrections(db, fox):
    assert db.compare(fox, "ann").retellings[0].omitted == ("ann3",)
    db.link(fox, "ann3", "ben3")
    db.unlink(fox, "ann1", "ben1")
    [ben] = db.compare(fox, "ann").retellings
    assert (ben.omitted, ben.added) == (("ann1",), ("ben1",))
    with pytest.raises(InputError, match="cy"):
        db.compare(fox, "cy")


def test_a_date_in_news_lasts_shows_and_can_be_undone(db, story, reports, cli):
    db.ingest(story, reports, kind="news")
    before = db.stitch(story)
    [ref] = [m for e in before.events for m in e.mentions if before.mention(m).text == "cleared"]
    assert cli("date", story, f"{ref.passage}@cleared", "1990-06-01").status == 0
    for timeline in (db.timeline(story), db.stitch(story)):
        first = timeline.events[0]
        assert (first.mentions, first.development.date) == ((ref,), "1990-06-01")
        assert first.timing.basis == "corrected"
    assert db.check(story) == []
    shown = " ".join(cli("show", story, "--view", "story").out.split())
    assert "1 Jun 1990, set by a person" in shown
    assert db.undo(story).events == before.events
