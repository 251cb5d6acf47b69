import sys
from importlib.util import find_spec
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import storystitch
from stitching.tellings import assert_sound, merged_words, telling
from storystitch import demo
from storystitch.graph.event_graph import EventGraph, chain_steps
from storystitch.graph.passages import by_content
from storystitch.ingest.analysis import analyse
from storystitch.stitcher.paper import bert, is_plot
from storystitch.stitcher.paper.algorithm import best_path, merge_most_similar
from storystitch.stitcher.paper.event_vectors import Terms


def algorithm_1(branches, vectors, alpha):
    """The paper's pseudocode, line for line, with no thought for speed."""
    model = nx.DiGraph()
    for branch in branches:
        nx.add_path(model, ["start", *branch, "end"])
    members = {node: [node] for branch in branches for node in branch}
    vector, zeroed = {node: np.array(vectors[node], float) for node in members}, set()

    def similarity(pair):
        a, b = (vector[node] for node in pair)
        lengths = np.linalg.norm(a) * np.linalg.norm(b)
        return 0 if pair in zeroed or not lengths else round(a @ b / lengths, 9)

    while len(members) > 1:
        a, b = pair = max(combinations(sorted(members), 2), key=similarity)
        if similarity(pair) < alpha:
            break
        merged = nx.contracted_nodes(model, a, b, self_loops=False)
        if nx.is_directed_acyclic_graph(merged):
            weights = [len(members[a]), len(members[b])]
            vector[a] = np.average([vector[a], vector[b]], axis=0, weights=weights)
            model, members[a] = merged, members[a] + members.pop(b)
            zeroed = {other for other in zeroed if a not in other}
        else:
            zeroed.add(pair)
    for _, target, edge in model.edges(data=True):
        edge["weight"] = len(members.get(target, ()))
    return model, members, nx.dag_longest_path_length(model)


@settings(max_examples=150)
@given(st.lists(st.integers(1, 5), min_size=1, max_size=4), st.integers(0), st.floats(0.3, 0.95))
def test_merging_and_the_best_path_equal_a_plain_transcription(lengths, seed, alpha):
    nodes = list(range(sum(lengths)))
    branches = [part.tolist() for part in np.split(np.array(nodes), np.cumsum(lengths)[:-1])]
    vectors = np.random.default_rng(seed).integers(-1, 3, (len(nodes), 3)).astype(float)
    model, members, most_mentions = algorithm_1(branches, vectors, alpha)

    graph = EventGraph(nodes, chain_steps(branches))
    list(merge_most_similar(graph, nodes, vectors @ vectors.T, alpha))
    path = best_path(graph, nodes)

    assert sorted(map(sorted, graph.events())) == sorted(map(sorted, members.values()))
    assert nx.is_path(model, ["start", *path, "end"])
    assert sum(len(members[node]) for node in path) == most_mentions


@pytest.fixture
def flair(unavailable):
    if not find_spec("flair"):
        unavailable("needs the paper extra: pip install '.[paper]'")


@pytest.mark.parametrize(
    "variant", ["tfidf", *(pytest.param(v, marks=pytest.mark.extras) for v in ("bert", "concat"))]
)
def test_each_variant_is_algorithm_1_on_its_vectors(variant, request):
    if variant != "tfidf":
        request.getfixturevalue("flair")
    fragments = by_content(analyse(storystitch.read(demo.files("narrative"))))
    branches = [[ref for ref, m in one.mentions() if is_plot(m)] for one in fragments]
    refs, terms, parts = [ref for branch in branches for ref in branch], Terms(fragments), []
    if variant != "bert":
        parts.append(terms.of(refs).toarray())
    if variant != "tfidf":
        centred = (raw := bert.bert_vectors(fragments, refs)) - raw.mean(axis=0)
        parts.append(centred / np.linalg.norm(centred, axis=1, keepdims=True))
    numbered = [[refs.index(ref) for ref in branch] for branch in branches]
    _, members, most_mentions = algorithm_1(numbered, np.hstack(parts), terms.threshold())

    timeline = storystitch.stitch(fragments, method="paper", variant=variant)

    assert_sound(timeline)
    events = {event.mentions for event in (*timeline.events, *timeline.unplaced)}
    assert events >= {tuple(sorted(refs[n] for n in some)) for some in members.values()}
    assert sum(len(event.mentions) for event in timeline.events) == most_mentions
    assert len(timeline.episodes) == len(timeline.events)
    assert any({"ferryman:5 slid", "miller:2 slid"} <= words for words in merged_words(timeline))


def test_the_threshold_is_midway_between_the_most_and_least_similar_fragments():
    same = "Wolves hunted deer."
    fragments = [telling("a", same), telling("b", same), telling("c", "Sailors mended nets.")]
    assert Terms(analyse(fragments)).threshold() == pytest.approx(0.5)


@pytest.mark.extras
def test_bert_vectors_are_the_last_layer_at_the_first_subword(flair):
    import torch
    from transformers import AutoModel, AutoTokenizer

    text = "The smith quenched the blade."
    [fragment] = analyse([telling("a", text)])
    [(ref, _)] = fragment.mentions()
    folder = bert._embeddings().base_model_name
    inputs = AutoTokenizer.from_pretrained(folder)(text, return_tensors="pt")
    with torch.no_grad():
        states = AutoModel.from_pretrained(folder)(**inputs).last_hidden_state[0].numpy()
    first = inputs.char_to_token(ref.start)
    assert first != inputs.char_to_token(ref.end - 1)
    assert bert.bert_vectors([fragment], [ref])[0] == pytest.approx(states[first], abs=1e-3)


def test_without_flair_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "flair.embeddings", None)
    monkeypatch.setattr(bert, "_embeddings", bert._embeddings.__wrapped__)
    with pytest.raises(storystitch.SetupError, match=r"pip install '\.\[paper\]'"):
        storystitch.stitch([telling("a", "Wolves hunted deer.")], method="paper")
