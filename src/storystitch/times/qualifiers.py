"""The words that loosen a date or make a bound of it: "about 520", "before 1750", "late May"."""

from collections.abc import Iterable

from storystitch.lang import en
from storystitch.model import Time
from storystitch.times.date_lists import Expression

_BOUNDS = frozenset({"before", "by", "until", "after", "since", "from"})
_REACH = 40  # Characters.


def qualifier_of(expression: Expression, text: str, *, attributive: bool) -> str | None:
    """Return the qualifier. In "after Tuesday's storm", "after" belongs to the storm."""
    fields, start = expression.fields, expression.start
    match = en.QUALIFIER.search(text, max(start - _REACH, 0), start)
    bound, rough, stage = ((word or "").lower() for word in (match.groups() if match else [""] * 3))
    if fields.get("follows") == "range":
        bound = "until"
    if rough in en.ROUGH_ONLY_OF_A_COUNT and "shift" not in fields:
        rough = ""
    if "hour" in fields and en.ROUGHLY_WITHIN.search(text, start, expression.end):
        rough = "about"
    if fields.keys() & {"day", "first", "weekday", "named", "then", "hour"}:
        stage = ""  # "Early Sunday" leaves the day as sure as it was.
    if attributive:
        bound = rough = ""
    words = (bound, rough and ("around" if rough == "around" else "about"), stage)
    return " ".join(en.QUALIFIERS.get(word, word) for word in words if word) or None


def bound_of(qualifier: str | None) -> str | None:
    """
    >>> [bound_of(one) for one in ("by late", "about", None)]
    ['by', None, None]
    """
    word = (qualifier or "").partition(" ")[0]
    return word if word in _BOUNDS else None


def wording_of(date: str | None, times: Iterable[Time]) -> tuple[str | None, str | None]:
    """Return the qualifier and zone to show with a date that was agreed from these times.

    One source that gives the date plainly is enough to show it so.
    """
    own = [one for one in times if date and (one.value or "").partition("T")[0] == date[:10]]
    timed = [one for one in own if one.value == date and "T" in (date or "")]
    if not timed and any("T" in (one.value or "") for one in own):
        return None, None  # What qualifies an hour leaves its day sure.
    qualifiers = [one.qualifier for one in timed or own]
    qualifier = qualifiers[0] if qualifiers and all(qualifiers) else None
    return qualifier, next((one.zone for one in timed if one.zone), None)
