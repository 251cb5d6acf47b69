"""Moving a story as a file."""

import json
from pathlib import Path

import pytest
from cli.invoking import refusal

from database.support import snapshot, telling
from storystitch import StorystitchError


def holds(new, old):
    """Tell whether all of `old` is in `new`, which may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("name", ["narrative", "news"])
def test_every_release_loads_format_1_whole(db, story, tmp_path, name):
    """These files were written by release 0.1.0. Never regenerate them."""
    original = Path(__file__).parent / "format-1" / f"{name}.json"
    db.load(original, story=story)
    assert db.check(story) == []
    db.dump(story, tmp_path / "again.json")
    old = json.loads(original.read_bytes()) | {"story": story}
    del old["format"]
    assert holds(json.loads((tmp_path / "again.json").read_bytes()), old)
    timeline = db.stitch(story)
    assert len(timeline.corrections) == len(old["corrections"]) > 0
    assert len(timeline.suspended) == len(old["timeline"]["suspended"])


@pytest.mark.parametrize("state", ["not stitched", "corrected", "paper", "added to", "changed"])
def test_a_story_survives_in_any_state(db, story, flood, tmp_path, state):
    db.ingest(story, flood)
    if state == "paper":
        db.stitch(story, method="paper", variant="tfidf")
    elif state != "not stitched":
        db.exclude(story, "baker:2")
    if state in ("added to", "changed"):
        db.ingest(story, [telling("late" if state == "added to" else "miller", "It rained.")])
    db.dump(story, tmp_path / "story.json")
    before = snapshot(db, story)
    db.remove(story)
    assert db.load(tmp_path / "story.json") == story
    assert snapshot(db, story) == before


def test_loading_overwrites_only_when_told_to(db, cli, stitched):
    before = snapshot(db, stitched)
    assert cli("dump", stitched, "-o", "story.json").status == 0
    db.ingest(stitched, [telling("late", "It rained.")])
    db.exclude(stitched, "late1")
    assert "--replace" in refusal(cli("load", "story.json"))
    assert db.about(stitched).corrections == 1
    assert cli("load", "story.json", "--replace").status == 0
    assert cli("load", "story.json", "--as", f"{stitched} copy").status == 0
    assert snapshot(db, stitched) == snapshot(db, f"{stitched} copy") == before


def test_a_damaged_dump_changes_nothing(db, stitched, tmp_path):
    file = tmp_path / "story.json"
    db.dump(stitched, file)
    before, text = snapshot(db, stitched), file.read_text(encoding="utf-8")
    whole = json.loads(text)
    backwards = [edge[::-1] for edge in whole["timeline"]["order"]]
    for content, message in [
        (text[:-100], "not a whole file"),
        (json.dumps(db.timeline(stitched).to_dict()), "export cannot be loaded"),
        (json.dumps(whole | {"format": 2, "fragments": 0}), "format 2.*Upgrade"),
        (json.dumps(whole | {"fragments": whole["fragments"][1:]}), "refused"),
        (json.dumps(whole | {"timeline": whole["timeline"] | {"order": backwards}}), "refused"),
        (text.replace('"text":"rang"', '"text":"sang"'), "damaged"),
    ]:
        file.write_text(content, encoding="utf-8")
        with pytest.raises(StorystitchError, match=message):
            db.load(file, replace=True)
    assert snapshot(db, stitched) == before
