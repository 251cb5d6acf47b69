"""Dates in words, never more precise than their sources gave them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from storystitch.model import Development, Event
from storystitch.times.comparing import days_of

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_SEASONS = {"SP": "spring", "SU": "summer", "FA": "autumn", "WI": "winter"}
_CALENDAR_DATE = re.compile(r"(\d{4})(?:-(0[1-9]|1[0-2])(?:-(\d\d)(?:T(?:(\d\d):(\d\d))?.*)?)?)?")


class Moment(NamedTuple):
    """The parts of a date, as far as they are known."""

    year: int
    month: int | None = None
    day: int | None = None
    hour: int | None = None
    minute: int | None = None


def moment(value: str) -> Moment | None:
    """Read a calendar date of any precision. Weeks, seasons and decades are not such dates."""
    if match := _CALENDAR_DATE.fullmatch(value):
        return Moment(*(int(part) for part in match.groups() if part))
    return None


def date_in_words(value: str | None) -> str:
    """Put a TIMEX3 date into words.

    >>> [date_in_words(value) for value in ("2004", "2004-12", "2004-12-26T07:58")]
    ['2004', 'Dec 2004', '26 Dec 2004, 07:58']
    >>> [date_in_words(value) for value in ("2013-W27", "2013-SU", "198X")]
    ['week of 1 Jul 2013', 'summer 2013', '1980s']
    """
    if not value:
        return ""
    if when := moment(value):
        day = " ".join(map(str, filter(None, [when.day, when.month and MONTHS[when.month - 1]])))
        date = f"{day} {when.year}".lstrip()
        return date if when.hour is None else f"{date}, {when.hour:02}:{when.minute:02}"
    year, _, part = value.partition("-")
    if part in _SEASONS:
        return f"{_SEASONS[part]} {year}"
    if part.startswith("W"):
        first = date_in_words(days_of(value)[0].isoformat())
        return f"{'weekend' if part.endswith('WE') else 'week'} of {first}"
    return f"{year.replace('X', '0')}s" if year.endswith("X") else value


def date_as_told(development: Development | None) -> str:
    """Put an event's date into words, with the qualifier and zone that its sources gave it.

    >>> date_as_told(Development("0520", qualifier="about"))
    'about 520'
    >>> date_as_told(Development("2024-04-08T17:00", qualifier="about", zone="GMT"))
    '8 Apr 2024, about 17:00 GMT'
    >>> date_as_told(Development("2024-04-08T17:00", inferred=True))
    'probably 8 Apr 2024'
    """
    if development is None or not development.date:
        return ""
    day, _, hour = development.date.partition("T")
    if development.inferred:
        return f"probably {date_in_words(day)}"
    if not hour:
        return " ".join(filter(None, [development.qualifier, date_in_words(day)]))
    timed = " ".join(filter(None, [development.qualifier, hour[:5], development.zone]))
    return f"{date_in_words(day)}, {timed}"


def day_of(event: Event) -> str:
    """Return an event's date without its time of day, or "" if it has none."""
    return (event.development.date or "").partition("T")[0] if event.development else ""


def period(events: Iterable[Event]) -> str:
    """Return the first and last date of some events, passing over any that another refines."""
    days = {day for event in events if (day := day_of(event))}
    finest = [day for day in days if not any(other.startswith(f"{day}-") for other in days)]
    known = sorted(finest, key=lambda day: (days_of(day), day))
    return " – ".join(dict.fromkeys(map(date_in_words, known[:1] + known[-1:])))
