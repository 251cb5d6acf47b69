"""The table of file formats."""

import os
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from storystitch.errors import InputError
from storystitch.model import Kind, Motif, TimelineData
from storystitch.support.atomic_writes import write_whole


class Format(NamedTuple):
    module: str
    """Has `render`, which returns bytes. Imported on first use, since some need large libraries."""
    suffixes: tuple[str, ...] = ()
    binary: bool = False
    for_readers: bool = True
    """It renders an `Edition`, where a format for programs renders the bare timeline."""
    file_types: tuple[str, ...] = ()
    """It is written in the one of these that the suffix names, and else in the first."""
    tabular: bool = False
    """In place of `render` it has `table`, from which each of its file types is made."""


_TABLE_TYPES = ("csv", "xlsx", "docx", "html")
FORMATS = {
    "json": Format("json_document", (".json",), for_readers=False),
    "html": Format("page", (".html", ".htm")),
    "markdown": Format("markdown", (".md", ".markdown")),
    "csv": Format("csv_writer", (".csv",)),
    "xlsx": Format("xlsx_writer", (".xlsx",), binary=True),
    "docx": Format("docx_writer", (".docx",), binary=True),
    "tei": Format("tei_writer", (".xml", ".tei")),
    "graphml": Format("graphml", (".graphml",), for_readers=False),
    "svg": Format("svg_picture", (".svg",)),
    "timelinejs": Format("timelinejs"),
    "plot-links": Format("plot_link_file", for_readers=False),
    "motifs": Format("motif_table", file_types=_TABLE_TYPES, tabular=True),
    "chronology": Format("chronology_table", file_types=_TABLE_TYPES, tabular=True),
    "digest": Format("digest_files", file_types=("markdown", *_TABLE_TYPES, "json")),
}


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


def require_digest(kind: Kind, top: int | None = None) -> None:
    """Raise InputError unless a story of that kind can have a digest of that length."""
    if top is not None and (type(top) is not int or top < 1):
        raise InputError(f"--top takes a whole number of lines, 1 or more, not {top!r}.")
    if kind != "news":
        raise InputError(
            f"Only news has a digest, and this story is of the kind {kind}. "
            "Read the articles with --kind news."
        )


def require_suited(format: str, kind: Kind, top: int | None) -> None:
    """Raise InputError if the format is not for that kind of story, or has no use for `top`."""
    if top is not None and format not in ("digest", "html"):
        raise InputError(
            f"--top sets the length of a digest, and has no effect on {format}. "
            "Add --format digest, or leave it out."
        )
    if format == "digest" or top is not None:
        require_digest(kind, top)


def render(
    timeline: TimelineData,
    format: str,
    *,
    title: str | None = None,
    path: str | os.PathLike[str] | None = None,
    motifs: Sequence[Motif] | None = None,
    top: int | None = None,
) -> bytes:
    """Return the content of a file of that format at `path`. `title` is the story's name."""
    from storystitch.export.edition import Edition

    name = format_for(path, format)
    require_suited(name, timeline.kind, top)
    chosen, edition = FORMATS[name], Edition(timeline, title, motifs, top)
    module = import_module(f"{__package__}.{chosen.module}")
    if chosen.tabular:
        from storystitch.export import table_files

        return table_files.render(module.table(edition), edition, _file_type(path, name))
    typed = [_file_type(path, name)] if chosen.file_types else []
    content: bytes = module.render(edition if chosen.for_readers else timeline, *typed)
    return content


def write(
    timeline: TimelineData,
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    title: str | None = None,
    motifs: Sequence[Motif] | None = None,
    top: int | None = None,
) -> None:
    """Write the timeline to `path`, wholly or not at all."""
    name = format_for(path, format)
    content = render(timeline, name, title=title, path=path, motifs=motifs, top=top)
    write_whole(Path(path), content)


def _file_type(path: str | os.PathLike[str] | None, format: str) -> str:
    types = FORMATS[format].file_types
    if not types:
        return format
    found = types[0] if path is None else _by_suffix(Path(path).suffix)
    if found is None or found not in types:
        suffixes = ", ".join(FORMATS[name].suffixes[0] for name in types)
        raise InputError(f"Cannot write {format} to {path}. End its name with one of {suffixes}.")
    return found


def _by_suffix(suffix: str) -> str | None:
    return next((name for name, known in FORMATS.items() if suffix.lower() in known.suffixes), None)
