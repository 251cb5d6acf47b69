"""Where tellings disagree on a fact."""

from dataclasses import dataclass
from typing import Literal

from storystitch.model.refs import Span

Agreement = Literal["agrees", "differs", "related"]
"""Passages are only `related` where neither of the others is known."""

DifferenceKind = Literal["number", "name", "place", "time", "negation", "agent", "thing", "outcome"]


@dataclass(frozen=True, slots=True)
class Difference:
    """One dispute, with all the words that take a side in it."""

    kind: DifferenceKind
    variants: tuple[tuple[Span, ...], ...]
    """The words on each side. The first of a side best stand for it."""
    events: tuple[str, ...]
    """Ids of the events that the words belong to, in story order."""
    confidence: float
    confirmed: bool = False
