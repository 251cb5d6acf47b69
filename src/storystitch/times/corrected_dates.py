"""The time of a `date` correction in news, where every date has a year."""

import re

from storystitch.errors import InputError
from storystitch.times.statements import typed_time
from storystitch.times.typed_dates import is_date, parse_date

_PERIOD = re.compile(r"\d{4}(?:-\d\d)?|[^\W\d]+\.? \d{4}")


def period_of(typed: str) -> str | None:
    """Return the year or month that is all that `typed` gives.

    >>> [period_of(typed) for typed in ("1998", "April 2024", "2024-04-09", "23:40")]
    ['1998', '2024-04', None, None]
    """
    return parse_date(typed, "date") if _PERIOD.fullmatch(typed) and is_date(typed) else None


def news_date(typed: str) -> str:
    """Return a TIMEX3 value, or raise InputError.

    >>> news_date("9 April 2024 at 8.40 pm")
    '2024-04-09T20:40'
    """
    if period := period_of(typed):
        return period
    said = typed_time(typed)
    if "year" not in said or "month_day" not in said:
        raise InputError(
            f"{typed!r} could be in any year. "
            "For news, write it like 2024-04-09, 2024-04-09 20:40, 2024-04 or 2024."
        )
    day = "{:04}-{:02}-{:02}".format(said["year"], *said["month_day"])
    if "clock" not in said:
        return day
    clock = said["clock"]
    if not clock.half_known:
        raise InputError(f"{typed!r} needs am or pm, or the time in 24 hours.")
    return f"{day}T{clock.hour % 24:02}:{clock.minute:02}"
