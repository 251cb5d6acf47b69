"""Scoring retellings against an original, from files or from a stored story."""

from flask import Blueprint, request
from werkzeug import Response

from storystitch.app.judging import compare
from storystitch.errors import InputError
from storystitch.export import retellings
from storystitch.ingest.validation import check_story
from storystitch.workbench.bench import bench
from storystitch.workbench.download_routes import attachment
from storystitch.workbench.screens import screen
from storystitch.workbench.telling_routes import GATHERING, gathered

routes = Blueprint("compare", __name__)


@routes.get("/compare")
def form() -> Response:
    return screen("compare", **GATHERING)


@routes.post("/compare")
def start() -> dict[str, str]:
    here, story, name = bench(), request.args.get("story"), request.form.get("original", "")
    check_story(fragments := gathered())
    others = {one.name: one for one in fragments}
    if story is None and name not in others:
        raise InputError("Add the original and its retellings, and say which is the original.")

    def work() -> str:
        if story is None:
            comparison = compare(others.pop(name), others.values())
        else:
            comparison = here.db.compare(story, name)
        return f"/comparisons/{here.comparisons.put(comparison)}"

    return here.start(work)


@routes.get("/comparisons/<key>")
def result(key: str) -> Response:
    return screen("comparison", key=key, comparison=bench().comparisons[key])


@routes.get("/comparisons/<key>/map")
def heat_map(key: str) -> Response:
    return Response(retellings.render(bench().comparisons[key], "html"), mimetype="text/html")


@routes.get("/comparisons/<key>/scores.<suffix>")
def download(key: str, suffix: str) -> Response:
    comparison = bench().comparisons[key]
    content = retellings.render(comparison, retellings.format_for(None, suffix))
    return attachment(content, f"{comparison.reference.name} scores.{suffix}")
