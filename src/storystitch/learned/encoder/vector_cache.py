"""Vectors kept on disk, so that only new text is encoded. They only ever save time."""

import hashlib
import logging
import shutil
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import diskcache
import numpy as np
from msgspec import msgpack

from storystitch.errors import SetupError
from storystitch.learned.protocols import Encoded
from storystitch.support.downloads.cache import cache_dir

log = logging.getLogger(__name__)

_GENERATION = 3  # Raise this when a model's files come to give other vectors.
_MOST_BYTES = 1_300_000_000  # About 100,000 verses; the oldest go first.
_LOCK_SECONDS = 30
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class KeptVectors:
    """One encoder's vectors. A damaged store is begun again, and an unusable one is passed by."""

    def __init__(self, encoder_digest: str) -> None:
        self._name = f"vectors-{_GENERATION}-{encoder_digest}"
        self._warn_once = cache(lambda cause: log.warning("%s New vectors are not kept.", cause))

    def recall(self, texts: Iterable[str]) -> dict[str, Encoded]:
        """Return what is kept for those of `texts` that this encoder has seen."""
        with self._forgiving():
            store = _opened(cache_dir() / self._name)
            return {text: _unpacked(found) for text in texts if (found := store.get(_key(text)))}
        return {}

    def keep(self, vectors: Mapping[str, Encoded]) -> None:
        with self._forgiving(), (store := _opened(cache_dir() / self._name)).transact():
            for text, one in vectors.items():
                store.set(_key(text), _packed(one))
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
                log.warning("The vectors kept in %s were damaged, and are made anew.", folder)


@cache
def _opened(folder: Path) -> diskcache.Cache:
    # The default journal and memory map do not work in a network folder.
    plain_file = {"sqlite_journal_mode": "delete", "sqlite_mmap_size": 0}
    return diskcache.Cache(str(folder), _LOCK_SECONDS, size_limit=_MOST_BYTES, **plain_file)


def _packed(one: Encoded) -> bytes:
    """zlib is there for its checksum: SQLite does not check what its pages hold."""
    parts = [array.tobytes() for array in (one.sentence, one.tokens, one.offsets)]
    return zlib.compress(msgpack.encode(parts), level=0)


def _unpacked(content: bytes) -> Encoded:
    parts = msgpack.decode(zlib.decompress(content))
    sentence, tokens, offsets = map(np.frombuffer, parts, (np.float32, np.int8, np.int32))
    return Encoded(sentence, tokens.reshape(len(offsets) // 2, -1), offsets.reshape(-1, 2))


def _key(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
