"""Lining up an episode's tellings, verse by verse: a progressive multiple alignment."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import merge
from itertools import pairwise

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from storystitch.export.excerpts import Excerpt

_LEAST_WEIGHT = 0.01

_Row = list[Excerpt]


def aligned_rows(
    columns: Mapping[str, Sequence[Excerpt]], links: "nx.Graph[Excerpt]"
) -> list[_Row]:
    """Return rows that put the surest partners side by side, and keep every column in order."""
    rows: list[_Row] = []
    for telling in _closest_first(sorted(columns), links):
        rows = list(_with_column(rows, columns[telling], links))
    row_of = {excerpt: row for row in rows for excerpt in row}
    # Where one telling takes two verses for another's one, the spare verse joins its neighbour.
    for column in columns.values():
        for neighbour, spare in (*pairwise(column), *pairwise(column[::-1])):
            if len(row_of[spare]) == 1 and any(one in links[spare] for one in row_of[neighbour]):
                row_of[neighbour].append(row_of[spare].pop())
                row_of[spare] = row_of[neighbour]
    return [row for row in rows if row]


def _closest_first(tellings: list[str], links: "nx.Graph[Excerpt]") -> Iterator[str]:
    """Start from the two that share most, since what is aligned first is never revised."""
    shared: dict[tuple[str, str], float] = defaultdict(float)
    for a, b, weight in links.edges(data="weight"):
        shared[a.telling, b.telling] += weight
        shared[b.telling, a.telling] += weight
    pull = dict.fromkeys(tellings, 0.0)
    if shared:
        pull[max(sorted(shared), key=shared.__getitem__)[0]] = 1
    while pull:
        yield (chosen := max(pull, key=pull.__getitem__))
        pull = {one: so_far + shared[one, chosen] for one, so_far in pull.items() if one != chosen}


def _with_column(
    rows: Sequence[_Row], column: Sequence[Excerpt], links: "nx.Graph[Excerpt]"
) -> Iterator[_Row]:
    number = {excerpt: i for i, row in enumerate(rows) for excerpt in row}
    weights = np.zeros((len(rows), len(column)))
    for j, excerpt in enumerate(column):
        for partner, link in links[excerpt].items():
            if partner in number:
                weights[number[partner], j] += max(link["weight"], _LEAST_WEIGHT)
    ends = [(-1, -1), *_heaviest_chain(weights), (len(rows), len(column))]
    for (above, before), (i, j) in pairwise(ends):
        alone = ([excerpt] for excerpt in column[before + 1 : j])
        yield from merge(rows[above + 1 : i], alone, key=_place)
        if i < len(rows):
            yield [*rows[i], column[j]]


def _heaviest_chain(weights: NDArray[np.float64]) -> list[tuple[int, int]]:
    """Return the cells, each below and right of the last, whose weights have the greatest sum."""
    total = np.zeros(np.add(weights.shape, 1))
    for i, row in enumerate(weights):
        total[i + 1, 1:] = np.maximum.accumulate(np.maximum(total[i, 1:], total[i, :-1] + row))
    chain, (i, j) = [], weights.shape
    while total[i, j]:
        if total[i, j] == total[i - 1, j]:
            i -= 1
        elif total[i, j] == total[i, j - 1]:
            j -= 1
        else:
            i, j = i - 1, j - 1
            chain.append((i, j))
    return chain[::-1]


def _place(row: _Row) -> int:
    return min(excerpt.middle for excerpt in row)
