"""The date that an expression's fields name: outright, or counted from a given day."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.parser import parserinfo
from dateutil.relativedelta import relativedelta, weekday

from storystitch.lang import en
from storystitch.model.reports import Tense
from storystitch.times.date_lists import month_of

Fields = Mapping[str, str]

_NAMES = parserinfo()
_SATURDAY = 5
_MOST_YEARS_AHEAD = 20  # For a year in two figures.
# How many days ahead a bare weekday, and a bare date, may lie. Any further, and the one before is
# meant. The tense of a clause says less of a time that hangs on a noun: "set a June 3 deadline".
_HORIZONS: dict[tuple[Tense, bool], tuple[int, int]] = {
    ("past", False): (0, 1),
    ("past", True): (1, 31),
    ("present", False): (0, 150),
    ("present", True): (2, 150),
    ("future", True): (5, 300),
    ("future", False): (6, 350),
}


@dataclass(frozen=True, slots=True)
class Use:
    """How a time expression stands in its sentence."""

    tense: Tense
    attributive: bool = False
    """As in "Tuesday's storm" and "the 2004 flood"."""
    on_a_noun: bool = False
    """That, or as in "the storm on Tuesday"."""
    main: bool = True
    """It is in no relative or adverbial clause."""
    fronted: bool = False
    """It opens the sentence: "In 2016, ..."."""
    purposed: bool = False
    """As in "for Friday" and "to vote on Friday", which a past tense does not put in the past."""
    of_saying: bool = False
    """It tells when something was said."""


def absolute(fields: Fields, today: date | None) -> date | str | None:
    """Read a date that gives its year. `today` settles only its century and its order."""
    if "before_christ" in fields:
        return None
    year = int(fields.get("year") or fields["short_year"])
    if year < 100 and fields.keys() & {"first", "short_year"}:
        latest = today.year + _MOST_YEARS_AHEAD if today else 2068
        year = latest - (latest - year) % 100
    year -= int(fields.get("years_back", 0))
    if "first" in fields:
        return _slashed(year, fields, today)
    if "season" in fields:
        return f"{year:04}-{_season(fields)[0]}"
    return in_year(fields, year) if "month" in fields else f"{year:04}"


def relative(fields: Fields, today: date, use: Use) -> date | str | None:
    step = en.STEPS.get(fields.get("which", ""), 0)
    weekdays_ahead, days_ahead = _HORIZONS[
        use.tense, use.on_a_noun or (use.purposed and use.tense != "future")
    ]
    if "named" in fields:
        return today + timedelta(days=en.DAYS_AWAY.get(fields["named"], 0))
    if "month" in fields:
        return _in_nearest_year(fields, today, step, days_ahead)
    if "before_last" in fields:
        return as_precise_as(moved(today, fields["unit"], -2), fields["unit"])
    if "shift" in fields:
        return shifted(today, fields)
    if "day" in fields:  # "Monday the 18th"
        days = (today + timedelta(days=away) for away in sorted(range(-31, 32), key=abs))
        return next((d for d in days if d.day == int(fields["day"]) and fits(fields, d)), None)
    if "weekday" in fields:
        wanted = _weekday(fields["weekday"])
        if fields.get("period") == "week":  # "Tuesday last week"
            return today + timedelta(days=7 * step - today.weekday() + wanted)
        if not step and use.tense != "future" and fields.get("period") == "weekend":
            weekdays_ahead = 0
        return _latest(wanted, today, {-1: -1, 0: weekdays_ahead, 1: 7}[step])
    if "season" in fields:
        return _nearest_season(fields, today, step, use.tense)
    if fields.get("period") == "weekend":
        # On a Sunday "this weekend" is the running one, and "last weekend" the one before.
        ahead = {-1: -2, 0: 5 if use.tense == "future" else weekdays_ahead, 1: 7}[step]
        return f"{as_precise_as(_latest(_SATURDAY, today, ahead), 'week')}-WE"
    if "period" in fields:
        return as_precise_as(moved(today, fields["period"], step), fields["period"])
    return today


def in_year(fields: Fields, year: int) -> date | str:
    month = month_of(fields["month"])
    return date(year, month, int(fields["day"])) if "day" in fields else f"{year:04}-{month:02}"


def latest_year(fields: Fields, limit: date) -> int:
    """Return the last year in which a month, or a day of it, began by `limit`."""
    return limit.year - ((month_of(fields["month"]), int(fields.get("day", 1))) > _month_day(limit))


def shifted(origin: date, fields: Fields) -> date | str | None:
    if "then" in fields:
        return origin + timedelta(days=en.DAYS_ON.get(fields["then"], 0))
    number, unit = count(fields), fields["unit"]
    if unit in ("second", "minute", "hour"):
        return origin if unit != "hour" or (number or 0) < 12 else None
    if number is None:
        return None
    steps = round(number) * (1 if fields["shift"] == "later" else -1)
    return as_precise_as(moved(origin, unit, steps), unit)


def moved(day: date, unit: str, steps: int) -> date:
    days = {"day": 1, "night": 1, "week": 7}.get(unit, 0)
    months = {"month": 1, "year": 12, "decade": 120, "centur": 1200}.get(unit, 0)
    found: date = day + relativedelta(days=days * steps, months=months * steps)
    return found


def as_precise_as(day: date, unit: str) -> date | str:
    if unit in ("day", "night"):
        return day
    if unit == "week":
        return f"{day.isocalendar().year:04}-W{day.isocalendar().week:02}"
    return day.isoformat()[: 7 if unit == "month" else 4]


def count(fields: Fields) -> float | None:
    words = fields.get("count", "")
    if words not in ("a", "an") and not re.fullmatch(en.NUMBER, words):
        return None
    return (1 if words in ("a", "an") else en.number_value(words)) + ("and_a_half" in fields) / 2


def _slashed(year: int, fields: Fields, today: date | None) -> date:
    """Read 5/6/2010 month first, unless only the other reading exists, fits or is today."""
    first, second = int(fields["first"]), int(fields["second"])
    if first > 12:
        return date(year, second, first)
    day = date(year, first, second)
    if second <= 12 and (not fits(fields, day) or date(year, second, first) == today):
        return date(year, second, first)
    return day


def _in_nearest_year(fields: Fields, today: date, step: int, days_ahead: int) -> date | str:
    if fields.get("period") == "year":
        return in_year(fields, today.year + step - int(fields.get("years_back", 0)))
    start = today if "day" in fields else today.replace(day=1)
    if step:
        limit = start - timedelta(days=1) if step < 0 else start + relativedelta(years=1)
    else:
        limit = max(start + timedelta(days=days_ahead), today)
    year = latest_year(fields, limit)
    if "weekday" in fields and "day" in fields:
        years = (one for one in (year, year + 1, year - 1) if fits(fields, _roughly(fields, one)))
        year = next(years, year)
    return in_year(fields, year)


def _roughly(fields: Fields, year: int) -> date:
    """The day in that year, where 29 February may be 1 March."""
    return date(year, month_of(fields["month"]), 1) + timedelta(days=int(fields["day"]) - 1)


def _nearest_season(fields: Fields, today: date, step: int, tense: Tense) -> str:
    """A season has the year in which it begins, so "this winter" in January has last year's."""
    code, month = _season(fields)
    months_ago = (today.month - month) % 12
    began, running = today.year - (today.month < month), months_ago < 3
    if step:
        year = began + 1 if step > 0 else began - running
    elif running or tense == "past":
        year = began
    else:
        year = began + 1 if tense == "future" else today.year
    return f"{year:04}-{code}"


def _latest(wanted: int, today: date, days_ahead: int) -> date:
    day: date = today + relativedelta(days=days_ahead, weekday=weekday(wanted, -1))
    return day


def fits(fields: Fields, day: date) -> bool:
    return "weekday" not in fields or day.weekday() == _weekday(fields["weekday"])


def _month_day(day: date) -> tuple[int, int]:
    return day.month, day.day


def _weekday(name: str) -> int:
    index: int = _NAMES.weekday(name[:3])
    return index


def _season(fields: Fields) -> tuple[str, int]:
    return en.SEASONS.get(fields["season"], ("FA", 9))
