"""What surrounds an article's text: its address, byline, dateline and other boilerplate."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from storystitch.lang import en
from storystitch.times.date_lists import month_of
from storystitch.times.finding import expressions
from storystitch.times.resolving import Calendar

_ADDRESS = re.compile(r"\W{0,3}(?:https? ?: ?/ ?/|www ?\.)", re.IGNORECASE)
_AGENCY_DASH = re.compile(r" ?(?:\([^)]{1,30}\))? ?(?:[—–]|--| - )")
_DATED_ADDRESSES = [
    re.compile(rf"(?<![^\W_])(?P<year>(?:19|20)\d\d){rest}(?!\d)", re.IGNORECASE)
    for rest in (
        r"[/_-](?P<month>\d\d?|[a-z]{3})[/_-](?P<day>\d\d?)",
        r"(?P<month>[01]\d)(?P<day>[0-3]\d)",
        r"/(?P<month>[01]\d)(?=/)",
    )
]
_TOP = 8  # Passages in which to look for a dateline.
_LONGEST = 400  # Characters. Nothing longer is taken for boilerplate.


def is_address(text: str) -> bool:
    """A web address and nothing else, even one that a tokeniser has filled with spaces."""
    return bool(_ADDRESS.match(text)) and not re.search(r"\w \w+ \w", text)


def is_boilerplate(text: str) -> bool:
    """Tell whether a passage is no part of the report itself.

    >>> [is_boilerplate(text) for text in ("By Ann Roe", "Posted 2 May 2031", "By May it sank.")]
    [True, True, False]
    """
    if is_address(text) or not any(character.isalpha() for character in text):
        return True
    if len(text) > _LONGEST:
        return False
    return bool(en.FURNITURE.match(text) or _is_byline(text)) or _is_date_line(text)


def dateline(texts: Sequence[str], url: str | None) -> str | None:
    """Return the day of publication that the article's passages, or else its address, give.

    The address also lends its year to a dateline that has none, and may give only the month.
    """
    filed = next(filter(None, map(_date_in, [url or "", *filter(is_address, texts[:_TOP])])), None)
    for text in [*texts[:_TOP], *texts[_TOP:][-2:]]:
        for found in () if is_address(text) else expressions(text):
            stands_apart = (
                _is_date_line(text)
                or ("hour" in found.fields and found.end == len(text.rstrip()))
                or en.STAMPED.search(text, max(found.start - 80, 0), found.start)
                or (found.start < 60 and _AGENCY_DASH.match(text, found.end))
            )
            outright = "day" in found.fields or "first" in found.fields
            value = outright and Calendar(filed).time(found, text, "present").value
            if stands_apart and value and re.match(r"\d{4}-\d\d-\d\d", value):
                return value[:10]
    return filed


def _is_byline(text: str) -> bool:
    words = text.split()
    return words[:1] in en.OPENS_A_BYLINE and len(words) < 14 and _is_all_names(text[2:])


def _is_date_line(text: str) -> bool:
    """A date with little beside it but names, as in "Updated 2 May 2031 | Port Ansel"."""
    found = [one for one in expressions(text) if one.fields.keys() & {"day", "first", "hour"}]
    for one in reversed(found):
        text = f"{text[: one.start]} {text[one.end :]}"
    rest = re.sub(en.STAMP, "", text, flags=re.IGNORECASE)
    # With no year or clock, it may be a headline.
    most_words = 6 if any(one.fields.keys() & {"year", "hour"} for one in found) else 1
    words = re.findall(r"[^\W\d]{2,}", rest)
    return bool(found) and len(words) <= most_words and _is_all_names(rest)


def _is_all_names(text: str) -> bool:
    lower_case = re.findall(r"(?<![\w'])[a-z]{2,}", text)
    return set(lower_case) <= en.IN_A_BYLINE


def _date_in(address: str) -> str | None:
    """Return the day, or else the month, that a web address files an article under."""
    for pattern in _DATED_ADDRESSES:
        for match in pattern.finditer(address.replace(" ", "")):
            parts = match.groupdict()
            with suppress(ValueError, TypeError):  # A serial number, or a word that is no month.
                day = date(int(parts["year"]), month_of(parts["month"]), int(parts.get("day", 1)))
                return day.isoformat()[: 10 if "day" in parts else 7]
    return None
