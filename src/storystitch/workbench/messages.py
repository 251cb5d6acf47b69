"""What the library says, for people who have no terminal."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from werkzeug.exceptions import HTTPException

from storystitch.errors import InputError, OutputError, StorystitchError

log = logging.getLogger(__name__)

_COMMAND_ADVICE = re.compile(r"(?<=[.?] )[^.?`]*(`storystitch [^`]*`| --[a-z]).*?\.(?= |$)")
_notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)


class _Overhearer(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if (notes := _notes.get()) is not None:
            notes.append(record.getMessage())


_overhearer = _Overhearer()


@contextmanager
def overheard(notes: list[str]) -> Iterator[None]:
    """Gather what this thread logs, such as a guessed encoding or a download."""
    logging.getLogger("storystitch").addHandler(_overhearer)
    token = _notes.set(notes)
    try:
        yield
    finally:
        _notes.reset(token)


def said_of(error: Exception) -> str:
    """
    >>> said_of(InputError("There is no story 'x'. `storystitch list` shows those that there are."))
    "There is no story 'x'."
    """
    match error:
        case InputError() | OutputError():
            return _COMMAND_ADVICE.sub("", str(error)).strip()
        case StorystitchError():
            return str(error).replace("Run the command again", "Try again")
        case HTTPException():
            return error.description or error.name
    log.error("The workbench failed.", exc_info=error)
    return f"storystitch itself has failed ({error!r}). What you had saved is safe."
