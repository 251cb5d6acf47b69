"""The digest in Neo4j, for new stories and for those of the first release."""

import json
import re
import shlex
from pathlib import Path

import pytest
from cli.invoking import refusal

from database.support import snapshot
from storystitch import DatabaseError, SetupError
from storystitch.app import collating
from storystitch.cypher import dumps

RELEASED = Path(__file__).parent / "format-1" / "news.json"


@pytest.fixture
def news(db, story, reports):
    db.ingest(story, reports, kind="news")
    return db.stitch(story)


def drawn(db, story):
    return [row["statement"] for row in db.query("digest", {"story": story})]


def listed(timeline):
    return [line["title"] for line in timeline.to_dict()["digest"]]


def test_the_digest_and_its_outlets_survive_a_dump(db, story, news, tmp_path):
    db.dump(story, tmp_path / "story.json")
    copy = db.load(tmp_path / "story.json", story=f"{story} copy")
    assert news.digest
    assert db.timeline(story) == db.timeline(copy) == news
    assert snapshot(db, copy) == snapshot(db, story)
    outlets = db.query("MATCH (f:Fragment {story: $s}) RETURN f.outlet AS outlet", {"s": copy})
    assert {"outlet": "Harbour Courier"} in outlets
    assert db.check(copy) == []


def test_a_dump_whose_digest_quotes_what_is_not_there_is_refused(db, story, news, tmp_path):
    db.dump(story, file := tmp_path / "story.json")
    whole = json.loads(file.read_bytes())
    whole["timeline"]["digest"][-1]["quote"][3] = 9999
    file.write_text(json.dumps(whole))
    with pytest.raises(DatabaseError, match="its digest quotes"):
        db.load(file, replace=True)
    assert db.timeline(story) == news


def test_the_lines_in_the_graph_follow_the_timeline(db, cli, story, news):
    shown = cli("show", story).out
    [suggested] = re.findall(r"storystitch (exclude .*)", shown)
    assert cli(*shlex.split(suggested)).status == 0
    first = next(line for line in news.digest if line.listed)
    after = db.timeline(story)
    assert first.quote not in [line.quote for line in after.digest]
    assert drawn(db, story) == listed(after)
    db.remove(story, "valley-post")
    assert db.query("MATCH (n:DigestLine {story: $s}) RETURN n", {"s": story}) == []


def test_show_and_export_take_a_length(cli, story, news):
    assert "1 development from" in cli("show", story, "--view", "digest", "--top", 1).out
    assert cli("export", story, "--format", "digest", "--top", 3).out.count("\n- **") == 3
    assert "1 or more" in refusal(cli("show", story, "--top", 0))


def test_a_narrative_has_no_digest(cli, stitched):
    assert "Only news" in refusal(cli("show", stitched, "--view", "digest"))
    assert "Only news" in refusal(cli("export", stitched, "--format", "digest"))


@pytest.mark.parametrize("gained_on", ["load", "show"])
def test_news_of_the_release_gains_a_digest(db, cli, story, monkeypatch, gained_on):
    def offline(*_):
        raise SetupError("The encoder cannot be fetched.")

    assert dumps.read(RELEASED).timeline.digest is None
    with monkeypatch.context() as patch:
        if gained_on == "show":  # It stays in the database as the release would have left it.
            patch.setattr(collating, "collate", offline)
        db.load(RELEASED, story=story)
    shown = " ".join(cli("show", story).out.split())
    assert "1 March 2021 A ferry sank" in shown
    assert "example.org" in shown
    monkeypatch.delattr(collating, "collate")
    assert drawn(db, story) == listed(db.timeline(story))
    assert db.check(story) == []


def test_a_gained_digest_leaves_out_what_was_excluded(db, story, news, tmp_path):
    quote = news.digest[0].quote
    corrected = db.exclude(story, quote.passage)
    db.dump(story, file := tmp_path / "story.json")
    whole = json.loads(file.read_bytes())
    del whole["timeline"]["digest"], whole["timeline"]["collated"]
    file.write_text(json.dumps(whole))
    gained = db.timeline(db.load(file, replace=True)).digest
    assert gained == corrected.digest
    assert quote not in [line.quote for line in gained]
