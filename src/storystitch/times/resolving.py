"""TIMEX3 values: resolving time expressions against an article's date."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from dateutil.parser import parserinfo
from dateutil.relativedelta import relativedelta, weekday

from storystitch.lang import en
from storystitch.model import Time
from storystitch.model.reports import Tense
from storystitch.times.clocks import hour_of_24
from storystitch.times.comparing import days_of
from storystitch.times.finding import Expression

Fields = Mapping[str, str]

_NAMES = parserinfo()
_SATURDAY = 5
_NEAR = timedelta(days=183)


@dataclass(slots=True)
class Calendar:
    """Resolves one article's expressions, which must come in text order."""

    published: str | None
    last_day: date | None = None
    """The day most recently named, from which "two days later" counts."""

    def time(self, expression: Expression, text: str, tense: Tense) -> Time:
        """Return the TIMEX3 for an expression of `text`, in a clause of the given tense."""
        fields = expression.fields
        kind: Literal["DATE", "TIME", "DURATION", "SET"]
        if expression.shape == "point":
            of_day = fields.keys() & {"hour", "part"} or "night" in fields.get("named", "")
            kind, value = "TIME" if of_day else "DATE", self._point(fields, tense)
        else:
            kind, value = "SET" if expression.shape == "set" else "DURATION", _length(expression)
        start, end = expression.start, expression.end
        return Time(start, end, text[start:end], kind, value)

    def _point(self, fields: Fields, tense: Tense) -> str | None:
        try:
            found = self._resolved(fields, tense)
        except (ValueError, OverflowError):  # 31 February, or a million years ago.
            return None
        if not isinstance(found, date):
            return found
        self.last_day = found
        return found.isoformat() + _clock(fields)

    def _resolved(self, fields: Fields, tense: Tense) -> date | str | None:
        if "decade" in fields:
            return fields["decade"] + "X"
        if "year" in fields:
            return _absolute(fields)
        if "then" in fields or fields.get("shift") in ("earlier", "later"):
            return self.last_day and _shifted(self.last_day, fields)
        if fields.keys() <= {"hour", "minute", "half", "part"} and self._recent_day():
            return self.last_day
        if not self.published:
            return None
        # An article dated only by its year or month settles what holds for all of that time.
        first, last = days_of(self.published)
        found = _relative(fields, first, tense)
        return found if found == _relative(fields, last, tense) else None

    def _recent_day(self) -> bool:
        """A bare clock time belongs to the day under discussion, unless that is old history."""
        return self.last_day is not None and (
            not self.published or self.last_day.year >= int(self.published[:4]) - 2
        )


def _absolute(fields: Fields) -> date | str:
    year = int(fields["year"])
    if year < 100:
        year += 2000 if year < 69 else 1900
    if "first" in fields:
        return _slashed(year, int(fields["first"]), int(fields["second"]), fields.get("weekday"))
    if "day" in fields:
        return date(year, _month(fields), int(fields["day"]))
    if "season" in fields:
        return f"{year}-{_season(fields)[0]}"
    return f"{year}-{_month(fields):02}" if "month" in fields else str(year)


def _slashed(year: int, first: int, second: int, day_name: str | None) -> date:
    """Read 5/6/2010 month first, unless only the other reading exists or fits the weekday."""
    if first > 12:
        return date(year, second, first)
    day = date(year, first, second)
    if day_name and second <= 12 and day.weekday() != _weekday(day_name):
        return date(year, second, first)
    return day


def _relative(fields: Fields, today: date, tense: Tense) -> date | str | None:
    step = en.STEPS.get(fields.get("which", ""), 0)
    ahead = step > 0 or (step == 0 and tense == "future")
    if "named" in fields:
        return today + timedelta(days=en.DAYS_AWAY.get(fields["named"], 0))
    if "shift" in fields:
        return _shifted(today, fields)
    if "month" in fields:
        return _in_nearest_year(fields, today, step, tense)
    if "weekday" in fields:
        wanted = _weekday(fields["weekday"])
        if fields.get("period") == "week":  # "Tuesday last week"
            return today + timedelta(days=7 * step - today.weekday() + wanted)
        return _nearest_weekday(today + timedelta(days=step), wanted, ahead=ahead)
    if "season" in fields:
        code, month = _season(fields)
        months_ago = (today.month - month) % 12
        years = 1 if step > 0 else -1 if step < 0 and months_ago < 3 else 0
        began = today - relativedelta(months=months_ago)
        return f"{began.year + years if step else today.year}-{code}"
    if fields.get("period") == "weekend":
        saturday = _nearest_weekday(today, _SATURDAY, ahead=ahead)
        return f"{_as_precise_as(saturday, 'week')}-WE"
    if "period" in fields:
        return _as_precise_as(_moved(today, fields["period"], step), fields["period"])
    return today


def _nearest_weekday(start: date, wanted: int, *, ahead: bool) -> date:
    day: date = start + relativedelta(weekday=weekday(wanted, 1 if ahead else -1))
    return day


def _in_nearest_year(fields: Fields, today: date, step: int, tense: Tense) -> date | str:
    month, day = _month(fields), int(fields.get("day", 0))
    ahead = (month, day or today.day) > (today.month, today.day)
    behind = (month, day or today.day) < (today.month, today.day)
    if fields.get("period") == "year":
        year = today.year + step
    elif step > 0 or (step == 0 and tense == "future"):
        year = today.year + (behind or (step > 0 and not ahead))
    elif step < 0 or tense == "past":
        year = today.year - (ahead or (step < 0 and not behind))
    else:
        gap = date(today.year, month, 15) - today
        year = today.year - (gap > _NEAR) + (gap < -_NEAR)
    return date(year, month, day) if day else f"{year}-{month:02}"


def _shifted(origin: date, fields: Fields) -> date | str | None:
    if "then" in fields:
        return origin + timedelta(days=en.DAYS_ON.get(fields["then"], 0))
    count, unit = _count(fields), fields["unit"]
    if unit in ("second", "minute", "hour"):
        return origin if unit != "hour" or (count or 0) < 12 else None
    if count is None:
        return None
    steps = round(count) * (1 if fields["shift"] == "later" else -1)
    return _as_precise_as(_moved(origin, unit, steps), unit)


def _moved(day: date, unit: str, steps: int) -> date:
    days = {"day": 1, "night": 1, "week": 7}.get(unit, 0)
    months = {"month": 1, "year": 12, "decade": 120, "centur": 1200}.get(unit, 0)
    moved: date = day + relativedelta(days=days * steps, months=months * steps)
    return moved


def _as_precise_as(day: date, unit: str) -> date | str:
    if unit in ("day", "night"):
        return day
    if unit == "week":
        return f"{day.isocalendar().year:04}-W{day.isocalendar().week:02}"
    return day.isoformat()[: 7 if unit == "month" else 4]


def _clock(fields: Fields) -> str:
    if "hour" not in fields:
        return ""
    if not fields["hour"].isdigit():
        return "T00:00" if fields["hour"] == "midnight" else "T12:00"
    hour = int(fields["hour"])
    if "half" in fields and hour <= 12:
        hour = hour_of_24(hour, fields["half"])
    elif hour < 12 and fields.get("part") in ("afternoon", "evening"):
        hour += 12
    return f"T{hour:02}:{fields.get('minute', '00')}" if hour < 24 else ""


def _length(expression: Expression) -> str:
    fields = expression.fields
    if "often" in fields:
        return en.OFTEN.get(fields["often"], "P1Y")
    count = _count(fields) if "count" in fields or expression.shape == "duration" else 1
    return en.PERIODS[fields["unit"]].format("X" if count is None else f"{count:.12g}")


def _count(fields: Fields) -> float | None:
    count = fields.get("count", "")
    if count in ("a", "an"):
        return 1
    return en.number_value(count) if re.fullmatch(en.NUMBER, count) else None


def _month(fields: Fields) -> int:
    name = fields["month"]
    month: int = int(name) if name.isdigit() else _NAMES.month(name)
    return month


def _weekday(name: str) -> int:
    index: int = _NAMES.weekday(name[:3])
    return index


def _season(fields: Fields) -> tuple[str, int]:
    return en.SEASONS.get(fields["season"], ("FA", 9))
