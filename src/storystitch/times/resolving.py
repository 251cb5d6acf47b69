"""TIMEX3 values: resolving time expressions against an article's date and what it has said."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from storystitch.lang import en
from storystitch.model import Time
from storystitch.model.reports import Tense
from storystitch.times import calendar_reading as reading
from storystitch.times.calendar_reading import Fields, Use
from storystitch.times.clocks import DAY, HOUR, hour_of_24, within_part
from storystitch.times.comparing import days_of, gap
from storystitch.times.date_lists import Expression
from storystitch.times.qualifiers import bound_of, qualifier_of

_NAMES_A_DAY = frozenset(
    {"year", "short_year", "decade", "month", "weekday", "named", "then", "shift", "period"}
    | {"season", "onward", "before_last"}
)
_HISTORY = 730  # Days. An older day is soon no longer the one under discussion.
_FRESH = 90  # Days. A bare month this recent is news, unless the sentence is plainly history.
_ONWARD = timedelta(days=270)  # A story goes on from a date further than it goes back.
_WEEK = 7
_LONGEST = {"week": 7, "month": 31}


@dataclass(slots=True)
class _Scene:
    """An earlier time that the text has moved to, as "In 2016, ..." does."""

    value: str
    fronted: bool
    age: int = 0
    """Sentences since."""


@dataclass(slots=True)
class Calendar:
    """Resolves one article's expressions, which must come in text order."""

    published: str | None
    _days: list[date] = field(default_factory=list)
    """The days named so far. "Two days later" counts from the last."""
    _days_of_events: list[date] = field(default_factory=list)
    """Those on which more was done than speaking."""
    _last: str | None = None
    """The date last named, of any precision."""
    _scene: _Scene | None = None
    _resumed: bool = False

    def sentence(
        self, text: str, found: Sequence[tuple[Expression, Use]], *, resumes: bool = False
    ) -> list[Time]:
        """Return the times of the next sentence. It `resumes` if it tells more of the last."""
        self._resumed = resumes
        if self._scene:
            self._scene.age += 1
            self._scene = self._scene if self._scene.age == 1 or resumes else None
        # A clock time may come before its day, so it waits for that.
        dated = (at for at, (one, use) in enumerate(found) if use.main and _names_a_day(one.fields))
        first = next(dated, 0)
        early = [at for at in range(first) if not _names_a_day(found[at][0].fields)]
        order = sorted(range(len(found)), key=lambda at: first + 0.5 if at in early else at)
        times = {at: self._time(found[at][0], text, found[at][1]) for at in order}
        return [times[at] for at in range(len(found))]

    def time(self, expression: Expression, text: str, tense: Tense) -> Time:
        """Return the TIMEX3 for an expression of `text`, in a main clause of the given tense."""
        return self._time(expression, text, Use(tense))

    def _time(self, expression: Expression, text: str, use: Use) -> Time:
        fields, start, end = expression.fields, expression.start, expression.end
        if expression.shape != "point":
            value: str | None = _length(expression)
            recurs = expression.shape == "set"
            return Time(start, end, text[start:end], "SET" if recurs else "DURATION", value)
        qualifier = qualifier_of(expression, text, attributive=use.attributive)
        try:
            found = self._resolved(fields, use)
            value = found.isoformat() if isinstance(found, date) else found
            if value:
                days_of(value)
        except (ValueError, OverflowError):  # 31 February, or a million years ago.
            found = value = None
        if value:
            self._remember(fields, use, value, bounded=bool(bound_of(qualifier)))
        elif _names_a_day(fields):
            self._last = None
        if isinstance(found, date):
            self._days.append(found)
            if not use.of_saying and not bound_of(qualifier):
                self._days_of_events.append(found)
            value = found.isoformat() + _clock(fields)
        of_day = fields.keys() & {"hour", "part"} or "night" in fields.get("named", "")
        zone = " ".join(fields.get("zone", "").split()) or None
        return Time(
            start, end, text[start:end], "TIME" if of_day else "DATE", value, qualifier, zone
        )

    def _remember(self, fields: Fields, use: Use, value: str, *, bounded: bool) -> None:
        self._last = value
        if not use.main or use.on_a_noun or bounded or not _names_a_day(fields):
            return
        old = not self.published or gap(value, self.published) > _FRESH
        if use.tense == "past" and old and "decade" not in fields:
            fronted = use.fronted or bool(self._scene and "month" in fields and self._scene.fronted)
            self._scene = _Scene(value, fronted)
        else:
            self._scene = None

    def _resolved(self, fields: Fields, use: Use) -> date | str | None:
        if "decade" in fields:
            return fields["decade"] + "X"
        if fields.keys() & {"year", "short_year"}:
            return reading.absolute(fields, days_of(self.published)[1] if self.published else None)
        if "onward" in fields:
            return self._counted(fields, en.DAYS_ON.get(fields["onward"], 0))
        if "month" in fields:
            return self._in_a_month(fields, use)
        if "then" in fields or fields.get("shift") in ("earlier", "later"):
            return self._from_the_last(fields)
        if not _names_a_day(fields) and (day := self._day_under_discussion(use)):
            return day
        return self._weekday_again(fields, use) or self._from_publication(fields, use)

    def _weekday_again(self, fields: Fields, use: Use) -> date | None:
        """Where its clause does not say which Friday it is, it is the one already spoken of."""
        unsure = use.tense != "future" and (use.on_a_noun or use.tense == "present")
        if not unsure or "weekday" not in fields or fields.keys() & {"which", "day"}:
            return None
        recent = self._days[::-1] if self.published else self._days[-1:]
        near = (day for day in recent if gap(str(day), self.published or str(day)) <= _WEEK)
        return next((day for day in near if reading.fits(fields, day)), None)

    def _from_publication(self, fields: Fields, use: Use) -> date | str | None:
        if not self.published:
            return None
        # An article dated only by its year or month settles what holds for all of that time.
        first, last = days_of(self.published)
        found = reading.relative(fields, first, use)
        return found if found == reading.relative(fields, last, use) else None

    def _in_a_month(self, fields: Fields, use: Use) -> date | str | None:
        """A month with no year has that of its list, or of the scene, or else the nearest."""
        if "which" in fields:
            return self._from_publication(fields, use)
        if "follows" in fields and self._last:
            start = days_of(self._last)[0]
            start = start if "day" in fields else start.replace(day=1)
            return reading.in_year(fields, reading.latest_year(fields, start - timedelta(1)) + 1)
        near, scene = self._from_publication(fields, use), self._scene
        if scene is None or use.tense != "past" or use.attributive:
            return near
        first, last = days_of(scene.value)
        whole_year = len(scene.value) == len("2016")
        far = reading.in_year(
            fields, reading.latest_year(fields, last if whole_year else first + _ONWARD)
        )
        if self._resumed or (scene.fronted and not scene.age):
            return far
        if near is None or not self.published:
            return far if scene.fronted or not whole_year else None
        recency = gap(str(near), self.published)
        closer = not whole_year and gap(str(far), scene.value) < recency
        return far if (scene.fronted or closer) and (recency > _FRESH or not scene.age) else near

    def _from_the_last(self, fields: Fields) -> date | str | None:
        """Read "the next day" and "two years later"."""
        if fields.get("unit") in ("week", "month", "year", "decade", "centur"):
            number = reading.count(fields)
            sign = 1 if fields["shift"] == "later" else -1
            return None if number is None else self._counted(fields, round(number) * sign)
        # After "in 1998", the next day is not the one after the last day named.
        elsewhen = self._scene and self._days and gap(self._scene.value, str(self._days[-1])) > 0
        return reading.shifted(self._days[-1], fields) if self._days and not elsewhen else None

    def _counted(self, fields: Fields, steps: int) -> date | str | None:
        """Count weeks, months or years from the last date, if that is precise enough."""
        if not self._last:
            return None
        unit, (first, last) = fields["unit"], days_of(self._last)
        if (last - first).days >= _LONGEST.get(unit, 366):
            return None
        day = reading.moved(first, unit, steps)
        if "month" in fields and unit == "year":  # "March of the following year"
            return reading.in_year(fields, day.year)
        return reading.as_precise_as(day, unit)

    def _day_under_discussion(self, use: Use) -> date | None:
        """That of a bare clock time: the last named that its tense allows, unless it is history."""
        if not self.published:
            return self._days[-1] if self._days else None
        first, last = days_of(self.published)
        for day in (*(() if use.of_saying else self._days_of_events[::-1]), *self._days[::-1]):
            allowed = day <= last if use.tense == "past" else use.tense != "future" or day >= first
            in_scene = self._scene is not None and self._scene.value == day.isoformat()
            if allowed and (in_scene or (first - day).days <= _HISTORY):
                return day
        return None


def _names_a_day(fields: Fields) -> bool:
    return bool(fields.keys() & _NAMES_A_DAY)


def _clock(fields: Fields) -> str:
    if "hour" not in fields:
        return ""
    if not fields["hour"].isdigit():
        return "T00:00" if fields["hour"] == "midnight" else "T12:00"
    hour = int(fields["hour"])
    part = fields.get("part", "night" if "night" in fields.get("named", "") else None)
    if "half" in fields:
        hour = hour_of_24(hour, fields["half"])
    elif part and hour <= 12:
        hour = within_part(hour * HOUR, part) % DAY // HOUR
    elif "on_the_dial" in fields:  # "Five o'clock" may be in either half of the day.
        return ""
    return f"T{hour:02}:{fields.get('minute', '00')}" if hour < 24 else ""


def _length(expression: Expression) -> str:
    fields = expression.fields
    if "often" in fields:
        return en.OFTEN.get(fields["often"], "P1Y")
    count = reading.count(fields) if "count" in fields or expression.shape == "duration" else 1
    return en.PERIODS[fields["unit"]].format("X" if count is None else f"{count:.12g}")
