"""Small accounts for the tests, and what every timeline of testimony must keep."""

from dataclasses import replace

import networkx as nx
from stitching.tellings import telling

import storystitch
from storystitch.model import Correction

FIRE = """
    The foreman unlocked the warehouse.
    A lamp fell into the straw.
    The roof caught fire.
    The brigade pumped water from the canal.
    The north wall collapsed."""


def account(name, text, speaker=None):
    """One passage a line. A line may open with a question and a bar."""
    told = telling(name, text)
    lines = ((passage, *passage.text.rpartition(" | ")) for passage in told.passages)
    passages = (
        replace(passage, text=answer, question=question or None, speaker=speaker)
        for passage, question, _, answer in lines
    )
    return replace(told, passages=tuple(passages))


def stitched(*rulings, kind="testimony", **texts):
    fragments = [account(name, text) for name, text in texts.items()]
    corrections = [Correction(*ruling) for ruling in rulings]
    timeline = storystitch.stitch(fragments, kind=kind, corrections=corrections)
    held = [ref for event in (*timeline.events, *timeline.unplaced) for ref in event.mentions]
    assert sorted(held) == sorted(ref for f in timeline.fragments for ref, _ in f.mentions())
    assert nx.is_directed_acyclic_graph(nx.DiGraph(timeline.order))
    at = {ref: n for n, event in enumerate(timeline.events) for ref in event.mentions}
    for fragment in timeline.fragments:
        assert [p.id for p in fragment.passages] == sorted(
            (p.id for p in fragment.passages), key=lambda id: int(id[len(fragment.name) :])
        )
        unmoved = (r for r, _ in fragment.mentions() if r.passage_ref not in timeline.out_of_order)
        places = [at[ref] for ref in unmoved if ref in at]
        assert places == sorted(places)
    return timeline


def out_of_order(timeline):
    return [ref.passage for ref in timeline.out_of_order]


def event_of(timeline, passage, word=None):
    return next(
        event
        for event in timeline.events
        for ref in event.mentions
        if ref.passage == passage and word in (None, timeline.words(ref))
    )


def own_order(timeline, name):
    told = (ref.passage for e in timeline.events for ref in e.mentions if ref.fragment == name)
    return list(dict.fromkeys(told))
