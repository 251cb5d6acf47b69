"""JSON and JSON Lines: rows, or another tool's output, told apart by their shape."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from storystitch.errors import InputError
from storystitch.ingest.files.columns import find_fields, named_columns
from storystitch.ingest.files.decoding import decode
from storystitch.ingest.files.json_values import Decimal, json_values
from storystitch.ingest.files.options import ReadOptions
from storystitch.ingest.files.rows import Row, row_fragments
from storystitch.ingest.files.sources import Source, some_of
from storystitch.model import Fragment

Placed = tuple[str, Any]
"""A JSON value, and where in the file it is."""


def read_json(source: Source, options: ReadOptions) -> list[Fragment]:
    text = decode(source, options.encoding).replace("\r\n", "\n").replace("\r", "\n")
    values = [(f"line {line}", value) for line, value in json_values(text, source)]
    return row_fragments(source, _rows(source, values, options), options)


def _rows(source: Source, values: Sequence[Placed], options: ReadOptions) -> Iterator[Row]:
    fields_of = cache(lambda keys: find_fields(keys, options))
    for place, value in values:
        where = f"{source}, {place}"
        if not isinstance(value, dict):
            raise InputError(f'{where}: a row must be an object such as {{"text": "..."}}.')
        keys = tuple(value)
        row = {field: value[keys[n]] for field, n in fields_of(keys).items()}
        mentions = row.pop("mentions", None)
        row.pop("chapter", None)
        yield Row(place, **{f: str(v) for f, v in row.items()}, mentions=mentions)
