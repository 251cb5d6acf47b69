"""One story's turn in a worker, whose models stay loaded for the next."""

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from storystitch.app.batch.jobs import Job, Outcome
from storystitch.app.batch.story_folders import unpack
from storystitch.errors import SetupError, StorystitchError
from storystitch.ingest.files import read
from storystitch.ingest.files.source_files import portable
from storystitch.support import downloads

log = logging.getLogger(__name__)

# Threads of one worker would each load the models, and hear each other's warnings.
_ONE_AT_A_TIME = threading.Lock()


def stitch_story(job: Job) -> Outcome:
    """Whatever goes wrong comes back as this story's failure."""
    with _ONE_AT_A_TIME, _overheard() as said, TemporaryDirectory(prefix="storystitch-") as scratch:
        copy = Path(scratch, job.folder.name)  # A fragment's name may include its folder's.
        content, failure = b"", None

        def as_at_home(message: str) -> str:
            return message.replace(str(copy), str(job.folder)).replace(
                portable(str(copy)), portable(str(job.folder))
            )

        try:
            content = _stitch(job, copy)
        except StorystitchError as error:
            failure = as_at_home(str(error))
        except Exception as error:
            failure = as_at_home(f"{error!r}. `storystitch run` on its folder shows where.")
        return Outcome(content, tuple((level, as_at_home(text)) for level, text in said), failure)


def _stitch(job: Job, copy: Path) -> bytes:
    from storystitch.learned import kept

    if (own := version("storystitch")) != job.recipe.version:
        raise SetupError(
            f"A worker has storystitch {own}. Install {job.recipe.version} on every worker."
        )
    unpack(job.files, copy)
    fragments = read(copy, **job.recipe.reading)
    with kept.in_memory():
        timeline, content = job.recipe.destination.make(job, fragments)
    for notice in timeline.notices:
        log.info("%s", notice)
    for suspended in timeline.suspended:
        one = suspended.correction
        log.warning("correction %s (%s) is not applied. %s", one.id, one, suspended.reason)
    return content


class _Listener(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.said: list[tuple[int, str]] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.name.startswith(downloads.__name__):  # It explains a wait, so it cannot wait.
            print(record.getMessage(), file=sys.stderr)
        else:
            self.said.append((record.levelno, record.getMessage()))


@contextmanager
def _overheard() -> Iterator[list[tuple[int, str]]]:
    """Collect what is logged, for the client to say under the story's name."""
    logger, listener = logging.getLogger("storystitch"), _Listener()
    before = logger.handlers, logger.propagate, logger.level
    logger.handlers, logger.propagate = [listener], False
    logger.setLevel(logging.INFO)
    try:
        yield listener.said
    finally:
        logger.handlers, logger.propagate, level = before
        logger.setLevel(level)
