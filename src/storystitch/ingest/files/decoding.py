"""From bytes to text."""

import logging
import re
from itertools import islice

import chardet

from storystitch.errors import InputError
from storystitch.ingest.files.source_files import Source
from storystitch.support import limits

log = logging.getLogger(__name__)

_MARKED = ("utf-8-sig", "utf-16", "utf-32")
# With the DOS and Mac code pages among them, English with a few accents is often guessed wrongly.
_CANDIDATES = (
    *_MARKED,
    *("ascii", "utf-8", "utf-16-le", "utf-16-be"),
    *(f"cp{page}" for page in (866, 874, 932, 949, *range(1250, 1259))),
    *("iso8859-2", "iso8859-5", "iso8859-7", "koi8-r", "big5", "euc-jp", "gb18030"),
)
# On a line or two it is nearly a tie between code pages, and most such files are in this one.
_PRIOR: dict[str | None, float] = {"cp1252": 0.02}
_BEYOND_ASCII = re.compile(r"[A-Za-z]{,12}[^\x00-\x7f]\w{,12}")


def decode(source: Source, encoding: str | None = None) -> str:
    """Return the text by its byte-order mark, else by `encoding`, else by chardet's guess."""
    content = source.content
    guesses = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=limits.FILE_SIZE.most,
        include_encodings=_CANDIDATES,
        compat_names=False,
    )
    guess = max(guesses, key=lambda one: one["confidence"] + _PRIOR.get(one["encoding"], 0))[
        "encoding"
    ]
    # chardet names none for a short file with a control character, nor for binary data.
    chosen = guess if guess in _MARKED else encoding or guess or "utf-8"
    try:
        text = content.decode(chosen)
    except LookupError as error:
        raise InputError(f"There is no encoding called {chosen!r}. Try cp1251 or utf-8.") from error
    except UnicodeError as error:
        if not (encoding or guess):
            raise _binary(source) from error
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{source}, line {line}: this is not valid {chosen} text. "
            "Save it as UTF-8, or name its encoding with --encoding."
        ) from error
    if "\0" in text:
        raise _binary(source)
    limits.TEXT_LENGTH.check(len(text), source)
    limits.LINES.check(text.count("\n") or text.count("\r"), source)
    if not (encoding or chosen.startswith("utf") or text.isascii()):
        log.warning(
            "%s: the encoding was guessed to be %s, which gives %s. "
            "If that is garbled, name the right one with --encoding.",
            source,
            chosen,
            ", ".join(repr(word[0]) for word in islice(_BEYOND_ASCII.finditer(text), 4)),
        )
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _binary(source: Source) -> InputError:
    return InputError(
        f"{source} holds binary data, not text. Check that its suffix is right, "
        "or name its encoding with --encoding."
    )
