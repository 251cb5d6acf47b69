"""Ranges and lists of dates, whose members share a month or a year: "18, 19 and 20 March"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from dateutil.parser import parserinfo

from storystitch.lang import en

_NAMES = parserinfo()
_REACH = 40  # Characters in which to look for the member before.
_OF_THE_YEAR = ("year", "short_year", "which", "period")


@dataclass(frozen=True, slots=True)
class Expression:
    start: int
    end: int
    shape: en.TimeShape
    fields: dict[str, str]


def fields_of(match: re.Match[str]) -> dict[str, str]:
    """Return the groups that matched, in lower case but for the name of a zone."""
    groups = match.groupdict().items()
    return {name: value if name == "zone" else value.lower() for name, value in groups if value}


def month_of(name: str) -> int:
    month: int = int(name) if name.isdigit() else _NAMES.month(name)
    return month


def with_lists(found: Sequence[Expression], text: str) -> list[Expression]:
    """Add the members that are no dates alone, and give each what it shares with the others.

    A member after the first has the field `follows`: "range" if it ends a range, else "list".
    """
    members = {one.start: one for one in found}
    taken = [(one.start, one.end) for one in found if one.fields.keys() & {"month", "unit", "hour"}]
    for one in found:
        if one.fields.get("month", "").isalpha():
            for member in (*_before(one, text), *_after(one, text)):
                if not any(start < member.end and member.start < end for start, end in taken):
                    members[member.start] = member
                    taken.append((member.start, member.end))
    listed = [members[start] for start in sorted(members)]
    goes_on = False
    for at in reversed(range(1, len(listed))):
        first, second = listed[at - 1 : at + 1]
        dates = "month" in first.fields and "month" in second.fields
        join = en.JOINS_DATES.fullmatch(text, first.end, second.start) if dates else None
        goes_on = join is not None and (goes_on or not join["comma"])
        if join and goes_on:
            listed[at - 1] = _in_year_of(first, second)
            follows = {"follows": "range" if join["range"] else "list"}
            listed[at] = replace(second, fields=second.fields | follows)
    return listed


def _before(last: Expression, text: str) -> list[Expression]:
    """The 18 and 19 of "on 18, 19 and 20 March". They must rise, and look like days."""
    members: list[Expression] = []
    sure, following = 0, last
    words = text[last.start : last.end].lower()
    day_first = "day" in last.fields and words.find(last.fields["day"]) < words.find(
        last.fields["month"]
    )
    while day_first and (
        match := en.DAY_BEFORE_IN_A_LIST.search(
            text, max(following.start - _REACH, 0), following.start
        )
    ):
        if not 0 < int(match["day"]) < int(following.fields["day"]):
            break
        if match["comma"] and not members:
            break
        following = _member(match, last)
        members.append(following)
        opened = en.OPENS_A_LIST.search(text, max(match.start() - _REACH, 0), match.start())
        if opened or not match["item"].isdigit() or match["range"] in ("-", "–"):
            sure = len(members)
    return members[:sure]


def _after(first: Expression, text: str) -> Iterator[Expression]:
    """The 19 and 20 of "March 18, 19 and 20", but not the 19 of "on March 18, 19 people died"."""
    if "day" not in first.fields:
        if month := en.MONTH_AFTER_IN_A_LIST.match(text, first.end):
            yield Expression(*month.span("month"), "point", {"month": month["month"].lower()})
        return
    waiting: list[Expression] = []
    last = first
    while "year" not in last.fields and (match := en.DAY_AFTER_IN_A_LIST.match(text, last.end)):
        if not int(last.fields["day"]) < int(match["day"]) <= 31:
            return
        last = _member(match, first)
        if match["year"]:
            last = replace(last, end=match.end(), fields=last.fields | {"year": match["year"]})
        waiting.append(last)
        ended = (
            match["year"] or match["range"] in ("-", "–") or en.ENDS_A_LIST.match(text, last.end)
        )
        if ended and not match["comma"]:
            yield from waiting
            waiting = []


def _member(match: re.Match[str], whole: Expression) -> Expression:
    own = {name: value for name, value in fields_of(match).items() if name in ("day", "weekday")}
    return Expression(*match.span("item"), "point", own | {"month": whole.fields["month"]})


def _in_year_of(first: Expression, second: Expression) -> Expression:
    """Give "12 June" the year of "3 July 2019", and "28 December" the one before it."""
    named = second.fields.keys() & {"year", "short_year", "period"}
    if not named or first.fields.keys() & set(_OF_THE_YEAR):
        return first
    shared = {name: second.fields[name] for name in _OF_THE_YEAR if name in second.fields}
    wraps = month_of(first.fields["month"]) > month_of(second.fields["month"])
    years_back = {"years_back": str(wraps + int(second.fields.get("years_back", 0)))}
    return replace(first, fields=first.fields | shared | years_back)
