"""The story as one HTML page that needs nothing else: no network, and no script to be read.

A host, such as the workbench, can build on it.

**Template.** Give `render` one that starts `{% extends "page.html" %}`, made by
`templating.environment().from_string`, and any variables of its own. It may fill these blocks:

    policy     the content security policy. `super()` ends with its `script-src` list
    style      the style sheet; `head` follows it, for links
    banner     above the title
    controls   at the end of the toolbar
    saving     the button that downloads decisions; `applying` says how to import them
    scripts    the end of the body. Call `super()` first

**Script.** A module that follows the page's own finds `globalThis.storystitch`:

    swap(html)         shows a newly rendered page in place of this one. It keeps the view, scroll
                       position, focus, folds, search and hidden tellings. It replaces just the
                       elements that have `data-swapped` and an id, which a host's may have too
    hooks.decide(match, kind)   called for each verdict, with a kind of correction to make on each
                       of `match.pairs`. The page's own keeps it in this browser
    hooks.order(matches)        returns the review queue. They come in `review_queue`'s order
    data               what `script_data` gives, for the page that is showing
    goTo(id), element(tag, attributes, ...children), quotation(side)
    openInspector(words), closeInspector()

`document` gets the event `storystitch:drawn` after loading and after each swap, and
`storystitch:inspected` when a click on words or an id has filled `#inspector`. The `detail` of
that has `words`, the element, and `passage`, `mention` and `difference`, as far as they apply.

**References,** as corrections take them. A side is `[passage id]` or `[passage id, start, end]`.

    passage      `[data-passage=ID]`, `data.passages[ID].ref`. Its anchor `text-ID` is lasting
    mention      `data.passages[ID].mentions`, each `[start, end, ref]`. Offsets count code points,
                 and the `.words` of a `.passage` begin at its `data-start`
    episode      `.episode[data-first][data-last]`; a news event is `.development[data-ref]`
    character    `data.characters[n].refs`, by telling, for the row `#cast-{n + 1}`
    difference   `[data-difference=n]`, `data.differences[n]`, with `pairs` and a lasting `anchor`
    correction   `[data-correction=ID]`, with the id that `undo` takes
"""

import base64
import hashlib
import shlex
from html import escape

from jinja2 import Template

from storystitch.export import chronology_table, date_wording, motif_table, news_highlights
from storystitch.export.cast_table import cited_cast
from storystitch.export.continuous_reading import ASIDE
from storystitch.export.edition import Edition
from storystitch.export.page.lanes import stretches
from storystitch.export.page.numbering import Index
from storystitch.export.page.script_data import script_data
from storystitch.export.svg_picture import COLOURS, draw
from storystitch.export.synopsis import DOUBTFUL_BELOW
from storystitch.export.templating import environment, joined_scripts, static
from storystitch.model import TimelineData
from storystitch.support.outlets import link_to

_MOST_LISTED = 200
_STYLES = ("page.css", "episodes.css", "apparatus.css", "tables.css", "digest.css", "print.css")
_SCRIPTS = (
    "base.js",
    "query.js",
    "search.js",
    "views.js",
    "tellings.js",
    "retelling.js",
    "omissions.js",
    "decisions.js",
    "review.js",
    "inspector.js",
    "keys.js",
    "hosting.js",
)


def render(edition: Edition, template: Template | None = None, **variables: object) -> bytes:
    index = Index(edition)
    script = joined_scripts(*_SCRIPTS)
    page = template or environment().get_template("page.html")
    return page.render(
        variables,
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
        aside=ASIDE,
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
