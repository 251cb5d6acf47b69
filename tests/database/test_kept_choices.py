"""A story keeps its aliases, the order of its tellings and, when asked, its options."""

import json
import shlex
from dataclasses import replace
from pathlib import Path

import pytest
from cli.invoking import refusal

import storystitch
from database.support import snapshot, telling
from storystitch.app.planning import analyse_as
from storystitch.model import Word

ZED = telling("zed", "We opened the gate.", "Moses saw Our sign, and he ran.", "The dog barked.")
ANN = telling("ann", "We opened the big gate.", "The dog barked twice.")
MID = telling("mid", "We shut the gate.")


def agents(db, story):
    """Return who each telling's first event is done by."""
    cypher = "MATCH (m:Mention {story: $story, position: 0}) RETURN m.fragment AS f, m.agent AS a"
    return {row["f"]: row["a"] for row in db.query(cypher, {"story": story})}


def test_aliases_outlast_an_ingest_and_a_dump_and_reach_later_tellings(db, cli, story):
    Path("zed.txt").write_text("We opened the gate.")
    cli("ingest", story, "zed.txt", "--alias", "We=God")
    db.stitch(story, entailment=False)
    before = snapshot(db, story)
    again = cli("ingest", story, "zed.txt")
    assert "unchanged" in again.out and "We=God" in again.err
    assert snapshot(db, story) == before
    db.dump(story, "dump.json")
    copy = db.load("dump.json", story=f"{story} copy")
    db.ingest(copy, [ANN, *storystitch.read("zed.txt")])
    assert agents(db, copy) == {"zed": "God", "ann": "God"}


def test_each_telling_keeps_the_aliases_that_it_was_given(db, story):
    db.ingest(story, [MID])
    db.ingest(story, [ZED], aliases={"We": "Zed"})
    db.ingest(story, [ANN], aliases={"We": "Ann"})
    assert len(db.ingest(story, [MID, ZED, ANN]).unchanged) == 3
    assert agents(db, story) == {"mid": "We", "zed": "Zed", "ann": "Ann"}


@pytest.mark.parametrize("kind", ["narrative", "testimony", "news"])
def test_changing_aliases_gives_what_ingesting_with_them_gives(db, story, kind):
    db.ingest(story, [ZED, ANN], kind=kind, aliases={"We": "God", "he": "Aaron"})
    db.alias(story, {"We": "Ra", "he": None})
    db.ingest(f"{story} anew", [ZED, ANN], kind=kind, aliases={"We": "Ra"})
    assert snapshot(db, story) == snapshot(db, f"{story} anew")


def test_changing_aliases_keeps_the_names_from_a_coreference_file(db, story):
    [passage] = MID.passages
    named = replace(passage, words=(Word(0, 2, "Noah", "pronoun"),))
    db.ingest(story, [replace(MID, passages=(named,))])
    assert db.alias(story, {"gate": "Door"}).replaced == ["mid"]
    assert agents(db, story) == {"mid": "Noah"}


def test_aliases_are_seen_changed_and_dropped_by_command(db, cli, story):
    db.ingest(story, [ZED, ANN], aliases={"We": "God"})
    assert cli("aliases", story).out.split()[-5:] == ["We", "God", "zed,", "ann", "yes"]
    assert "--keep-options" in cli("aliases", story, "We=Ann", "--fragment", "ann").err
    assert json.loads(cli("aliases", story, "--json").out) == {
        "new": {"We": "God"},
        "tellings": {"zed": {"We": "God"}, "ann": {"We": "Ann"}},
    }
    assert "no alias 'we'" in refusal(cli("aliases", story, "--drop", "we"))
    assert "both sides" in refusal(cli("aliases", story, "We="))
    assert "no aliases" in cli("aliases", story, "--drop", "We").err
    db.ingest(story, [MID])
    assert set(agents(db, story).values()) == {"We"}


def test_aliases_that_the_first_release_did_not_record_are_worked_out(db, driver, story):
    aliases = {"We": "God", "dog": "Rex"}
    db.ingest(story, analyse_as([ZED], "narrative", aliases))
    driver.execute_query("MATCH (s:Story {story: $story}) REMOVE s.aliases", story=story)
    assert db.aliases(story).tellings == {"zed": aliases}
    assert db.ingest(story, [ZED]).unchanged == ["zed"]


def test_a_plain_stitch_says_which_options_it_drops(db, cli, story):
    def settings(*flags):
        outcome = cli("stitch", story, *flags)
        found = db.timeline(story).settings
        return (found["detail"], found["lead"], found["entailment"]), "drops" in outcome.err

    db.ingest(story, [ZED, ANN])
    assert settings("--detail=2", "--lead=ann", "--no-entailment") == ((2, "ann", False), False)
    assert settings("--keep-options") == ((2, "ann", False), False)
    assert settings("--keep-options", "--detail=1") == ((1, "ann", False), False)
    assert db.stitch(story, detail=3, keep_options=True).settings["lead"] == "ann"
    assert "--detail 3.0, --lead ann and --no-entailment" in cli("stitch", story).err
    assert settings() == ((1, None, True), False)


def test_our_hints_keep_the_options_even_when_the_lead_has_gone(db, cli, story):
    db.ingest(story, [ZED, ANN])
    db.stitch(story, detail=2, lead="ann", entailment=False)
    Path("ann.txt").write_text("We opened the door.")
    for words in ("ingest", story, "ann.txt"), ("remove", story, "ann"):
        hints = [cli(*words).err, cli("show", story).err]
        [hint] = {text.partition("storystitch stitch ")[2].splitlines()[0] for text in hints}
        assert cli("stitch", *shlex.split(hint)).status == 0
        assert db.timeline(story).settings["detail"] == 2


def test_tellings_stay_in_the_order_given(db, story, tmp_path):
    def order(name=story):
        assert db.about(name).fragments == list(db.timeline(name).columns)
        return db.about(name).fragments

    db.ingest(story, [ZED, ANN])
    db.stitch(story, entailment=False)
    assert order() == ["zed", "ann"]
    db.ingest(story, [MID, telling("zed", "We opened the gate.")])
    db.stitch(story, keep_options=True)
    assert order() == ["zed", "ann", "mid"]
    db.dump(story, tmp_path / "dump.json")
    assert order(db.load(tmp_path / "dump.json", story=f"{story} copy")) == ["zed", "ann", "mid"]
    done = db.ingest(story, [MID, telling("zed", "We opened the gate."), ANN])
    assert (done.reordered, done.stale, order()) == (True, False, ["mid", "zed", "ann"])
