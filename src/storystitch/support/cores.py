"""How many threads may work at once, and work on the spare ones."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from joblib import cpu_count

T = TypeVar("T")


def allowed_cores() -> int:
    """Count the cores within the process's affinity and cgroup quota, and OMP_NUM_THREADS."""
    cores: int = cpu_count()
    # OpenMP takes a number for each level of nesting, and passes over any other value.
    outermost = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return min(cores, int(outermost) or cores) if outermost.isdecimal() else cores


@contextmanager
def started(jobs: Sequence[Callable[[], T]], threads: int) -> Iterator[Callable[[], list[T]]]:
    """Start the jobs on other threads, if any, and yield a function that returns their results.

    Its caller does not idle, but takes the jobs that are still waiting, from the last.
    """
    if not threads:
        yield lambda: [job() for job in jobs]
        return
    pool = ThreadPoolExecutor(threads)

    def results() -> list[T]:
        own = {n: jobs[n]() for n in reversed(range(len(jobs))) if futures[n].cancel()}
        return [own[n] if n in own else future.result() for n, future in enumerate(futures)]

    try:
        futures = [pool.submit(job) for job in jobs]
        yield results
    finally:
        pool.shutdown(cancel_futures=True)
