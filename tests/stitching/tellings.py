"""Small stories for the tests, and ways to ask a timeline about them."""

from itertools import pairwise

import networkx as nx

from storystitch import Fragment, Passage


def telling(name, text):
    """One passage a line, with ids such as a1, a2."""
    lines = (line.strip() for line in text.strip().splitlines())
    return Fragment(name, tuple(Passage(f"{name}{n}", line) for n, line in enumerate(lines, 1)))


def parallels(timeline, *, conflict=False):
    return {(p.a.passage, p.b.passage) for p in timeline.parallels if p.conflict == conflict}


def merged_words(timeline):
    return [
        {f"{ref.passage} {timeline.mention(ref).text}" for ref in event.mentions}
        for event in timeline.events
        if len(event.mentions) > 1
    ]


def share_an_event(timeline, a, b):
    return any({a, b} <= {ref.passage for ref in event.mentions} for event in timeline.events)


def reading_order(timeline):
    return list(dict.fromkeys(ref.passage for event in timeline.events for ref in event.mentions))


def assert_sound(timeline):
    """The invariants that every narrative timeline keeps."""
    held = [ref for event in (*timeline.events, *timeline.unplaced) for ref in event.mentions]
    assert sorted(held) == sorted(ref for f in timeline.fragments for ref, _ in f.mentions())
    assert nx.is_directed_acyclic_graph(nx.DiGraph(timeline.order))
    position = {event.id: n for n, event in enumerate(timeline.events)}
    assert all(position[a] < position[b] for a, b in timeline.order if {a, b} <= position.keys())
    at = {ref: position[event.id] for event in timeline.events for ref in event.mentions}
    for fragment in timeline.fragments:
        places = [at[ref] for ref, _ in fragment.mentions() if ref in at]
        assert places == sorted(places)
    for previous, event in pairwise(timeline.events):
        assert event.guessed == ((previous.id, event.id) not in timeline.order)


def beekeeper():
    """An original, a retelling with a stray remark, and one told backwards."""
    original = """
        An old beekeeper lived alone at the edge of the forest.
        One night a bear smashed three of her hives.
        She dug a deep pit and covered it with branches.
        In the morning she found the mayor's son at the bottom.
        She pulled him out with a ladder and bandaged his ankle.
        The grateful mayor paid for a stone wall around her garden.
        That autumn her honey won first prize at the fair."""
    faithful = """
        There was an old woman who kept bees near the woods.
        A bear came and wrecked her beehives.
        So she dug a hole and hid it under branches.
        My phone battery died during the football match.
        The mayor was thankful and built her a wall."""
    backwards = """
        Her honey got a prize in the end.
        She used a ladder to get the boy out.
        Before that she had dug a deep pit as a trap.
        It all began when a bear destroyed the hives."""
    return telling("o", original), telling("f", faithful), telling("b", backwards)
