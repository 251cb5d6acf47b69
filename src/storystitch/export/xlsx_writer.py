"""The synopsis as an Excel workbook, with sheets for the mentions, the notes and the rest."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat, zip_longest
from typing import Any, NamedTuple

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from storystitch.export.cast_table import cast_table
from storystitch.export.csv_writer import synopsis_table, to_rows
from storystitch.export.edition import Edition
from storystitch.support.display import printable

# Excel's limit is 32,767 UTF-16 units, and a character may take two.
_CELL_LIMIT = 16_000
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_BOLD = Font(bold=True)


class Sheet(NamedTuple):
    name: str
    rows: Iterable[Sequence[Any]]
    widths: Iterable[int]
    wrap: bool = True


def render(edition: Edition) -> bytes:
    mentions = to_rows(edition.timeline)
    header = [list(row) for row in mentions[:1]]
    notes = [[title, note] for title, notes in edition.apparatus.items() for note in notes]
    return workbook(
        edition.title,
        Sheet("Synopsis", synopsis_table(edition), chain([9, 28, 20, 28], repeat(55))),
        Sheet("Mentions", [*header, *(list(row.values()) for row in mentions)], repeat(16), False),
        Sheet("Notes", [["Topic", "Note"], *notes], [30, 120]),
        about(edition),
        Sheet("Parallels", _parallels(edition), repeat(20)),
        Sheet("Cast", cast_table(edition.timeline), repeat(24)),
    )


def about(edition: Edition) -> Sheet:
    rows = [
        ["Story", edition.title],
        ["Summary", edition.summary],
        ["Provenance", edition.provenance],
        *(["Notice", warning] for warning in edition.warnings),
    ]
    return Sheet("About", rows, [14, 120])


def _parallels(edition: Edition) -> Iterator[Sequence[object]]:
    header = "Telling", "Passage", "Other telling", "Other passage", "Confidence", "Agreement"
    located = any(p.locator for fragment in edition.timeline.fragments for p in fragment.passages)
    yield *header, *["Locator", "Other locator"] * located
    for one in edition.timeline.parallels:
        a, b = edition.ends(one)
        locators = [edition.timeline.passage(ref).locator for ref in (a, b)]
        yield *a, *b, one.confidence, one.agreement, *locators * located


def workbook(title: str, *sheets: Sheet) -> bytes:
    book = Workbook(write_only=True)
    book.properties.title, book.properties.creator = printable(title), "storystitch"
    for sheet in sheets:
        _add(book, *sheet)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _add(
    book: Workbook, name: str, rows: Iterable[Sequence[Any]], widths: Iterable[int], wrap: bool
) -> None:
    sheet = book.create_sheet(name)
    sheet.freeze_panes = "A2"
    for n, row in enumerate(rows):
        if n == 0:
            for column, width in zip(range(1, len(row) + 1), widths, strict=False):
                sheet.column_dimensions[get_column_letter(column)].width = width
        for part in _within_limit(row):
            sheet.append([_cell(sheet, value, bold=n == 0, wrap=wrap) for value in part])


def _within_limit(row: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """Continue any text too long for a cell in further rows, where Excel would cut it off."""
    return zip_longest(
        *(
            [value[n : n + _CELL_LIMIT] for n in range(0, len(value), _CELL_LIMIT)]
            if isinstance(value, str)
            else [value]
            for value in row
        )
    )


def _cell(sheet: Any, value: object, *, bold: bool, wrap: bool) -> Any:
    cell = WriteOnlyCell(sheet)
    if isinstance(value, str):
        cell.value = _LOOKS_ESCAPED.sub("_x005F_", printable(value))
        cell.data_type = "s"  # Or a leading "=" would make it a formula.
    else:
        cell.value = value
    if bold:
        cell.font = _BOLD
    if wrap:
        cell.alignment = _WRAPPED
    return cell
