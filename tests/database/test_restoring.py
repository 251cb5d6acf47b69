"""No removal or replacement loses a correction, and a purge leaves nothing."""

import json
from pathlib import Path

import pytest
from cli.invoking import refusal

from database.support import snapshot, telling
from storystitch import InputError
from storystitch.learned import kept
from storystitch.model import Correction
from storystitch.support.folding import plain

ANN = telling("ann", "A fox crept into the yard.", "The dog barked.", "The farmer threw a boot.")
BEN = telling("ben", "A fox crept into the farmyard.", "The farmer threw his boot.", "Snow fell.")
OTHER = telling("ann", "A ship left the harbour.", "The mast broke.")
TITLE, CUT, OFF = "rename ann#ann1 The fox", "split ann#ann3", "exclude ben#ben3"


@pytest.fixture
def ruled(db, story):
    db.ingest(story, [BEN, ANN], aliases={"dog": "Rex"})
    db.stitch(story, detail=2, entailment=False)
    db.correct(story, [Correction("rename", "ann1", title="The fox"), Correction("split", "ann3")])
    return story


def rulings(db, story):
    return [str(one.correction) for one in db.corrections(story)]


def test_a_removed_story_is_unseen_and_comes_back_as_it_was(db, cli, ruled):
    ours = "MATCH (n:Storystitch) WHERE n.story <> $name OR n.story IS NULL RETURN count(n) AS n"
    before, others = snapshot(db, ruled), db.query(ours, {"name": ruled})
    removed = cli("remove", ruled)
    assert "2 corrections" in removed.out and f"storystitch restore {ruled}" in removed.err
    assert snapshot(db, ruled) == db.query("path", {"story": ruled}) == []
    assert db.query(ours, {"name": ruled}) == others
    assert ruled not in [one.name for one in db.list()]
    assert "restore" in refusal(cli("show", ruled))
    listed = json.loads(cli("list", "--removed", "--json").out)
    assert {
        "story": ruled,
        "what": "story",
        "fragments": ["ben", "ann"],
        "corrections": 2,
    } in listed
    assert "2 corrections" in cli("restore", ruled).out
    assert snapshot(db, ruled) == before
    assert "nothing to restore" in refusal(cli("restore", ruled))
    assert snapshot(db, ruled) == before


def test_nothing_to_restore_makes_no_story(db, story):
    with pytest.raises(InputError, match="nothing to restore"):
        db.restore(story)
    assert snapshot(db, story) == []


def test_a_story_made_anew_from_the_same_text_gets_all_of_both(db, ruled):
    db.remove(ruled)
    db.ingest(ruled, [BEN])
    db.exclude(ruled, "ben3")
    assert db.restore(ruled).fragments == ["ann"]
    assert rulings(db, ruled) == [TITLE, CUT, OFF]
    timeline = db.timeline(ruled)
    assert (timeline.episodes[0].title, list(timeline.columns)) == ("The fox", ["ben", "ann"])
    assert db.aliases(ruled).tellings["ann"] == {"dog": "Rex"}
    assert db.check(ruled) == []


def test_another_story_of_the_name_is_never_mixed_in(db, cli, ruled):
    old = snapshot(db, ruled)
    db.remove(ruled)
    db.ingest(ruled, [OTHER])
    db.exclude(ruled, "ann2")
    new = snapshot(db, ruled)
    assert "--as" in refusal(cli("restore", ruled))
    assert snapshot(db, ruled) == new
    assert "set aside" in cli("restore", ruled, "--replace").err
    assert snapshot(db, ruled) == old
    assert "already" in refusal(cli("restore", ruled, "--as", _another(db, ruled)))
    assert cli("restore", ruled, "--as", f"{ruled} too").status == 0
    assert (snapshot(db, ruled), snapshot(db, f"{ruled} too")) == (old, new)


def _another(db, story):
    db.ingest(f"{story} other", [OTHER])
    return f"{story} other"


def test_two_removals_come_back_in_turn_each_with_its_own_past(db, ruled):
    db.correct(ruled, [], replace=True)
    db.remove(ruled)
    db.ingest(ruled, [OTHER])
    db.remove(ruled)
    db.restore(ruled, name=f"{ruled} too")
    assert (db.about(f"{ruled} too").fragments, snapshot(db, ruled)) == (["ann"], [])
    assert db.restore(ruled).fragments == ["ben", "ann"]
    assert db.restore(ruled).what == "corrections"
    assert rulings(db, ruled) == [TITLE, CUT]


def test_an_empty_import_is_counted_and_taken_back_but_not_by_undo(db, cli, ruled):
    before = db.timeline(ruled)
    Path("none.csv").write_text("kind,a\n")
    assert (
        "Dropped 2 corrections" in cli("corrections", ruled, "--import=none.csv", "--replace").err
    )
    assert "Dropped 0" in cli("corrections", ruled, "--import=none.csv", "--replace").err
    assert "no corrections to undo" in refusal(cli("undo", ruled))
    assert "2 corrections" in cli("restore", ruled).out
    assert db.timeline(ruled) == before


def test_what_was_done_since_an_import_stays_done(db, cli, ruled):
    title, _ = (one.correction for one in db.corrections(ruled))
    db.correct(ruled, [title, Correction("exclude", "ann2")], replace=True)
    db.undo(ruled, title.id)
    db.exclude(ruled, "ben3")
    assert "exclude ann#ann2" in cli("restore", ruled).out
    assert rulings(db, ruled) == [CUT, OFF]


def test_a_restored_correction_that_clashes_with_a_newer_one_loses_neither(db, cli, ruled):
    db.before(ruled, "ann2", "ben3")
    db.correct(ruled, [], replace=True)
    db.link(ruled, "ann1", "ben3")
    assert "1 correction cannot be applied" in cli("restore", ruled).err
    timeline = db.timeline(ruled)
    assert (len(timeline.corrections), len(timeline.suspended)) == (4, 1)


def test_a_refused_import_leaves_nothing_to_restore(db, ruled):
    with pytest.raises(InputError):
        db.correct(ruled, [Correction("exclude", "nowhere")], replace=True)
    assert ruled not in [one.story for one in db.removals()]


def test_a_fragment_comes_back_to_its_place_with_its_corrections(db, cli, ruled):
    db.exclude(ruled, "ben3")
    before = snapshot(db, ruled)
    assert "suspends 1 correction" in cli("remove", ruled, "ben").out
    db.restore(ruled)
    assert snapshot(db, ruled) == before
    db.remove(ruled, "ann")
    db.ingest(ruled, [OTHER])
    with pytest.raises(InputError, match="nothing to restore"):
        db.restore(ruled)
    assert rulings(db, ruled) == [TITLE, CUT, OFF]


def test_a_replacing_load_is_swapped_back(db, cli, ruled):
    db.dump(ruled, "early.json")
    early = snapshot(db, ruled)
    db.exclude(ruled, "ben3")
    late = snapshot(db, ruled)
    assert "3 corrections" in cli("load", "early.json", "--replace").err
    assert cli("load", "early.json", "--replace").err == ""
    db.restore(ruled)
    assert snapshot(db, ruled) == late
    db.restore(ruled)
    assert snapshot(db, ruled) == early


def test_a_damaged_story_is_removed_and_restored_without_its_timeline(db, driver, ruled):
    driver.execute_query("MATCH (:Event {story: $story})-[r:THEN]->() DELETE r", story=ruled)
    db.remove(ruled)
    db.restore(ruled)
    assert (db.about(ruled).state, rulings(db, ruled)) == ("stale", [TITLE, CUT])


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """Keep results in an empty folder, while the models stay where they are."""
    (folder := tmp_path / "kept").mkdir()
    monkeypatch.setattr(kept, "cache_dir", lambda: folder)
    return folder


@pytest.mark.parametrize("removed_first", [False, True])
def test_a_purge_leaves_nothing_to_restore_or_recall(db, cli, story, cache, removed_first):
    secret = f"The spy hid {removed_first} plans under the bridge."
    db.ingest(story, [telling("spy", secret, "A guard found them."), BEN])
    db.exclude(story, "spy2")
    db.ingest(f"{story} too", [BEN])
    [folder] = cache.glob("vectors-*")
    (cache / "vectors-1.sqlite").write_text(secret)
    store, vectors = kept._opened(folder), kept._key(secret)
    content = store[vectors]
    if removed_first:
        db.remove(story)
    assert "1 correction" in cli("remove", story, "--purge").out
    assert "nothing to restore" in refusal(cli("restore", story))
    assert "no story" in refusal(cli("remove", story, "--purge"))
    assert {kept._key(plain(one.text)) for one in BEN.passages} <= set(store)
    for file in filter(Path.is_file, cache.rglob("*")):
        assert not any(x in file.read_bytes() for x in (vectors, content[50:99], secret.encode()))


@pytest.mark.parametrize("removed_first", [False, True])
def test_a_purged_fragment_cannot_be_restored(db, cache, ruled, removed_first):
    if removed_first:
        db.remove(ruled, "ann")
    db.remove(ruled, "ann", purge=True)
    assert (db.about(ruled).fragments, rulings(db, ruled)) == (["ben"], [TITLE, CUT])
    with pytest.raises(InputError, match="nothing to restore"):
        db.restore(ruled)
