"""The list of stories; starting one; and adding and removing its tellings."""

from dataclasses import asdict
from typing import Any, cast

from flask import Blueprint, Response, request

from storystitch.app.editing import Editor
from storystitch.errors import InputError
from storystitch.model import Fragment, Kind
from storystitch.model.options import require_choice
from storystitch.support import limits
from storystitch.workbench.bench import Bench, bench
from storystitch.workbench.screens import address, markup, screen
from storystitch.workbench.uploads import CHOICES, Upload, read_upload

routes = Blueprint("tellings", __name__)

GATHERING = {"choices": CHOICES, "size_limit": limits.FILE_SIZE}
"""What a screen that takes files needs."""


@routes.get("/")
def stories() -> Response:
    db = bench().db
    stored = db.list()
    gone = {one.story for one in db.removals() if one.what == "story"}
    return screen("stories", stories=stored, removed=sorted(gone - {one.name for one in stored}))


@routes.get("/new")
def new_story() -> Response:
    return screen("new_story", **GATHERING)


@routes.get("/tellings")
def tellings() -> Response:
    db, name = bench().db, request.args["story"]
    story = db.about(name)
    gone = _last_removed(db, name)
    removed = None if gone in story.fragments else gone
    return screen("tellings", story=story, removed=removed, **GATHERING)


@routes.post("/readings")
def read_file() -> dict[str, object]:
    reading = read_upload(Upload.of(request.files["file"]), request.form)
    key = bench().readings.put(reading.fragments) if reading.fragments else None
    names = [one.name for one in reading.fragments]
    return {"html": markup("how_read", reading=reading), "key": key, "names": names}


@routes.post("/readings/<key>/discard")
def discard(key: str) -> dict[str, object]:
    bench().readings.discard(key)
    return {}


@routes.post("/new")
def start() -> dict[str, str]:
    here, fragments = bench(), gathered()
    story, kind = " ".join(request.form["story"].split()), request.form["kind"]
    require_choice("kind", kind, Kind)

    def work() -> str:
        for old in here.db.list():
            # Unless this is another try at a story whose first stitch failed.
            is_retry = old.state == "not stitched" and old.fragments == [f.name for f in fragments]
            if old.name == story and not is_retry:
                raise InputError(f"There is already a story called “{story}”. Choose another name.")
        here.db.add(story, fragments, cast(Kind, kind))
        return _stitched(here, story)

    return here.start(work)


@routes.post("/tellings")
def add() -> dict[str, str]:
    here, story, fragments = bench(), request.args["story"], gathered()

    def work() -> str:
        if fragments:
            here.db.add(story, fragments, here.db.about(story).kind)
        return _stitched(here, story)

    return here.start(work)


@routes.post("/remove")
def remove() -> dict[str, str]:
    here, story, telling = bench(), request.args["story"], request.form.get("telling")

    def work() -> str:
        here.db.remove(story, telling)
        if telling is None:
            return "/"
        if here.db.about(story).fragments:
            _stitched(here, story)
        return address("/tellings", story=story)

    return here.start(work)


@routes.post("/restore")
def restore() -> dict[str, str]:
    here, story = bench(), request.args["story"]
    telling = request.form.get("telling")

    def work() -> str:
        if telling is None:
            here.db.restore(story, name=story)  # With a name, it takes back only a whole story.
        elif telling == _last_removed(here.db, story):
            here.db.restore(story)
        else:
            raise InputError("The story was changed elsewhere. Load this page again.")
        return address("/story", story=story)

    return here.start(work)


@routes.post("/corrections")
def import_corrections() -> dict[str, str]:
    here, story, upload = bench(), request.args["story"], Upload.of(request.files["file"])

    def work() -> str:
        with upload.on_disk() as path:
            here.db.correct(story, path)
        return address("/story", story=story) + "#corrections"

    return here.start(work)


@routes.post("/load")
def load() -> dict[str, str]:
    here, upload = bench(), Upload.of(request.files["file"])
    name = request.form["story"].strip() or None

    def work() -> str:
        with upload.on_disk() as path:
            return address("/story", story=here.db.load(path, story=name))

    return here.start(work)


@routes.get("/jobs/<key>")
def job(key: str) -> dict[str, Any]:
    return asdict(bench().jobs[key])


def gathered() -> list[Fragment]:
    """Return the tellings of a form, just as it showed them."""
    return [one for key in request.form.getlist("reading") for one in bench().readings[key]]


def _last_removed(db: Editor, story: str) -> str | None:
    """Return the telling that `restore` would bring back, if that is what it would do."""
    newest = next((one for one in db.removals() if one.story == story), None)
    return newest.fragments[0] if newest and newest.what == "fragment" else None


def _stitched(here: Bench, story: str) -> str:
    here.db.stitch(story, keep_options=True)
    return address("/story", story=story)
