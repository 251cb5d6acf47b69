"""A user's own Cypher, and the cookbook's."""

import json
from dataclasses import replace
from pathlib import Path

import py2neo
import pytest
from cli.invoking import refusal
from hypothesis import example, given, settings
from hypothesis import strategies as st

from database.support import letters, plan, refs, snapshot, store, telling, web_server
from storystitch import DatabaseError, InputError
from storystitch.cypher import cookbook
from storystitch.cypher.local import server
from storystitch.model import Parallel

SEA = "The sailors hoisted the sail and left the harbour."
STORM = "A storm tore the mast from the deck."
WHALE = "A whale swallowed the captain."
FEAST = "The cook roasted a goose for the crew."


@pytest.fixture(scope="module")
def voyage(db):
    db.ingest(
        "voyage", [telling("a", SEA, STORM, WHALE, FEAST), telling("b", SEA, STORM, "Gulls cried.")]
    )
    db.stitch("voyage")
    return db.timeline("voyage")


def ask(db, recipe, story="voyage", **parameters):
    return db.query(recipe, {"story": story, **parameters})


def test_path(db, voyage):
    rows = ask(db, "path")
    assert [row["event"] for row in rows] == [event.label for event in voyage.events]
    assert rows[0]["sources"] == ["a#a1", "b#b1"]


def test_picture(db, voyage):
    assert len(ask(db, "picture")) == len(voyage.events)


def test_unique(db, voyage):
    assert [row["passage"] for row in ask(db, "unique")] == ["a3", "a4", "b3"]


def test_a_query_cites_a_passage_as_other_output_does(db, cli, story):
    for name, number in ("mate", "two"), ("cook", "nine"):
        Path(f"{name}.txt").write_text(f"The ship left port.\n\nThe ship carried {number} boats.\n")
    cli("ingest", story, "mate.txt", "cook.txt")
    db.stitch(story)
    [row] = ask(db, "differences", story)
    assert sorted(row["sources"]) == [["cook:2 (line 3)"], ["mate:2 (line 3)"]]
    assert ask(db, "path", story)[0]["sources"] == ["mate#mate:1", "cook#cook:1"]


def test_sources_are_cited_by_their_locators(db, story):
    told = telling("a", SEA, STORM, WHALE)
    spoken = (
        replace(one, speaker="Ann", question="And then?", locator=f"14:{n}")
        for n, one in enumerate(told.passages, start=3)
    )
    db.ingest(story, [replace(told, passages=tuple(spoken)), telling("b", SEA, STORM)])
    [stored, _] = db.stitch(story).fragments
    assert [(one.speaker, one.question) for one in stored.passages] == [("Ann", "And then?")] * 3
    first = ask(db, "path", story)[0]
    assert (first["sources"], first["citations"]) == (["a#a1", "b#b1"], ["a 14:3", "b b1"])
    assert [row["locator"] for row in ask(db, "unique", story)] == ["14:5"]
    assert (
        ask(db, "between", story, a="a 14:3", b="a 14:4")
        == ask(db, "between", story, a="a1", b="a2")
        != []
    )


def test_agreed(db, voyage):
    shared = [event.label for event in voyage.events if len(event.mentions) == 2]
    assert [row["event"] for row in ask(db, "agreed")] == shared != []


def test_differences(db, story):
    hens = [telling(name, SEA, f"The cook roasted {name} hens.") for name in ("two", "nine")]
    db.ingest(story, hens)
    timeline = db.stitch(story)
    [row] = ask(db, "differences", story)
    assert sorted(zip(row["words"], row["sources"], strict=True)) == [
        (["nine"], ["nine nine2"]),
        (["two"], ["two two2"]),
    ]
    assert len(timeline.events[2].mentions) == 2
    assert [row["position"] for row in ask(db, "agreed", story)] == [0, 1]


def test_between(db, voyage):
    rows = ask(db, "between", a="a#a3", b="b2")
    passages = [voyage.events[row["position"]].mentions[0].passage for row in rows]
    assert (passages[0], passages[-1]) == ("a2", "a3")
    assert ask(db, "between", a="a3", b="nowhere") == []


def test_character(db, voyage):
    [row] = ask(db, "character", name="Captain")
    assert "swallowed" in row["event"] and row["roles"] == ["patient"]


def test_conflicts(db, driver, story):
    fragments = letters("ab", "cd")
    db.ingest(story, fragments)
    planned, at = (
        plan(fragments, "c", "ad", "b"),
        {k: v.passage_ref for k, v in refs(fragments).items()},
    )
    parallels = Parallel(at["a"], at["d"], 0.9), Parallel(at["b"], at["c"], 0.8, conflict=True)
    store(driver, story, replace(planned, timeline=replace(planned.timeline, parallels=parallels)))
    assert [(row["a"], row["b"]) for row in ask(db, "conflicts", story)] == [("ab#b", "cd#c")]


def test_causes(db, story, reports):
    db.ingest(story, reports, kind="news")
    timeline = db.stitch(story)
    events = {event.id: event for event in timeline.events + timeline.unplaced}
    effect = next(event for event in events.values() if event.development.causes)
    rows = ask(db, "causes", story, word=timeline.mention(effect.mentions[0]).text)
    found = {row["cause"] for row in rows if row["event"] == effect.label}
    assert found >= {events[cause].label for cause in effect.development.causes}


def test_digest(db, story, reports):
    db.ingest(story, reports, kind="news")
    lines, rows = db.stitch(story).to_dict()["digest"], ask(db, "digest", story)
    assert lines
    assert [(row["date"], row["statement"], row["outlets"]) for row in rows] == [
        (line["date"], line["title"], [one["outlet"] for one in line["sources"]]) for line in lines
    ]


def test_every_recipe_has_a_test():
    assert {f"test_{name}" for name in cookbook.recipes()} <= set(globals())


def test_py2neo_reads_the_story_path(home, voyage):
    graph = py2neo.Graph(server.start(home).uri, auth=(server.USER, home.password()))
    try:
        rows = graph.run(cookbook.recipe("path").cypher, story="voyage").data()
    finally:
        graph.service.connector.close()
    assert [row["event"] for row in rows] == [event.label for event in voyage.events]


@settings(max_examples=40)
@given(st.text(st.sampled_from("'\"`\\u0027$&#/é "), max_size=12))
@example("\\u0027 + 1 + \\u0027")
@example("\\&")
def test_a_name_written_into_a_query_stays_a_name(db, name):
    assert db.query(f"RETURN {cookbook.literal(name)} AS name") == [{"name": name}]


def test_a_path_comes_back_with_its_relationships_properties(db, voyage):
    [row] = db.query("MATCH p = ({story: 'voyage', position: 0})-[:THEN]->() RETURN p")
    first, then, second = row["p"]
    assert [first["id"], second["id"]] == [event.id for event in voyage.events[:2]]
    assert then == {"guessed": False}


def test_the_command_prints_rows_as_text_or_json(cli, voyage):
    cypher = "MATCH (f:Fragment {story: $story, name: 'a'}) RETURN f, date('2020-01-02') AS day"
    [row] = json.loads(cli("query", cypher, "--story", "voyage", "--json").out)
    assert (row["f"]["name"], row["day"]) == ("a", "2020-01-02")
    typed = "--param", "id=007", "--param", "n:=7", "--param", "text=[bold]\x1b[2J"
    out = cli("query", "RETURN $id AS id, $n + 1 AS n, $text AS text", *typed).out
    assert out.splitlines()[1].split()[:2] == ["007", "8"]
    assert "[bold]" in out and "\x1b" not in out
    assert cli("query", "MATCH (n:Nothing) RETURN n", "--json").out == "[]\n"
    assert "--story ... --param name=..." in refusal(cli("query", "character"))
    assert "Did you mean 'voyage'" in refusal(cli("query", "path", "--story", "voyag"))
    assert "too large" in refusal(cli("query", "RETURN $n", "--param", f"n:={2**70}"))
    assert "Invalid input" in refusal(cli("query", "MATCH (n RETURN n"))


@pytest.mark.parametrize(
    "cypher",
    [
        "MATCH (n {story: 'voyage'}) DETACH DELETE n",
        "MATCH (n {story: 'voyage'}) SET n.name = 'x' RETURN n",
        "MATCH (n {story: 'voyage'}) CALL (n) { DETACH DELETE n } IN TRANSACTIONS",
        "CALL db.createLabel('Made')",
        "DROP INDEX storystitch_story",
        "CREATE USER guest SET PASSWORD 'not-a-secret'",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
    ],
)
def test_a_write_is_refused(db, voyage, cypher):
    before = snapshot(db, "voyage")
    with pytest.raises(InputError, match="may only read"):
        db.query(cypher)
    assert snapshot(db, "voyage") == before


def test_a_long_query_times_out(db):
    endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a % b)"
    with pytest.raises(InputError, match="timed out after 1 s"):
        db.query(endless, timeout=1)
    assert db.query("RETURN 1 AS one") == [{"one": 1}]


def test_a_query_reads_no_file_and_fetches_no_address(db, home):
    load = "LOAD CSV FROM $url AS row RETURN row"
    (home.folder / "import" / "rows.csv").write_text("a,b\n")
    with pytest.raises(DatabaseError, match="allow_csv_import_from_file_urls"):
        db.query(load, {"url": "file:///rows.csv"})
    with (
        web_server(home.folder / "import") as (address, requests),
        pytest.raises(DatabaseError, match="blocked"),
    ):
        db.query(load, {"url": f"{address}/rows.csv"})
    assert requests == []
