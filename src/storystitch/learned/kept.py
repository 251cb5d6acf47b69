"""A model's results kept on disk, so that it reads only new text. They only ever save time."""

import hashlib
import logging
import shutil
import sqlite3
import warnings
import zlib
from collections import ChainMap, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Literal, TypeVar, get_args

import diskcache

from storystitch.errors import SetupError
from storystitch.support.downloads.cache import cache_dir

log = logging.getLogger(__name__)
T = TypeVar("T")
What = Literal["vectors", "verdicts", "stages"]

_GENERATION = 3  # Raise this when a model's files come to give other vectors.
_MOST_BYTES = 1_300_000_000  # About 100,000 verses; the oldest go first.
_LOCK_SECONDS = 30
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class _Memory:
    """Bytes by store and text: those that this `in_memory` block has used, and the last one."""

    def __init__(self) -> None:
        self.in_use = False
        self.now: defaultdict[str, dict[str, bytes]] = defaultdict(dict)
        self.last = self.now.copy()

    def recall(self, store: str, texts: Iterable[str]) -> dict[str, bytes]:
        held = ChainMap(self.now[store], self.last[store])
        found = {text: held[text] for text in texts if text in held}
        self.now[store] |= found
        return found


_memory = _Memory()


class Kept:
    """Bytes by text. A damaged store is begun again, and an unusable one is passed by."""

    def __init__(self, what: What, model_digest: str) -> None:
        self._what, self._name = what, f"{what}-{_GENERATION}-{model_digest}"
        self._warn_once = cache(lambda cause: log.warning("%s New %s are not kept.", cause, what))

    def recall(self, texts: Iterable[str], unpack: Callable[[bytes], T]) -> dict[str, T]:
        """Return what is kept for those of `texts` that this model has seen."""
        if _memory.in_use:
            held = _memory.recall(self._name, texts)
            return {text: unpack(content) for text, content in held.items()}
        with self._forgiving():
            store = _opened(cache_dir() / self._name)
            found = ((text, store.get(_key(text))) for text in texts)
            return {text: unpack(zlib.decompress(content)) for text, content in found if content}
        return {}

    def keep(self, results: Mapping[str, T], pack: Callable[[T], bytes]) -> None:
        if _memory.in_use:
            _memory.now[self._name] |= {text: pack(one) for text, one in results.items()}
            return
        with self._forgiving(), (store := _opened(cache_dir() / self._name)).transact():
            for text, one in results.items():
                # zlib is there for its checksum: SQLite does not check what its pages hold.
                store.set(_key(text), zlib.compress(pack(one), level=0))
        with suppress(OSError, SetupError):
            for earlier_generation in cache_dir().glob("vectors-*.sqlite"):
                earlier_generation.unlink()

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except SetupError as error:
            self._warn_once(str(error))
        except (
            OSError,
            diskcache.Timeout,
            sqlite3.Error,
            zlib.error,
            TypeError,
            ValueError,
        ) as error:
            folder, code = cache_dir() / self._name, getattr(error, "sqlite_errorcode", _DAMAGED[0])
            if isinstance(error, OSError | diskcache.Timeout) or code & 0xFF not in _DAMAGED:
                self._warn_once(f"Cannot use {folder}: {str(error) or 'it is locked'}.")
            else:
                _opened.cache_clear()
                shutil.rmtree(folder, ignore_errors=True)
                log.warning(
                    "The %s kept in %s were damaged, and are made anew.", self._what, folder
                )


@contextmanager
def in_memory() -> Iterator[None]:
    """Leave the disk alone, in every thread, and keep results for this block and the next.

    With a block for each story, memory stays level and the words that all of them need stay known.
    """
    _memory.in_use, _memory.last, _memory.now = True, _memory.now, defaultdict(dict)
    try:
        yield
    finally:
        _memory.in_use = False


def forget_all_but(texts: Iterable[str]) -> None:
    """Delete all that any model has kept, except its results for these texts.

    Results are found by a digest of their text, and many are for words or pairs of phrases, so
    those that came of one story cannot be picked out.
    """
    spared = set(map(_key, texts))
    for path in (path for what in get_args(What) for path in cache_dir().glob(f"{what}-*")):
        try:
            if path.is_dir():
                _forget(path, spared)
            else:
                path.unlink()  # Of an earlier generation.
        except (OSError, diskcache.Timeout, sqlite3.Error) as error:
            raise SetupError(
                f"Cannot delete what is kept in {path}: {str(error) or 'it is locked'}. "
                "Delete it yourself: it only saves time."
            ) from error


def _forget(folder: Path, spared: Container[bytes]) -> None:
    store = _opened(folder)
    with store.transact():
        for key in [key for key in store if key not in spared]:
            store.delete(key)
    with warnings.catch_warnings(action="ignore"):  # Of the folders that are now empty.
        store.check(fix=True)  # Rewrites the file, whose free space still holds what was deleted.


@cache
def _opened(folder: Path) -> diskcache.Cache:
    # The default journal and memory map do not work in a network folder.
    plain_file = {"sqlite_journal_mode": "delete", "sqlite_mmap_size": 0}
    if folder.name.startswith("stages"):  # They quote the user's text.
        folder.mkdir(mode=0o700, exist_ok=True)
    return diskcache.Cache(
        str(folder), _LOCK_SECONDS, _OnlyBytes, size_limit=_MOST_BYTES, **plain_file
    )


class _OnlyBytes(diskcache.Disk):  # type: ignore[misc]
    """diskcache would unpickle a row that says it is a pickle, whoever wrote it. Ours never do."""

    def get(self, key: object, raw: bool) -> object:
        return super().get(key, True)

    def fetch(self, mode: int, filename: str, value: object, read: bool) -> object:
        if mode == diskcache.core.MODE_PICKLE:
            raise ValueError("A kept result is not bytes.")
        return super().fetch(mode, filename, value, read)


def _key(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
