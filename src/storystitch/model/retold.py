"""What a comparison of retellings with their original finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from storystitch.model.fragments import Fragment


@dataclass(frozen=True, slots=True)
class Link:
    """A passage of a retelling tells some or all of the original's passage `reference`."""

    reference: str
    fragment: str
    passage: str
    confidence: float
    confirmed: bool = False


@dataclass(frozen=True, slots=True)
class Retelling:
    """One retelling, judged alone. Lists of passages are ids, in text order."""

    fragment: Fragment
    links: tuple[Link, ...]
    coverage: float
    """The share of the original's passages that it tells."""
    order: float | None
    """The share of pairs of those that it tells in their order. None if there is no pair."""
    omitted: tuple[str, ...]
    """The original's passages for which no match was found."""
    added: tuple[str, ...]
    """Its own passages for which no match was found."""
    surely_added: tuple[str, ...]
    """Those of `added` that are like nothing in the original."""

    @property
    def name(self) -> str:
        return self.fragment.name

    def surest(self) -> dict[str, Link]:
        """Return the best link to each passage of the original that it tells."""
        return {one.reference: one for one in sorted(self.links, key=lambda link: link.confidence)}


@dataclass(frozen=True, repr=False)
class ComparisonData:
    reference: Fragment
    retellings: tuple[Retelling, ...]
    """In the order given."""
    settings: Mapping[str, Any]
    notices: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.retellings)} retellings with {self.reference.name!r}>"
