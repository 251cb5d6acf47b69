"""Dates as people type them in a field or an option, such as 3/4/2013."""

import datetime
import re

from dateutil import parser

from storystitch.errors import InputError
from storystitch.lang import en
from storystitch.model.options import DateOrder

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/. ]+(\d\d?)(?:[-/. ]+(\d\d?))?)?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4}|\d\d)")
_LONGEST = 80


def parse_date(typed: str, where: str, order: DateOrder | None = None) -> str:
    """Return an ISO 8601 year, month or day, no more precise than `typed`.

    >>> [parse_date(typed, "") for typed in ("2nd July 2013, 14:05", "July 2013", "13/4/2013")]
    ['2013-07-02', '2013-07', '2013-04-13']
    """
    readings = _readings(typed)
    if order in readings:
        return readings[order]
    match sorted(set(readings.values())):
        case [only]:
            return only
        case [_, _]:
            raise InputError(
                f"{where}: the date {typed!r} is ambiguous. Write it as {readings['dmy']} or "
                f"{readings['mdy']}, or give --date-order dmy or --date-order mdy."
            )
    raise InputError(f"{where}: {typed[:_LONGEST]!r} is not a date. Write it like 2013-07-02.")


def is_date(typed: str) -> bool:
    return bool(_readings(typed))


def _readings(typed: str) -> dict[str | None, str]:
    """Return what the date can mean, by the order of day and month that each meaning needs."""
    typed = " ".join(typed.split())
    try:
        return {} if len(typed) > _LONGEST else _parse(en.TIME_OF_DAY.sub(" ", typed).strip(" ,."))
    except (ValueError, ArithmeticError):
        return {}


def _parse(bare: str) -> dict[str | None, str]:
    if found := _YEAR_FIRST.fullmatch(bare):
        return {None: _iso(*(int(part) for part in found.groups() if part))}
    if found := _YEAR_LAST.search(bare):
        first, second, year = map(int, found.groups())
        if len(found[3]) == 2:
            year = parser.parserinfo().convertyear(year)
        orders = {"dmy": (second, first), "mdy": (first, second)}
        return {key: _iso(year, month, day) for key, (month, day) in orders.items() if month <= 12}
    # What the text leaves out is taken from the default, so two defaults show what it gave.
    one, other = (
        parser.parse(bare, default=datetime.datetime(2000 + 4 * n, n, n), ignoretz=True)
        for n in (1, 3)
    )
    if one.year != other.year or one.month != other.month:
        return {}
    return {None: _iso(one.year, one.month, one.day if one.day == other.day else None)}


def _iso(year: int, month: int | None = None, day: int | None = None) -> str:
    whole = datetime.date(year, 1 if month is None else month, 1 if day is None else day)
    return whole.isoformat()[: 4 if month is None else 7 if day is None else 10]
