"""One reading order among the many that the merged graph allows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from storystitch.graph.event_graph import EventGraph
from storystitch.graph.passages import Passages
from storystitch.model import MentionRef
from storystitch.support.vectors import Indices, components

_MOST_A_TELLING = 3


class Moment(NamedTuple):
    """Passages whose events interleave, so that they are best read as a whole."""

    rows: list[int]
    events: list[MentionRef]
    """One mention of each event, in order."""


def moments(
    graph: EventGraph[MentionRef], passages: Passages, position: NDArray[np.float64]
) -> list[Moment]:
    """Order the events of `passages` by their steps, and beyond that by position."""
    events = [members for members in graph.events() if members[0].passage_ref in passages.index]
    number = {ref: n for n, members in enumerate(events) for ref in members}
    rows = [[passages.index[ref.passage_ref] for ref in members] for members in events]
    first_row = np.array([some[0] for some in rows], np.intp)
    steps = np.array([(number[a], number[b]) for a, b in graph.steps], np.intp).reshape(-1, 2)
    ties = np.array([(some[0], row) for some in rows for row in some[1:]], np.intp).reshape(-1, 2)
    moment = components(len(passages), *np.r_[ties, ties[:, ::-1], first_row[steps]].T, strong=True)
    centre = np.round(np.bincount(moment, position) / np.bincount(moment), 4)
    opening = np.unique(moment, return_index=True)[1]
    order = _sorted(list(zip(centre, opening, strict=True)), moment[first_row[steps]])
    turn = np.argsort(order)[moment]
    # Within a moment, each passage is read on for as long as it can be.
    keys = [
        (turn[min(some)], min(some), members[0].start)
        for some, members in zip(rows, events, strict=True)
    ]
    crowded = np.bincount(moment)[moment] > _MOST_A_TELLING * len(passages.sizes)
    result: list[Moment] = []
    seen: set[int] = set()
    for event in _sorted(keys, steps):
        new = [row for row in rows[event] if row not in seen]
        # A long chain of interleaved passages may still be parted where only new ones begin.
        if new == rows[event] and (
            not result or moment[new[0]] != moment[result[-1].rows[0]] or crowded[new[0]]
        ):
            result.append(Moment([], []))
        seen.update(new)
        result[-1].rows.extend(new)
        result[-1].events.append(events[event][0])
    return result


def _sorted(keys: Sequence[Any], steps: Indices) -> list[int]:
    """Sort the nodes of an acyclic graph, always taking the free one with the lowest key."""
    graph = nx.empty_graph(len(keys), nx.DiGraph)
    graph.add_edges_from((a, b) for a, b in steps.tolist() if a != b)
    return list(nx.lexicographical_topological_sort(graph, keys.__getitem__))
