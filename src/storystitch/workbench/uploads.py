"""Reading an uploaded file as `ingest --dry-run` does, with the choices that its form gives."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple

from werkzeug.datastructures import FileStorage

from storystitch.errors import InputError
from storystitch.ingest.files import FORMATS, read
from storystitch.ingest.files.omissions import Omission, in_order, summarise
from storystitch.model import Fragment
from storystitch.workbench.messages import overheard


class Choice(NamedTuple):
    label: str
    hint: str = ""
    shape: Literal["text", "list", "switch"] = "text"


CHOICES = {
    "name": Choice("Name", "the file’s"),
    "part": Choice("Part", "a heading, or lines 10-80"),
    "language": Choice("Language", "detected"),
    "encoding": Choice("Encoding", "detected"),
    "input_format": Choice("Format", ", ".join(FORMATS[:3]) + "…"),
    "date": Choice("Date", "1912-04-15"),
    "date_order": Choice("Date order", "dmy or mdy"),
    "witnesses": Choice("Witnesses", "with commas between", "list"),
    "sheet": Choice("Sheet"),
    "fragment_column": Choice("Column of tellings’ names"),
    "id_column": Choice("Column of ids"),
    "text_column": Choice("Column of text"),
    "date_column": Choice("Column of dates"),
    "telling_columns": Choice("Columns that are tellings", "with commas between", "list"),
    "split_rows": Choice("Split rows into sentences", shape="switch"),
    "split_speakers": Choice("A telling for each speaker", shape="switch"),
    "prose": Choice("Not a transcript", shape="switch"),
}
"""By the keywords of `read`."""

_FLAG = re.compile(r"(?<!\S)--([a-z-]+)(?: NAME=CODE)?")
_UNPORTABLE = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_LONGEST_NAME = 200  # Bytes, as file systems count.


@dataclass
class Reading:
    fragments: list[Fragment] = field(default_factory=list)
    left_out: list[Omission] = field(default_factory=list)
    summary: str = ""
    notes: list[str] = field(default_factory=list)
    error: str | None = None


def read_upload(upload: FileStorage, form: Mapping[str, str]) -> Reading:
    """The file is on disk only while it is read, in a folder that is the user's alone."""
    found, left_out = Reading(), list[Omission]()
    with TemporaryDirectory(prefix="storystitch-") as folder, overheard(found.notes):
        upload.save(path := Path(folder, _file_name(upload.filename or "")))
        try:
            found.fragments = read(path, left_out=left_out, **_keywords(form))
        except InputError as error:
            return Reading(error=_in_the_form(str(error), folder))
    return replace(
        found,
        left_out=list(in_order(left_out)),
        summary=summarise(left_out) if left_out else "Nothing was left out.",
        notes=[_in_the_form(note, folder) for note in found.notes],
    )


def _file_name(given: str) -> str:
    """It names the telling, so its letters are kept, but it must not lead out of its folder.

    >>> _file_name("../Märchen.txt"), _file_name("..")
    ('_Märchen.txt', 'telling')
    """
    name = Path(_UNPORTABLE.sub("_", given).strip(". ") or "telling")
    return (name.stem.encode()[:_LONGEST_NAME].decode(errors="ignore")) + name.suffix[:10]


def _keywords(form: Mapping[str, str]) -> dict[str, Any]:
    given = ((name, one.shape, form.get(name, "").strip()) for name, one in CHOICES.items())
    return {
        name: {"text": text, "list": re.split(r"\s*,\s*", text), "switch": True}[shape]
        for name, shape, text in given
        if text
    }


def _in_the_form(message: str, folder: str) -> str:
    """Call the file what the user does, and each of the command line's flags by its field."""

    def label(flag: re.Match[str]) -> str:
        named = (one for name, one in CHOICES.items() if name.startswith(flag[1].replace("-", "_")))
        return next((f"“{one.label}”" for one in named), flag[0])

    return _FLAG.sub(label, message.replace(folder + os.sep, ""))
