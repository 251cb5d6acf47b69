"""When an event of testimony happened, in words that claim no more than the witnesses did."""

import re
from collections.abc import Sequence

from storystitch.export.date_wording import MONTHS, date_as_told, date_in_words
from storystitch.model import Event

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_PARTS_OF_DAY = {"MO": "morning", "AF": "afternoon", "EV": "evening", "NI": "night"}


def when(event: Event, rivals: Sequence[str] = ()) -> str:
    """A time that nobody gives for the event itself is shown by its bounds.

    `rivals` are the words of witnesses whose clocks disagree. None of them is preferred.
    """
    timing = event.timing
    if timing is None:
        return date_as_told(event.development)
    if rivals:
        day = time_in_words((timing.date or "").partition("T")[0])
        return ", ".join(filter(None, [day, " or ".join(f"“{words}”" for words in rivals)]))
    if timing.date and timing.basis != "carried":
        loose = timing.earliest != timing.latest and ":" in timing.date
        return time_in_words(timing.date, "about " * loose)
    first, last = _bounds(timing.earliest or "", timing.latest or "")
    if first and last and first != last:
        day, _, clock = last.partition("T")
        end = f"T{clock}" if clock and day == first.partition("T")[0] else last
        return f"between {time_in_words(first)} and {time_in_words(end)}"
    if first and last:
        return f"{'around ' * (':' in first)}{time_in_words(first)}"
    if bound := first or last:
        return f"{'from' if first else 'by'} {time_in_words(bound)}"
    return time_in_words(timing.date or "")


def _bounds(first: str, last: str) -> tuple[str, str]:
    """A bound at the edge of a day comes of a day that was named, and of no clock."""
    days = first.removesuffix("T00:00") or first, last.removesuffix("T23:59") or last
    within_a_day = first.partition("T")[0] == last.partition("T")[0]
    return (first, last) if within_a_day and days[0] != days[1] else days


def time_in_words(value: str, hedge: str = "") -> str:
    """Put a day, a time of day, or both into words.

    >>> [time_in_words(value) for value in ("XXXX-04-14T23:40", "XXXX-WXX-7TNI", "T02:00")]
    ['14 Apr, 23:40', 'Sunday night', '02:00']
    """
    day, _, clock = value.partition("T")
    if found := re.fullmatch(r"XXXX-WXX-([1-7])", day):
        day = _WEEKDAYS[int(found[1]) - 1]
    elif found := re.fullmatch(r"XXXX-(\d\d)(?:-(\d\d))?", day):
        day = f"{(found[2] or '').lstrip('0')} {MONTHS[int(found[1]) - 1]}".lstrip()
    else:
        day = date_in_words(day)
    if clock in _PARTS_OF_DAY:
        return f"{day} {_PARTS_OF_DAY[clock]}".lstrip()
    return ", ".join(filter(None, [day, clock and hedge + clock]))
