"""A correction reuses kept stages and writes a difference, and yet gives a fresh stitch."""

import copy
import pickle
import random
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest

import storystitch
from database.support import snapshot, store, telling
from storystitch import demo
from storystitch.app import drafting, explanation, model_choice, planning
from storystitch.app.editing import Editor
from storystitch.app.public_timeline import public
from storystitch.corrections import References
from storystitch.cypher.transaction import Transaction
from storystitch.graph.passages import Passages
from storystitch.learned import encoder, kept, memory
from storystitch.model import Correction, CorrectionKind, Options, PassageRef
from storystitch.stitcher.matching import scoring
from storystitch.stitcher.matching.candidates import CandidateSettings

KINDS = get_args(CorrectionKind)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """Keep stages in an empty folder, while vectors and verdicts stay where they are."""
    disk = kept.Kept("stages", "results")
    monkeypatch.setattr(disk, "_name", tmp_path / "stages")
    monkeypatch.setattr(memory, "_disk", lambda: disk)
    memory.forget()
    return tmp_path / "stages"


@pytest.fixture
def statements(monkeypatch):
    """The name and the rows of each statement that is run."""
    seen, run = [], Transaction.run

    def recorded(self, name, /, **parameters):
        seen.append((name, parameters.get("rows", ())))
        return run(self, name, **parameters)

    monkeypatch.setattr(Transaction, "run", recorded)
    return seen


def correction_of(kind, timeline, chance):
    """Return a correction of that kind, which is likely to change something and may be refused."""
    write = References(timeline.fragments).write
    at = chance.randrange(len(timeline.events))
    near = [m for event in timeline.events[max(at - 8, 0) : at + 8] for m in event.mentions]
    one = chance.choice(timeline.events[at].mentions)
    other = chance.choice([m for m in near if m.fragment != one.fragment] or near)
    if kind == "unlink":
        merge = chance.choice(timeline.merges)
        one, other = merge.a, merge.b
    if kind not in ("link", "unlink", "before") or chance.random() < 0.5:
        one, other = one.passage_ref, other.passage_ref
    a, b = write(one), write(other)
    words = []
    if kind in ("unite", "part", "name", "confirm"):
        words = chance.sample([s.at for c in timeline.characters[:4] for s in c.appearances], 2)
    elif kind == "dismiss" and timeline.differences:
        words = [side[0] for side in chance.choice(timeline.differences).variants[:2]]
    if words:
        a, b = (f"{write(span.passage_ref)}@{span.start}-{span.end}" for span in words)
    titles = {"rename": f"Part {at}", "name": "Kim", "date": "1912-04-14", "move": "after"}
    alone = kind in ("exclude", "rename", "split", "date", "name")
    return Correction(kind, a, "" if alone else b, titles.get(kind, ""))


@pytest.mark.parametrize(("kind", "seed"), [("narrative", 1), ("testimony", 2), ("news", 3)])
def test_any_series_of_corrections_gives_a_fresh_stitch(db, driver, story, statements, kind, seed):
    chance, twin = random.Random(seed), f"{story} afresh"
    fragments = planning.analyse_as(storystitch.read(demo.files(kind)), kind)
    for name in story, twin:
        db.ingest(name, fragments, kind=kind)
        timeline = db.stitch(name)

    def require_fresh(timeline):
        given = timeline.corrections
        fresh = planning.plan(fragments, kind=kind, options=Options(), corrections=given)
        assert timeline == public(fresh.timeline) == db.timeline(story)
        store(driver, twin, fresh)
        ours, theirs = (snapshot(db, name, "NOT node:Correction") for name in (story, twin))
        assert ours == theirs

    made = 0
    series = [*KINDS, "link", "unlink", *["undo"] * 4]
    for step in ["unlink", *chance.sample(series, len(series))]:
        if chance.random() < 0.25:
            memory.forget()  # As a new process would, this one has only the disk.
        statements.clear()
        try:
            if step == "undo":
                timeline = db.undo(story, chance.choice(timeline.corrections).id)
            else:
                timeline = db.correct(story, [correction_of(step, timeline, chance)])
        except (storystitch.InputError, storystitch.CorrectionError, IndexError):
            continue
        made += 1
        assert "timeline_nodes.discard_nodes" not in dict(statements), step
        if made % 3 == 0:  # A fault in the graph outlasts the steps between.
            require_fresh(timeline)
    require_fresh(timeline)
    assert made > len(series) / 2
    assert db.check(story) == []


def test_a_correction_redoes_and_writes_only_what_it_changes(
    db, cache, stitched, statements, monkeypatch
):
    timeline = db.timeline(stitched)
    a, b = timeline.parallels[0].a, timeline.parallels[0].b
    memory.forget()
    monkeypatch.setattr(scoring, "find_candidates", None)
    assert db.explain(stitched, a.passage, b.passage).scores["parallel"] > 0.25
    unlinked = db.unlink(stitched, a.passage, b.passage)
    seeded = [row for name, rows in statements if name == "guarded_merges.seed" for row in rows]
    assert 0 < len(seeded) < len(timeline.events) / 4

    statements.clear()
    memory.forget()
    monkeypatch.setattr(drafting, "draft", None)
    assert "Rain" in [one.title for one in db.rename(stitched, a.passage, "Rain").episodes]
    assert not [name for name, _ in statements if name.startswith(("event", "guarded"))]
    assert db.undo(stitched) == unlinked
    assert db.undo(stitched) == timeline


def test_a_rehearsal_runs_the_stages_of_a_link_and_stores_nothing(db, cache, stitched, monkeypatch):
    memory.forget()
    collated = []
    collate = drafting.collate
    monkeypatch.setattr(drafting, "collate", lambda *given: collated.append(1) or collate(*given))
    Editor(db._store.connection, owns_driver=False).rehearse(stitched)
    assert collated and not db.corrections(stitched)


def test_explaining_holds_no_lock_and_follows_another_writer(db, stitched, monkeypatch):
    parallel = db.timeline(stitched).parallels[0]
    a, b = parallel.a.passage, parallel.b.passage
    db.unlink(stitched, a, b)
    rescore = explanation.rescore

    def overtaken(*given):
        monkeypatch.setattr(explanation, "rescore", rescore)
        db.undo(stitched)  # It would wait for ever for a lock.
        return rescore(*given)

    monkeypatch.setattr(explanation, "rescore", overtaken)
    assert "is parallel to" in str(db.explain(stitched, a, b))


def test_the_likeliest_partner_is_the_parallel_that_a_threshold_lost(db, stitched):
    doubtful = min(db.timeline(stitched).parallels, key=lambda one: one.confidence)
    timeline = db.stitch(stitched, threshold=doubtful.confidence + 0.01)
    partners = explanation.likeliest_partners(timeline, doubtful.a, most=3)
    assert (partners[0].passage, partners[0].chance) == (doubtful.b, doubtful.confidence)
    assert len(partners) == 3
    assert all(isinstance(p.passage, PassageRef) for p in partners)
    assert doubtful.a.fragment not in {p.passage.fragment for p in partners}


def test_kept_stages_follow_the_text_the_aliases_and_the_options(db, story):
    ann = telling("ann", "We opened the gate.", "The river flooded the mill.")
    ben = telling("ben", "Wren opened the gate.", "The river flooded the old mill.")
    later = telling("ben", "A dog barked.", "The river flooded the mill.")
    for fragments, aliases, options in [
        ([ann, ben], {}, {}),
        ([ann, ben], {}, {"threshold": 0.999, "entailment": False}),
        ([ann, later], {}, {}),
        ([ann, later], {"We": "Wren"}, {}),
    ]:
        db.ingest(story, fragments, aliases=aliases)
        assert db.stitch(story, **options) == storystitch.stitch(
            fragments, aliases=aliases, **options
        )


def test_another_version_of_the_program_recalls_nothing(cache, monkeypatch):
    for program, expected in ("one", "one"), ("one", "one"), ("two", "two"):
        monkeypatch.setattr(memory, "_program", lambda program=program: program)
        with memory.remembering():
            assert memory.kept("stage", (), str, lambda program=program: program) == expected
        memory.forget()


def test_an_encoder_under_another_name_has_its_own_scores(cache, flood, monkeypatch):
    """Its name picks the weights, so a folder with a copy of one of ours may get others."""
    scored, find = [], scoring.find_candidates
    monkeypatch.setattr(scoring, "find_candidates", lambda *a: scored.append(a) or find(*a))
    ours = encoder.load()
    twin = copy.copy(ours)
    twin.name = "a folder"
    for chosen in ours, twin, ours:
        _, aligner, scorer, *_ = model_choice.for_narrative(chosen)
        with memory.remembering():
            scoring.score(Passages.of(flood, chosen), aligner, scorer, CandidateSettings())
    assert [passages.encoder for passages, *_ in scored] == [ours, twin]


def test_a_graph_that_was_changed_from_outside_is_written_whole(db, driver, stitched):
    parallel = db.timeline(stitched).parallels[0]
    driver.execute_query("MATCH (:Event {story: $story})-[r:NEXT]->() DELETE r", story=stitched)
    timeline = db.unlink(stitched, parallel.a.passage, parallel.b.passage)
    assert db.timeline(stitched) == timeline
    assert db.check(stitched) == []


def test_kept_stages_are_private_and_purged(db, story, tmp_path, monkeypatch):
    monkeypatch.setattr(kept, "cache_dir", lambda: tmp_path)
    secret = "The spy hid her plans in the well."
    db.ingest(story, [telling("spy", secret), telling("guard", "A guard found the plans.")])
    db.stitch(story)
    [folder] = tmp_path.glob("stages-*")

    def quoted():
        return any(secret.encode() in f.read_bytes() for f in folder.rglob("*") if f.is_file())

    assert folder.stat().st_mode & 0o077 == 0
    assert quoted()
    db.remove(story, purge=True)
    assert not quoted()
    assert not memory._held


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_a_pickle_among_the_kept_stages_is_never_loaded(db, cache, stitched, tmp_path):
    with closing(sqlite3.connect(cache / "cache.db")) as file, file:
        trap = pickle.dumps(Trap(tmp_path / "sprung"))
        file.execute("UPDATE Cache SET mode = 4, filename = NULL, value = ?", [trap])
    memory.forget()
    timeline = db.split(stitched, "baker:3")
    assert not (tmp_path / "sprung").exists()
    assert db.timeline(stitched) == timeline
