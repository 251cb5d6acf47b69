"""How fast the commands are, as ratios within one run.

    python benchmarks/speed.py run LARGE.jsonl PYTHON        from new text, against the release
    python benchmarks/speed.py start PYTHON                  `demo` and `list`, against the release
    python benchmarks/speed.py scale LARGE.jsonl             ten times the input, against once
    python benchmarks/speed.py languages MIXED LARGE.jsonl   against English of the same length
    python benchmarks/speed.py methods STORY.jsonl           the paper method and CollateX
    python benchmarks/speed.py retold STORY.jsonl            `compare` on 200 retellings, and on one

PYTHON is an interpreter that has the release, such as ../release/venv/bin/python after:

    git worktree add ../release 06ddc55
    python3 -m venv ../release/venv
    ../release/venv/bin/pip install ../release "tokenizers<1"

Each job is a whole command, start-up included, with everything downloaded. Only a repeated `demo`
finds any result kept. Processor time and peak memory leave out Neo4j's.
"""

import argparse
import inspect
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import storystitch
from storystitch import Fragment, demo
from storystitch.cypher.local import jars
from storystitch.support.downloads.cache import cache_dir

COPIES, RETELLINGS = 10, 200
KEPT = ("vectors", "verdicts", "stages")
COLLATEX = """
import json, sys, storystitch
from storystitch.evaluate.narrative.baselines import collatex
from storystitch.export.json_document import to_dict
from storystitch.ingest.analysis import analyse
print(json.dumps(to_dict(collatex(analyse(storystitch.read(sys.argv[1:]))))))
"""


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    gigabytes: float


@dataclass(frozen=True)
class Program:
    """One copy of storystitch, with a cache and a database of its own."""

    python: Path
    folder: Path

    def __call__(self, *words: object) -> Cost:
        return self.interpret("-m", "storystitch", *words)

    def interpret(self, *words: object) -> Cost:
        unset = ("NEO4J_URI", "PYTHONDONTWRITEBYTECODE", "PYTHONPATH")
        environment = {name: value for name, value in os.environ.items() if name not in unset}
        environment["STORYSTITCH_CACHE"] = str(self.folder / "cache")
        environment["STORYSTITCH_HOME"] = str(self.folder / "home")
        if self.python == Path(sys.executable):
            environment["PYTHONPATH"] = str(Path(storystitch.__file__).parents[1])
        with TemporaryFile() as errors:
            start = time.perf_counter()
            process = subprocess.Popen(
                [self.python, *map(str, words)],
                cwd=self.folder,
                env=environment,
                stdout=subprocess.DEVNULL,
                stderr=errors,
            )
            _, process.returncode, used = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            if process.returncode:
                errors.seek(0)
                sys.exit(f"{process.args} failed:\n{errors.read().decode()}")
        peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Cost(seconds, used.ru_utime + used.ru_stime, peak / 1e9)

    def forgetting(self) -> "Program":
        """Delete the results that it has kept, so that all text is new to it."""
        for kept in (self.folder / "cache").iterdir():
            if kept.name.startswith(KEPT):
                rmtree(kept) if kept.is_dir() else kept.unlink()
        return self

    def run(self, *words: object) -> Cost:
        return self.forgetting()("run", *words, "--format", "json")


@contextmanager
def installed(python: Path = Path(sys.executable)) -> Iterator[Program]:
    """Yield a program that shares our downloads, and has run once to fetch any that it lacks."""
    with TemporaryDirectory() as name:
        program = Program(python, Path(name))
        (program.folder / "cache").mkdir()
        for download in cache_dir().iterdir():
            if download.is_dir() and not download.name.startswith(KEPT):
                (program.folder / "cache" / download.name).symlink_to(download)
        program.run(*demo.files("narrative"))
        yield program


def report(name: str, cost: Cost, against: Cost | None = None) -> Cost:
    ratio = cost.seconds / (against or cost).seconds
    print(
        f"{name:34}{cost.seconds:8.2f} s{ratio:7.2f} x"
        f"{cost.processor_seconds:8.2f} s of processor{cost.gigabytes:6.2f} GB",
        flush=True,
    )
    return cost


def median(costs: Iterable[Cost]) -> Cost:
    """For jobs of a few seconds, which vary by a tenth."""
    ordered = sorted(costs)
    return ordered[len(ordered) // 2]


def run(file: Path, python: Path) -> None:
    with installed(python) as release, installed() as ours:
        before = report("the release", release.run(file))
        report("run --no-entailment", ours.run(file, "--no-entailment"), before)
        report("run", ours.run(file), before)


def start(python: Path) -> None:
    jars.server(), jars.browser()
    with installed(python) as release, installed() as ours:
        then, now = _starting(release), _starting(ours)
    for name in then:
        report(name, now[name], report(f"{name}: the release", then[name]))


def _starting(program: Program) -> dict[str, Cost]:
    def demo_again() -> Cost:
        program("db", "stop")
        return program("demo")

    try:
        return {
            "the very first demo": program.forgetting()("demo"),
            "demo, server stopped": median(demo_again() for _ in range(3)),
            "list, server warm": median([program("list") for _ in range(12)][5:]),
        }
    finally:
        program("db", "stop")


def scale(file: Path) -> None:
    fragments = storystitch.read(file)
    with installed() as ours:
        once = report("run", ours.run(file))
        for name, separate in ("tellings 10 times as long", False), ("10 times the tellings", True):
            larger = saved(copies(fragments, COPIES, separate=separate), ours.folder)
            report(name, ours.run(larger), once)


def languages(mixed: Path, english: Path) -> None:
    """The English story has as many tellings, of as many passages, cut from those of the file."""
    story, sources = storystitch.read(mixed), storystitch.read(english)
    rows, used = [], [0] * len(sources)
    for number, telling in enumerate(story):
        n = number % len(sources)
        cut = sources[n].passages[used[n] : used[n] + len(telling.passages)]
        if len(cut) < len(telling.passages):
            sys.exit(f"{english} is too short to stand for {mixed}.")
        used[n] += len(cut)
        rows += [{"fragment": telling.name, "id": one.id, "text": one.text} for one in cut]
    with installed() as ours:
        ours.run(mixed)  # Fetches its languages' models.
        alike = saved(rows, ours.folder)
        plain = report(f"{len(rows)} English passages", median(ours.run(alike) for _ in range(3)))
        name = f"in {len({one.language for one in story})} languages"
        report(name, median(ours.run(mixed) for _ in range(3)), plain)


def methods(file: Path) -> None:
    with installed() as ours:
        default = report("default", median(ours.run(file) for _ in range(3)))
        report("paper", median(ours.run(file, "--method", "paper") for _ in range(3)), default)
        report("CollateX", median(ours.interpret("-c", COLLATEX, file) for _ in range(3)), default)


def retold(file: Path) -> None:
    """The file's first telling is the original, and its second is retold over and over."""
    original, retelling, *_ = storystitch.read(file)
    rows = [{"fragment": original.name, "id": p.id, "text": p.text} for p in original.passages]
    with installed() as ours:
        reference, once = saved(rows, ours.folder, "original"), None
        for count in 1, RETELLINGS:
            others = saved(copies([retelling], count, separate=True), ours.folder)
            cost = ours.forgetting()("compare", reference, others, "--format", "json")
            once = report(f"compare {count}", cost, once)


def saved(rows: list[dict[str, str]], folder: Path, name: str = "story") -> Path:
    file = folder / f"{name}.jsonl"
    file.write_text("\n".join(map(json.dumps, rows)))
    return file


def copies(fragments: list[Fragment], count: int, *, separate: bool) -> list[dict[str, str]]:
    """Repeat the story with a word changed in each passage, so that no vector can be reused."""
    every = (word for one in fragments for passage in one.passages for word in passage.text.split())
    vocabulary, chance = sorted(set(filter(str.isalpha, every))), random.Random(0)
    rows = []
    for copy in range(count):
        for fragment in fragments:
            for passage in fragment.passages:
                words = passage.text.split()
                words[chance.randrange(len(words))] = chance.choice(vocabulary)
                name = f"{fragment.name} {copy}" if separate else fragment.name
                rows.append(
                    {"fragment": name, "id": f"{copy}/{passage.id}", "text": " ".join(words)}
                )
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    benchmarks = parser.add_subparsers(required=True)
    for benchmark in run, start, scale, languages, methods, retold:
        own = benchmarks.add_parser(benchmark.__name__)
        own.set_defaults(benchmark=benchmark)
        for parameter in inspect.signature(benchmark).parameters:
            own.add_argument(parameter, type=lambda typed: Path(typed).absolute())
    arguments = vars(parser.parse_args())
    arguments.pop("benchmark")(**arguments)
