"""A file for each story. Workers render them, and only the client writes."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from storystitch import export
from storystitch.app.batch.jobs import Job
from storystitch.errors import InputError, OutputError
from storystitch.model import Fragment, TimelineData
from storystitch.support.atomic_writes import write_whole

RECEIPTS = ".storystitch"
"""The subfolder that says, under each result's name, what that was made from."""
_WITH_NO_SUFFIX_OF_THEIR_OWN = {"timelinejs": ".json", "plot-links": ".tsv"}


@dataclass(frozen=True)
class IntoFiles:
    folder: Path = field(repr=False)  # Results that are moved stay done.
    format: str
    suffix: str
    motifs: list[str] | None
    top: int | None

    @contextmanager
    def opened(self) -> Iterator[Callable[[Job], bool]]:
        try:
            (self.folder / RECEIPTS).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"Cannot write in {self.folder}: {error.strerror}.") from error
        yield self._holds

    def make(self, job: Job, fragments: list[Fragment]) -> tuple[TimelineData, bytes]:
        from storystitch.app.motif_lists import search
        from storystitch.app.stitching import stitch

        recipe = job.recipe
        timeline = stitch(
            fragments,
            kind=recipe.kind or "narrative",
            aliases=recipe.aliases,
            corrections=job.corrections,
            **asdict(recipe.options),
        )
        found = None if self.motifs is None else search(self.motifs, timeline)
        path, _ = self._paths(job)
        return timeline, export.render(timeline, self.format, path=path, motifs=found, top=self.top)

    def keep(self, job: Job, content: bytes) -> None:
        result, receipt = self._paths(job)
        write_whole(result, content)
        write_whole(receipt, _receipt(job, content))

    def _holds(self, job: Job) -> bool:
        result, receipt = self._paths(job)
        try:
            return receipt.read_bytes() == _receipt(job, result.read_bytes())
        except OSError:
            return False

    def _paths(self, job: Job) -> tuple[Path, Path]:
        name = job.story + self.suffix
        return self.folder / name, self.folder / RECEIPTS / f"{name}.made"


def _receipt(job: Job, content: bytes) -> bytes:
    return f"{job.fingerprint} {hashlib.sha256(content).hexdigest()}\n".encode()


def format_and_suffix(format: str | None, suffix: str | None) -> tuple[str, str]:
    """Return both from either, or else those of JSON.

    >>> format_and_suffix("chronology", None), format_and_suffix(None, "md")
    (('chronology', '.csv'), ('markdown', '.md'))
    """
    if suffix is not None:
        suffix = "." + suffix.removeprefix(".")
        if not all(part.isalnum() for part in suffix[1:].split(".")):
            raise InputError(
                f"--suffix takes the end of a file's name, like .xlsx, not {suffix!r}."
            )
        return export.format_for(f"NAME{suffix}", format), suffix
    name = export.format_for(None, format)
    usual = export.FORMATS[(*export.FORMATS[name].file_types, name)[0]].suffixes
    return name, usual[0] if usual else _WITH_NO_SUFFIX_OF_THEIR_OWN[name]
