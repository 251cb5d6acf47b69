"""A story's page, and correcting it."""

from dataclasses import dataclass
from typing import Any

import msgspec
from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from storystitch.app.editing import Change, Overtaken, Revision, Seen
from storystitch.app.explanation import Partner, likeliest_partners
from storystitch.corrections import References
from storystitch.errors import CorrectionError
from storystitch.export import page
from storystitch.export.edition import Edition
from storystitch.graph.event_labels import path_lines
from storystitch.workbench.bench import bench
from storystitch.workbench.refusals import refusal
from storystitch.workbench.screens import address, environment

routes = Blueprint("story", __name__)


@dataclass(frozen=True)
class _Asked:
    change: Change
    seen: Seen


@routes.get("/story")
def story_page() -> Response:
    story = request.args["story"]
    if bench().db.about(story).state != "stitched":
        return redirect(address("/tellings", story=story))
    html = _rendered(story, bench().current(story))
    bench().warm_up(story)
    return Response(html, mimetype="text/html")


@routes.get("/view")
def view() -> dict[str, Any]:
    """Return the page if the story has changed since the revision that a tab shows."""
    story = request.args["story"]
    db = bench().connected if "unbidden" in request.args else bench().db
    if db.revision(story) == request.args["revision"]:
        return {}
    if db.about(story).state != "stitched":
        abort(
            409, "The tellings were changed elsewhere. Stitch them under “Add or remove tellings”."
        )
    return {"html": _rendered(story, bench().current(story))}


@routes.post("/change")
def change() -> tuple[dict[str, Any], int]:
    story = request.args["story"]
    try:
        asked = msgspec.json.decode(request.get_data(), type=_Asked)
    except msgspec.DecodeError as error:
        abort(400, str(error))
    try:
        revision, inverse = bench().db.change(story, asked.change, asked.seen)
    except Overtaken as error:
        return {"error": str(error), "rivals": [one.id for one in error.rivals]}, 409
    except CorrectionError as error:
        return refusal(error, asked.change, bench().current(story).timeline), 409
    html = _rendered(story, bench().remember(story, revision))
    return {"html": html, "inverse": msgspec.to_builtins(inverse)}, 200


@routes.get("/partners")
def partners() -> dict[str, Any]:
    story = request.args["story"]
    timeline = bench().current(story).timeline
    references = References(timeline.fragments)
    passage = references.select(request.args["passage"]).passages[0]

    def why_not(partner: Partner) -> dict[str, str]:
        own, other = (references.write(ref, lasting=True) for ref in (passage, partner.passage))
        found = bench().db.explain(story, own, other)
        why = " ".join(map(str.strip, found.reasons))
        if "score" not in why:  # What keeps their events apart is not the whole reason.
            why = f"{_too_weak(partner)} {why}".strip()
        return {"ref": other, "why": why, "path": path_lines(found.path)}

    return {"partners": list(map(why_not, likeliest_partners(timeline, passage)))}


def _too_weak(partner: Partner) -> str:
    if partner.chance is None:
        return f"Their likeness of meaning, {partner.meaning:.2f} of 1, did not win them a match."
    return f"The parallel scores {partner.chance:.2f}, which did not win them a match."


def _rendered(story: str, revision: Revision) -> str:
    state = {"revision": revision.id, "seen": msgspec.to_builtins(Seen.of(revision.timeline))}
    template = environment().get_template("story.html")
    return page.render(Edition(revision.timeline, story), template, state=state).decode()
