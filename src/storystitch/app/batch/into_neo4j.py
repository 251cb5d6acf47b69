"""Each story stored as `ingest` and `stitch` would. Workers write, each on its own connection."""

import logging
import os
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import cache, partial
from typing import Self

from storystitch.app.batch.jobs import Job
from storystitch.app.database import Database
from storystitch.cypher import batch_receipts
from storystitch.cypher.connection import open_connection, own_server
from storystitch.cypher.store import Store
from storystitch.errors import InputError
from storystitch.ingest.files.source_files import portable
from storystitch.model import Fragment, TimelineData
from storystitch.support.display import some_of

log = logging.getLogger(__name__)

Variables = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class IntoNeo4j:
    variables: Variables = field(repr=False)
    """The client's, so that no worker writes elsewhere. The password is among them."""

    @classmethod
    def of_the_environment(cls) -> Self:
        if not own_server():
            raise InputError("Name a folder for the results with -o, or a server with NEO4J_URI.")
        names = (f"NEO4J_{name}" for name in ("URI", "USERNAME", "PASSWORD", "DATABASE"))
        return cls(tuple((name, os.environ.get(name, "")) for name in names))

    @contextmanager
    def opened(self) -> Iterator[Callable[[Job], bool]]:
        connection = open_connection(None, dict(self.variables))
        with connection.driver:
            current = Store(connection).transact("", batch_receipts.current)
        yield lambda job: current.get(portable(job.story)) == job.fingerprint

    def make(self, job: Job, fragments: list[Fragment]) -> tuple[TimelineData, bytes]:
        """Each step is a transaction that may be repeated, and the receipt comes last."""
        (store, db), story, recipe = _connected(self.variables), portable(job.story), job.recipe
        names = [fragment.name for fragment in fragments]
        db.ingest(story, fragments, kind=recipe.kind, aliases=recipe.aliases)
        gone, others = store.locked(story, partial(batch_receipts.begin, names))
        for name in gone:
            db.remove(story, name)
            undo = f"storystitch restore {shlex.quote(story)}"
            log.warning("Removed %s, which has left the folder. `%s` takes that back.", name, undo)
        if others:
            log.warning("Stitched with what it holds besides its folder: %s.", some_of(others))
        timeline = db.stitch(story, **asdict(recipe.options))
        if job.corrections:
            timeline = db.correct(story, job.corrections)
        store.locked(story, partial(batch_receipts.finish, names, job.fingerprint))
        return timeline, b""

    def keep(self, job: Job, content: bytes) -> None:
        """The worker has stored it."""


@cache
def _connected(variables: Variables) -> tuple[Store, Database]:
    connection = open_connection(None, dict(variables))
    return Store(connection), Database(connection, owns_driver=False)
