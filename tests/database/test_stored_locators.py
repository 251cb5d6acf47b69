"""Reading the same files again keeps a story's rulings, whatever becomes of its locators."""

from dataclasses import replace

import storystitch


def write(folder, header=""):
    (folder / "ann.txt").write_text(f"{header}A fox crept in.\nThe dog barked.")
    (folder / "ben.txt").write_text("A fox sneaked in.\nThe hound woke.")
    return storystitch.read(folder)


def test_a_story_stored_with_no_locators_gains_them_and_keeps_its_timeline(db, story, tmp_path):
    fragments = write(tmp_path)
    db.ingest(
        story,
        [replace(f, passages=[replace(p, locator=None) for p in f.passages]) for f in fragments],
    )
    db.stitch(story)
    db.rename(story, "ann:1", "The fox")
    done = db.ingest(story, fragments)
    assert (done.unchanged, done.stale) == (["ann", "ben"], False)
    timeline = db.timeline(story)
    assert timeline.episodes[0].title == "The fox"
    assert [p.locator for p in timeline.fragments[0].passages] == ["line 1", "line 2"]
    assert db.check(story) == []


def test_a_ruling_follows_a_sentence_to_its_new_line(db, story, tmp_path):
    db.ingest(story, write(tmp_path))
    db.stitch(story)
    db.rename(story, "ann:1", "The fox")
    assert db.ingest(story, write(tmp_path, "THE FOX\n\n")).replaced == ["ann"]
    timeline = db.stitch(story)
    assert (timeline.episodes[0].title, timeline.suspended) == ("The fox", ())
    assert timeline.fragments[0].passages[0].locator == "line 3"
