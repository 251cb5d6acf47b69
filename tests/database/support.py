"""Stories made to order, and ways to look behind the store's back."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from itertools import pairwise

from storystitch.cypher import story_node, timeline_nodes
from storystitch.cypher.transaction import Transaction
from storystitch.model import (
    Episode,
    Event,
    Fragment,
    Mention,
    MentionRef,
    Merge,
    Passage,
    Plan,
    TimelineData,
)


def telling(name, *sentences):
    return Fragment(name, tuple(Passage(f"{name}{n}", s) for n, s in enumerate(sentences, 1)))


def letters(*words):
    """Return analysed tellings in which each letter is a passage with one mention."""
    return tuple(
        Fragment(
            word,
            tuple(Passage(letter, letter, (Mention(0, 1, letter),)) for letter in word),
            analysed_as="narrative",
        )
        for word in sorted(words)
    )


def refs(fragments):
    """Return the mention of each letter."""
    return {ref.passage: ref for fragment in fragments for ref, _ in fragment.mentions()}


def text_order(fragments):
    return tuple(s for f in fragments for s in pairwise(ref for ref, _ in f.mentions()))


def plan(fragments, *events, merges=None, method="default"):
    """Return a plan, sound or not, whose path is `events`: each the letters merged into one."""
    ref = refs(fragments)
    home = {ref[letter]: event for event in events for letter in event}
    steps = text_order(fragments)
    if merges is None:
        merges = [pair for event in events for pair in pairwise(event)]
    path = tuple(Event(e, e, tuple(sorted(ref[letter] for letter in e))) for e in events)
    timeline = TimelineData(
        kind="narrative",
        settings={"method": method},
        fragments=fragments,
        episodes=(Episode("all", "All", path),),
        order=tuple(sorted({(home[a], home[b]) for a, b in steps if home[a] != home[b]})),
        merges=tuple(Merge(ref[a], ref[b], 1.0) for a, b in merges),
        collated=True,
    )
    return Plan(timeline, steps)


@contextmanager
def locked(driver, story):
    """Hold a story's lock in a transaction, which is rolled back unless the block commits it."""
    with driver.session() as session:
        transaction = session.begin_transaction(timeout=300)
        tx = Transaction(transaction, story)
        story_node.lock(tx)
        yield tx
        transaction.close()


def store(driver, story, planned):
    with locked(driver, story) as tx:
        timeline_nodes.write(tx, planned)
        tx.neo4j.commit()


def events_in(tx):
    """Return the story's events as sets of mentions, and the NEXT edges between them."""
    found = tx.neo4j.run(
        """
        MATCH (event:Event {story: $story})
        RETURN elementId(event), [(event)-[:NEXT]->(next) | elementId(next)],
          [(m)-[:REFERS_TO]->(event) | [m.fragment, m.passage, m.start, m.end]]
        """,
        story=tx.story,
    ).values()
    events = {id: frozenset(MentionRef(*m) for m in mentions) for id, _, mentions in found}
    return set(events.values()), [(events[a], events[b]) for a, nexts, _ in found for b in nexts]


def snapshot(db, story, where="true"):
    """Return all that the graph holds for a story, in a form that is free of its name."""
    rows = db.query(
        f"""
        MATCH (node {{story: $story}}) WHERE {where}
        RETURN labels(node) AS labels, properties(node) AS properties, COLLECT {{
          MATCH (node)-[edge]->(other) WITH edge, other, other AS node2
          WHERE {where.replace("node", "node2")}
          RETURN [type(edge), properties(edge), other.name, other.position]
        }} AS edges
        """,
        {"story": story},
    )
    for row in rows:
        own = ("story", "key", "name") if "Story" in row["labels"] else ("story", "key")
        row["properties"] = {k: v for k, v in row["properties"].items() if k not in own}
        row["labels"].sort()
        row["edges"].sort(key=_canonical)
    return sorted(map(_canonical, rows))


def _canonical(value):
    return json.dumps(value, sort_keys=True)


@contextmanager
def web_server(folder):
    """Serve a folder on loopback, and yield the address and a list of the requests made."""
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.path)

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as web:
        threading.Thread(target=web.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{web.server_port}", requests
        finally:
            web.shutdown()


_PAUSING = """
import sys
from storystitch.cli import main
from storystitch.cypher.transaction import Transaction

run, awaited = Transaction.run, sys.argv.pop(1)

def run_then_pause(self, name, /, **parameters):
    records = run(self, name, **parameters)
    if name == awaited:
        print("paused", flush=True)
        sys.stdin.readline()
    return records

Transaction.run = run_then_pause
main()
"""


@contextmanager
def paused_after(statement, *words):
    """Start a real command, and yield its process once it has run the named statement."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    arguments = [sys.executable, "-c", _PAUSING, statement, *map(str, words)]
    with subprocess.Popen(arguments, text=True, **pipes) as process:
        try:
            assert process.stdout.readline() == "paused\n", process.stderr.read()
            yield process
        finally:
            process.kill()
