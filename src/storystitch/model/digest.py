"""The developments of a news story that an editor would list."""

from dataclasses import dataclass
from typing import Literal

from storystitch.model.refs import PassageRef, Span

Dating = Literal["stated", "reported", "corrected"]


@dataclass(frozen=True, slots=True)
class DigestLine:
    """One development, however often it is told."""

    quote: Span
    """A whole statement of it, in one source's words."""
    date: str | None
    """A TIMEX3 value no finer than a day. For a plan or forecast, the day that it was made."""
    dating: Dating
    """stated: a source gives the date. reported: none does, so it is that of the quoted report, and
    the development came on or before it. corrected: a person set it."""
    events: tuple[str, ...]
    """The ids of the events that the quote tells."""
    tellings: tuple[PassageRef, ...]
    """A passage for each article that tells it, the quoted one first."""
    rank: int
    """From 1, for the line that matters most."""
    listed: bool = True
    """It is in the digest when no length is asked for."""
    prospective: bool = False
    """It is a plan or a forecast, and has not happened."""
