"""Storing and stitching a bundled example, with Neo4j and the models at work side by side."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from storystitch.app import connect
from storystitch.app.database import Database
from storystitch.app.public_timeline import Timeline
from storystitch.cypher.connection import begin_starting
from storystitch.errors import InputError
from storystitch.model import Fragment, Kind


def demonstrate(story: str, fragments: Sequence[Fragment], kind: Kind) -> Timeline:
    """Whatever may download something stays on this thread, where Ctrl-C can stop it."""
    begin_starting()
    with ThreadPoolExecutor(1) as beside:
        opening = beside.submit(_open, story, {one.name for one in fragments})
        from storystitch.app.planning import analyse_as
        from storystitch.app.stitching import stitch

        analysed = analyse_as(fragments, kind)
        with opening.result() as db:
            storing = beside.submit(db.ingest, story, analysed, kind=kind)
            try:
                stitch(analysed, kind=kind)  # Loads the models, and keeps what they find.
            finally:
                storing.result()
            return db.stitch(story)


def _open(story: str, names: Collection[str]) -> Database:
    with ExitStack() as unless_free:
        db = unless_free.enter_context(connect())
        stored = {name for one in db.list() if one.name == story for name in one.fragments}
        if stored and stored.isdisjoint(names):
            raise InputError(
                f"You have a story of your own called {story!r}, which the demo would add to. "
                "Move it to another name with `dump`, `load --as` and `remove`."
            )
        unless_free.pop_all()
    return db
