"""RTF, as it reads with all tracked changes accepted.

striprtf's tables say what the control words mean. Its own conversion cannot be used, since it
reads hidden and struck-out text and runs a superscript into the word before it.
"""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from striprtf.striprtf import charset_map, destinations, specialchars

from storystitch.errors import InputError
from storystitch.ingest.files.documents import document_fragment
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.source_files import Source
from storystitch.ingest.files.word_processors.styled_paragraphs import Look, Paragraphs
from storystitch.model import Fragment
from storystitch.support import limits

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|(?P<text>(?:\\'[0-9a-fA-F]{2}|\\[\\{}]|[^\\{}])++)|\\(?P<symbol>.)|[{}]",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n]")
_LEFT_OUT = {
    **{
        f"{edge}{side}": Reason.PAGE_FURNITURE
        for edge in ("header", "footer")
        for side in ("", *"flr")
    },
    "footnote": Reason.FOOTNOTE,
    "annotation": Reason.COMMENT,
    "shptxt": Reason.SIDEBAR,
}
_ENDS_PARAGRAPH = {"par", "\n", "\r", "sect", "page", "cell", "nestcell", "row"}
_STRUCK = {"strike", "striked", "deleted", "mvfrom"}
_CHARACTER_SETS = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}


@dataclass(slots=True)
class _Group:
    """What a pair of braces inherits, and gives back when it closes."""

    destination: str = ""
    """The control word that makes it something other than the body."""
    marks: frozenset[str] = frozenset()
    font: int | None = None
    fallback_length: int = 1
    style: int = 0
    level: int = 0


def read_rich_text(source: Source, options: ReadOptions) -> list[Fragment]:
    content = source.content.lstrip(b"\xef\xbb\xbf \t\r\n")
    if not content.startswith(b"{\\rtf"):
        raise InputError(f"{source} is not RTF. Check that its suffix is right.")
    with suppress(UnicodeError):  # Scripts write UTF-8 into RTF, whatever code page it declares.
        content = re.sub(
            r"[^\0-\x7f]", lambda c: rf"{{\uc0\u{ord(c[0])}}}", content.decode()
        ).encode()
    document = _Document(source, options.encoding)
    document.read(content)
    return [document_fragment(source, document.paragraphs.lines, options)]


def _tokens(content: bytes) -> Iterator[re.Match[bytes]]:
    at = 0
    while token := _TOKEN.match(content, at):
        at = token.end() + (max(int(token["number"] or 0), 0) if token["word"] == b"bin" else 0)
        yield token


class _Document:
    def __init__(self, source: Source, encoding: str | None) -> None:
        self.paragraphs = Paragraphs(source)
        self._source, self._asked_for, self._encoding = source, encoding, "cp1252"
        self._groups = [_Group()]
        self._fonts: dict[int | None, str] = {}
        self._default_font: int | None = None
        self._styles: dict[int, str] = {}
        self._to_skip, self._half = 0, ""
        self._is_optional = self._is_item = False

    def read(self, content: bytes) -> None:
        for token in _tokens(content):
            if token[0] == b"{":
                self._groups.append(replace(self._groups[-1]))
                limits.NESTING.check(len(self._groups), self._source)
            elif token[0] == b"}":
                if len(self._groups) == 2:
                    self._end_paragraph()
                    return
                self._groups.pop()
                self._to_skip = 0
            elif token["text"]:
                self._text(token["text"])
            else:
                word = (token["word"] or token["symbol"]).decode("latin-1")
                self._control(word, int(token["number"]) if token["number"] else None)
        raise InputError(f"{self._source} is cut short: its braces do not close. Save it again.")

    def _control(self, word: str, number: int | None) -> None:
        group, is_optional, self._is_optional = self._groups[-1], self._is_optional, word == "*"
        self._to_skip = 0
        if word in ("listtext", "pntext"):
            group.destination, self._is_item = word, not group.destination
        elif word == "ud":  # The Unicode twin of the text in the \upr around it.
            group.destination = self._groups[max(len(self._groups) - 3, 0)].destination
        elif word in destinations or is_optional:
            group.destination = word
        elif word in _ENDS_PARAGRAPH:
            self._end_paragraph()
        elif word in specialchars:
            self._write("-" if word == "_" else specialchars[word])
        elif word == "u" and number is not None:
            self._character(chr(number % (0x10000 if number < 0 else 0x110000)))
            self._to_skip = group.fallback_length
        else:
            self._set(group, word, number)

    def _set(self, group: _Group, word: str, number: int | None) -> None:
        match word:
            case "plain":
                group.marks, group.font = frozenset(), None
            case "nosupersub" | "sub":
                group.marks -= {"super", "up"}
            case "v" | "super" | "up" | "strike" | "striked" | "deleted" | "mvfrom":
                group.marks = group.marks - {word} if number == 0 else group.marks | {word}
            case "pard":
                group.style = group.level = 0
            case "s":
                group.style = number or 0
            case "outlinelevel" if number is not None and 0 <= number < 9:
                group.level = number + 1
            case "uc":
                group.fallback_length = max(number or 0, 0)
            case "f":
                group.font = number
            case "deff":
                self._default_font = number
            case "fcharset" if number in charset_map and number not in (0, 42):
                self._fonts[group.font] = charset_map[number]
            case "ansicpg" if number:
                self._encoding = "mac_roman" if number == 10000 else f"cp{number}"
            case "mac" | "pc" | "pca":
                self._encoding = _CHARACTER_SETS[word]

    def _text(self, escaped: bytes) -> None:
        group = self._groups[-1]
        if group.destination not in ("", "stylesheet", *_LEFT_OUT):
            return
        raw = _ESCAPE.sub(lambda e: bytes.fromhex(e[1].decode()) if e[1] else e[2] or b"", escaped)
        raw, self._to_skip = raw[self._to_skip :], max(self._to_skip - len(raw), 0)
        if group.destination == "stylesheet":
            self._styles.setdefault(group.style, raw.decode("latin-1").strip("; "))
            return
        font = self._default_font if group.font is None else group.font
        encoding = self._asked_for or self._fonts.get(font, self._encoding)
        try:
            self._write(codecs.decode(raw, "ascii" if raw.isascii() else encoding))
        except (LookupError, UnicodeError) as error:
            raise InputError(
                f"{self._source} holds text that cannot be read as {encoding}. "
                "Save it again, or name its encoding with --encoding."
            ) from error

    def _character(self, unit: str) -> None:
        """A character beyond the first 65,536 comes as the two halves of a surrogate pair."""
        if "\ud800" <= unit < "\udc00":
            self._half = unit
        else:
            pair, self._half = (self._half + unit).encode("utf-16", "surrogatepass"), ""
            self._write(pair.decode("utf-16", "replace"))

    def _write(self, text: str) -> None:
        if (look := self._look()) is not None:
            self.paragraphs.write(text, look)

    def _look(self) -> Look | None:
        """Return None for what is no text at all, such as a picture or the table of fonts."""
        group = self._groups[-1]
        if group.destination:
            return Look(_LEFT_OUT[group.destination]) if group.destination in _LEFT_OUT else None
        if "v" in group.marks:
            return Look(Reason.HIDDEN)
        if group.marks & _STRUCK:
            return Look(Reason.STRUCK_OUT)
        return Look(None, bool(group.marks))

    def _end_paragraph(self) -> None:
        group = self._groups[-1]
        if group.destination:
            self._write(" ")
        else:
            self.paragraphs.end(
                self._styles.get(group.style, ""), group.level, is_item=self._is_item
            )
            self._is_item = False
