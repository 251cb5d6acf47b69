"""What a correction costs on the four Gospels, as a ratio to the same call in another release.

    python benchmarks/corrections.py GOSPELS.jsonl RELEASE/bin/python [--release-cache FOLDER]

Each side gets a Neo4j of its own and stitches the story in the process that is then timed. A
rehearsal on a few verses lets Neo4j compile its queries. The two prepare side by side, and are
timed in turn. The commands follow the warm calls, each in a new process. Every call is timed once,
and only `undo` returns to a state that was seen before.
CPU time is that of Python and Neo4j together, and is the figure to trust on a busy machine.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

WARM = [
    ("link", "Mark 14:3", "John 12:3"),
    ("unlink", "Mark 1:9", "Matthew 3:13"),
    ("undo",),
    ("rename", "Mark 4:3", "The sower"),
    ("split", "Mark 5:6"),
    ("join", "Mark 2:1", "Mark 2:15"),
    ("explain", "Mark 14:4", "John 12:4"),
    ("timeline",),
]
COMMANDS = [
    ("unlink", "Mark 6:41", "Luke 9:16"),
    ("undo",),
    ("rename", "Mark 6:41", "Loaves and fish"),
    ("split", "Mark 9:5"),
    ("explain", "Mark 11:2", "Luke 19:31"),
]
SERVE = """
import dataclasses, json, sys, storystitch
whole = storystitch.read(sys.argv[1])
named = ((one, tuple(p for p in one.passages if p.id in sys.argv[2:])) for one in whole)
with storystitch.connect() as db:
    db.ingest("gospels", whole)
    db.ingest("rehearsal", [dataclasses.replace(one, passages=p) for one, p in named if p])
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        getattr(db, method)(*arguments)
        print(flush=True)
"""


class Cost(NamedTuple):
    wall: float
    cpu: float


def costs(python: str, file: Path, settings: dict[str, str]) -> Iterator[tuple[str, Cost] | None]:
    """Yield None once all is prepared, and then each call's cost."""
    with tempfile.TemporaryDirectory() as home:
        env = {k: v for k, v in os.environ.items() if not k.startswith("NEO4J_")}
        env |= settings | {"STORYSTITCH_HOME": home}

        def command(*words: str) -> None:
            arguments = [python, "-m", "storystitch", *words]
            subprocess.run(arguments, env=env, check=True, stdout=subprocess.DEVNULL)

        serve = [python, "-c", SERVE, file, *(word for words in WARM for word in words)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        try:
            with subprocess.Popen(serve, env=env, text=True, **pipes) as warm:

                def call(story: str, method: str, *words: str) -> None:
                    print(json.dumps([method, story, *words]), file=warm.stdin, flush=True)
                    if not warm.stdout.readline():
                        sys.exit(f"{method} failed.")

                call("gospels", "stitch")
                for words in [("stitch",), *WARM]:
                    call("rehearsal", *words)
                yield None
                server = [one for one in psutil.process_iter() if serves(one, home)]
                for words in WARM:
                    yield (
                        words[0],
                        timed(
                            partial(call, "gospels", *words), [psutil.Process(warm.pid), *server]
                        ),
                    )
            for name, *words in COMMANDS:
                yield (
                    f"storystitch {name}",
                    timed(partial(command, name, "gospels", *words), server),
                )
        finally:
            command("db", "stop")


def serves(process: psutil.Process, home: str) -> bool:
    with suppress(psutil.Error):
        return process.name().startswith("java") and any(home in arg for arg in process.cmdline())
    return False


def timed(job: Callable[[], None], running: list[psutil.Process]) -> Cost:
    def now() -> Cost:
        ended = os.times().children_user + os.times().children_system
        return Cost(time.perf_counter(), ended + sum(sum(one.cpu_times()[:2]) for one in running))

    before = now()
    job()
    return Cost(*(later - earlier for earlier, later in zip(before, now(), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("release", help="the other release's interpreter")
    parser.add_argument("--release-cache", help="its STORYSTITCH_CACHE, if not the same as ours")
    given = parser.parse_args()
    cache = {"STORYSTITCH_CACHE": given.release_cache} if given.release_cache else {}
    with (
        closing(costs(given.release, given.file, cache | {"PYTHONPATH": ""})) as release,
        closing(costs(sys.executable, given.file, {})) as current,
    ):
        with ThreadPoolExecutor() as pool:
            list(pool.map(next, (release, current)))
        theirs, ours = dict(release), dict(current)
    print(f"{'':22}{'seconds':>9}{'release':>9}{'ratio':>7}{'CPU':>9}{'release':>9}{'ratio':>7}")
    for name, cost in ours.items():
        cells = (f"{a:9.2f}{b:9.2f}{a / b:7.3f}" for a, b in zip(cost, theirs[name], strict=True))
        print(f"{name:22}{''.join(cells)}")


if __name__ == "__main__":
    main()
