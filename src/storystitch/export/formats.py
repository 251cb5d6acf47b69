"""The table of file formats. Each is a module here with `render(timeline) -> bytes`."""

import os
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from storystitch.errors import InputError
from storystitch.model import Timeline
from storystitch.output import write_whole


class Format(NamedTuple):
    module: str
    """Imported on first use, since some need large libraries."""
    suffixes: tuple[str, ...] = ()
    binary: bool = False


FORMATS = {
    "json": Format("document", (".json",)),
}


def format_for(path: str | os.PathLike[str] | None, format: str | None = None) -> str:
    """Return the name of the format to write: the one asked for, or else that of the suffix.

    >>> format_for("story.JSON"), format_for("story.txt", "json"), format_for(None)
    ('json', 'json', 'json')
    """
    if format is not None:
        name = _by_suffix(f".{format}") or format.lower()
        if name not in FORMATS:
            raise InputError(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")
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


def render(timeline: Timeline, format: str) -> bytes:
    """Return the content of a file of that format."""
    module = import_module(f"{__package__}.{FORMATS[format_for(None, format)].module}")
    content: bytes = module.render(timeline)
    return content


def write(timeline: Timeline, path: str | os.PathLike[str], format: str | None = None) -> None:
    """Write the timeline to `path`, wholly or not at all."""
    write_whole(Path(path), render(timeline, format_for(path, format)))


def _by_suffix(suffix: str) -> str | None:
    return next((name for name, known in FORMATS.items() if suffix.lower() in known.suffixes), None)
