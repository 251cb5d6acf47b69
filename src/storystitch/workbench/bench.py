"""What the workbench holds between requests. None of it is the only copy of a user's work."""

import secrets
import weakref
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Thread
from typing import Generic, TypeVar

from flask import abort, current_app, request

from storystitch.app.editing import Editor, Revision
from storystitch.cypher.connection import open_connection
from storystitch.errors import DatabaseError, StorystitchError
from storystitch.model import ComparisonData, Fragment
from storystitch.support import limits
from storystitch.workbench.background import Job

T = TypeVar("T")


class Shelf(Generic[T]):
    """The newest few of something, each under a key that a page can ask for."""

    def __init__(self, most: int, if_gone: str) -> None:
        self._most, self._if_gone = most, if_gone
        self._held = OrderedDict[str, T]()

    def put(self, thing: T) -> str:
        self._held[key := secrets.token_hex(8)] = thing
        if len(self._held) > self._most:
            self._held.popitem(last=False)
        return key

    def __getitem__(self, key: str) -> T:
        found = self._held.get(key)
        return abort(410, self._if_gone) if found is None else found

    def discard(self, key: str) -> None:
        self._held.pop(key, None)


class Bench:
    def __init__(self) -> None:
        self.jobs = Shelf[Job](100, "The workbench was restarted. Try again.")
        self.readings = Shelf[list[Fragment]](
            limits.FRAGMENTS.most, "These files are no longer held. Add them again."
        )
        self.comparisons = Shelf[ComparisonData](20, "Comparisons are not kept. Compare again.")
        self._editor: Editor | None = None
        self._connecting = Lock()
        self._latest: dict[str, Revision] = {}
        self._warmed: str | None = None

    @property
    def db(self) -> Editor:
        """Connects if need be, which starts the local server."""
        with self._connecting:
            self._editor = self._editor or _connect()
            return self._editor

    @property
    def connected(self) -> Editor:
        """For what a page asks unbidden, which must not start a server that the user stopped."""
        if self._editor is None:
            raise DatabaseError("The database has stopped. All your corrections are saved in it.")
        return self._editor

    def start(self, work: Callable[[], str]) -> dict[str, str]:
        """Begin work that returns the address to go to next, and return a page's way to ask."""
        job, used = Job(), request.form.getlist("reading")

        def work_and_tidy() -> str:
            next = work()
            for key in used:
                self.readings.discard(key)
            return next

        job.start(work_and_tidy, self.recover_from)
        return {"job": self.jobs.put(job)}

    def recover_from(self, error: Exception) -> None:
        if isinstance(error, DatabaseError):
            self.disconnect()  # A local server may come back on another port.

    def disconnect(self) -> None:
        self._editor = None

    def current(self, story: str) -> Revision:
        """Return the story as it is stored, which is read again only if it has changed."""
        latest = self._latest.get(story)
        if latest and latest.id == self.db.revision(story):
            return latest
        return self.remember(story, self.db.current(story))

    def warm_up(self, story: str) -> None:
        """Load the models while the user reads. A real correction reports whatever fails here."""

        def rehearse() -> None:
            with suppress(StorystitchError):
                self.connected.rehearse(story)

        if story != self._warmed:
            self._warmed = story
            Thread(target=rehearse, daemon=True).start()

    def remember(self, story: str, revision: Revision) -> Revision:
        self._latest = {story: revision}
        return revision


def _connect() -> Editor:
    """The connection closes when the last thread lets go of it: a driver in use cannot close."""
    connection = open_connection(None)
    editor = Editor(connection, owns_driver=False)
    weakref.finalize(editor, connection.driver.close).atexit = False
    return editor


def bench() -> Bench:
    """Return the bench of the request at hand."""
    found: Bench = current_app.extensions["bench"]
    return found
