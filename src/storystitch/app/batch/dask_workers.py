"""The workers of a Dask scheduler."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import partial
from typing import Any

from storystitch.app.batch.at_worker import stitch_story
from storystitch.app.batch.jobs import Job, Outcome, Workers
from storystitch.errors import InputError, SetupError

log = logging.getLogger(__name__)

_CONNECT_SECONDS = 10


@contextmanager
def dask_workers(scheduler: Any) -> Iterator[Workers]:
    """Take its address, or a Dask cluster object. Leaving cancels what has not been done."""
    try:
        import distributed
        from distributed.comm.core import CommClosedError
    except ImportError as error:
        raise SetupError(
            "--scheduler needs Dask, here and on every worker: pip install 'storystitch[dask]'"
        ) from error
    advice = "Check the address, and that the scheduler is running."
    try:
        client: Any = distributed.Client(  # type: ignore[no-untyped-call]
            scheduler, timeout=_CONNECT_SECONDS, set_as_default=False
        )
    except OSError as error:
        raise SetupError(f"Cannot reach a Dask scheduler at {scheduler}. {advice}") from error
    except (TypeError, ValueError) as error:
        raise InputError(f"{scheduler!r} is not an address like tcp://HOST:8786.") from error

    lost = SetupError(
        f"Lost the Dask scheduler at {scheduler}. Run the same command again for what is left."
    )

    def submit(job: Job) -> Future[Outcome]:
        # As an argument, a job would be searched for futures and taken apart.
        future: Future[Outcome] = executor.submit(partial(stitch_story, job))
        return future

    def how_many() -> int:
        try:
            return len(client.nthreads())
        except (OSError, RuntimeError) as error:
            raise lost from error

    with client:
        executor = client.get_executor(pure=False)
        try:
            if not how_many():
                log.info("Waiting for workers to join %s.", scheduler)
            yield Workers(submit, how_many, died=distributed.KilledWorker)
        except (CancelledError, CommClosedError) as error:
            raise lost from error
