"""A user's own motifs, and where the tellings show them."""

from dataclasses import dataclass

from storystitch.model.refs import Span


@dataclass(frozen=True, slots=True)
class Sighting:
    at: Span
    """The words of one passage that come nearest to the motif."""
    sure: bool


@dataclass(frozen=True, slots=True)
class Motif:
    text: str
    sightings: tuple[Sighting, ...]
    """One for each telling that may have it."""
