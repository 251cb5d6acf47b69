"""Telling the reader what was not done because a telling is not in English."""

from collections import defaultdict
from collections.abc import Iterator

from storystitch.lang.codes import language_name
from storystitch.lang.languages import language
from storystitch.model import TimelineData
from storystitch.support.display import listed


def language_notices(timeline: TimelineData) -> Iterator[str]:
    tellings = defaultdict(list)
    for one in timeline.fragments:
        if one.language and not one.is_english:
            tellings[one.language].append(one.name)
    if not tellings:
        return
    told = [f"{language_name(code)} ({listed(tellings[code], 3)})" for code in sorted(tellings)]
    yield (
        f"Read as {listed(told)}, with the multilingual encoder. Outside English no characters are "
        "found, and only numbers and names are compared, so parallels are seldom more than related."
    )
    if unparsed := [language_name(code) for code in sorted(tellings) if not language(code).grammar]:
        yield f"There is no parser for {listed(unparsed)}, so there each passage is one event."
    if timeline.kind == "testimony":
        yield (
            "Dates, times, looks back and a witness's own acts are read in English only. Other "
            "accounts keep their text order, and share an event only where you link them. "
            "Use `date` and `move` for the rest."
        )
    elif timeline.kind == "news" and any(one.is_english for one in timeline.fragments):
        yield (
            "Dates, causes and digest lines are read in English only, so the other articles are "
            "off the timeline. To set all of them side by side, use --kind narrative."
        )
    elif timeline.kind == "news":
        yield (
            "Dates, causes and digest lines are read in English only, so there are none. The "
            "articles are set side by side as they are told, which is not the order of events."
        )
