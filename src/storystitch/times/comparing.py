"""Comparing dates of any precision: the days that they span, and whether they agree."""

import re
from calendar import monthrange
from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache

from dateutil.relativedelta import relativedelta

_VALUE = re.compile(r"(\d{3}[\dX])(?:-(?:W(\d\d)(-WE)?|(SP|SU|FA|WI)|(\d\d)(?:-(\d\d))?))?")
_SEASON_STARTS = {"SP": 3, "SU": 6, "FA": 9, "WI": 12}
_SLACK = 2  # Days.


def days_of(value: str) -> tuple[date, date]:
    """Return the first and last day of a TIMEX3 date. Raise ValueError for any other value.

    >>> [str(day) for day in days_of("2004-02")]
    ['2004-02-01', '2004-02-29']
    >>> [str(day) for day in days_of("2013-W27-WE")]
    ['2013-07-06', '2013-07-07']
    """
    match = _VALUE.fullmatch(value.partition("T")[0])
    if match is None:
        raise ValueError(f"{value!r} is not a date")
    years, week, weekend, season, month, day = match.groups()
    year = int(years.replace("X", "0"))
    if week:
        sunday = date.fromisocalendar(year, int(week), 7)
        return sunday - timedelta(days=1 if weekend else 6), sunday
    if season:
        first = date(year, _SEASON_STARTS[season], 1)
        return first, first + relativedelta(months=3, days=-1)
    if not month:
        return date(year, 1, 1), date(int(years.replace("X", "9")), 12, 31)
    last = int(day) if day else monthrange(year, int(month))[1]
    return date(year, int(month), int(day or 1)), date(year, int(month), last)


@lru_cache(maxsize=4096)
def ordinals(value: str | None) -> tuple[int, int]:
    """Return the numbers of a date's first and last day, or zeros for no date."""
    if value is None:
        return 0, 0
    first, last = days_of(value)
    return first.toordinal(), last.toordinal()


def gap(a: str, b: str) -> int:
    """Return the days between two dates: zero or less if they overlap.

    >>> gap("2004", "2005-01-03"), gap("2004", "2004-12-26") <= 0
    (3, True)
    """
    (start_a, end_a), (start_b, end_b) = ordinals(a), ordinals(b)
    return max(start_a - end_b, start_b - end_a)


def agree(a: str, b: str) -> bool:
    """Tell whether two dates could be one event's, given time zones and overnight reports."""
    return gap(a, b) <= _SLACK


def agreed(values: Iterable[str]) -> str | None:
    """Return the most precise date that most of the values allow, with a time if all give one.

    >>> agreed(["2004", "2004-12-26T07:58", "2004-12-26T00:58", "2013-07-02"])
    '2004-12-26'
    """
    given = list(values)
    days = Counter(value.partition("T")[0] for value in given)

    def support(day: str) -> tuple[int, int, int, str]:
        start, end = ordinals(day)
        return (
            sum(n for other, n in days.items() if _holds(other, day)),
            start - end,
            days[day],
            day,
        )

    best = max(days, key=support, default=None)
    clocks = {value for value in given if value.startswith(f"{best}T")}
    return clocks.pop() if len(clocks) == 1 else best


def _holds(outer: str, inner: str) -> bool:
    (start, end), (inner_start, inner_end) = ordinals(outer), ordinals(inner)
    return start <= inner_start and inner_end <= end
