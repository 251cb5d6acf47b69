"""Who is who."""

from dataclasses import dataclass

from storystitch.model.refs import MentionRef, Span


@dataclass(frozen=True, slots=True)
class Appearance:
    """Words that stand for a character: a name, a description or a pronoun."""

    at: Span
    called: str
    """The name or description, as its telling most often spells it. A pronoun has that of the
    words that it points back to."""
    roles: tuple[tuple[MentionRef, str], ...] = ()
    """The mentions in which these words are the agent, patient, recipient or other."""
    pronoun: bool = False


@dataclass(frozen=True, slots=True)
class Character:
    """One part in the story, whoever plays it and whatever each telling calls them."""

    id: str
    name: str
    appearances: tuple[Appearance, ...]
    """By telling, and then in text order."""
    confidence: float | None = None
    """That of its least certain join of two tellings; None if one telling alone has it."""
    confirmed: bool = False
    """A person joined, parted or named it."""
