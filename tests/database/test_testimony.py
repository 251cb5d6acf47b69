"""Testimony in the graph, and its corrections from the command line."""

from cli.invoking import refusal
from testimony.accounts import FIRE, account

import storystitch

IDA = account(
    "ida",
    """At 9 p.m. on Friday the roof caught fire.
    The north wall collapsed.
    I forgot to say that, before the roof caught fire, a lamp fell into the straw.""",
    "Ida Marsh",
)
TOM = account("tom", FIRE + "\nI thanked Ida Marsh.", "Tom Reed")


def rows(db, story, cypher):
    return [tuple(row.values()) for row in db.query(cypher, {"s": story})]


def test_a_look_back_keeps_its_text_order_among_mentions(db, story, tmp_path):
    db.ingest(story, [IDA, TOM], kind="testimony")
    db.stitch(story)
    timeline = db.timeline(story)
    assert timeline.to_dict() == storystitch.stitch([IDA, TOM], kind="testimony").to_dict()
    assert [ref.passage for ref in timeline.out_of_order] == ["ida3"]
    assert db.check(story) == []
    backward = (
        "MATCH (a:Event {story: $s})<-[:REFERS_TO]-(m)-[:NEXT]->()-[:REFERS_TO]->(b:Event) "
        "WHERE a.position > b.position AND m.passage = 'ida2' RETURN b.out_of_order"
    )
    assert rows(db, story, backward) == [(True,)]
    dated = "MATCH (e:Event {story: $s, basis: 'stated'}) RETURN e.date"
    assert rows(db, story, dated) == [("XXXX-WXX-5T21:00",)]
    db.dump(story, tmp_path / "dump")
    copy = db.load(tmp_path / "dump", story=f"{story}-copy")
    assert db.timeline(copy).to_dict() == timeline.to_dict()


def test_date_and_move_are_recorded_and_undone(db, story, cli):
    db.ingest(story, [TOM, account("eve", FIRE)])
    before = db.stitch(story).to_dict()
    assert "move tom#tom5 before tom#tom2" in cli("move", story, "tom5", "--before", "tom2").out
    assert cli("date", story, "eve1", "1921-05-03 20:00").status == 0
    timeline = db.timeline(story)
    assert [ref.passage for ref in timeline.out_of_order] == ["tom5"]
    assert timeline.events[0].timing.date == "1921-05-03T20:00"
    assert db.check(story) == []
    assert "either before or after" in refusal(cli("move", story, "tom5"))
    assert "not a day or a time" in refusal(cli("date", story, "tom5", "teatime"))
    db.undo(story)
    assert db.undo(story).to_dict() == before
