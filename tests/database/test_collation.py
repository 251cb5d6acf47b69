"""Characters and differences in the graph, for new stories and for those of the first release."""

import json
import shlex
from dataclasses import replace
from pathlib import Path

import pytest
from cli.invoking import refusal
from rich.text import Text

import storystitch
from database.support import letters, locked, plan, refs, snapshot, store, telling
from storystitch import CorrectionError, DatabaseError, SetupError
from storystitch.app import collating
from storystitch.cypher import dumps
from storystitch.cypher.timeline_nodes import write_collation
from storystitch.cypher.transaction import Transaction
from storystitch.model import Appearance, Character, Difference, Span

CREPT = "A fox crept into the yard."
ANN = telling("ann", CREPT, "The fox stole two hens.", "Tom shouted.", "He threw a boot.")
BEN = telling("ben", CREPT, "The fox stole three hens.", "Tom shouted.", "The widow wept.")
RELEASED = Path(__file__).parent / "format-1"


@pytest.fixture
def fox(db, story):
    db.ingest(story, [ANN, BEN])
    db.stitch(story)
    return story


@pytest.fixture
def old(db, driver, fox):
    """The story as the first release left it, and the timeline that it should come to have."""
    timeline = db.timeline(fox)
    [[packed]] = driver.execute_query(
        "MATCH (s:Story {story: $s}) RETURN s.timeline", s=fox
    ).records
    gained = "characters", "differences", "collated"
    for cypher in (
        "MATCH (n:Character {story: $story}) DETACH DELETE n",
        "MATCH ({story: $story})-[r:DIFFERS]->() DELETE r",
        "MATCH (n:Event {story: $story}) REMOVE n.disputed",
        "MATCH ({story: $story})-[r:PARALLEL]->() "
        """SET r.data = split(r.data, ',"agreement"')[0] + '}' REMOVE r.agreement""",
        "MATCH (n:Passage {story: $story}) "
        """SET n.data = split(n.data, ',"terms"')[0] + '}'""",
        "MATCH (n:Fragment {story: $story}) SET n.digest = 'of fewer fields'",
        "MATCH (n:Story {story: $story}) SET n.timeline = $packed",
    ):
        released = {key: value for key, value in json.loads(packed).items() if key not in gained}
        driver.execute_query(cypher, story=fox, packed=json.dumps(released))
    return fox, timeline


def edges(db, story):
    cypher = (
        "MATCH (a:Passage {story: $s})-[d:DIFFERS]->(b:Passage) RETURN a.id, d.kind, d.words, b.id"
    )
    return [tuple(row.values()) for row in db.query(cypher, {"s": story})]


def made_to_order(db, story, *words, **collation):
    """Return a plan for tellings of letters, given functions from their mentions to its parts."""
    fragments = letters(*words)
    db.ingest(story, fragments)
    planned = plan(fragments, *"".join(words))
    parts = {name: tuple(make(refs(fragments))) for name, make in collation.items()}
    return replace(planned, timeline=replace(planned.timeline, **parts))


def test_a_difference_is_an_edge_and_its_parallel_differs(db, fox):
    [(a, kind, words, b)] = edges(db, fox)
    assert (kind, {a: words[0], b: words[1]}) == ("number", {"ann2": "two", "ben2": "three"})
    cypher = "MATCH (a {story: $s})-[:PARALLEL {agreement: 'differs'}]->() RETURN a.id AS id"
    assert db.query(cypher, {"s": fox}) == [{"id": "ann2"}]


@pytest.mark.parametrize(("each", "expected"), [(2, 12), (8, 23)])
def test_edges_do_not_grow_with_the_square_of_a_large_dispute(db, driver, story, each, expected):
    sides = "abcdefgh"[:each], "ijklmnop"[:each], "qrstuvwx"[:each]

    def dispute(at):
        yield Difference("thing", tuple(tuple(map(at.get, side)) for side in sides), (), 0.5)

    planned = made_to_order(db, story, *sides, differences=dispute)
    store(driver, story, planned)
    assert len(edges(db, story)) == expected
    assert db.timeline(story).differences == planned.timeline.differences
    [row] = db.query("differences", {"story": story})
    assert row["words"] == [list(side) for side in sides]


@pytest.mark.parametrize(
    ("name", "positions"),
    [
        ("bride", [0, 1]),
        (" HAROLD bride", [0, 1]),
        ("Operator", [0, 1]),
        ("brides", [2]),
        ("Éowyn", [3]),
        ("éOWYN", [3]),
        ("owyn", []),
        ("mother", []),
        (".*", []),
        ("\\E(", []),
        ("", []),
    ],
)
def test_a_character_is_found_by_whole_words_of_any_name(db, driver, story, name, positions):
    cast = {
        "The operator": {"a": "Mr. Harold Bride", "b": "I"},
        "the twelve brides": {"c": "the twelve brides"},
        "Éowyn": {"d": "Bride’s step-mother"},
    }

    def characters(at):
        for title, called in cast.items():
            seen = (Appearance(at[x], as_, ((at[x], "agent"),)) for x, as_ in called.items())
            yield Character(title, title, tuple(seen))

    planned = made_to_order(db, story, "ab", "cd", characters=characters)
    store(driver, story, planned)
    assert db.timeline(story).characters == planned.timeline.characters
    rows = db.query("character", {"story": story, "name": name})
    assert [(row["position"], row["roles"]) for row in rows] == [(n, ["agent"]) for n in positions]


def test_a_dump_that_quotes_what_is_not_there_is_refused(db, fox, tmp_path):
    db.dump(fox, file := tmp_path / "story.json")
    before, whole = snapshot(db, fox), json.loads(file.read_bytes())
    for variants in [[["ann", "ann9", 0, 1]], [["ben", "ben1", 0, 1]]], [[], []]:
        whole["timeline"]["differences"][0]["variants"] = variants
        file.write_text(json.dumps(whole))
        with pytest.raises(DatabaseError, match="refused"):
            db.load(file, replace=True)
    assert snapshot(db, fox) == before


@pytest.mark.parametrize("opening", ["timeline", "query"])
def test_an_old_story_gains_its_differences_when_first_opened(db, old, monkeypatch, opening):
    story, expected = old
    if opening == "query":
        assert db.query("differences", {"story": story})
    else:
        assert db.timeline(story) == expected
    monkeypatch.delattr(collating, "collate")
    assert db.timeline(story) == expected
    assert edges(db, story) and db.query("agreed", {"story": story})
    assert db.check(story) == []


def test_an_old_story_takes_the_same_files_as_unchanged(db, old):
    done = db.ingest(old[0], [ANN, BEN])
    assert (done.unchanged, done.stale) == (["ann", "ben"], False)


def test_a_migration_holds_no_lock_and_yields_to_a_stitch(db, old, monkeypatch):
    story, collate = old[0], collating.collate

    def overtaken(*given):
        monkeypatch.undo()
        db.exclude(story, "ann2")
        return collate(*given)

    monkeypatch.setattr(collating, "collate", overtaken)
    assert db.timeline(story).differences == ()
    assert (edges(db, story), db.check(story)) == ([], [])


def test_a_migration_that_is_interrupted_changes_nothing(db, old, monkeypatch, tmp_path):
    story, run = old[0], Transaction.run
    db.dump(story, tmp_path / "before.json")

    def interrupted(tx, name, /, **parameters):
        if name == "story_node.update":
            raise KeyboardInterrupt
        return run(tx, name, **parameters)

    monkeypatch.setattr(Transaction, "run", interrupted)
    with pytest.raises(KeyboardInterrupt):
        db.timeline(story)
    db.dump(story, tmp_path / "after.json")
    assert (tmp_path / "after.json").read_bytes() == (tmp_path / "before.json").read_bytes()


def test_a_query_on_a_current_story_waits_for_no_lock(db, driver, fox):
    with locked(driver, fox):
        assert db.query("differences", {"story": fox})


def test_an_old_dump_gains_its_differences_as_it_is_loaded(db, old, tmp_path):
    db.dump(old[0], tmp_path / "old.json")
    copy = db.load(tmp_path / "old.json", story=f"{old[0]} copy")
    assert edges(db, old[0]) == [] != edges(db, copy)
    assert db.timeline(copy) == old[1]


@pytest.mark.parametrize("name", ["narrative.json", "news.json"])
def test_a_dump_of_the_release_gains_a_cast_and_keeps_its_events(db, story, name):
    timeline = db.timeline(db.load(RELEASED / name, story=story))
    dumped = dumps.read(RELEASED / name).timeline
    assert (timeline.episodes, timeline.order) == (dumped.episodes, dumped.order)
    assert timeline.collated


def test_a_dump_of_the_release_loads_with_no_model(db, story, monkeypatch, caplog):
    def offline(*_):
        raise SetupError("The encoder cannot be fetched.")

    with monkeypatch.context() as patch:
        patch.setattr(collating, "collate", offline)
        db.load(RELEASED / "narrative.json", story=story)
    assert "no characters or differences yet" in caplog.text
    rows = db.query("character", {"story": story, "name": "farmer"})
    assert [row["roles"] for row in rows] == [["agent"]]
    assert db.timeline(story).collated


def test_listed_references_can_be_pasted_into_a_ruling(db, cli, fox):
    original, out = db.timeline(fox), cli("differences", fox).out
    assert "The fox stole [two] hens." in out
    references = [shlex.split(line)[0] for line in out.splitlines() if "@" in line]
    [listed] = json.loads(cli("differences", fox, "--json").out)
    assert [side[0]["reference"] for side in listed["variants"]] == references
    assert cli("confirm", fox, *references).status == 0
    assert "confirmed" in cli("differences", fox).out
    assert cli("dismiss", fox, *references).status == 0
    assert "No differences" in cli("differences", fox).err
    assert (edges(db, fox), db.check(fox)) == ([], [])
    assert "differs" not in {one.agreement for one in db.stitch(fox).parallels}
    assert "ann2@two" in cli("corrections", fox).out
    db.undo(fox)
    assert db.undo(fox) == original


def test_a_new_ruling_that_means_nothing_is_refused(db, cli, fox):
    before = snapshot(db, fox)
    with pytest.raises(CorrectionError, match="not on two sides"):
        db.dismiss(fox, "ann1@yard", "ben1@yard")
    assert "stands for no character" in refusal(cli("name", fox, "ann1@into", "Into"))
    assert "no character called 'wolf'" in refusal(cli("unite", fox, "wolf", "fox"))
    assert snapshot(db, fox) == before


def test_rulings_on_words_disturb_neither_events_nor_compare_nor_the_paper_method(db, fox):
    before, compared = db.timeline(fox), db.compare(fox, "ann").to_dict()
    after = db.confirm(fox, "ann4@threw", "ben4@wept")
    assert [one.mentions for one in after.events] == [one.mentions for one in before.events]
    assert after.merges == before.merges
    assert after.differences[0].kind == "outcome"
    assert after == storystitch.stitch([ANN, BEN], corrections=after.corrections)
    assert db.compare(fox, "ann").to_dict() == compared
    assert "rules:" not in str(db.explain(fox, "ann4", "ben4"))
    [waiting] = db.stitch(fox, method="paper", variant="tfidf").suspended
    assert "as published" in waiting.reason
    db.stitch(fox)
    assert "excluded" in db.exclude(fox, "ben4").suspended[0].reason


def test_the_cast_is_a_table_or_in_a_narrow_terminal_a_list(db, driver, cli, story, monkeypatch):
    def characters(at):
        called = {"a": "[bold]Ella\x1b[2J", "c": "Rushen", "e": "Rushen"}
        yield Character("1", "Ella", tuple(Appearance(at[x], c) for x, c in called.items()), 0.4)

    store(driver, story, made_to_order(db, story, "ab", "cd", "e", "f", characters=characters))
    assert [row.split() for row in cli("cast", story).out.splitlines()] == [
        ["Character", "Sure", "ab", "cd", "e", "f"],
        ["Ella", "40%", "[bold]Ella␛[2J", "Rushen", "Rushen", "–"],
    ]
    assert (
        json.loads(cli("cast", story, "--json").out) == db.timeline(story).to_dict()["characters"]
    )
    for name, value in {"TTY_COMPATIBLE": "1", "COLUMNS": "40", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    assert Text.from_ansi(cli("cast", story).out).plain.splitlines() == [
        "Ella 40%",
        "  ab: [bold]Ella␛[2J",
        "  cd, e: Rushen",
    ]


def test_a_passage_is_spoken_by_the_character_that_its_speaker_is(db, driver, story):
    ann, ben = (
        replace(one, passages=tuple(replace(p, speaker=name) for p in one.passages))
        for one, name in ((telling("ann", "I ran.", "It fell."), "A. Ash"), (BEN, "Tom"))
    )
    db.ingest(story, [ann, ben], kind="testimony")
    timeline = db.stitch(story)
    own, named = (
        Appearance(Span(fragment.name, fragment.passages[n].id, 0, len(word)), word)
        for fragment, n, word in ((ann, 0, "I"), (ben, 2, "Tom"))
    )
    cast = Character("1", "Ann", (own,)), Character("2", "Tom", (named,))
    with locked(driver, story) as tx:
        write_collation(tx, replace(timeline, characters=cast))
        tx.neo4j.commit()
    cypher = (
        "MATCH (p:Passage {story: $s})-[:SPOKEN_BY]->(c:Character) "
        "RETURN p.fragment AS told, c.name AS name, count(p) AS passages ORDER BY told"
    )
    spoken = [tuple(row.values()) for row in db.query(cypher, {"s": story})]
    assert spoken == [("ann", "Ann", 2), ("ben", "Tom", 4)]
