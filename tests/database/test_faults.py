"""Whatever happens to a command, the story is wholly as before or wholly as after."""

import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from cli.invoking import finish, refusal, spawn

import storystitch
from database.support import locked, paused_after, snapshot, telling
from storystitch import InputError, demo
from storystitch.app import planning
from storystitch.cypher import timeline_nodes

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def wait_until_blocked(db, still_running):
    blocked = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN status"
    deadline = time.monotonic() + 120
    while not db.query(blocked):
        assert still_running() and time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("statement", "command", "words"),
    [
        ("fragment_nodes.create_passages", "ingest", ["baker.txt"]),
        ("guarded_merges.merge", "stitch", ["--threshold", "0.95"]),
        ("story_node.create_corrections", "exclude", ["baker:2"]),
    ],
)
def test_a_killed_client_changes_nothing(db, cli, stitched, statement, command, words):
    Path("baker.txt").write_text("The baker slept through it all.\n")
    before = snapshot(db, stitched)
    with paused_after(statement, command, stitched, *words) as client:
        assert snapshot(db, stitched) == before
        client.kill()
    assert db.check(stitched) == []
    assert snapshot(db, stitched) == before
    assert cli(command, stitched, *words).status == 0
    assert snapshot(db, stitched) != before
    assert db.check(stitched) == []


@posix
def test_ctrl_c_is_quiet_and_changes_nothing(db, stitched):
    before = snapshot(db, stitched)
    with paused_after("guarded_merges.merge", "stitch", stitched, "--threshold", "0.95") as client:
        client.send_signal(signal.SIGINT)
        assert client.wait(60) == 130
        assert client.stderr.read() == ""
    assert db.check(stitched) == []
    assert snapshot(db, stitched) == before


@posix
def test_ctrl_c_does_not_wait_for_the_server(db, driver, stitched):
    with locked(driver, stitched):
        client = spawn("remove", stitched)
        wait_until_blocked(db, lambda: client.poll() is None)
        client.send_signal(signal.SIGINT)
        assert finish(client, 30) == (130, "", "")
    assert db.about(stitched).state == "stitched"


@posix
def test_an_export_survives_a_full_disk(cli, stitched):
    import resource

    def leave_no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    Path("story.json").write_text("the last export")
    outcome = finish(spawn("export", stitched, "-o", "story.json", preexec_fn=leave_no_room))
    assert "Cannot write story.json" in refusal(outcome)
    assert [(f.name, f.read_text()) for f in Path().iterdir()] == [
        ("story.json", "the last export")
    ]
    Path("folder.json").mkdir()
    assert "Cannot write folder.json" in refusal(cli("export", stitched, "-o", "folder.json"))


def test_a_stitch_of_input_that_has_since_changed_is_made_again(db, stitched, monkeypatch):
    plan, late = planning.plan, telling("late", "Wren rang the bell.")

    def plan_while_another_writes(*arguments, **options):
        db.ingest(stitched, [late])
        return plan(*arguments, **options)

    monkeypatch.setattr(planning, "plan", plan_while_another_writes)
    db.stitch(stitched)
    assert "late" in [fragment.name for fragment in db.timeline(stitched).fragments]
    assert db.about(stitched).state == "stitched"


def test_a_reader_waits_for_a_writer(db, driver, stitched):
    with ThreadPoolExecutor(1) as thread, locked(driver, stitched) as writer:
        timeline_nodes.discard(writer)
        reading = thread.submit(db.timeline, stitched)
        wait_until_blocked(db, lambda: not reading.done())
    assert reading.result().events


@pytest.mark.parametrize("command", ["timeline", "ingest"])
def test_a_story_can_be_removed_while_another_command_waits(db, driver, stitched, command):
    extra = [[telling("late", "It rained.")]] if command == "ingest" else []
    with ThreadPoolExecutor(1) as thread, locked(driver, stitched) as remover:
        waiting = thread.submit(getattr(db, command), stitched, *extra)
        wait_until_blocked(db, lambda: not waiting.done())
        remover.run("story_node.delete")
        remover.neo4j.commit()
    if command == "ingest":
        assert waiting.result().added == db.about(stitched).fragments == ["late"]
    else:
        with pytest.raises(InputError, match="no story"):
            waiting.result()


def test_four_processes_at_once(db, story, flood):
    worker = Path(__file__).with_name("worker.py")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    workers = [
        subprocess.Popen([sys.executable, worker, story, str(n)], text=True, **pipes)
        for n in range(4)
    ]
    try:
        assert [process.stdout.readline() for process in workers] == ["ready\n"] * 4
        for process in workers:
            print(file=process.stdin, flush=True)
        outcomes = [finish(process) for process in workers]
    finally:
        for process in workers:
            process.kill()
    assert [outcome.status for outcome in outcomes] == [0] * 4, [one.err for one in outcomes]
    assert [one.name for one in db.list()].count(story) == 1
    timeline = db.timeline(story)
    assert db.about(story).state == "stitched"
    assert len(timeline.corrections) == 4
    assert timeline == storystitch.stitch(flood, corrections=timeline.corrections)
    assert db.check(story) == []


def test_other_peoples_nodes_are_untouched(db, driver, cli, story):
    driver.execute_query(
        """
        CREATE (s:Story:Theirs {story: $story, name: $story, kind: 'narrative', format: 1})
          -[:STARTS_WITH]->(e:Event:Theirs {story: $story, position: 0, rank: 0})
          -[:NEXT]->(e), (s)-[:HAS_FRAGMENT]->(:Fragment:Theirs {story: $story, name: 'baker'})
          -[:HAS_PASSAGE]->(p:Passage:Theirs {story: $story, fragment: 'baker'})-[:PARALLEL]->(p),
          (s)-[:HAS_CORRECTION]->(:Correction:Theirs {story: $story}),
          (:Episode:Discarded:Theirs {story: $story})
        """,
        story=story,
    )
    before = snapshot(db, story)
    assert story not in cli("list").out.split()
    for words in [
        ("ingest", story, *demo.files("narrative")),
        ("stitch", story),
        ("exclude", story, "baker:2"),
        ("undo", story),
        ("check", story),
        ("show", story),
        ("dump", story, "-o", "story.json"),
        ("load", "story.json", "--replace"),
        ("remove", story, "baker"),
    ]:
        assert cli(*words).status == 0
        assert snapshot(db, story, "node:Theirs") == before
    assert [one["name"] for one in json.loads(cli("list", "--json").out)].count(story) == 1
    assert cli("remove", story).status == 0
    assert snapshot(db, story) == before
    driver.execute_query("MATCH (n:Theirs) DETACH DELETE n")
