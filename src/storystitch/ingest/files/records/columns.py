"""What the columns of a table, or the keys of JSON rows, stand for."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from storystitch.errors import InputError
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.support.display import some_of

# Where a table has two names for one field, the earlier name here wins.
_SYNONYMS = {
    "text": "text passagetext versetext sentencetext content body",
    "fragment": "fragment fragmentname fragmentid telling witness siglum source sourcename "
    "document documentid doc docid version account gospel book narrator author file filename",
    "id": "id passageid verseid sentenceid ref reference citation verse versenumber ayah "
    "number no line",
    "chapter": "chapter surah sura",
    "date": "date published publishedat publicationdate datepublished pubdate",
    "url": "url link sourceurl",
    "outlet": "outlet outletname publisher publishername sitename",
    "language": "language lang languagecode",
    "mentions": "mentions",
    "speaker": "speaker speakername",
    "question": "question",
    "locator": "locator pageline",
}
_TEXT_OR_ID = ("passage", "sentence", "verse", "line")


def simplified(header: str) -> str:
    """Drop what varies between spellings of one header.

    >>> simplified(" Passage_ID ") == simplified("passage id")
    True
    """
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", header).casefold()) or header.strip()


def _named_columns(options: ReadOptions) -> dict[str, str]:
    """Return the headers that the user named, by field."""
    named = {
        "fragment": options.fragment_column,
        "id": options.id_column,
        "text": options.text_column,
        "date": options.date_column,
    }
    return {field: header for field, header in named.items() if header}


def find_fields(headers: Sequence[str], options: ReadOptions) -> dict[str, int]:
    """Return the position of each field that the headers hold."""
    free = {simplified(header): n for n, header in reversed(list(enumerate(headers)))}
    for telling in options.telling_columns:
        free.pop(simplified(telling), None)
    named = _named_columns(options)
    fields = {}

    def claim(field: str, names: Sequence[str]) -> None:
        name = next((name for name in names if name in free), None)
        if name is not None and field not in fields:
            fields[field] = free.pop(name)

    for field, header in named.items():
        claim(field, [simplified(header)])
    for field, synonyms in _SYNONYMS.items():
        if field not in named:
            claim(field, synonyms.split())
    if "question" in fields and "text" not in named:
        claim("text", ["answer"])
    if "speaker" in fields:
        claim("locator", ["timestamp", "starttime", "time"])
    for field in ("text", "id"):
        if field not in named:
            claim(field, [*_TEXT_OR_ID, "#"] if field == "id" else _TEXT_OR_ID)
    return fields


def require_named(headers: Sequence[str], options: ReadOptions, where: str) -> None:
    """Raise InputError unless each column that the user named is among the headers."""
    for name in (*_named_columns(options).values(), *options.telling_columns):
        if simplified(name) not in map(simplified, headers):
            raise InputError(f"{where}: there is no column {name!r}, only {some_of(headers, 12)}.")


def passage_id(row: Mapping[str, str]) -> str:
    """Return a row's id, with its chapter before it if it is a bare verse number."""
    chapter, id = row.get("chapter", "").strip(), row.get("id", "").strip()
    return f"{chapter}:{id}" if chapter.isdigit() and id.isdigit() else id
