"""Dated events as JSON for Knight Lab's TimelineJS: a slide for each episode and date."""

import json
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from storystitch.errors import OutputError
from storystitch.export.edition import Edition
from storystitch.export.storyline import Moment, development, main_events, moment
from storystitch.export.synopsis import Section
from storystitch.export.text import cite, listed, printable
from storystitch.model import Event


def render(edition: Edition) -> bytes:
    slides = [slide for section in edition.episodes for slide in _slides(edition, section)]
    if not slides:
        raise OutputError(
            "TimelineJS needs dates, and no event of this story has one. Stitch dated articles "
            "with --kind news, or export to .html or .svg."
        )
    about = [edition.summary, *edition.warnings, edition.provenance]
    document = {"title": {"text": _text(edition.title, about)}, "events": slides}
    return (json.dumps(document, ensure_ascii=False, indent=1) + "\n").encode()


def _slides(edition: Edition, section: Section) -> Iterator[dict[str, Any]]:
    by_date: dict[Moment, list[Event]] = {}
    for event in section.events:
        if when := moment(development(event).date):
            by_date.setdefault(when, []).append(event)
    for when, events in by_date.items():
        [chief] = main_events(events, most=1)
        told = [
            f"{edition.event_in_words(event)} [{listed(list(map(cite, event.mentions)), most=2)}]"
            for event in main_events(events)
        ]
        yield {
            "unique_id": f"event-{chief.id}",
            "start_date": {unit: n for unit, n in when._asdict().items() if n is not None},
            "text": _text(chief.label, told),
            "storystitch_events": [event.id for event in events],
        }


def _text(headline: str, paragraphs: Sequence[str]) -> dict[str, str]:
    """TimelineJS treats both fields as HTML."""
    return {
        "headline": escape(printable(headline)),
        "text": "".join(f"<p>{escape(printable(paragraph))}</p>" for paragraph in paragraphs),
    }
