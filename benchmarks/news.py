"""What news costs beside narrative on the same text, and the memory of 1,000 articles.

python benchmarks/news.py ECB_PLUS_DOCUMENTS [--articles 1000]

Each kind runs in a fresh process, with the models downloaded and no vectors kept.
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import storystitch
from storystitch.ingest.cat_xml import read_fragment
from storystitch.learned import kept
from storystitch.model import Fragment, Kind


def articles(folder: Path, count: int) -> list[Fragment]:
    """Return `count` articles, going round again if the folder has fewer."""
    found = [read_fragment(path) for path in sorted(folder.rglob("*.xml"))[:count]]
    return [replace(one, name=str(n)) for n, one in enumerate(islice(cycle(found), count))]


def measure(folder: Path, count: int, kind: Kind) -> tuple[float, float]:
    """Return the seconds from text to timeline, and the process's peak gigabytes."""
    fragments = articles(folder, count)
    with tempfile.TemporaryDirectory() as empty:
        kept.cache_dir = lambda: Path(empty)
        start = time.perf_counter()
        storystitch.stitch(fragments, kind=kind)
        seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (1e9 if sys.platform == "darwin" else 1e6)


def in_a_fresh_process(folder: Path, count: int, kind: Kind) -> tuple[float, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, folder, count, kind).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--compared", type=int, default=60, help="articles to time as both kinds")
    parser.add_argument("--articles", type=int, default=1000, help="articles in the large story")
    arguments = parser.parse_args()
    in_a_fresh_process(arguments.folder, 1, "news")  # Any download happens here.
    narrative, _ = in_a_fresh_process(arguments.folder, arguments.compared, "narrative")
    news, _ = in_a_fresh_process(arguments.folder, arguments.compared, "news")
    print(
        f"{arguments.compared} articles: news {news:.1f} s, narrative {narrative:.1f} s, "
        f"ratio {news / narrative:.2f}",
        flush=True,
    )
    if arguments.articles:
        seconds, peak = in_a_fresh_process(arguments.folder, arguments.articles, "news")
        print(f"{arguments.articles} articles as one story: {seconds:.0f} s, {peak:.2f} GB")


if __name__ == "__main__":
    main()
