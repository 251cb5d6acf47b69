"""Reading an uploaded file as `ingest --dry-run` does, with the choices that its form gives."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple, Self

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


@dataclass(frozen=True)
class Reading:
    fragments: list[Fragment] = field(default_factory=list)
    left_out: list[Omission] = field(default_factory=list)
    summary: str = ""
    notes: list[str] = field(default_factory=list)
    error: str | None = None


class Upload(NamedTuple):
    name: str
    content: bytes

    @classmethod
    def of(cls, file: FileStorage) -> Self:
        return cls(_file_name(file.filename or ""), file.read())

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """It is there only while it is read, in a folder that is the user's alone."""
        with TemporaryDirectory(prefix="storystitch-") as folder:
            (path := Path(folder, self.name)).write_bytes(self.content)
            try:
                yield path
            except InputError as error:
                raise InputError(_as_named(str(error), path)) from error


def read_upload(upload: Upload, form: Mapping[str, str]) -> Reading:
    notes, left_out = list[str](), list[Omission]()
    try:
        with upload.on_disk() as path, overheard(notes):
            fragments = read(path, left_out=left_out, **_keywords(form))
    except InputError as error:
        return Reading(error=_with_labels(str(error)))
    return Reading(
        fragments,
        list(in_order(left_out)),
        summarise(left_out) if left_out else "Nothing was left out.",
        [_with_labels(_as_named(note, path)) for note in notes],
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


def _as_named(message: str, path: Path) -> str:
    return message.replace(f"{path.parent}{os.sep}", "")


def _with_labels(message: str) -> str:
    """Call each of the command line's flags by its field in the form."""

    def label(flag: re.Match[str]) -> str:
        named = (one for name, one in CHOICES.items() if name.startswith(flag[1].replace("-", "_")))
        return next((f"“{one.label}”" for one in named), flag[0])

    return _FLAG.sub(label, message)
