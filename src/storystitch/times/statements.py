"""What one passage of testimony says of when it happened, before any is set beside another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import TypedDict

from dateutil.parser import parserinfo

from storystitch.errors import InputError
from storystitch.lang import en
from storystitch.model import Mention, Passage
from storystitch.times.clocks import HOUR, Clock
from storystitch.times.date_lists import Expression
from storystitch.times.finding import clock_times, expressions

_NAMES = parserinfo()
_DAYS_IN = {"day": 1, "night": 1, "week": 7}
_TYPED_CLOCK = re.compile(r"(?:(?<=\d)T|\b)(\d\d?):(\d\d)(?::\d\d)?\b(?! ?[ap][ .]*m\b)", re.I)
_ISO = re.compile(r"\d{4} ?- ?\d\d ?- ?\d\d")
_TYPED = Mention(0, 0, "")
_A_LEAP_YEAR = 2000
_LOOK_BEHIND = 200  # Characters.


class Said(TypedDict, total=False):
    clock: Clock
    part: str
    """A key of `en.DAY_PARTS`."""
    weekday: int
    month_day: tuple[int, int]
    month: int
    """Of `year`, where no day is given."""
    year: int
    unread_day: bool
    """A date that could be either of two days, as 03/04/2022 could."""
    days_on: int
    """From the day last spoken of."""
    days_from_telling: int
    lapse: int
    """Minutes from the time last spoken of."""


_NAMES_A_DAY = {"weekday", "month_day", "days_on", "days_from_telling", "lapse", "unread_day"}
_MONTHS = 12


def is_period(said: Said) -> bool:
    """Tell whether it names a month or a year, and no day in it."""
    return "year" in said and "month_day" not in said


@dataclass(slots=True)
class Statement:
    """Pieces that make one time, as in "On Sunday it struck at 11 p.m."."""

    mention: Mention
    """What it dates."""
    background: bool
    """It dates an earlier happening, and the account does not go on from there."""
    spans: list[tuple[int, int]] = field(default_factory=list)
    corrected: bool = False
    said: Said = field(default_factory=Said)

    def takes(self, more: Said) -> bool:
        both = self.said, more
        if self.said and any(map(is_period, both)):
            return False
        return not (
            self.said.keys() & more.keys() or all(_NAMES_A_DAY & one.keys() for one in both)
        )


def statements(passage: Passage) -> list[Statement]:
    """Return the times at which the witness says that something happened, in text order.

    A time in a question counts only if the answer is yes, and gives none of its own.
    """
    found = _in(passage.text, passage)
    if not found and passage.question and en.AFFIRMS.match(passage.text):
        found = _in(passage.question, None, passage.mentions[0])[:1]
        for one in found:
            one.spans = [(0, len(passage.text))]
    return found


def typed_time(typed: str) -> Said:
    """Read the time of a `date` correction, or raise InputError.

    >>> typed_time("1912-04-14")
    {'month_day': (4, 14), 'year': 1912}
    """
    # Typed figures are of 24 hours unless they say otherwise, and need no word to lead in.
    text = _TYPED_CLOCK.sub(lambda m: f" at {int(m[1]):02}{m[2]} hours", f"at {typed.strip()}")
    whole, unread = Statement(_TYPED, background=False), list(text)
    for start, end, said in _pieces(text):
        if whole.takes(said):
            whole.said |= said
            unread[start:end] = " " * (end - start)
    said, rest = whole.said, " ".join("".join(unread).split())
    relative = said.keys() & {"days_on", "days_from_telling", "lapse"}
    vague = is_period(said) or "unread_day" in said
    if not said or relative or vague or not en.TYPED_TIME_GLUE.fullmatch(rest) or not _exists(said):
        raise InputError(
            f"{typed[:80]!r} is not a day or a time. "
            "Write it like 1912-04-14, 1912-04-14 23:40, Sunday 11.40 pm or 23:40."
        )
    if "clock" in said and not said["clock"].half_known and "part" not in said:
        raise InputError(f"{typed!r} could be in either half of the day. Add am or pm.")
    return said


def _exists(said: Said) -> bool:
    try:
        day = date(said.get("year", _A_LEAP_YEAR), *said.get("month_day", (1, 1)))
    except ValueError:
        return False
    return "year" not in said or said.get("weekday", day.weekday()) == day.weekday()


def _in(text: str, passage: Passage | None, dated: Mention | None = None) -> list[Statement]:
    found: list[Statement] = []
    bound = None
    for start, end, said in sorted(_pieces(text), key=lambda piece: piece[:2]):
        before = text[max(start - _LOOK_BEHIND, 0) : start]
        mention = _dated(passage, start, end) if passage else dated
        # "Until 6 a.m. on Monday" is one bound.
        if (
            (bound is not None and en.TIME_GLUE.fullmatch(text, bound, start))
            or (en.DATES_NOTHING.search(before) and not _is_hedged(said))
            or (passage and _is_denied(passage, start))
        ):
            bound = end
        elif mention and mention.mode == "happens" and not mention.quoted:
            if not (found and found[-1].takes(said)):
                found.append(Statement(mention, bool(passage and _is_past(passage, start))))
            elif "clock" in said:
                found[-1].mention = mention
            spans = found[-1].spans
            if spans and start < spans[-1][1]:
                start, end = spans[-1][0], max(end, spans.pop()[1])
            spans.append((start, end))
            found[-1].said |= said
    return found


def _is_denied(passage: Passage, start: int) -> bool:
    """Tell "it did not strike at 11" from "at 11 it did not move", which takes the time as true."""
    text = passage.text
    verbs = [one for one in passage.mentions if one.form == "verb" and one.end <= start]
    # In "it struck at 10, not at 11", the parser may hang "not" on the verb.
    negated = verbs and verbs[-1].negated and not en.NOT_AT_ANOTHER_TIME.search(text, start)
    if negated and not en.ENDS_A_DENIAL.search(text, verbs[-1].end, start):
        return True
    for word in en.DENIES_A_TIME.finditer(text, max(start - _LOOK_BEHIND, 0), start):
        reach = text[word.end() : start]
        affirmed = any(one.start >= word.end() and not one.negated for one in verbs)
        ended = "," in reach or en.ENDS_A_DENIAL.search(reach)
        if not ended and (word["claim"] or word["denial"] or not affirmed):
            return True
    return False


def _is_past(passage: Passage, start: int) -> bool:
    """Tell "we had dined at eight" from "we had dined when, at eight, it struck"."""
    verbs = {mention.start for mention in passage.mentions if mention.form == "verb"}
    return any(
        (had["been"] or had.end() in verbs)
        and not en.ENDS_THE_PLUPERFECT.search(passage.text, had.end(), start)
        for had in en.PLUPERFECT.finditer(passage.text, 0, start)
    )


def _is_hedged(said: Said) -> bool:
    """Tell "shortly before six", which is a time, from "before six"."""
    return "clock" in said and bool(said["clock"].early) != bool(said["clock"].late)


def _dated(passage: Passage, start: int, end: int) -> Mention:
    """Return the mention that has these words in a role, or else the nearest that happens."""

    def remoteness(mention: Mention) -> tuple[bool, bool, int]:
        holds = any(r.start < end and start < r.end and r.label == "time" for r in mention.roles)
        return not holds, mention.mode != "happens", max(mention.start - end, start - mention.end)

    return min(passage.mentions, key=remoteness)


def _pieces(text: str) -> Iterator[tuple[int, int, Said]]:
    for start, end, clock in clock_times(text):
        yield start, end, Said(clock=clock)
    for expression in expressions(text):
        if expression.shape == "point" and (said := _date(expression, text)):
            yield expression.start, expression.end, said
    for twilight, pattern in en.TWILIGHT.items():
        yield from ((*match.span(), Said(part=twilight)) for match in pattern.finditer(text))
    for match in en.LAPSE.finditer(text):
        yield *match.span(), Said(lapse=_minutes(match) * (1 if match["later"] else -1))
    for match in en.DAY_BEFORE_OR_AFTER.finditer(text):
        step = 1 if match["after"] else -1
        said = Said(days_on=en.DAYS_ON.get(match["then"].lower(), 0) if match["then"] else step)
        if part := match["part"] or match["late_part"]:
            said["part"] = part.lower()
        yield *match.span(), said


def _date(expression: Expression, text: str) -> Said:
    fields, words = expression.fields, text[expression.start : expression.end]
    if "first" in fields or (fields.get("month", "").isdigit() and not _ISO.search(words)):
        return _in_figures(fields)
    said = _day(fields)
    if said or "year" not in fields or fields.keys() & {"season", "hour"}:
        return said
    before = text[max(expression.start - _LOOK_BEHIND, 0) : expression.start]
    if not en.LEADS_INTO_A_PERIOD.search(before):
        return said
    if "month" in fields:
        return Said(year=int(fields["year"]), month=_NAMES.month(fields["month"]))
    counts = en.COUNTED_THINGS.match(text, expression.end)
    return said if counts else Said(year=int(fields["year"]))


def _in_figures(fields: dict[str, str]) -> Said:
    """Read 25/04/2022 or 04/25/2022. Whether the day comes first is never guessed."""
    names = ("first", "second") if "first" in fields else ("day", "month")
    month, day = sorted(int(fields[name]) for name in names)
    said = _day({name: value for name, value in fields.items() if name != "day"})
    if len(fields["year"]) == len("2022") and (day > _MONTHS or day == month):
        return said | Said(month_day=(month, day), year=int(fields["year"]))
    said.pop("weekday", None)  # It would be taken for that of the story's own week.
    return said | Said(unread_day=True)


def _day(fields: dict[str, str]) -> Said:
    """Keep what an expression says of the day. Its clock time is read apart."""
    said = Said()
    if "weekday" in fields and fields.get("which") != "next":
        said["weekday"] = _NAMES.weekday(fields["weekday"][:3])
    if "day" in fields and (month := fields.get("month")):
        said["month_day"] = (
            int(month if month.isdigit() else _NAMES.month(month)),
            int(fields["day"]),
        )
        if "year" in fields:
            said["year"] = int(fields["year"])
    if "then" in fields:
        said["days_on"] = en.DAYS_ON.get(fields["then"], 0)
    elif fields.get("shift") in ("later", "earlier") and fields["unit"] in _DAYS_IN:
        if count := _count(fields["count"]):
            said["days_on"] = count * _DAYS_IN[fields["unit"]] * (fields["shift"] == "later" or -1)
    elif (named := fields.get("named")) and named != "overnight":
        said["days_from_telling"] = en.DAYS_AWAY.get(named, 0)
        if "night" in named:
            said["part"] = "night"
    if said and "part" in fields:
        said["part"] = fields["part"]
    return said


def _minutes(lapse: re.Match[str]) -> int:
    if fraction := lapse["fraction"] or lapse["half"]:
        return en.HOUR_FRACTIONS[fraction.lower()]
    unit = HOUR if lapse["unit"].lower() == "hour" else 1
    return _count(lapse["count"].lower()) * unit + unit // 2 * bool(lapse["and_a_half"])


def _count(words: str) -> int:
    """Return zero for "a few"."""
    if words in ("a", "an"):
        return 1
    return round(en.number_value(words)) if re.fullmatch(en.NUMBER, words) else 0
