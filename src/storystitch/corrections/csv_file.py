"""Corrections as a plain table that a person can edit."""

import csv
import io
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import cast

from storystitch.corrections.records import check_form
from storystitch.errors import InputError
from storystitch.model import Correction, CorrectionKind

_COLUMNS = ("kind", "a", "b", "title", "seen")
# An apostrophe keeps a spreadsheet from running a cell. One that was there already gets another.
_FORMULA = re.compile(r"'*(?:\s*[=+@-]|[\t\r])")


def to_csv(corrections: Iterable[Correction]) -> str:
    """Return a header and a row for each correction, which `read_csv` reads back exactly.

    >>> to_csv([Correction("rename", "Mark 14:1", title="=SUM(A1)")]).splitlines()
    ['kind,a,b,title,seen', "rename,Mark 14:1,,'=SUM(A1),"]
    """
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for correction in corrections:
        cells = (getattr(correction, column) for column in _COLUMNS)
        writer.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells)
    return text.getvalue()


def read_csv(path: str | os.PathLike[str]) -> list[Correction]:
    """Read corrections from CSV, TSV or XLSX. Only the columns `kind` and `a` must be there."""
    from storystitch.ingest.files.records.columns import simplified
    from storystitch.ingest.files.records.grids import body_of, find_header, read_grids
    from storystitch.ingest.files.source_files import load

    source = load(Path(path))
    for grid in read_grids(source, _known_columns).values():
        if header := find_header(grid, _known_columns):
            columns = [simplified(cell) for cell in header.cells]
            return [
                _correction(dict(zip(columns, row.cells, strict=True)), f"{source}, {row.place}")
                for row in body_of(grid, header, source)
            ]
    raise InputError(f"{source} has no header for corrections. Start it with {','.join(_COLUMNS)}")


def as_corrections(given: str | os.PathLike[str] | Iterable[Correction]) -> tuple[Correction, ...]:
    """Return the corrections that were given, or those of the file that was named."""
    return tuple(read_csv(given) if isinstance(given, str | os.PathLike) else given)


def _known_columns(cells: Sequence[str]) -> int:
    from storystitch.ingest.files.records.columns import simplified

    known = {simplified(cell) for cell in cells}.intersection(_COLUMNS)
    return len(known) if known >= {"kind", "a"} else 0


def _correction(row: dict[str, str], where: str) -> Correction:
    kind, a, b, title, seen = (_unguarded(row.get(column, "")) for column in _COLUMNS)
    kind, a, b, title = kind.strip().lower(), a.strip(), b.strip(), title if title.strip() else ""
    title = title.strip().lower() if kind == "move" else title
    try:
        check_form(kind, has_a=bool(a), has_b=bool(b), title=title)
    except InputError as error:
        raise InputError(f"{where}: {error}") from error
    return Correction(cast("CorrectionKind", kind), a, b, title, seen.strip())


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else str(cell)
