"""Putting every witness's stated times on one axis of minutes.

People leave out the day, and often the half of the day. An account is read as runs: a time that
names a day opens one, and any other follows on from the last, across midnight if need be. A run
that nothing fixes goes where it comes closest to the other witnesses' times.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from storystitch.lang import en
from storystitch.model import Fragment, MentionRef, Passage, Span
from storystitch.times.clocks import DAY, HALF_DAY, HOUR, within_part
from storystitch.times.comparing import ordinals
from storystitch.times.statements import Said, Statement, is_period, statements

WEEK = 7 * DAY
Naming = Literal["date", "yearless", "weekday", "none"]

_BACKWARD = 3  # A step back in time is taken to be as unlikely as one this many times as far ahead.
_SMALL_HOURS = 5 * HOUR  # Until then, "next morning" is the same day.
_RECKONING_REACH = (
    3  # Passages. Any further from a stated time, "later" counts from something else.
)
SAME_OCCASION = 6 * HOUR
_LEAP_YEARS = range(2000, 2028, 4)  # They start on all seven weekdays.


@dataclass(frozen=True, slots=True)
class Reading:
    """One stated time. Minutes count from the midnight that opens day zero of `date.toordinal`."""

    mention: MentionRef
    sources: tuple[Span, ...]
    minute: int
    earliest: int
    latest: int
    on_the_clock: bool
    """It is a clock time, and not a day or a part of one."""
    reckoned: bool = False
    background: bool = False
    day_known: bool = True
    half_known: bool = True
    corrected: bool = False
    period: str | None = None
    """The month or year, in TIMEX3, if that is all that is said."""
    year_stated: bool = False
    """It has its year from the witness, and not from a guess."""

    def surely_before(self, other: "Reading") -> bool:
        """Two accounts' times compare only if both name their day, or the two are close."""
        if (self.period or other.period) and not (self.year_stated and other.year_stated):
            return False
        named = all(one.day_known and one.half_known for one in (self, other))
        close = other.earliest - self.latest <= SAME_OCCASION
        own = self.mention.fragment == other.mention.fragment
        return self.latest < other.earliest and (named or close or own)

    def near(self, other: "Reading") -> bool:
        """Tell whether two witnesses could have read these times at one happening."""
        return max(self.earliest - other.latest, other.earliest - self.latest) <= HOUR

    def shifted(self, minutes: int) -> "Reading":
        return replace(
            self,
            minute=self.minute + minutes,
            earliest=self.earliest + minutes,
            latest=self.latest + minutes,
        )


@dataclass(frozen=True, slots=True)
class StoryClock:
    readings: tuple[Reading, ...]
    """Account after account, in text order."""
    naming: Naming
    """The most that any witness says of a day."""

    def value(self, minute: int, source: Reading) -> str | None:
        """Return a minute in TIMEX3, saying no more than the reading that it comes from allows."""
        if source.period:
            return source.period
        hour, rest = divmod(minute % DAY, HOUR)
        clock = f"T{hour:02}:{rest:02}" * source.half_known
        return (self.day(minute, minute, source) or "") + clock or None

    def day(self, first: int, last: int, source: Reading) -> str | None:
        """Return the day that holds both minutes, if there is one and it has a name."""
        if source.period:
            start, end = ordinals(source.period)
            return source.period if start <= first // DAY and last // DAY <= end else None
        if first // DAY != last // DAY or not source.day_known or self.naming == "none":
            return None
        when = date.fromordinal(min(max(first // DAY, 1), date.max.toordinal()))
        if self.naming == "weekday":
            return f"XXXX-WXX-{when.isoweekday()}"
        return when.isoformat() if self.naming == "date" else f"XXXX-{when:%m-%d}"


@dataclass(slots=True)
class _Run:
    readings: list[Reading]
    period: int
    """It may be moved by any multiple of this. Zero: it is fixed."""
    either_half: bool = False
    """Its day is named, but it may be twelve hours later."""
    before: "_Run | None" = field(default=None, repr=False)
    after: "_Run | None" = field(default=None, repr=False)
    settled: bool = False


def story_clock(
    fragments: Sequence[Fragment], ruled: Mapping[MentionRef, Said], *, stated: bool = True
) -> StoryClock:
    """`ruled` holds a person's corrections. Without `stated`, only those are read."""
    told = [
        [_statements(f.name, p, ruled, stated and f.is_english) for p in f.passages]
        for f in fragments
    ]
    said = [one.said for account in told for passage in account for one in passage]
    calendar = _Calendar(said, fragments)
    runs = [run for pair in zip(fragments, told, strict=True) for run in _runs(*pair, calendar)]
    settled: list[Reading] = []
    for run in sorted(runs, key=lambda one: (one.either_half, -(one.period or 2 * WEEK))):
        _settle(run, settled, calendar.today * DAY)
        settled += [one for one in run.readings if not one.period]
    return StoryClock(tuple(one for run in runs for one in run.readings), calendar.naming)


def _statements(
    name: str, passage: Passage, ruled: Mapping[MentionRef, Said], stated: bool
) -> list[Statement]:
    found = {one.mention: one for one in statements(passage)[::-1]} if stated else {}
    for mention in passage.mentions if ruled else ():
        if said := ruled.get(MentionRef(name, passage.id, mention.start, mention.end)):
            found[mention] = Statement(mention, background=False, corrected=True, said=said)
    return sorted(found.values(), key=lambda one: one.mention.start)


class _Calendar:
    """The days that the witnesses name. Where none gives a year, one that fits stands in."""

    def __init__(self, said: Sequence[Said], fragments: Sequence[Fragment]) -> None:
        dated = [one for one in said if "month_day" in one]
        full = [day for one in dated if "year" in one for day in _dates(one, [one["year"]])]
        told_on = [day for one in fragments if (day := _told_on(one))]
        fitting = [
            day
            for one in dated
            for day in _dates(one, _LEAP_YEARS)
            if day.weekday() == one.get("weekday")
        ]
        yearless = fitting or [day for one in dated for day in _dates(one, _LEAP_YEARS[:1])]
        if not full and any("days_from_telling" in one for one in said):
            full = told_on
        self.naming: Naming = "weekday" if any("weekday" in one for one in said) else "none"
        if full or yearless:
            self.naming = "date" if full else "yearless"
        self._has_weekdays = bool(full or fitting or not yearless)
        days = Counter(full or yearless or [date(_LEAP_YEARS[0], 1, 1)])
        self.today = days.most_common(1)[0][0].toordinal()
        """A day of the story."""

    def day(self, said: Said, fragment: Fragment) -> tuple[int, int] | None:
        """Return the day that is named, and the period by which it may be off."""
        year = date.fromordinal(self.today).year
        if days := _dates(said, [said["year"]] if "year" in said else range(year - 1, year + 2)):
            return min((day.toordinal() for day in days), key=lambda n: abs(n - self.today)), 0
        if "weekday" in said and self._has_weekdays:
            return self.today + (said["weekday"] - date.fromordinal(self.today).weekday()) % 7, WEEK
        if "days_from_telling" in said and self.naming == "date" and (told := _told_on(fragment)):
            return told.toordinal() + said["days_from_telling"], 0
        return None


def _dates(said: Said, years: Sequence[int]) -> list[date]:
    found = []
    for year in years if "month_day" in said else ():
        with suppress(ValueError):  # 31 April.
            found.append(date(year, *said["month_day"]))
    return found


def _told_on(fragment: Fragment) -> date | None:
    whole = fragment.date and len(fragment.date) == len("2000-01-01")
    return date.fromisoformat(str(fragment.date)) if whole else None


def _runs(
    fragment: Fragment, told: Sequence[Sequence[Statement]], calendar: _Calendar
) -> Iterator[_Run]:
    current: _Run | None = None
    last_at, adrift = 0, False
    for at, (passage, found) in enumerate(zip(fragment.passages, told, strict=True)):
        for statement in found:
            said, address = statement.said, (fragment.name, passage.id)
            mention = MentionRef(*address, statement.mention.start, statement.mention.end)
            sources = tuple(Span(*address, *span) for span in statement.spans)
            bare = Reading(mention, sources, *_in_a_day(said), "clock" in said)
            bare = replace(bare, background=statement.background, corrected=statement.corrected)
            dial = "clock" in said and not said["clock"].half_known and "part" not in said
            # After "in June 2023" or "on 03/04/2022", the day last named is no longer the day.
            dayless = is_period(said) or "unread_day" in said
            adrift = adrift or (dayless and not statement.background)
            last = None if adrift or dayless else _last(current)
            if is_period(said):
                yield _Run([_over_period(bare, said)], 0)
                continue
            if named := calendar.day(said, fragment):
                bare = replace(bare, year_stated=bool(said.keys() & {"year", "days_from_telling"}))
                run = _Run([bare.shifted(named[0] * DAY)], named[1], dial)
            elif current and last and (next := _follow(bare, said, last, at - last_at)):
                if not dial or (last.on_the_clock and "days_on" not in said):
                    if current.period == HALF_DAY and not dial and not next.reckoned:
                        next = _fix_half(current, bare, last)
                    current.readings.append(next)
                    last_at = last_at if statement.background else at
                    continue
                run = _Run(
                    [next], current.period, either_half=last.latest - last.earliest > HALF_DAY
                )
            elif "clock" in said or ("part" in said and not said.keys() - {"part", "days_on"}):
                run = _Run([bare], HALF_DAY if dial else DAY)
            else:
                continue
            run.before = current
            if not statement.background:
                if current:
                    current.after = run
                current, last_at, adrift = run, at, False
            yield run


def _over_period(bare: Reading, said: Said) -> Reading:
    period = f"{said['year']}-{said['month']:02}" if "month" in said else str(said["year"])
    first, last = ordinals(period)
    start, end = first * DAY, (last + 1) * DAY - 1
    middle = (start + end) // 2
    return replace(bare, minute=middle, earliest=start, latest=end, period=period, year_stated=True)


def _last(run: _Run | None) -> Reading | None:
    return (
        next((one for one in reversed(run.readings) if not one.background), None) if run else None
    )


def _in_a_day(said: Said) -> tuple[int, int, int]:
    """Return the minute, and the earliest and latest, from the midnight that opens the day."""
    first, last = (hour * HOUR for hour in en.DAY_PARTS.get(said.get("part", ""), (0, 24)))
    if (clock := said.get("clock")) is None:
        return (first + last) // 2, first, last - 1
    minute = clock.minutes
    if "part" in said and (not clock.half_known or said["part"] == "night"):
        minute = within_part(minute, said["part"])
    elif clock.half_known and minute == 0 and "year" not in said:
        minute = DAY  # Midnight on Sunday ends it.
    return minute, minute - clock.early, minute + clock.late


def _follow(bare: Reading, said: Said, last: Reading, apart: int) -> Reading | None:
    """Place a time that names no day after the account's last one."""
    if "days_on" in said:
        day = (last.minute - _SMALL_HOURS * last.on_the_clock) // DAY + said["days_on"]
        return replace(bare.shifted(day * DAY), reckoned=not bare.on_the_clock)
    if "clock" in said or said.keys() == {"part"}:
        dial = "clock" in said and not said["clock"].half_known and "part" not in said
        period = HALF_DAY if dial else DAY
        if not last.on_the_clock and bare.on_the_clock:
            return bare.shifted(-((bare.minute - last.earliest) // period) * period)
        return bare.shifted(_step(bare.minute, last.minute, period))
    if "lapse" in said and last.on_the_clock and apart <= _RECKONING_REACH:
        moved, doubt = last.shifted(said["lapse"]), abs(said["lapse"]) // 4
        return replace(
            bare,
            sources=(*last.sources, *bare.sources),
            minute=moved.minute,
            earliest=moved.earliest - doubt,
            latest=moved.latest + doubt,
            on_the_clock=True,
            reckoned=True,
        )
    return None


def _fix_half(run: _Run, bare: Reading, last: Reading) -> Reading:
    """The first time that names its half of the day settles that of those before it."""
    shift = -_step(bare.minute, last.minute, HALF_DAY)
    run.readings[:], run.period = [one.shifted(shift) for one in run.readings], DAY
    return bare


def _step(minute: int, last: int, period: int) -> int:
    """Return the multiple of `period` that makes `minute` likeliest to be told after `last`."""
    return -((minute - last + period // (_BACKWARD + 1)) // period) * period


def _settle(run: _Run, settled: Sequence[Reading], today: int) -> None:
    """Move a run to its place, and note on its readings what remains unknown."""
    own = run.readings[0].mention.fragment
    others = [one for one in settled if one.mention.fragment != own and not one.background]
    first, last = run.readings[0].minute, run.readings[-1].minute

    def distance(shift: int, to: Sequence[Reading]) -> int:
        return sum(min(abs(r.minute + shift - o.minute) for o in to) for r in run.readings)

    def beside(readings: Sequence[Reading]) -> set[int]:
        nearest = {round((one.minute - first) / run.period) for one in readings}
        return {(n + step) * run.period for n in nearest for step in (-1, 0, 1)}

    before, after = (one if one and one.settled else None for one in (run.before, run.after))
    clocks = [one for one in others if one.on_the_clock]
    shift, witnessed = 0, None
    if run.period and before and not run.either_half:
        shift = _step(first, before.readings[-1].minute, run.period)
    elif run.period and before:
        shift = round((before.readings[-1].minute - first) / run.period) * run.period
    elif run.period:
        limit = after.readings[0].latest - last if after else None
        choices = [n for n in beside(others) if limit is None or n <= limit]
        if choices:
            shift = min(sorted(choices), key=lambda n: distance(n, clocks or others))
        elif limit is not None:
            shift = limit // run.period * run.period
        else:
            shift = (today - first + DAY - 1) // run.period * run.period * (run.period < WEEK)
    if run.either_half and clocks:
        shift = min((shift, shift + HALF_DAY), key=lambda n: distance(n, clocks))
    near = (
        one
        for one in others
        for r in run.readings
        if one.earliest - SAME_OCCASION <= r.minute + shift <= one.latest + SAME_OCCASION
    )
    witnessed = list(near)
    day_known = run.period in (0, WEEK) or any(one.day_known for one in witnessed)
    half_known = (run.period != HALF_DAY and not run.either_half) or any(
        one.half_known and one.latest - one.earliest <= HALF_DAY for one in witnessed
    )
    year_stated = run.readings[0].year_stated
    run.readings[:] = [
        replace(
            one.shifted(shift), day_known=day_known, half_known=half_known, year_stated=year_stated
        )
        for one in run.readings
    ]
    run.settled = True
