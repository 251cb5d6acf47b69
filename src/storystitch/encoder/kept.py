"""Vectors kept on disk, so that only new text is encoded."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager

import numpy as np

from storystitch.downloads import cache_dir
from storystitch.encoder.encoded import Encoded
from storystitch.errors import SetupError

_MOST_TEXTS = 100_000  # About 1.3 GB of verses; the oldest go first.


def recall(encoder_digest: str, texts: Iterable[str]) -> dict[str, Encoded]:
    """Return what is kept for those of `texts` that this encoder has seen."""
    found = {}
    with _opened(encoder_digest) as database:
        for text in texts:
            query = "SELECT sentence, tokens, offsets FROM vectors WHERE text_digest = ?"
            if row := database.execute(query, (_digest(text),)).fetchone():
                sentence = np.frombuffer(row[0], np.float32)
                found[text] = Encoded(
                    sentence,
                    np.frombuffer(row[1], np.int8).reshape(-1, len(sentence)),
                    np.frombuffer(row[2], np.int32).reshape(-1, 2),
                )
    return found


def keep(encoder_digest: str, vectors: Mapping[str, Encoded]) -> None:
    rows = (
        (_digest(text), one.sentence.tobytes(), one.tokens.tobytes(), one.offsets.tobytes())
        for text, one in vectors.items()
    )
    with _opened(encoder_digest) as database:
        database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?, ?)", rows)
        database.execute(
            "DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?",
            (_MOST_TEXTS,),
        )


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


@contextmanager
def _opened(encoder_digest: str) -> Iterator[sqlite3.Connection]:
    path = cache_dir() / f"vectors-{encoder_digest}.sqlite"
    try:
        with closing(sqlite3.connect(path, timeout=120)) as database, database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS vectors"
                " (text_digest BLOB PRIMARY KEY, sentence BLOB, tokens BLOB, offsets BLOB)"
            )
            yield database
    except sqlite3.Error as error:
        raise SetupError(
            f"Cannot use the kept vectors in {path}: {error}. Make room on that disk, or delete "
            "the file; it only saves time."
        ) from error
