"""How large a story fits in the local server's heap.

    python benchmarks/heap.py FILE... --heap 4g --mentions 100000 200000

With --mentions, the tellings are repeated until the story has that many. It is put through each of
the largest transactions, on a server of its own. The kilobytes are the peak of Neo4j's own count
of transaction memory, which it holds to 70% of the heap.
"""

import argparse
import os
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import storystitch
from storystitch import DatabaseError, Fragment
from storystitch.app.database import Database
from storystitch.app.planning import analyse_as
from storystitch.cypher.local import server
from storystitch.cypher.local.home import Home

IN_USE = "SHOW TRANSACTIONS YIELD estimatedUsedHeapMemory AS bytes RETURN sum(bytes) AS bytes"


def mentions_in(fragments: Sequence[Fragment]) -> int:
    return sum(len(passage.mentions) for one in fragments for passage in one.passages)


def lengthened(fragments: Sequence[Fragment], mentions: int) -> list[Fragment]:
    """Return the tellings, each going round again until they have `mentions` between them."""
    longer = []
    for one in fragments:
        share = mentions * mentions_in([one]) // mentions_in(fragments)
        passages = []
        for number in count():
            passage = one.passages[number % len(one.passages)]
            if (share := share - len(passage.mentions)) < 0:
                break
            passages.append(replace(passage, id=str(number)))
        longer.append(replace(one, passages=tuple(passages)))
    return longer


def peak_bytes(db: Database, step: Callable[[], object]) -> int:
    peak = 0
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(step)
        while wait([running], timeout=0.25).not_done:
            with suppress(DatabaseError):  # The step's own error says more.
                peak = max(peak, db.query(IN_USE)[0]["bytes"] or 0)
        running.result()
    return peak


def measure(story: list[Fragment], folder: Path) -> None:
    mentions, dump = mentions_in(story), folder / "dump.json"
    print(f"{mentions:,} mentions", flush=True)
    with storystitch.connect() as db:
        steps = {
            "ingest": lambda: db.ingest("large", story, kind=story[0].analysed_as),
            "stitch": lambda: db.stitch("large"),
            "stitch again": lambda: db.stitch("large"),
            "dump": lambda: db.dump("large", dump),
            "load --replace": lambda: db.load(dump, replace=True),
            "remove": lambda: db.remove("large"),
        }
        for name, step in steps.items():
            try:
                kilobytes = peak_bytes(db, step) / mentions / 1000
            except DatabaseError as error:
                print(f"  {name:16}{error}", flush=True)
                return
            print(f"  {name:16}{kilobytes:5.1f} KB a mention", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--kind", default="narrative")
    parser.add_argument("--heap", default="4g")
    parser.add_argument("--mentions", type=int, nargs="+", default=[None])
    arguments = parser.parse_args()
    fragments = analyse_as(storystitch.read(arguments.files), arguments.kind)
    os.environ.pop("NEO4J_URI", None)
    for mentions in arguments.mentions:
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(STORYSTITCH_HOME=folder, STORYSTITCH_HEAP=arguments.heap)
            try:
                measure(lengthened(fragments, mentions) if mentions else fragments, Path(folder))
            finally:
                server.stop(Home.locate())


if __name__ == "__main__":
    main()
