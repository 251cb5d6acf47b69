"""What travels to a worker, and what comes back."""

import hashlib
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from storystitch.model import Correction, Fragment, Kind, Options, TimelineData


class Destination(Protocol):
    """Where results go. It travels with each job, so it is small and holds nothing open."""

    def opened(self) -> AbstractContextManager[Callable[["Job"], bool]]:
        """In the client: get ready, and give the test of whether a job's result is here."""

    def make(self, job: "Job", fragments: list[Fragment]) -> tuple[TimelineData, bytes]:
        """In a worker: stitch, and return the timeline and what the client is to keep."""

    def keep(self, job: "Job", content: bytes) -> None:
        """In the client: take what the worker sent back."""


@dataclass(frozen=True)
class Recipe:
    """All but a story's own files that shapes its result. Its `repr` must say all of that."""

    version: str
    destination: Destination
    kind: Kind | None
    options: Options
    reading: Mapping[str, Any]
    aliases: Mapping[str, str]
    encoder_files: tuple[tuple[str, int, int], ...]
    """The name, size and time of each, if the encoder is a folder."""


@dataclass(frozen=True)
class Job:
    folder: Path
    """As messages name it. The worker need not be able to see it."""
    files: Mapping[Path, bytes] = field(repr=False)
    """By their paths within the folder."""
    corrections: tuple[Correction, ...]
    recipe: Recipe

    @property
    def story(self) -> str:
        return self.folder.name

    @cached_property
    def fingerprint(self) -> str:
        files = [(p.as_posix(), hashlib.sha256(c).hexdigest()) for p, c in self.files.items()]
        return hashlib.sha256(ascii((files, self.corrections, self.recipe)).encode()).hexdigest()


@dataclass(frozen=True)
class Outcome:
    content: bytes = b""
    said: tuple[tuple[int, str], ...] = ()
    """The level and text of what was logged."""
    failure: str | None = None


class Workers(NamedTuple):
    submit: Callable[[Job], Future[Outcome]]
    how_many: Callable[[], int]
    """On a cluster, workers come and go."""
    died: type[Exception]
    """What a future raises if its job was lost with a worker."""
