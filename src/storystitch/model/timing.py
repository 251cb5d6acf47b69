"""When an event of testimony happened."""

from dataclasses import dataclass
from typing import Literal

from storystitch.model.refs import Span

Basis = Literal["stated", "reckoned", "carried", "corrected"]


@dataclass(frozen=True, slots=True)
class Timing:
    """Values are in TIMEX3, and never say more than the witnesses did.

    A day is `1912-04-14`, `XXXX-04-14` or, for some Sunday, `XXXX-WXX-7`. A clock time follows its
    day, as in `1912-04-14T23:40`, or stands alone as `T23:40` where nobody names the day.
    """

    date: str | None
    """None if it is only known to lie between `earliest` and `latest`, on no one known day."""
    basis: Basis
    """stated: a witness gives it. reckoned: counted from a stated time, as in "ten minutes later".
    carried: it is told after one time, or before another. corrected: a person set it."""
    earliest: str | None = None
    latest: str | None = None
    """The bounds allow for "about", and for clocks that disagree. None is no bound."""
    minute: int | None = None
    """Where to draw it: minutes from the midnight that opens the story's first day. It is an
    estimate unless `date` has a clock time."""
    sources: tuple[Span, ...] = ()
    """The words that it rests on."""
