"""Getting a story out: as any export, or into Neo4j Browser."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from flask import Blueprint, redirect, request, send_file
from werkzeug import Response

from storystitch import export
from storystitch.app.motif_lists import read_motifs, search
from storystitch.corrections import to_csv
from storystitch.cypher import browsing
from storystitch.cypher.connection import own_server
from storystitch.cypher.local.home import Home
from storystitch.model import Kind
from storystitch.support.display import one_line
from storystitch.workbench.bench import bench
from storystitch.workbench.screens import address, screen

routes = Blueprint("downloads", __name__)


class Offer(NamedTuple):
    title: str
    about: str
    only_for: Kind | None = None


OFFERS = {
    "html": Offer("The page", "All these views in one file, to read offline or pass on."),
    "docx": Offer("Synopsis", "The tellings side by side, to print or edit."),
    "csv": Offer("Synopsis as a table", "The same, with a column for each telling."),
    "digest": Offer("Digest", "The chief developments, dated and cited.", "news"),
    "motifs": Offer("Motif table", "Which telling has which episode."),
    "chronology": Offer("Chronology", "Who says what happened when, and who agrees."),
    "markdown": Offer("Reading", "One continuous story, with its citations."),
    "xlsx": Offer("Workbook", "Sheets for the synopsis, mentions, parallels and cast."),
    "svg": Offer("Picture", "A line for each telling, episode by episode."),
    "tei": Offer("TEI", "The texts with their alignment, for an edition."),
    "timelinejs": Offer("TimelineJS", "Slides for a timeline on the web.", "news"),
    "graphml": Offer("GraphML", "The events and their order, for Gephi or Cytoscape."),
    "plot-links": Offer("Plot links", "What led to what, in the StoryLine corpus’s form.", "news"),
    "json": Offer("Data", "Everything, for programs."),
}
"""By the names of `export.FORMATS`."""

_UNNAMED_SUFFIXES = {"timelinejs": ".json", "plot-links": ".tsv"}


@routes.get("/downloads")
def downloads() -> Response:
    story = bench().db.about(request.args["story"])
    if story.state != "stitched":
        return redirect(address("/tellings", story=story.name))
    offers = {name: one for name, one in OFFERS.items() if one.only_for in (None, story.kind)}
    suffixes = {name: _suffixes(name) for name in offers}
    return screen("downloads", story=story, offers=offers, suffixes=suffixes)


@routes.route("/export/<format>", methods=["GET", "POST"])
def exported(format: str) -> Response:
    story, suffix = request.args["story"], request.values["suffix"]
    format = export.format_for(path := f"story{suffix}", format)
    timeline = bench().current(story).timeline
    own = request.form.get("motifs", "").strip()
    motifs = search(read_motifs(own.splitlines(), format), timeline) if own else None
    content = export.render(timeline, format, title=story, path=path, motifs=motifs)
    is_plain = export.FORMATS[format].suffixes
    return attachment(content, story + suffix if is_plain else f"{story} {format}{suffix}")


@routes.get("/corrections.csv")
def corrections() -> Response:
    story = request.args["story"]
    content = to_csv(one.correction for one in bench().db.corrections(story))
    return attachment(content.encode("utf-8-sig"), f"{story} corrections.csv")


@routes.get("/dump.json")
def dump() -> Response:
    story = request.args["story"]
    with TemporaryDirectory(prefix="storystitch-") as folder:
        bench().db.dump(story, path := Path(folder, "dump.json"))
        return attachment(path.read_bytes(), f"{story} backup.json")


@routes.get("/graph")
def graph() -> Response:
    db = bench().db
    story = db.about(request.args["story"])
    [database] = db.query("CALL db.info() YIELD name")
    visit = browsing.visit(story.name, database["name"])
    password = None if own_server() else Home.locate().password()
    return screen("graph", story=story, visit=visit, password=password)


def attachment(content: bytes, name: str) -> Response:
    return send_file(BytesIO(content), as_attachment=True, download_name=one_line(name))


def _suffixes(format: str) -> list[str]:
    if format in _UNNAMED_SUFFIXES:
        return [_UNNAMED_SUFFIXES[format]]
    types = export.FORMATS[format].file_types or (format,)
    return [export.FORMATS[one].suffixes[0] for one in types]
