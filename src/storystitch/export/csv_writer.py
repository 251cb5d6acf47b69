"""The timeline as tables: the synopsis, which is also the CSV export, and a row a mention."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

from storystitch.export.edition import Edition
from storystitch.export.excerpts import Excerpt
from storystitch.export.news_highlights import development
from storystitch.export.synopsis import Row
from storystitch.model import Episode, Event, TimelineData
from storystitch.support.attributes import picked
from storystitch.support.citations import beside_id, side_by_side
from storystitch.support.display import one_line, printable

SYNOPSIS_COLUMNS = ("Episode", "Title", "Events", "Notes")
_STARTS_FORMULA = ("=", "+", "-", "@")


def render(edition: Edition) -> bytes:
    return csv_file(synopsis_table(edition))


def csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte-order mark.


def _inert(cell: object) -> str:
    """Keep a spreadsheet from running a cell as a formula."""
    text = printable("" if cell is None else str(cell))
    return f"'{text}" if text.lstrip().startswith(_STARTS_FORMULA) else text


def synopsis_table(edition: Edition) -> Iterator[list[str | int | None]]:
    """Yield a header, then each row of the synopsis with a column for every telling."""
    timeline = edition.timeline
    tellings = [fragment.name for fragment in timeline.fragments]
    yield [*SYNOPSIS_COLUMNS, *tellings]
    for section in edition.sections:
        for row in section.rows:
            positions = sorted({n for excerpt in row.excerpts for n in excerpt.positions})
            yield [
                section.number,
                section.title,
                " ".join(timeline.events[n].id for n in positions),
                " ".join(edition.notes(row)),
                *(_cell(row, telling) for telling in tellings),
            ]


def _cell(row: Row, telling: str) -> str:
    return "\n".join(map(_line, row.cells.get(telling, ())))


def _line(one: Excerpt) -> str:
    """An id stands alone in its brackets, where programs look for it."""
    said = one.asked + one_line(one.text)
    if beside_id(one.ref.passage, one.locator):
        return f"[{one.ref.passage}] {said} [{one.locator}]"
    return f"[{one.place}] {said}"


def to_rows(timeline: TimelineData) -> list[dict[str, Any]]:
    """Return a flat record for each mention, in story order and then the unplaced ones."""
    rows: list[dict[str, Any]] = []
    position = 0
    for number, episode in enumerate(timeline.episodes, 1):
        for event in episode.events:
            rows += _records(timeline, event, position, number, episode)
            position += 1
    for event in timeline.unplaced:
        rows += _records(timeline, event, None, None, None)
    return rows


def _records(
    timeline: TimelineData,
    event: Event,
    position: int | None,
    number: int | None,
    episode: Episode | None,
) -> Iterator[dict[str, Any]]:
    for ref in side_by_side(timeline, event.mentions):
        mention = timeline.mention(ref)
        roles = {role.label: role.referent or role.text for role in reversed(mention.roles)}
        yield {
            "position": position,
            "episode": number,
            "title": episode and episode.title,
            "event": event.id,
            "label": event.label,
            "date": event.timing.date if event.timing else development(event).date,
            **picked(event, "confidence confirmed guessed"),
            **ref._asdict(),
            **picked(mention, "text lemma negated"),
            "agent": roles.get("agent"),
            "patient": roles.get("patient"),
            "passage_text": timeline.passage(ref).text,
            **picked(timeline.passage(ref), "speaker question locator"),
        }
