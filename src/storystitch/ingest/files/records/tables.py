"""CSV, TSV and XLSX, with a row for each passage or a column for each telling."""

import json
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from storystitch.errors import InputError
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.records.columns import (
    find_fields,
    passage_id,
    require_named,
    simplified,
)
from storystitch.ingest.files.records.grids import Grid, Record, body_of, find_header, read_grids
from storystitch.ingest.files.records.rows import Row, row_fragments
from storystitch.ingest.files.running_text.line_layout import is_closed, tidy
from storystitch.ingest.files.source_files import NoText, Source
from storystitch.model import Fragment
from storystitch.support.display import some_of

log = logging.getLogger(__name__)

_NOT_TELLINGS = {"episode", "event", "scene", "pericope", "title", "note", "notes", "comments"}
_NOTHING_TOLD = ("", "-", "–", "—")


def read_table(source: Source, options: ReadOptions) -> list[Fragment]:
    grids = read_grids(source, partial(_header_score, options), options.encoding)
    if options.sheet is not None and "" not in grids:
        if options.sheet not in grids:
            raise InputError(f"{source} has no sheet {options.sheet!r}, only {some_of([*grids])}.")
        grids = {options.sheet: grids[options.sheet]}
    grids = {sheet: grid for sheet, grid in grids.items() if grid}
    if not grids:
        raise NoText(f"{source} is empty: it holds no rows.")
    tables = {sheet: _rows(source, grid, options) for sheet, grid in grids.items()}
    usable = {sheet: rows for sheet, rows in tables.items() if rows is not None}
    if not usable:
        raise _no_header(source, next(iter(grids.values())), options)
    if others := [sheet for sheet in tables if sheet not in usable]:
        log.warning("%s: skipped sheets with no column of text: %s.", source, some_of(others))
    rows = (
        replace(row, fragment=row.fragment or sheet) if len(usable) > 1 else row
        for sheet, rows in usable.items()
        for row in rows
    )
    return row_fragments(source, rows, options)


def _header_score(options: ReadOptions, cells: Sequence[str]) -> int:
    if options.telling_columns:
        return len({*map(simplified, cells)} & {*map(simplified, options.telling_columns)})
    fields = find_fields(cells, options)
    return len(fields) if "text" in fields else 0


def _rows(source: Source, grid: Grid, options: ReadOptions) -> Iterator[Row] | None:
    """Return a table's rows, or None if it has no header that says where the text is."""
    header = find_header(grid, partial(_header_score, options))
    if header is None:
        if options.text_column or options.telling_columns:
            return None
        header = find_header(grid, lambda cells: sum(bool(cell.strip()) for cell in cells))
        if header is None or any(is_closed(cell) and " " in cell for cell in header.cells):
            return None
    require_named(header.cells, options, f"{source}, {header.place}")
    fields = find_fields(header.cells, options)
    body = list(body_of(grid, header, source))
    if options.telling_columns:
        wanted = set(map(simplified, options.telling_columns))
        tellings = [n for n, cell in enumerate(header.cells) if simplified(cell) in wanted]
    elif "text" in fields and (options.text_column or not _are_ids(header, body, fields)):
        return _passage_rows(source, body, fields)
    elif tellings := _telling_columns(header, body, fields):
        names = some_of([tidy(header.cells[n]) for n in tellings], 12)
        log.warning("%s: each of these columns was read as a telling: %s.", source, names)
    else:
        return None
    if "text" in fields:
        fields.setdefault("id", fields["text"])
    return _telling_rows(header, body, fields, tellings)


def _are_ids(header: Record, body: Grid, fields: dict[str, int]) -> bool:
    """Tell a `verse` or `passage` column that holds references, beside columns of tellings."""
    return not _holds_prose(body, fields["text"]) and bool(_telling_columns(header, body, fields))


def _telling_columns(header: Record, body: Grid, fields: dict[str, int]) -> list[int]:
    """Return the columns of sentences, if there are several and no column names fragments."""
    if "fragment" in fields and not _holds_prose(body, fields["fragment"]):
        return []
    tellings = [
        n
        for n, name in enumerate(map(simplified, header.cells))
        if name and name not in _NOT_TELLINGS and _holds_prose(body, n)
    ]
    return tellings if len(tellings) > 1 else []


def _holds_prose(body: Grid, column: int) -> bool:
    told = [cell for _, cells in body if (cell := cells[column].strip()) not in _NOTHING_TOLD]
    return bool(told) and fmean(len(cell.split()) > 3 or is_closed(cell) for cell in told) >= 0.5


def _passage_rows(source: Source, body: Grid, fields: dict[str, int]) -> Iterator[Row]:
    fragment = ""
    for place, cells in body:
        row = {field: cells[n] for field, n in fields.items()}
        # People name a fragment once for a run of rows, often in a merged cell.
        fragment = row.get("fragment", "").strip() or fragment
        mentions = _json_cell(row.get("mentions", ""), f"{source}, {place}")
        yield Row.of(place, row, fragment, mentions)


def _telling_rows(
    header: Record, body: Grid, fields: dict[str, int], tellings: Sequence[int]
) -> Iterator[Row]:
    for n in tellings:
        for place, cells in body:
            if cells[n].strip() not in _NOTHING_TOLD:
                row = {field: cells[at] for field, at in fields.items() if at not in tellings}
                yield Row(place, cells[n], header.cells[n], passage_id(row), row.get("date", ""))


def _json_cell(cell: str, where: str) -> object:
    try:
        return json.loads(cell) if cell.strip() else None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where}: the mentions cell must be a JSON list.") from error


def _no_header(source: Source, grid: Grid, options: ReadOptions) -> InputError:
    widest = max(grid[:10], key=lambda record: sum(bool(cell.strip()) for cell in record.cells))
    wanted = options.text_column or next(iter(options.telling_columns), "text")
    return InputError(
        f"{source} has no column called {wanted!r}: {widest.place} holds "
        f"{some_of([repr(cell[:30]) for cell in widest.cells], 8)}. Add a header row such as "
        "fragment,id,text, or name the column with --text-column or --telling-column."
    )
