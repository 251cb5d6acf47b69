"""One of several processes that share a story and each have one of their own."""

import sys
from dataclasses import replace

import storystitch
from storystitch import InputError, demo


def assert_whole(db, story):
    """Whatever timeline is there must be the right one for its own fragments and corrections."""
    assert db.check(story) == []
    try:
        seen = db.timeline(story)
    except InputError as error:
        assert "stale" in str(error)
    else:
        assert seen == storystitch.stitch(seen.fragments, corrections=seen.corrections)


def main(shared, number):
    fragments = storystitch.read(demo.files("narrative"))
    mine, own = fragments[number], f"{shared} of {number}"
    storystitch.stitch(fragments)
    with storystitch.connect() as db:
        print("ready", flush=True)
        input()
        for version in (replace(mine, passages=mine.passages[:3]), mine):
            for story in (shared, own):
                db.ingest(story, [version])
                db.stitch(story)
                assert_whole(db, story)
        db.exclude(shared, mine.passages[0].id)
        assert_whole(db, shared)
        assert db.timeline(own) == storystitch.stitch([mine])


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
