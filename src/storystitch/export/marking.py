"""Cutting an excerpt where its mentions and its differing words begin and end."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from storystitch.export.excerpts import Excerpt


class Mark(NamedTuple):
    start: int
    end: int
    number: int
    """Which mention or difference it is."""


class Piece(NamedTuple):
    text: str
    mention: int | None
    difference: int | None


def pieces(
    excerpt: Excerpt, mentions: Iterable[Mark], differing: Iterable[Mark]
) -> Iterator[Piece]:
    """Yield all the text in order. Where marks of one sort overlap, the shortest shows."""
    layers = [
        sorted(marks, key=lambda mark: mark.end - mark.start) for marks in (mentions, differing)
    ]
    edges = {edge for marks in layers for mark in marks for edge in (mark.start, mark.end)}
    inner = sorted(edge for edge in edges if excerpt.start < edge < excerpt.end)
    for start, end in pairwise([excerpt.start, *inner, excerpt.end]):
        covering = (
            next((mark.number for mark in marks if mark.start <= start < mark.end), None)
            for marks in layers
        )
        yield Piece(excerpt.text[start - excerpt.start : end - excerpt.start], *covering)
