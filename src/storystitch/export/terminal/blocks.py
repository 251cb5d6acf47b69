"""Building blocks for terminal output. Users' words only ever enter through `plain`."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from storystitch.support.display import one_line, printable

_WIDEST = 100


class Style(StrEnum):
    SOURCE = "cyan"
    DOUBT = "yellow"
    CLASH = "magenta"
    CONFIRMED = "green"


def plain(text: str, style: str = "") -> Text:
    """Return text that the terminal shows and does not obey, whatever markup or codes it holds."""
    return Text(printable(text), style)


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph that wraps under its own first word, after an indent and a marker."""

    text: Text
    indent: int = 0
    marker: Text | None = None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lead = Text(" " * self.indent) + (self.marker or "")
        width = max(min(options.max_width, _WIDEST) - lead.cell_len, 10)
        for wrapped in self.text.wrap(console, width):
            wrapped.rstrip()
            yield lead + wrapped
            lead = Text(" " * lead.cell_len)


Blocks = Iterator[Block]
GAP = Block(Text())


def line(
    *parts: str | tuple[str, str], indent: int = 0, marker: tuple[str, str] | None = None
) -> Block:
    """Join pieces of text, each with or without a style, with spaces. Empty pieces are skipped."""
    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    text = Text(" ").join(plain(one_line(words), style) for words, style in styled if words)
    return Block(text, indent, plain(f"{marker[0]} ", marker[1]) if marker else None)


def heading(title: str) -> Blocks:
    yield GAP
    yield line((title, "bold underline"))
