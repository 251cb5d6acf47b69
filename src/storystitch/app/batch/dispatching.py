"""Handing out the stories that need doing, and taking in their results."""

import logging
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from storystitch.app.batch.jobs import Job, Outcome, Workers
from storystitch.errors import StorystitchError

log = logging.getLogger(__name__)

_RECOUNT_SECONDS = 2
_DIED = (
    "Its worker died, and so did the next. It may need more memory than a worker has. "
    "`storystitch run` on its folder may say more."
)


@dataclass(frozen=True)
class BatchReport:
    """The stories' names, by what became of them."""

    stitched: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)
    """Each with its cause."""


@dataclass(frozen=True)
class Dispatch:
    folders: Sequence[Path]
    job_for: Callable[[Path], Job]
    is_done: Callable[[Job], bool]
    workers: Workers
    report: BatchReport = field(default_factory=BatchReport)

    def run(self) -> BatchReport:
        # A story in hand and one waiting keep a worker busy, and the collection out of memory.
        lost = self._round(self.folders, room=lambda: 2 * max(1, self.workers.how_many()))
        # One at a time, a story that kills its worker can take no other with it.
        for folder in self._round(lost, room=lambda: 1):
            self._settle(folder.name, _DIED)
        stitched, unchanged, failed = vars(self.report).values()
        return BatchReport(sorted(stitched), sorted(unchanged), dict(sorted(failed.items())))

    def _round(self, folders: Iterable[Path], room: Callable[[], int]) -> list[Path]:
        """Return the folders of the stories that were lost with a worker."""
        waiting = filter(None, map(self._job_if_due, folders))
        running: dict[Future[Outcome], Job] = {}
        lost: list[Path] = []
        while True:
            for job in islice(waiting, max(0, room() - len(running))):
                running[self.workers.submit(job)] = job
            if not running:
                return lost
            for future in wait(running, _RECOUNT_SECONDS, FIRST_COMPLETED).done:
                job = running.pop(future)
                try:
                    outcome = future.result()
                except self.workers.died:
                    log.warning("%s: its worker died.", job.story)
                    lost.append(job.folder)
                except CancelledError:
                    raise
                except Exception as error:
                    self._settle(job.story, f"A worker could not start on it: {error!r}.")
                else:
                    self._take(job, outcome)

    def _job_if_due(self, folder: Path) -> Job | None:
        try:
            job = self.job_for(folder)
        except StorystitchError as error:
            self._settle(folder.name, str(error))
            return None
        if self.is_done(job):
            self.report.unchanged.append(job.story)
            return None
        return job

    def _take(self, job: Job, outcome: Outcome) -> None:
        for level, text in outcome.said:
            log.log(level, "%s: %s", job.story, text)
        failure = outcome.failure
        if failure is None:
            try:
                job.recipe.destination.keep(job, outcome.content)
            except StorystitchError as error:
                failure = str(error)
        self._settle(job.story, failure)

    def _settle(self, story: str, failure: str | None) -> None:
        if failure is None:
            self.report.stitched.append(story)
        else:
            self.report.failed[story] = failure
        so_far = sum(map(len, vars(self.report).values()))
        what = "stitched" if failure is None else f"failed. {failure}"
        log.info("[%d/%d] %s: %s", so_far, len(self.folders), story, what)
