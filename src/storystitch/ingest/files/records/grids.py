"""Tables as rows of text, from delimited files and workbooks alike."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from storystitch.errors import InputError
from storystitch.ingest.files.decoding import decode
from storystitch.ingest.files.safe_xml import is_office_file
from storystitch.ingest.files.source_files import Source
from storystitch.support import limits

_DELIMITERS = ",\t;|"
_NO_DELIMITER = "\0"
_HEADER_WITHIN = 50
_SAMPLE = 100_000


class Record(NamedTuple):
    place: str
    cells: Sequence[str]


Grid = list[Record]
"""The rows that are not empty."""

HeaderTest = Callable[[Sequence[str]], int]
"""Says how much a row looks like the expected header: 0 if not at all."""


def read_grids(source: Source, test: HeaderTest, encoding: str | None = None) -> dict[str, Grid]:
    """Return a workbook's visible sheets by name, or a delimited file as one nameless sheet."""
    if is_office_file(source.content) or source.path.suffix.lower() == ".xlsx":
        from storystitch.ingest.files.records.xlsx_reader import read_sheets

        return {name: [Record(*row) for row in rows] for name, rows in read_sheets(source).items()}
    return {"": _delimited(decode(source, encoding), source, test)}


def find_header(grid: Grid, test: HeaderTest) -> Record | None:
    """Return the likeliest header, which titles and notes may precede."""
    header = max(grid[:_HEADER_WITHIN], key=lambda record: test(record.cells), default=None)
    return header if header and test(header.cells) else None


def body_of(grid: Grid, header: Record, source: Source) -> Iterator[Record]:
    """Yield the rows below the header, each as wide as the header."""
    width = len(header.cells)
    for place, cells in grid[grid.index(header) + 1 :]:
        if any(cell.strip() for cell in cells[width:]):
            raise InputError(
                f"{source}, {place}: the row has more cells than the header's {width}. Put text "
                "that holds the delimiter in double quotes, or give every column a header."
            )
        if cells != header.cells:  # Tables that were pasted together repeat their header.
            yield Record(place, [*cells[:width], *[""] * (width - len(cells))])


def _delimited(text: str, source: Source, test: HeaderTest) -> Grid:
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_LENGTH.most))
    text = re.sub(r'\A"?sep=."?[,;\t]*(?=[\r\n])', "", text)
    samples = {delimiter: _sample(text, delimiter, source) for delimiter in _DELIMITERS}
    delimiter = max(samples, key=lambda delimiter: _fit(samples[delimiter], test))
    header = find_header(samples[delimiter], test)
    if header and len(header.cells) == 1:
        delimiter = _NO_DELIMITER
    padded = bool(header and header.cells[1:] and header.cells[1].startswith(" "))
    if delimiter in ("\t", _NO_DELIMITER):
        return _quoted_or_bare(text, delimiter, source)
    return list(_records(text, delimiter, source, padded=padded))


def _sample(text: str, delimiter: str, source: Source) -> Grid:
    grid: Grid = []
    with suppress(InputError):  # The chosen delimiter's faults are reported when all is read.
        grid.extend(_records(text[:_SAMPLE], delimiter, source, strict=False))
    return grid


def _fit(sample: Grid, test: HeaderTest) -> tuple[int, float]:
    """Rank a delimiter by the header that it reveals, then by how evenly it cuts the rows."""
    header = find_header(sample, test)
    widths = Counter(len(cells) for _, cells in sample if len(cells) > 1)
    return test(header.cells) if header else 0, max(widths.values(), default=0) / (len(sample) or 1)


def _quoted_or_bare(text: str, delimiter: str, source: Source) -> Grid:
    """Spreadsheets quote cells. In a table typed with tabs, quotation marks are the text's own."""
    bare = list(_records(text, delimiter, source, quoted=False))
    try:
        quoted = list(_records(text, delimiter, source))
    except InputError:
        return bare
    swallowed = [
        (len(cells), line.count("\t") + 1)
        for _, cells in quoted
        for cell in cells
        for line in cell.splitlines()[1:]
        if line.strip()
    ]
    swallows_rows = any(1 < width == line_width for width, line_width in swallowed)
    is_even = len({len(cells) for _, cells in bare if len(cells) > 1}) == 1
    return bare if swallows_rows and is_even else quoted


def _records(
    text: str,
    delimiter: str,
    source: Source,
    *,
    quoted: bool = True,
    padded: bool = False,
    strict: bool = True,
) -> Iterator[Record]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=padded,
        strict=strict,
    )
    line, count = 1, 0
    try:
        for cells in reader:
            count += len(cells)
            limits.CELLS.check(count, source)
            if any(cell.strip() for cell in cells):
                yield Record(f"line {line}", cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{source}, line {line}: a cell opens with a quotation mark but does not close with "
            'one. Put the whole cell in quotes, and double those inside it: """Run,"" he said."'
        ) from error
