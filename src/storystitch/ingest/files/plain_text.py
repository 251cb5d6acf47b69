"""Plain text and Markdown."""

import re
from collections.abc import Iterator
from string import ascii_lowercase, digits

from markdown_it import MarkdownIt
from markdown_it.token import Token

from storystitch.ingest.files.documents import document_fragment
from storystitch.ingest.files.front_matter import split_front_matter
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.places import place_at
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.running_text.line_layout import (
    RAISED_DIGITS,
    RAISED_LETTERS,
    Typed,
    typed_lines,
)
from storystitch.ingest.files.source_files import Source
from storystitch.model import Fragment
from storystitch.support import limits

_MARKUP = re.compile(
    r"(?P<comment><!--(?:(?!<!--).)*?-->)"
    r"|(?P<note>\^\[[^\[\]]*+\]|^\[\^[\w-]+\]:[^\n]*(?:\n(?!\[\^)\S[^\n]*|\n\n? {2,}\S[^\n]*)*+)"
    r"|(?P<mark>\[\^[\w-]+\])|<sup>(?P<raised>[^<>\n]{1,20})</sup>"
    r"|</?(?:a|b|br|center|div|em|i|img|p|small|span|strong|sub|sup|u)\b[^<>]*+>",
    re.DOTALL | re.MULTILINE,
)
_REASONS = {"comment": Reason.COMMENT, "note": Reason.FOOTNOTE, "mark": Reason.NOTE_MARK}
_RAISED = str.maketrans(
    f"{digits}{ascii_lowercase.replace('q', '')}", RAISED_DIGITS + RAISED_LETTERS
)


def read_text(source: Source, options: ReadOptions) -> list[Fragment]:
    body, imprint = split_front_matter(source, options)
    return [document_fragment(source, typed_lines(body), options, imprint=imprint)]


def read_markdown(source: Source, options: ReadOptions) -> list[Fragment]:
    body, imprint = split_front_matter(source, options)
    typed = list(_unmarked(_without_markup(body, source), source))
    return [document_fragment(source, typed, options, imprint=imprint)]


def _without_markup(markdown: str, source: Source) -> str:
    """Take out what CommonMark would read as words, and leave every line where it was."""
    pieces, at, line = [], 0, 1
    for found in _MARKUP.finditer(markdown):
        line += markdown.count("\n", at, found.start())
        if reason := _REASONS.get(found.lastgroup or ""):
            source.leave_out(found[0], place_at(line=line), reason)
        breaks = found[0].count("\n")
        left = (found["raised"] or " " * found[0].startswith("<br")).translate(_RAISED)
        pieces += [markdown[at : found.start()], "\n" * breaks, left]
        at, line = found.end(), line + breaks
    return "".join([*pieces, markdown[at:]])


def _unmarked(markdown: str, source: Source) -> Iterator[Typed]:
    """Rewrite Markdown as plain text. Only headings and lists keep their marks."""
    # Writers indent paragraphs that are not code, and what looks like HTML may be their words.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": limits.NESTING.most + 3})
    parser.disable("code").enable("strikethrough")
    prefix, end = "", 0
    for token in parser.parse(markdown):
        limits.NESTING.check(token.level, source)
        if token.type == "heading_open":
            prefix = f"{'#' * int(token.tag[1])} " * (token.markup != "-" or _is_one_line(token))
        elif token.type == "list_item_open":
            prefix = f"{token.info}{token.markup} "
        elif token.type in ("inline", "fence") and token.map:
            first = token.map[0] + 1 + (token.type == "fence")
            text = token.content if token.type == "fence" else "".join(_words(token, first, source))
            lines = (prefix + (text.replace("\n", " ") if "#" in prefix else text)).split("\n")
            yield from [(place_at(line=first), "")] * max(token.map[0] - end, 1)
            yield from ((place_at(line=n), line) for n, line in enumerate(lines, first))
            prefix, end = "", token.map[1]


def _is_one_line(heading: Token) -> bool:
    """Dashes under a whole paragraph make it a heading in CommonMark, but were meant as a rule."""
    return heading.map is not None and heading.map[1] - heading.map[0] <= 2


def _words(inline: Token, line: int, source: Source) -> Iterator[str]:
    struck = False
    for token in inline.children or ():
        if token.type in ("softbreak", "hardbreak"):
            line += 1
            yield "\n"
        elif token.type in ("s_open", "s_close"):
            struck = token.type == "s_open"
        elif struck or token.type == "image":
            reason = Reason.STRUCK_OUT if struck else Reason.CAPTION
            source.leave_out(token.content, place_at(line=line), reason)
        else:
            yield token.content
