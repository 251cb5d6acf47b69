"""JSON and JSON Lines: rows, or another tool's output, told apart by their shape."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from typing import Any

from storystitch.errors import InputError
from storystitch.ingest.files.decoding import decode
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.records import allennlp, collatex
from storystitch.ingest.files.records.columns import find_fields, require_named
from storystitch.ingest.files.records.json_values import Placed, json_values
from storystitch.ingest.files.records.rows import Row, row_fragments
from storystitch.ingest.files.source_files import Source
from storystitch.ingest.files.transcripts.whisper import whisper_fragment
from storystitch.model import Fragment
from storystitch.support.display import some_of

_SHARED = ("fragment", "date", "url", "outlet", "publisher")
_LISTS_OF_ROWS = ("fragments", "passages", "rows", "data", "items", "records", "sentences")


def read_json(source: Source, options: ReadOptions) -> list[Fragment]:
    text = decode(source, options.encoding).replace("\r\n", "\n").replace("\r", "\n")
    values = [(f"line {line}", value) for line, value in json_values(text, source)]
    match values:
        case [(_, {"witnesses": witnesses})]:
            return collatex.witness_fragments(source, witnesses)
        case [(_, {"storystitch": "dump"})]:
            raise InputError(
                f"{source} is a dump. `storystitch load` restores it, corrections and all."
            )
        case [(_, {"segments": list() as segments} | {"transcription": list() as segments})]:
            return [whisper_fragment(source, segments, options)]
        case [(_, list() as items)]:
            values = _numbered(items, "item")
    if values and allennlp.is_prediction(values[0][1]):
        return [allennlp.predicted_fragment(source, values)]
    rows = (row for place, value in values for row in _unnested(place, value))
    return row_fragments(source, _rows(source, rows, options), options)


def _numbered(items: Sequence[Any], what: str) -> list[Placed]:
    """Number a list's items. In a list, a bare string is a row's text."""
    return [
        (f"{what} {n}", {"text": item} if isinstance(item, str) else item)
        for n, item in enumerate(items, start=1)
    ]


def _unnested(place: str, value: Any) -> Iterator[Placed]:
    """Yield the rows of an object that lists them, as an exported timeline does, or else itself."""
    if isinstance(value, dict) and "text" not in value:
        for key in _LISTS_OF_ROWS:
            if isinstance(value.get(key), list):
                shared = {k: value[k] for k in _SHARED if k in value}
                if "name" in value:
                    shared.setdefault("fragment", value["name"])
                for inner, item in _numbered(value[key], f"{place}, {key} item"):
                    yield from _unnested(inner, shared | item if isinstance(item, dict) else item)
                return
    yield place, value


def _rows(source: Source, values: Iterator[Placed], options: ReadOptions) -> Iterator[Row]:
    fields_of = cache(lambda keys: find_fields(keys, options))
    are_named = None
    for place, value in values:
        where = f"{source}, {place}"
        if not isinstance(value, dict):
            raise InputError(f'{where}: a row must be an object such as {{"text": "..."}}.')
        keys = tuple(value)
        require_named(keys, options, where)
        given = {field: keys[n] for field, n in fields_of(keys).items()}
        if "text" not in given:
            raise InputError(
                f'{where}: the row has no "text", only {some_of(keys) or "{}"}. '
                "Add it, or name the key that holds the text with --text-column."
            )
        mentions = value[given.pop("mentions")] if "mentions" in given else None
        row = {field: _as_text(value[key], field, key, where) for field, key in given.items()}
        fragment = row.get("fragment", "").strip()
        if are_named == (not fragment):
            raise InputError(
                f'{where}: some rows have a "fragment" and some do not. Name it in all.'
            )
        are_named = bool(fragment)
        yield Row.of(place, row, fragment, mentions)


def _as_text(value: object, field: str, key: str, where: str) -> str:
    if field == "outlet" and isinstance(value, dict):  # As schema.org and news feeds give it.
        value = value.get("name")
    if isinstance(value, str):
        return value
    if field != "text" and (value is None or type(value) in (int, Decimal)):
        return "" if value is None else str(value)
    raise InputError(f'{where}: "{key}" must be text in quotes.')
