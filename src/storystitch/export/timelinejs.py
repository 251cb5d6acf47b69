"""Dated events as JSON for Knight Lab's TimelineJS: a slide for each episode and date."""

import json
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from storystitch.errors import OutputError
from storystitch.export.date_wording import date_in_words, moment
from storystitch.export.edition import Edition
from storystitch.export.news_highlights import development, main_events, witnesses
from storystitch.export.synopsis import Section
from storystitch.model import Event
from storystitch.support.display import listed, printable
from storystitch.times.comparing import days_of


def render(edition: Edition) -> bytes:
    slides = [slide for section in edition.episodes for slide in _slides(edition, section)]
    if not slides:
        raise OutputError(
            "TimelineJS needs dates, and no event of this story has one. Stitch dated articles "
            "with --kind news, or export to .html or .svg."
        )
    return document(edition, [edition.summary], slides)


def document(edition: Edition, about: Sequence[str], slides: Sequence[dict[str, Any]]) -> bytes:
    title = _text(edition.title, [*about, *edition.warnings, edition.provenance])
    whole = {"title": {"text": title}, "events": slides}
    return (json.dumps(whole, ensure_ascii=False, indent=1) + "\n").encode()


def _slides(edition: Edition, section: Section) -> Iterator[dict[str, Any]]:
    by_date: dict[str, list[Event]] = {}
    for event in section.events:
        if date := development(event).date:
            by_date.setdefault(date, []).append(event)
    for date, events in by_date.items():
        [chief] = main_events(events, most=1)
        yield {
            "unique_id": f"event-{chief.id}",
            **dates(date),
            "text": _text(chief.label, [_told(edition, event) for event in main_events(events)]),
            "storystitch_events": [event.id for event in events],
        }


def _told(edition: Edition, event: Event) -> str:
    first, *others = dict.fromkeys(ref.passage_ref for ref in witnesses(edition.timeline, event))
    against = [ref for ref in others if edition.agreements.between(first, ref) == "differs"]
    dissenting = {ref.fragment for ref in against}
    sources = [first, *(ref for ref in others if ref.fragment not in dissenting)]
    cited = (listed(list(map(edition.cite, refs)), most=2) for refs in (sources, against) if refs)
    return f"{edition.event_in_words(event)} [{'; differs from '.join(cited)}]"


def dates(value: str) -> dict[str, Any]:
    """A week, season or decade has no place in a TimelineJS date, so it becomes a named span."""
    if when := moment(value):
        return {"start_date": {unit: n for unit, n in when._asdict().items() if n is not None}}
    first, last = ({"year": d.year, "month": d.month, "day": d.day} for d in days_of(value))
    return {"start_date": first, "end_date": last, "display_date": date_in_words(value)}


def _text(headline: str, paragraphs: Sequence[str]) -> dict[str, str]:
    """TimelineJS treats both fields as HTML."""
    return {
        "headline": escape(printable(headline)),
        "text": "".join(f"<p>{escape(printable(paragraph))}</p>" for paragraph in paragraphs),
    }
