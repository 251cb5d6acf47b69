"""Neo4j has the last word on every merge."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from database.support import events_in, letters, locked, plan, refs, snapshot, store, text_order
from storystitch.app.public_timeline import public
from storystitch.cypher import guarded_merges
from storystitch.cypher.guarded_merges import Refused
from storystitch.cypher.statements import sections, statement
from storystitch.graph.event_graph import EventGraph
from storystitch.model import Event, Merge

TELLINGS = letters("abcde", "fghi", "jklm")
REF = refs(TELLINGS)
UNPRUNED = dict.fromkeys(REF.values(), 0)
PAIRS = st.lists(st.tuples(*[st.sampled_from(sorted(REF.values()))] * 2), max_size=14)


@pytest.fixture(scope="module")
def alphabet(db):
    db.ingest("alphabet", TELLINGS)
    return "alphabet"


@settings(max_examples=120)
@given(pairs=PAIRS, neighbours=st.booleans(), pruned=st.booleans())
def test_cypher_and_python_agree_on_every_merge(driver, alphabet, pairs, neighbours, pruned):
    """With the real ranks, and with ranks of zero, which leave it all to the path search."""
    graph = EventGraph(REF.values(), text_order(TELLINGS))
    merges = [Merge(a, b, 1.0) for a, b in pairs]
    impossible = [
        m
        for m in merges
        if not (graph.merge(m.a, m.b, neighbours=neighbours) or graph.same(m.a, m.b))
    ]
    path = ["".join(ref.passage for ref in event) for event in graph.events()]
    ranks = guarded_merges.ranks(plan(TELLINGS, *path)) if pruned else UNPRUNED
    with locked(driver, alphabet) as tx:
        guarded_merges.seed(tx, ranks, graph.steps)
        assert guarded_merges.merge(tx, merges, neighbours=neighbours) == impossible
        events, edges = events_in(tx)
    assert events == set(map(frozenset, graph.events()))
    members = {ref: event for event in events for ref in event}
    expected = {(members[a], members[b]) for a, b in graph.steps if not graph.same(a, b)}
    assert set(edges) == expected
    assert len(edges) == len(expected)
    assert networkx.is_directed_acyclic_graph(networkx.DiGraph(edges))


@settings(max_examples=60)
@given(
    pairs=PAIRS,
    neighbours=st.booleans(),
    rises=st.lists(st.sampled_from([0, 0, 0, 0, 1]), min_size=len(REF), max_size=len(REF)),
)
def test_no_choice_of_ranks_lets_a_cycle_in(driver, alphabet, pairs, neighbours, rises):
    ranks, rise = {}, iter(rises)
    for fragment in TELLINGS:
        rank = 0
        for ref, _ in fragment.mentions():
            ranks[ref] = rank = rank + next(rise)
    with locked(driver, alphabet) as tx:
        guarded_merges.seed(tx, ranks, text_order(TELLINGS))
        guarded_merges.merge(tx, [Merge(a, b, 1.0) for a, b in pairs], neighbours=neighbours)
        assert networkx.is_directed_acyclic_graph(networkx.DiGraph(events_in(tx)[1]))


def test_ranks_that_hide_a_path_are_refused(driver, alphabet):
    with locked(driver, alphabet) as tx, pytest.raises(Refused, match="lowers the rank"):
        guarded_merges.seed(tx, UNPRUNED | {REF["b"]: 1}, text_order(TELLINGS))


@pytest.mark.parametrize(
    ("tellings", "events", "merges", "method"),
    [
        pytest.param(("ab", "cd"), ("ad", "bc"), ("bc", "da"), "default", id="crossing"),
        pytest.param(("abc",), ("ac", "b"), ("ac",), "paper", id="around a third"),
        pytest.param(("ab",), ("ab",), ("ab",), "default", id="neighbours"),
        # After the first two merges, a->b and a->y->b: the direct edge must not hide the other.
        pytest.param(("ab", "xyz"), ("axbz", "y"), ("ax", "bz", "ab"), "paper", id="triangle"),
        pytest.param(("ab", "xyz"), ("axbz", "y"), ("ax", "bz", "ba"), "paper", id="reversed"),
    ],
)
def test_a_cyclic_merge_is_refused(db, driver, story, tellings, events, merges, method):
    fragments = letters(*tellings)
    db.ingest(story, fragments)
    store(driver, story, plan(fragments, *"".join(tellings)))
    before = snapshot(db, story)
    a, b = merges[-1]
    with pytest.raises(
        Refused, match=rf"merging \w+#{a}@0 with \w+#{b}@0 would put an event before"
    ):
        store(driver, story, plan(fragments, *events, merges=merges, method=method))
    assert snapshot(db, story) == before


def test_the_paper_method_merges_neighbours_and_drops_the_loop(db, driver, story):
    fragments = letters("abc")
    db.ingest(story, fragments)
    store(driver, story, plan(fragments, "ab", "c", method="paper"))
    assert db.timeline(story).order == (("ab", "c"),)
    assert db.check(story) == []


def test_a_plan_that_differs_from_its_own_merges_is_refused(db, driver, story):
    fragments = letters("ab", "cd")
    db.ingest(story, fragments)
    sound = plan(fragments, "ac", "b", "d")

    def changed(**fields):
        return replace(sound, timeline=replace(sound.timeline, **fields))

    ref = refs(fragments)
    for unsound, reason in [
        (changed(merges=()), "planned events"),
        (changed(order=sound.timeline.order[:1]), "planned order"),
        (changed(unplaced=(Event("again", "", (ref["d"],)),)), "exactly one event"),
        (plan(fragments, "b", "ac", "d"), "runs against its order"),
        (replace(sound, steps=(*sound.steps, (ref["d"], ref["c"]))), "cycle"),
        (plan(letters("ab", "cde"), *"abcde"), "the story has not"),
    ]:
        with pytest.raises(Refused, match=reason):
            store(driver, story, unsound)
    store(driver, story, sound)
    assert db.timeline(story) == public(sound.timeline)


def test_two_writers_cannot_make_a_cycle_between_them(db, driver, story):
    """With a->b and c->d, merging b with c and d with a are each harmless, and share no node."""
    fragments = letters("ab", "cd")
    ref = refs(fragments)
    db.ingest(story, fragments)
    with locked(driver, story) as tx:
        guarded_merges.seed(tx, dict.fromkeys(ref.values(), 0), text_order(fragments))
        tx.neo4j.commit()

    def second_writer():
        with locked(driver, story) as tx:
            refused = guarded_merges.merge(tx, [Merge(ref["d"], ref["a"], 1.0)], neighbours=False)
            tx.neo4j.commit()
        return refused

    with ThreadPoolExecutor(1) as thread, locked(driver, story) as first:
        assert guarded_merges.merge(first, [Merge(ref["b"], ref["c"], 1.0)], neighbours=False) == []
        second = thread.submit(second_writer)
        while not any(
            row["status"].startswith("Blocked") and "story.locked" in row["currentQuery"]
            for row in db.query("SHOW TRANSACTIONS YIELD status, currentQuery")
        ):
            assert not second.done()
            time.sleep(0.05)
        first.neo4j.commit()
        assert len(second.result(60)) == 1


def operators(driver, cypher):
    waiting = [driver.execute_query(f"EXPLAIN {cypher}").summary.plan]
    while waiting:
        step = waiting.pop()
        waiting += step.get("children", ())
        yield step["operatorType"].split("@")[0], step["args"].get("Details", "")


def test_the_guard_is_a_pruned_breadth_first_search(driver, alphabet):
    found = list(operators(driver, statement("guarded_merges.merge")))
    [details] = [details for name, details in found if name == "ShortestPath"]
    assert "rank" in details
    assert not [name for name, _ in found if "VarLength" in name or "Conditional" in name]


@pytest.mark.parametrize(
    "file", ["event_nodes", "fragment_nodes", "guarded_merges", "revising", "timeline_nodes"]
)
def test_no_statement_scans_the_graph_for_each_row(driver, alphabet, file):
    for name, section in sections(file).items():
        if "$rows" in section.cypher:
            assert not [op for op, _ in operators(driver, section.cypher) if "Scan" in op], name


@settings(max_examples=40)
@given(
    sources=st.sets(st.sampled_from("abcdefghijklm"), min_size=1, max_size=3),
    targets=st.sets(st.sampled_from("abcdefghijklm"), min_size=1, max_size=3),
)
def test_path_between_finds_a_shortest_path(driver, alphabet, sources, targets):
    planned = plan(TELLINGS, "af", "b", "j", "ck", "d", "eg", "hl", "i", "m")
    graph = networkx.DiGraph(planned.timeline.order)
    starts, ends = ({e for e in graph if side.intersection(e)} for side in (sources, targets))
    lengths = [
        len(networkx.shortest_path(graph, a, b))
        for a in starts
        for b in ends - {a}
        if networkx.has_path(graph, a, b)
    ]
    with locked(driver, alphabet) as tx:
        guarded_merges.build_events(tx, planned, guarded_merges.ranks(planned))
        found = guarded_merges.path_between(
            tx, [REF[s] for s in sources], [REF[t] for t in targets]
        )
    named = {event.mentions: event.id for event in planned.timeline.events}
    path = [named[event] for event in found]
    assert len(path) == min(lengths, default=0)
    if path:
        assert path[0] in starts and path[-1] in ends and networkx.is_path(graph, path)
