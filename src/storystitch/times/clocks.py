"""A time on the clock, and reading one from the words that matched a pattern."""

from collections.abc import Mapping
from dataclasses import dataclass

from storystitch.lang import en

HOUR, HALF_DAY, DAY = 60, 720, 1440

_ROUGH = 15  # Minutes either way, for "about".
_SHORTLY = 10


@dataclass(frozen=True, slots=True, eq=False)
class Clock:
    """Two are equal if they may be one time, as "twenty minutes of twelve" and "11.40 p.m." may."""

    hour: int
    """Of 24, or from 0 to 11 where the half of the day is not known."""
    minute: int
    half_known: bool = True
    early: int = 0
    """The minutes by which the words allow it to be earlier,"""
    late: int = 0
    """and later."""

    @property
    def minutes(self) -> int:
        return self.hour * HOUR + self.minute

    def allows(self, other: "Clock") -> bool:
        """Tell whether the two may be one time, given how roughly each is said."""
        period = DAY if self.half_known and other.half_known else HALF_DAY
        ahead = (other.minutes - self.minutes) % period
        return ahead <= self.late + other.early or period - ahead <= self.early + other.late

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Clock):
            return NotImplemented
        period = DAY if self.half_known and other.half_known else HALF_DAY
        return (self.minutes - other.minutes) % period == 0

    def __hash__(self) -> int:
        return self.minutes % HALF_DAY


def read_clock(fields: Mapping[str, str]) -> Clock:
    """Return the value of the lower-case groups of one of `en.CLOCK_PATTERNS`."""
    minutes, half_known = _hour(fields)
    if "minute" in fields:
        minutes += _number(fields["minute"])
    if "way" in fields:
        offset = en.HOUR_FRACTIONS.get(fields.get("fraction", "")) or _number(fields["offset"])
        minutes += -offset if fields["way"] in en.BEFORE_THE_HOUR else offset
    early = late = _ROUGH * ("roughly" in fields)
    if side := fields.get("side"):
        early, late = (_SHORTLY, 0) if side in en.BEFORE_THE_HOUR else (0, _SHORTLY)
    if first := fields.get("other") or fields.get("from"):
        hour, _, minute = first.replace(".", ":").partition(":")
        early += (minutes - _number(hour) * HOUR - int(minute or 0)) % HALF_DAY
    return Clock(
        *divmod(minutes % (DAY if half_known else HALF_DAY), HOUR), half_known, early, late
    )


def within_part(minutes: int, part: str) -> int:
    """Put a time on the dial in a part of the day. In a night it may be past 24 hours.

    >>> [within_part(hour * HOUR, "night") // HOUR for hour in (11, 0, 2)]
    [23, 24, 26]
    """
    middle = sum(en.DAY_PARTS[part]) * HOUR // 2
    return min(range(minutes % HALF_DAY, 2 * DAY, HALF_DAY), key=lambda one: abs(one - middle))


def hour_of_24(hour: int, half: str) -> int:
    return hour % 12 + 12 * (half == "p") if hour <= 12 else hour


def _hour(fields: Mapping[str, str]) -> tuple[int, bool]:
    """Return the hour in minutes, and whether the words say which half of the day it is in."""
    if "named" in fields:
        return en.NAMED_HOURS[fields["named"]] * HOUR, True
    hour = _number(fields["hour"])
    if "half" in fields:
        return hour_of_24(hour, fields["half"]) * HOUR, True
    if "part" in fields:
        return within_part(hour * HOUR, fields["part"]), True
    return hour * HOUR, hour > 12 or fields["hour"].startswith("0") or "military" in fields


def _number(words: str) -> int:
    return round(en.read_numeral(words).value)
