"""Paths that name a part of a file, as `tales.txt#The Weir` does."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from storystitch.ingest.files import source_files
from storystitch.ingest.files.parts import steps
from storystitch.support import limits


class Wanted(NamedTuple):
    """A file, the steps to its part, and the name of the fragment that they make."""

    file: Path
    part: tuple[str, ...]
    name: str


def split_part(given: Path) -> tuple[Path, str | None]:
    """Cut a path at the `#` that follows a file's name. A name may have a `#` of its own."""
    typed = str(given)
    for end in (len(typed), *(n for n in reversed(range(len(typed))) if typed[n] == "#")):
        path = Path(typed[:end])
        if end and (path == source_files.STANDARD_INPUT or os.path.lexists(path)):
            return path, typed[end + 1 :] if typed[end:] else None
    return given, None


def wanted_parts(
    given: Sequence[Path], part: str | None, suffixes: Collection[str]
) -> list[Wanted]:
    """List each part of each file once. `part` is for the paths that name none."""
    found: dict[tuple[str, tuple[str, ...]], Path] = {}
    files: dict[str, Path] = {}
    for path, own in map(split_part, given):
        named = part if own is None else own
        for file in source_files.find_files([path], suffixes):
            real = os.path.realpath(file)
            found[real, () if named is None else steps(named)] = files.setdefault(real, file)
            limits.FRAGMENTS.check(len(found), path)
    names = dict(zip(files, source_files.distinct_names([*files.values()]), strict=True))
    uses = Counter(real for real, _ in found)
    return [
        Wanted(file, own, "/".join([names[real], *own]) if uses[real] > 1 else names[real])
        for (real, own), file in found.items()
    ]
