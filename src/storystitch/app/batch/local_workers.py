"""Worker processes on this machine."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from queue import LifoQueue
from tempfile import TemporaryDirectory

import psutil
from loky import BrokenProcessPool, ProcessPoolExecutor

from storystitch.app.batch.at_worker import stitch_story
from storystitch.app.batch.jobs import Job, Outcome, Workers
from storystitch.support.cores import allowed_cores

_BYTES_A_WORKER = 2_000_000_000


@contextmanager
def local_workers(count: int | None) -> Iterator[Workers]:
    """By default there is one for each core, as far as memory allows."""
    cores = allowed_cores()
    count = count or max(1, min(cores, psutil.virtual_memory().available // _BYTES_A_WORKER))
    with TemporaryDirectory(prefix="storystitch-") as scratch, ThreadPoolExecutor(count) as threads:
        variables = {
            "OMP_NUM_THREADS": str(max(1, cores // count)),
            "TMPDIR": scratch,  # A killed worker cannot clear up after itself.
            "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # A model that is loaded late is no leak.
        }
        processes = [_Process(variables) for _ in range(count)]
        idle: LifoQueue[_Process] = LifoQueue()
        for process in processes:
            idle.put(process)

        def on_an_idle_process(job: Job) -> Outcome:
            process = idle.get()
            try:
                return process.stitch(job)
            finally:
                idle.put(process)

        def submit(job: Job) -> Future[Outcome]:
            return threads.submit(on_an_idle_process, job)

        try:
            yield Workers(submit, lambda: count, died=BrokenProcessPool)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            for process in processes:
                process.end()


class _Process:
    """A pool of one, started when needed. A death in a larger pool would end all its workers."""

    def __init__(self, variables: dict[str, str]) -> None:
        self._variables = variables
        self._pool: ProcessPoolExecutor | None = None
        self._ended = False
        self._lock = threading.Lock()

    def stitch(self, job: Job) -> Outcome:
        try:
            with self._lock:
                if self._ended:
                    raise CancelledError
                self._pool = self._pool or ProcessPoolExecutor(
                    1, initializer=_follow, initargs=(os.getpid(),), env=self._variables
                )
                if sys.platform != "win32":  # A process that is starting inherits this.
                    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
                future: Future[Outcome] = self._pool.submit(stitch_story, job)
            return future.result()
        except BrokenProcessPool:
            self._pool = None
            raise

    def end(self) -> None:
        with self._lock:
            self._ended = True
            if pool := self._pool:
                pool.shutdown(kill_workers=True)


def _follow(client: int) -> None:
    """Leave Ctrl-C to the client, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == client and psutil.pid_exists(client):  # Windows keeps the old id.
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
