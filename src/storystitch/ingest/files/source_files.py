"""From the paths that a user gives to the files that they mean, each with a name of its own."""

import logging
import os
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from storystitch.errors import InputError
from storystitch.ingest.files.omissions import Omission, Reason
from storystitch.ingest.fragment_languages import GivenLanguages
from storystitch.support import limits
from storystitch.support.display import some_of

log = logging.getLogger(__name__)

STANDARD_INPUT = Path("-")
_SYSTEM_FILES = {"__macosx", "desktop.ini", "thumbs.db", "icon\r"}


@dataclass(frozen=True, slots=True)
class Source:
    """A file's content. `name` is what its fragment is called if the content does not say."""

    path: Path
    name: str
    content: bytes
    part: tuple[str, ...] = ()
    """The headings and ranges that lead to the only part of it that is wanted."""
    omissions: list[Omission] = field(default_factory=list, compare=False)
    languages: GivenLanguages = GivenLanguages()

    def __str__(self) -> str:
        return "standard input" if self.path == STANDARD_INPUT else portable(str(self.path))

    def leave_out(self, text: str, place: str, reason: Reason) -> None:
        """Record words that a reader drops, so that the user is told of them."""
        if words := " ".join(text.split()):
            self.omissions.append(Omission(str(self), place, words, reason))


class NoText(InputError):
    """A file holds nothing to read: an error if it was asked for, a warning in a folder."""


def load(path: Path, name: str = "") -> Source:
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as file:
            content = file.read(limits.FILE_SIZE.most + 1)
    except FileNotFoundError as error:
        raise InputError(f"{path} does not exist. Check the path.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    source = Source(path, name, content)
    limits.FILE_SIZE.check(len(content), source)
    return source


def find_files(paths: Iterable[Path], suffixes: Collection[str]) -> list[Path]:
    """Replace each folder with the readable files under it, and keep each file once."""
    files: dict[str, Path] = {}
    for path in paths:
        is_folder = path != STANDARD_INPUT and os.path.isdir(path)  # noqa: PTH112 (never raises)
        for file in _files_in(path, suffixes) if is_folder else [path]:
            files.setdefault(os.path.realpath(file), file)
            limits.FRAGMENTS.check(len(files), path)
    return list(files.values())


def _files_in(folder: Path, suffixes: Collection[str]) -> list[Path]:
    readable: list[Path] = []
    others: list[Path] = []
    for file in _walk(folder, depth=0):
        (readable if file.suffix.lower() in suffixes else others).append(file)
        limits.FRAGMENTS.check(len(readable), folder)
    if not readable:
        raise InputError(f"{folder} holds no file that can be read: {' '.join(sorted(suffixes))}")
    if others:
        names = [str(file.relative_to(folder)) for file in others]
        log.warning("%s: skipped files of other formats: %s.", folder, some_of(names))
    return readable


def _walk(folder: Path, depth: int) -> Iterator[Path]:
    limits.NESTING.check(depth, folder)
    try:
        for path in sorted(folder.iterdir()):
            if is_clutter(path):
                continue
            if path.is_file():
                yield path
            elif path.is_dir() and not path.is_symlink():
                yield from _walk(path, depth + 1)
            else:
                log.warning("%s: skipped, since it is not an ordinary file or folder.", path)
    except OSError as error:
        raise InputError(f"Cannot read {folder}: {error.strerror or error}.") from error


def is_clutter(path: Path) -> bool:
    """Tell hidden files, editors' locks and backups, and the assets saved beside a web page."""
    name = path.name.lower()
    if name.startswith((".", "~$")) or name.endswith(("~", "#", ".lock")) or name in _SYSTEM_FILES:
        return True
    page = path.name.removesuffix("_files")
    return page != path.name and any(
        path.with_name(page + suffix).exists() for suffix in (".html", ".htm")
    )


def distinct_names(files: Sequence[Path]) -> list[str]:
    """Name each file by its stem, with as much more of its path as sets it apart.

    >>> distinct_names([Path("a/one.txt"), Path("b/one.txt"), Path("two.md"), Path("two.pdf")])
    ['a/one', 'b/one', 'two.md', 'two.pdf']
    """
    namesakes = defaultdict(list)
    for file in files:
        namesakes[portable(file.stem)].append(file)
    names: dict[Path, str] = {}
    for stem, group in namesakes.items():
        parts = [Path(os.path.abspath(file)).parts for file in group]  # noqa: PTH100 (folds "..")
        endings = [[stem] * len(group)]
        for depth in range(1, max(map(len, parts)) + 1):
            endings.append([portable("/".join([*p[-depth:-1], stem])) for p in parts])
            endings.append([portable("/".join(p[-depth:])) for p in parts])
        distinct = next((e for e in endings if len(set(e)) == len(group)), endings[-1])
        names.update(zip(group, distinct, strict=True))
    return ["stdin" if file == STANDARD_INPUT else names[file] for file in files]


def portable(path: str) -> str:
    """Spell a path alike on every system, even one whose bytes are not UTF-8."""
    return unicodedata.normalize("NFC", os.fsencode(path).decode(errors="backslashreplace"))
