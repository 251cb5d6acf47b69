"""Telling the user of the dates in testimony that were passed over."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from storystitch.lang import en
from storystitch.model import Fragment, PassageRef
from storystitch.support.citations import cite
from storystitch.times.finding import expressions
from storystitch.times.story_clock import StoryClock

_OF_THE_CALENDAR = {"year", "month", "decade", "season", "period"}
_MOST_QUOTED = 5


def unread_dates(accounts: Sequence[Fragment], clock: StoryClock) -> list[str]:
    """Return a notice of the dates that no reading rests on, if there are any."""
    read = defaultdict(list)
    for reading in clock.readings:
        # "On 03/04/2022 at 9 p.m." is read for its clock time alone.
        for span in reading.sources if reading.day_known else ():
            read[span.passage_ref].append(span)
    ruled = {one.mention.passage_ref for one in clock.readings if one.corrected}
    unread = [
        f"“{passage.text[start:end]}” [{cite(ref, passage.locator)}]"
        for account in accounts
        if account.is_english
        for passage in account.passages
        if (ref := PassageRef(account.name, passage.id)) not in ruled
        for start, end in _dates(passage.text)
        if not any(span.start < end and start < span.end for span in read[ref])
    ]
    if not unread:
        return []
    more = f" and {len(unread) - _MOST_QUOTED} more" * (len(unread) > _MOST_QUOTED)
    return [
        f"No event is dated by {', '.join(unread[:_MOST_QUOTED])}{more}. "
        "To date one yourself, use a `date` correction."
    ]


def _dates(text: str) -> Iterator[tuple[int, int]]:
    spans = [match.span() for match in en.NUMERIC_DATE.finditer(text)]
    for one in expressions(text):
        far = "shift" in one.fields and one.fields["unit"] not in ("second", "minute", "hour")
        if one.shape == "point" and (far or one.fields.keys() & _OF_THE_CALENDAR):
            spans.append((one.start, one.end))
    reached = 0
    for start, end in sorted(spans):
        if start >= reached:
            reached = end
            yield start, end
