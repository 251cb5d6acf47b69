"""Temporal awareness (UzZaman et al. 2013), as the stitching paper applies it to a path."""

from collections.abc import Collection, Hashable, Sequence
from itertools import combinations, pairwise, product
from typing import TypeVar

from storystitch.evaluate.tally import Tally

Item = TypeVar("Item", bound=Hashable)


def reduction(path: Sequence[Collection[Item]]) -> set[tuple[Item, Item]]:
    """Return the "before" relations between each node's items and the next node's."""
    return {edge for node, following in pairwise(path) for edge in product(node, following)}


def closure(path: Sequence[Collection[Item]]) -> set[tuple[Item, Item]]:
    """Return every "before" relation that the path implies."""
    return {edge for node, later in combinations(path, 2) for edge in product(node, later)}


def awareness(system: Sequence[Collection[Item]], reference: Sequence[Collection[Item]]) -> Tally:
    """Count each path's direct relations that the other path implies.

    >>> awareness(["a", "b", "c"], ["a", "bc"]).precision
    0.5
    """
    found, wanted = reduction(system), reduction(reference)
    return Tally(
        right=len(found & closure(reference)),
        found=len(found),
        recalled=len(wanted & closure(system)),
        wanted=len(wanted),
    )
