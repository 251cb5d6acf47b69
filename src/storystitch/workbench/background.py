"""Work that outlasts a request. A page asks how far it has come."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Thread

from storystitch.support import progress
from storystitch.workbench.messages import overheard, said_of

# Each with the rough share of a first stitch that is done when it ends.
_STAGES: dict[progress.Stage, tuple[str, float]] = {
    "analysing": ("Finding who did what in each passage", 0.35),
    "matching": ("Matching the tellings", 0.6),
    "collating": ("Finding the characters and differences", 0.9),
    "saving": ("Saving", 1.0),
}


@dataclass
class Job:
    stage: str = "Starting"
    reach: float = 0.05
    notes: list[str] = field(default_factory=list)
    error: str | None = None
    next: str | None = None
    """Where the page goes, once the work is done."""

    def start(self, work: Callable[[], str], on_failure: Callable[[Exception], None]) -> None:
        def run() -> None:
            progress.listener.set(self._begin)
            try:
                with overheard(self.notes):
                    self.next = work()
            except Exception as error:
                on_failure(error)
                self.error = said_of(error)

        # Each change is one transaction, so Ctrl-C need not wait for it.
        Thread(target=run, daemon=True).start()

    def _begin(self, stage: progress.Stage) -> None:
        self.stage, self.reach = _STAGES[stage]
