"""The table of file formats."""

import os
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from storystitch.errors import InputError
from storystitch.model import Motif, TimelineData
from storystitch.support.atomic_writes import write_whole


class Format(NamedTuple):
    module: str
    """Has `render`, which returns bytes. Imported on first use, since some need large libraries."""
    suffixes: tuple[str, ...] = ()
    binary: bool = False
    for_readers: bool = True
    """It renders an `Edition`, where a format for programs renders the bare timeline."""
    tabular: bool = False
    """In place of `render` it has `table`, which is written in the type that the suffix names."""


FORMATS = {
    "json": Format("json_document", (".json",), for_readers=False),
    "html": Format("page", (".html", ".htm")),
    "markdown": Format("markdown", (".md", ".markdown")),
    "csv": Format("csv_writer", (".csv",)),
    "xlsx": Format("xlsx_writer", (".xlsx",), binary=True),
    "docx": Format("docx_writer", (".docx",), binary=True),
    "graphml": Format("graphml", (".graphml",), for_readers=False),
    "svg": Format("svg_picture", (".svg",)),
    "timelinejs": Format("timelinejs"),
    "plot-links": Format("plot_link_file", for_readers=False),
    "motifs": Format("motif_table", tabular=True),
    "chronology": Format("chronology_table", tabular=True),
}
_TABLE_TYPES = ("csv", "xlsx", "docx", "html")


def format_for(path: str | os.PathLike[str] | None, format: str | None = None) -> str:
    """Return the name of the format to write: the one asked for, or else that of the suffix.

    >>> format_for("story.HTML"), format_for("story.txt", "md"), format_for(None)
    ('html', 'markdown', 'json')
    """
    if format is not None:
        name = _by_suffix(f".{format}") or format.lower()
        if name not in FORMATS:
            raise InputError(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")
        _file_type(path, name)  # Refuse a wrong suffix before any work is done.
        return name
    if path is None:
        return "json"
    if found := _by_suffix(Path(path).suffix):
        return found
    suffixes = ", ".join(known.suffixes[0] for known in FORMATS.values() if known.suffixes)
    raise InputError(
        f"Cannot tell which format {path} should have. End its name with one of {suffixes}, "
        "or choose with --format."
    )


def render(
    timeline: TimelineData,
    format: str,
    *,
    title: str | None = None,
    path: str | os.PathLike[str] | None = None,
    motifs: Sequence[Motif] | None = None,
) -> bytes:
    """Return the content of a file of that format at `path`. `title` is the story's name."""
    from storystitch.export.edition import Edition

    name = format_for(path, format)
    chosen, edition = FORMATS[name], Edition(timeline, title, motifs)
    module = import_module(f"{__package__}.{chosen.module}")
    if chosen.tabular:
        from storystitch.export import table_files

        return table_files.render(module.table(edition), edition, _file_type(path, name))
    content: bytes = module.render(edition if chosen.for_readers else timeline)
    return content


def write(
    timeline: TimelineData,
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    title: str | None = None,
    motifs: Sequence[Motif] | None = None,
) -> None:
    """Write the timeline to `path`, wholly or not at all."""
    content = render(timeline, format_for(path, format), title=title, path=path, motifs=motifs)
    write_whole(Path(path), content)


def _file_type(path: str | os.PathLike[str] | None, format: str) -> str:
    """A table takes its type from the suffix, and is CSV on standard output."""
    if not FORMATS[format].tabular:
        return format
    found = "csv" if path is None else _by_suffix(Path(path).suffix)
    if found is None or found not in _TABLE_TYPES:
        suffixes = ", ".join(f".{name}" for name in _TABLE_TYPES)
        raise InputError(f"Cannot write {format} to {path}. End its name with one of {suffixes}.")
    return found


def _by_suffix(suffix: str) -> str | None:
    return next((name for name, known in FORMATS.items() if suffix.lower() in known.suffixes), None)
