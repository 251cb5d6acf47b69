"""Lines 5 to 15 of Algorithm 1: merge the most similar nodes, then find the best path."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from storystitch.graph.event_graph import EventGraph, Node

_DIGITS = 9  # Equal similarities must tie, whatever order they were summed in.


def merge_most_similar(
    graph: EventGraph[Node], nodes: Sequence[Node], products: NDArray[np.float64], threshold: float
) -> Iterator[tuple[Node, Node, float]]:
    """Merge nodes, most similar first, down to `threshold`, and yield each merge made.

    `products` holds the inner products of the nodes' vectors, and is overwritten. A merged node
    has the mean of its mentions' vectors; cosine ignores length, so their sum serves, and its
    inner products are the sums of theirs. Ties go to the earliest nodes.
    """
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-18))
    closed = np.eye(len(nodes), dtype=bool)

    def similarities(row: int) -> NDArray[np.float64]:
        cosines = np.round(products[row] / (lengths[row] * lengths), _DIGITS)
        return np.where(closed[row], -np.inf, cosines)

    # Upper bounds on each row's best, made exact only when the row comes to the top.
    bound = np.array([similarities(row).max() for row in range(len(nodes))])
    gone = np.zeros(len(nodes), bool)
    while bound[a := int(bound.argmax())] >= threshold:
        row = similarities(a)
        b = int(row.argmax())
        if row[b] < bound[a]:
            bound[a] = row[b]
        elif graph.merge(nodes[a], nodes[b], neighbours=True):
            yield nodes[a], nodes[b], float(row[b])
            products[a] += products[b]
            products[:, a] += products[:, b]
            lengths[a] = np.sqrt(max(products[a, a], 1e-18))
            gone[b] = closed[:, b] = closed[b] = True
            closed[a] = closed[:, a] = gone
            closed[a, a] = True
            bound = np.maximum(bound, updated := similarities(a))
            bound[a], bound[b] = updated.max(), -np.inf
        else:
            closed[a, b] = closed[b, a] = True


def best_path(graph: EventGraph[Node], nodes: Sequence[Node]) -> list[Node]:
    """Return one node of each event on the start-to-end path that holds the most mentions.

    The heaviest path of all is such a path: one that stopped short could be made heavier.
    """
    number = {node: n for n, node in enumerate(nodes)}
    events = [[number[node] for node in event] for event in graph.events() if event[0] in number]
    first = {member: min(event) for event in events for member in event}
    before = defaultdict(set)
    for earlier, later in graph.steps:
        if not graph.same(earlier, later):
            before[first[number[later]]].add(first[number[earlier]])
    weight: dict[int, int] = {}

    def heaviest(choices: set[int]) -> int:
        return max(choices, key=lambda event: (weight[event], -event))

    for event in events:
        previous = before[min(event)]
        weight[min(event)] = len(event) + (weight[heaviest(previous)] if previous else 0)
    path = [heaviest(set(weight))]
    while before[path[-1]]:
        path.append(heaviest(before[path[-1]]))
    return [nodes[event] for event in reversed(path)]
