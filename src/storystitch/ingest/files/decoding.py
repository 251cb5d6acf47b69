"""From bytes to text, without garbling any of it."""

import codecs
import re

from storystitch.errors import InputError
from storystitch.ingest.files.source_files import Source
from storystitch.support import limits

# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_UTF8_SEQUENCE = re.compile(rb"[\xc2-\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_FOREIGN_WORD = re.compile(r"[À-ÖØ-öø-ÿ]{4}|[a-z][ÐÑÒÓÔÕ][a-z]|[a-z][¹³¿±¶][a-z]")
_HOW_TO_FIX = "Save it as UTF-8, or name its encoding with --encoding."


def decode(source: Source, encoding: str | None = None) -> str:
    """Return the text by its byte-order mark, else by `encoding`, else by its looks."""
    content = source.content
    marked = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    known = marked or encoding or _unmarked_utf16(content)
    if not known and b"\0" in content:
        raise _binary(source)
    try:
        text = content.decode(known) if known else _utf8_or_western(source)
    except LookupError as error:
        raise InputError(f"There is no encoding called {known!r}. Try cp1251 or utf-8.") from error
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{source}, line {line}: this is not valid {known or 'UTF-8'} text. {_HOW_TO_FIX}"
        ) from error
    if "\0" in text:
        raise _binary(source)
    limits.TEXT_LENGTH.check(len(text), source)
    limits.LINES.check(text.count("\n") or text.count("\r"), source)
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _binary(source: Source) -> InputError:
    return InputError(f"{source} holds binary data, not text. Check that its suffix is right.")


def _unmarked_utf16(content: bytes) -> str | None:
    """Latin text in UTF-16 has a zero in every other byte."""
    even, odd = content[:4000:2].count(0), content[1:4000:2].count(0)
    if max(even, odd) > len(content[:4000]) / 4 and min(even, odd) <= max(even, odd) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _utf8_or_western(source: Source) -> str:
    try:
        return source.content.decode()
    except UnicodeDecodeError:
        if _UTF8_SEQUENCE.search(source.content):
            raise  # Damaged UTF-8: any other reading would garble its sound characters.
        text = source.content.decode("cp1252", errors="replace")
        if "\ufffd" in text or _FOREIGN_WORD.search(text):
            raise  # Cyrillic, Greek or the like, in one of many code pages.
        return text
