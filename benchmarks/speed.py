"""How fast the default stitcher is, as ratios within one run.

    python benchmarks/speed.py methods STORY.jsonl   against the paper method and CollateX
    python benchmarks/speed.py floor LARGE.jsonl     against its models alone, and through Neo4j
    python benchmarks/speed.py scale LARGE.jsonl     against ten times the input
    python benchmarks/speed.py retold STORY.jsonl    `compare` on 200 retellings, against one

Each job runs in a process of its own with no vectors or verdicts kept. It is timed from text to
the JSON, once its models are loaded; memory is the whole process's peak.
"""

import argparse
import json
import os
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import numpy as np

import storystitch
from storystitch import Fragment, demo
from storystitch.cypher.local import server
from storystitch.cypher.local.home import Home
from storystitch.evaluate.narrative.baselines import collatex
from storystitch.export.json_document import to_dict
from storystitch.ingest.analysis import analyse
from storystitch.lang.parsing import parse, pipeline
from storystitch.learned import encoder
from storystitch.learned.encoder.model_files import ModelFiles
from storystitch.support.downloads.cache import cache_dir

Job = Callable[[list[Path]], object]
COPIES, RETELLINGS = 10, 200
SHORT_RUNS = 5  # A job of a few seconds varies by a tenth, so the median is taken.


class Cost(NamedTuple):
    seconds: float
    gigabytes: float


def run(files: list[Path], method: str = "default", entailment: bool = True) -> bytes:
    timeline = storystitch.stitch(storystitch.read(files), method=method, entailment=entailment)
    return json.dumps(timeline.to_dict()).encode()


def run_collatex(files: list[Path]) -> bytes:
    return json.dumps(to_dict(collatex(analyse(storystitch.read(files))))).encode()


def compare(files: list[Path]) -> bytes:
    original, *retellings = storystitch.read(files)
    return json.dumps(storystitch.compare(original, retellings).to_dict()).encode()


def through_neo4j(files: list[Path]) -> bytes:
    with storystitch.connect() as db:
        story = f"benchmark-{time.time_ns()}"
        db.ingest(story, storystitch.read(files))
        db.stitch(story)
        return json.dumps(db.timeline(story).to_dict()).encode()


def texts(files: list[Path]) -> list[str]:
    return [passage.text for one in storystitch.read(files) for passage in one.passages]


def models_alone(files: list[Path]) -> None:
    passages = texts(files)
    list(parse(passages))
    encoder.load().compute(passages)


def models_untuned(files: list[Path]) -> None:
    """The same two models as their own manuals would run them: padded batches in text order."""
    import onnxruntime
    from tokenizers import Tokenizer

    passages, model = texts(files), ModelFiles(encoder.DEFAULT)
    list(pipeline().pipe(passages))
    tokenizer = Tokenizer.from_file(str(model.require("tokenizer.json")))
    tokenizer.enable_padding()
    session = onnxruntime.InferenceSession(model.require("onnx/model.onnx"))
    for start in range(0, len(passages), 32):
        batch = tokenizer.encode_batch(passages[start : start + 32])
        ids, mask = np.array([[one.ids, one.attention_mask] for one in batch]).swapaxes(0, 1)
        session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})


def timed(job: Job, file: Path, downloads: Path) -> Cost:
    with tempfile.TemporaryDirectory() as cache:
        for download in downloads.iterdir():
            if download.is_dir() and not download.name.startswith(("vectors", "verdicts")):
                Path(cache, download.name).symlink_to(download)
        os.environ["STORYSTITCH_CACHE"] = cache
        job(demo.files("narrative"))
        start = time.perf_counter()
        job([file])
        seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Cost(seconds, peak / (1e9 if sys.platform == "darwin" else 1e6))


def measure(name: str, job: Job, file: Path, against: Cost | None = None, runs: int = 1) -> Cost:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as process:
        costs = [process.submit(timed, job, file, cache_dir()).result() for _ in range(runs)]
    cost = sorted(costs)[runs // 2]
    ratio = cost.seconds / (against or cost).seconds
    print(f"{name:28}{cost.seconds:7.1f} s{ratio:7.2f} x{cost.gigabytes:6.1f} GB", flush=True)
    return cost


def methods(file: Path) -> None:
    default = measure("default", run, file, runs=SHORT_RUNS)
    measure("paper", partial(run, method="paper"), file, default, SHORT_RUNS)
    measure("CollateX", run_collatex, file, default, SHORT_RUNS)


def floor(file: Path) -> None:
    alone = measure("spaCy and encoder alone", models_alone, file)
    measure("the same, untuned", models_untuned, file, alone)
    whole = measure("run", run, file, alone)
    measure("run --no-entailment", partial(run, entailment=False), file, alone)
    with tempfile.TemporaryDirectory() as home:
        os.environ["STORYSTITCH_HOME"] = home
        server.start(Home.locate())
        try:
            measure("through a new server, to run", through_neo4j, file, whole)
            measure("through a warm one, to run", through_neo4j, file, whole)
        finally:
            server.stop(Home.locate())


def scale(file: Path) -> None:
    once = measure("run", run, file)
    for name, separate in (("tellings 10 times as long", False), ("10 times the tellings", True)):
        with saved(copies(storystitch.read(file), COPIES, separate=separate)) as larger:
            measure(name, run, larger, once)


def retold(file: Path) -> None:
    """The file's first telling is the original, and its second is retold over and over."""
    original, retelling, *_ = storystitch.read(file)
    rows = [{"fragment": original.name, "id": p.id, "text": p.text} for p in original.passages]
    once = None
    for count in 1, RETELLINGS:
        with saved(rows + copies([retelling], count, separate=True)) as larger:
            once = measure(f"compare {count}", compare, larger, once)


@contextmanager
def saved(rows: list[dict[str, str]]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "larger.jsonl")
        file.write_text("\n".join(map(json.dumps, rows)))
        yield file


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
    benchmarks = {one.__name__: one for one in (methods, floor, scale, retold)}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("file", type=Path)
    arguments = parser.parse_args()
    benchmarks[arguments.benchmark](arguments.file)
