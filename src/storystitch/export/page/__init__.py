"""The story as one HTML page that needs nothing else: no network, and no script to be read."""

import base64
import hashlib
import shlex
from html import escape

from storystitch.export import chronology_table, date_wording, motif_table, news_highlights
from storystitch.export.cast_table import cited_cast
from storystitch.export.edition import Edition
from storystitch.export.page.lanes import stretches
from storystitch.export.page.numbering import Index
from storystitch.export.page.script_data import script_data
from storystitch.export.svg_picture import COLOURS, draw
from storystitch.export.synopsis import DOUBTFUL_BELOW
from storystitch.export.templating import environment, static
from storystitch.model import TimelineData
from storystitch.support.outlets import link_to

_MOST_LISTED = 200
_STYLES = ("page.css", "episodes.css", "apparatus.css", "tables.css", "digest.css", "print.css")
_SCRIPTS = (
    "base.js",
    "search.js",
    "views.js",
    "tellings.js",
    "review.js",
    "inspector.js",
    "keys.js",
)


def render(edition: Edition) -> bytes:
    index = Index(edition)
    script = static(*_SCRIPTS)
    page = environment().get_template("page.html")
    return page.render(
        edition=edition,
        timeline=edition.timeline,
        index=index,
        dates=date_wording,
        link_to=link_to,
        storyline=news_highlights,
        picture=draw(edition),
        cast=cited_cast(edition.timeline),
        motifs=motif_table.table(edition),
        chronology=chronology_table.table(edition) if edition.testimony else None,
        lanes=stretches(edition) if edition.testimony else [],
        colours=COLOURS,
        doubtful_below=DOUBTFUL_BELOW,
        most_listed=_MOST_LISTED,
        story_argument=edition.name and shlex.quote(edition.name),
        data=script_data(index),
        style=static(*_STYLES),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    ).encode()


def framed(timeline: TimelineData) -> str:
    """Return the page in a frame, so that it and a notebook leave each other alone."""
    page = escape(render(Edition(timeline)).decode())
    return (
        '<iframe title="Stitched story" sandbox="allow-scripts allow-downloads" '
        f'style="width: 100%; height: 42rem; border: 1px solid #ccc" srcdoc="{page}"></iframe>'
    )
