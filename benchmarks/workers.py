"""How fast `batch` is, and what a story costs each part of a cluster.

    python benchmarks/workers.py speed STORIES_DIR   against `run`, and two workers against one
    python benchmarks/workers.py costs STORIES_DIR   CPU seconds on Dask, to files and to Neo4j

Each subfolder of STORIES_DIR has a fragments.jsonl. They are shuffled, and repeated to make up
--stories. That spares a worker nothing, since it remembers only the story before.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

import psutil

import storystitch
from storystitch.app.batch import at_worker
from storystitch.cypher.local import server
from storystitch.cypher.local.home import Home
from storystitch.support.cores import allowed_cores
from storystitch.support.downloads.cache import cache_dir

SAMPLED_RUNS = 6


def collect(sources: Sequence[Path], stories: int, folder: Path) -> Path:
    for number, source in enumerate(islice(cycle(sources), stories)):
        (story := folder / f"{folder.name}-{number:05}").mkdir(parents=True)
        shutil.copy(source, story)
    return folder


def seconds(*words: object, **variables: str) -> float:
    """Time a command as a user would, with its start and the loading of its models."""
    command = [sys.executable, "-m", "storystitch", *map(str, words)]
    start = time.perf_counter()
    subprocess.run(command, env=os.environ | variables, check=True, capture_output=True)
    return time.perf_counter() - start


def speed(sources: Sequence[Path], stories: int, scratch: Path) -> None:
    tales = collect(sources, stories, scratch / "tales")
    (cache := scratch / "cache").mkdir()
    for download in cache_dir().iterdir():
        if not download.name.startswith(("vectors-", "verdicts-", "stages-")):
            (cache / download.name).symlink_to(download)
    os.environ["STORYSTITCH_CACHE"] = str(cache)
    os.environ.pop("OMP_NUM_THREADS", None)
    # The first also encodes the words that every story needs, so it is not counted.
    first, *sample = sorted(tales.iterdir())[: 1 + SAMPLED_RUNS]
    seconds("run", first, "-o", scratch / "run.json")
    each = sum(seconds("run", one, "-o", scratch / "run.json") for one in sample) / len(sample)
    one, two = (
        seconds("batch", tales, "-o", scratch / f"out-{n}", "--workers", n, OMP_NUM_THREADS="1")
        for n in (1, 2)
    )
    again = seconds("batch", tales, "-o", scratch / "out-2")
    runs = each * stories
    print(f"{stories} stories, {allowed_cores()} cores; each worker has one thread")
    print(f"run for each  {runs:6.1f} s, from a sample of {len(sample)} at {each:.2f} s each")
    print(f"one worker    {one:6.1f} s, {runs / one:.1f} times as fast as run")
    print(f"two workers   {two:6.1f} s, {runs / two:.1f} times as fast as run")
    print(f"              and {one / two:.2f} times as fast as one worker")
    print(f"a second run  {again:6.1f} s, with nothing changed")


def answer_at_once(result: bytes) -> None:
    at_worker._stitch = lambda *_: result


def costs(sources: Sequence[Path], stories: int, scratch: Path) -> None:
    """The client and the scheduler share this process, as they do with dask-jobqueue."""
    from distributed import LocalCluster

    os.environ["STORYSTITCH_HOME"] = str(scratch / "home")
    home = Home.locate()
    unseen = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    try:
        neo4j = server.start(home)
        os.environ |= {"NEO4J_URI": neo4j.uri, "NEO4J_PASSWORD": home.password()}
        os.environ |= {"NEO4J_USERNAME": server.USER, "NEO4J_DATABASE": ""}
        with LocalCluster(
            n_workers=1, threads_per_worker=1, host="127.0.0.1", scheduler_kwargs=unseen
        ) as cluster:
            parts = psutil.Process(), psutil.Process(cluster.workers[0].pid), neo4j.process

            def row(name: str, output: Path | None) -> None:
                tales = collect(sources, stories, scratch / name)
                before = [sum(part.cpu_times()[:2]) for part in parts]
                report = storystitch.batch(tales, output, scheduler=cluster)
                assert len(report.stitched) == stories, report.failed
                after = [sum(part.cpu_times()[:2]) for part in parts]
                spent = (f"{(a - b) / stories:8.3f}" for a, b in zip(after, before, strict=True))
                print(f"{name:14}", *spent, flush=True)

            print(f"CPU seconds a story, over {stories}\n{'':14}   client   worker   server")
            row("warming up", None)
            row("into Neo4j", None)
            row("into files", scratch / "out")
            held = parts[1].memory_info().rss
            # While it waits for one worker, the client spends more on heartbeats than on stories.
            with cluster.get_client() as client:
                client.run(answer_at_once, next((scratch / "out").glob("*.json")).read_bytes())
            row("no waiting", scratch / "replayed")
            print(f"The worker held {held / 1e9:.1f} GB.")
    finally:
        server.stop(home)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=["speed", "costs"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--stories", type=int, default=200)
    arguments = parser.parse_args()
    sources = sorted(arguments.folder.glob("*/fragments.jsonl"))
    if len(sources) <= SAMPLED_RUNS:
        parser.error(f"{arguments.folder} needs more than {SAMPLED_RUNS} stories")
    random.Random(0).shuffle(sources)
    with tempfile.TemporaryDirectory() as scratch:
        measure = speed if arguments.measure == "speed" else costs
        measure(sources, arguments.stories, Path(scratch))


if __name__ == "__main__":
    main()
