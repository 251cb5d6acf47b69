import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

from storystitch.graph.event_graph import EventGraph

NODES = range(9)
node = st.sampled_from(NODES)


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(st.sampled_from(["step", "step", "merge", "neighbours"]), node, node),
        min_size=8,
        max_size=30,
    )
)
def test_the_guard_refuses_exactly_what_would_make_a_cycle(requests):
    graph, plain, event = EventGraph(NODES), nx.empty_graph(NODES, nx.DiGraph), list(NODES)
    for kind, a, b in requests:
        if kind == "step":
            tried = nx.compose(plain, nx.DiGraph([(event[a], event[b])]))
            done = graph.add_step(a, b)
        elif event[a] == event[b]:
            assert not graph.merge(a, b)
            continue
        else:
            tried = nx.contracted_nodes(plain, event[a], event[b], self_loops=kind == "merge")
            done = graph.merge(a, b, neighbours=kind == "neighbours")
        assert done == nx.is_directed_acyclic_graph(tried)
        if done:
            plain = tried
            if kind != "step":
                event = [event[a] if one == event[b] else one for one in event]
        order = [event[members[0]] for members in graph.events()]
        assert all(order.index(x) < order.index(y) for x, y in plain.edges)


def test_neighbours_may_merge_but_not_across_a_triangle():
    assert EventGraph("ab", ["ab"]).merge("a", "b", neighbours=True)
    assert not EventGraph("abc", ["ab", "ac", "cb"]).merge("a", "b", neighbours=True)


def test_events_kept_apart_cannot_meet_through_a_third():
    graph = EventGraph("abc")
    graph.keep_apart("a", "b")
    assert graph.merge("a", "c")
    assert not graph.merge("c", "b")
