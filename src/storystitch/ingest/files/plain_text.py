"""Plain text and Markdown."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from storystitch.ingest.files.documents import document_fragment
from storystitch.ingest.files.front_matter import split_front_matter
from storystitch.ingest.files.line_layout import typed_lines
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.source_files import Source
from storystitch.model import Fragment
from storystitch.support import limits

_MARKUP = re.compile(
    r"<!--(?:(?!<!--).)*?-->|^\[\^\w+\]:[^\n]*|\[\^\w+\]"
    r"|</?(?:a|b|br|center|div|em|i|img|p|small|span|strong|sub|sup|u)\b[^<>]*+>",
    re.DOTALL | re.MULTILINE,
)


def read_text(source: Source, options: ReadOptions) -> list[Fragment]:
    body, imprint = split_front_matter(source, options)
    return [document_fragment(source, typed_lines(body), options, imprint=imprint)]


def read_markdown(source: Source, options: ReadOptions) -> list[Fragment]:
    body, imprint = split_front_matter(source, options)
    typed = typed_lines(_unmarked(body, source))
    return [document_fragment(source, typed, options, imprint=imprint)]


def _blanked(found: re.Match[str]) -> str:
    """Leave the lines that markup took up, so that messages give the right line."""
    return "\n" * found[0].count("\n") + (" " if found[0].startswith("<br") else "")


def _unmarked(markdown: str, source: Source) -> str:
    """Rewrite Markdown as plain text. Only headings and the numbers of lists keep their marks."""
    # Writers indent paragraphs that are not code, and what looks like HTML may be their words.
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": limits.NESTING.most + 3})
    parser.disable("code").enable("strikethrough")
    markdown = _MARKUP.sub(_blanked, markdown)
    lines: list[str] = []
    prefix = ""
    for token in parser.parse(markdown):
        limits.NESTING.check(token.level, source)
        if token.type == "heading_open":
            prefix = "# " if token.markup != "-" or _is_one_line(token) else ""
        elif token.type == "list_item_open":
            prefix = f"{token.info}{token.markup} " if token.info else ""
        elif token.type in ("inline", "fence") and token.map:
            text = token.content if token.type == "fence" else "".join(_words(token))
            lines += [""] * max(token.map[0] - len(lines), bool(lines))
            lines += (prefix + (text.replace("\n", " ") if prefix == "# " else text)).split("\n")
            prefix = ""
    return "\n".join(lines)


def _is_one_line(heading: Token) -> bool:
    """Dashes under a whole paragraph make it a heading in CommonMark, but were meant as a rule."""
    return heading.map is not None and heading.map[1] - heading.map[0] <= 2


def _words(inline: Token) -> Iterator[str]:
    for token in inline.children or ():
        if token.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif token.type != "image":
            yield token.content
