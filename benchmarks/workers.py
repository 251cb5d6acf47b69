"""How much faster two workers get through a queue of stories than one, on one Neo4j server.

    python benchmarks/workers.py FILE... [--stories 8]

Each story is the given files: ingested, stitched, read back and removed, with the models loaded and
the vectors already kept. The server is a temporary local one, unless NEO4J_URI names another.
"""

import argparse
import os
import secrets
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from multiprocessing import get_context

import storystitch
from storystitch.cypher.local import server
from storystitch.cypher.local.home import Home

WARMING_STORIES = 4


def work(files: list[str]) -> None:
    story = f"benchmark-{secrets.token_hex(8)}"
    with storystitch.connect() as db:
        db.ingest(story, storystitch.read(files))
        try:
            db.stitch(story)
            db.timeline(story)
        finally:
            db.remove(story)


def seconds(workers: int, files: list[str], stories: int) -> float:
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        list(pool.map(work, repeat(files, WARMING_STORIES)))
        start = time.perf_counter()
        list(pool.map(work, repeat(files, stories)))
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+")
    parser.add_argument("--stories", type=int, default=8)
    arguments = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as home:
        os.environ["STORYSTITCH_HOME"] = home
        try:
            # The server speeds up as it runs, so each count is timed once early and once late.
            taken = {1: 0.0, 2: 0.0}
            for workers in (1, 2, 2, 1):
                taken[workers] += seconds(workers, arguments.files, arguments.stories) / 2
        finally:
            server.stop(Home.locate())
    print(f"{arguments.stories} stories, {os.cpu_count()} cores")
    print(f"one worker   {taken[1]:.1f} s")
    print(f"two workers  {taken[2]:.1f} s, {taken[1] / taken[2]:.2f} times as fast")


if __name__ == "__main__":
    main()
