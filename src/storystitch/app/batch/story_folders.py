"""A collection's folders, and their files' way to a worker that shares no disk with them."""

import logging
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from storystitch.errors import InputError
from storystitch.ingest.files import source_files
from storystitch.ingest.files.suffixes import SUFFIXES
from storystitch.support import limits
from storystitch.support.display import some_of

log = logging.getLogger(__name__)


def find_stories(collection: Path, besides: Iterable[Path]) -> list[Path]:
    """Return the subfolders, by name. Those `besides` hold results or corrections."""
    others = set(map(os.path.realpath, besides))
    try:
        paths = [path for path in sorted(collection.iterdir()) if not source_files.is_clutter(path)]
    except OSError as error:
        raise InputError(f"Cannot read {collection}: {error.strerror or error}.") from error
    paths = [path for path in paths if os.path.realpath(path) not in others]
    loose = [path.name for path in paths if os.path.isfile(path)]  # noqa: PTH113 (never raises)
    if len(loose) == len(paths):
        raise InputError(
            f"{collection} has no subfolder. Put each story's tellings in a folder of their own, "
            "or stitch a single story with `storystitch run`."
        )
    if loose and os.path.realpath(collection) not in others:
        log.warning("%s: skipped files that are in no subfolder: %s.", collection, some_of(loose))
    return [path for path in paths if not os.path.isfile(path)]  # noqa: PTH113


def pack(folder: Path) -> dict[Path, bytes]:
    """Return the files that `read` would take, unparsed: parsing is a worker's job."""
    files, size = {}, 0
    for path in source_files.find_files([folder], SUFFIXES):
        files[path.relative_to(folder)] = content = source_files.load(path).content
        limits.BATCHED_SIZE.check(size := size + len(content), folder)
    return files


def unpack(files: Mapping[Path, bytes], folder: Path) -> None:
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
