"""EPUB: the pages of the spine, read as one web page so that a note mark finds its note."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from lxml import html

from storystitch.ingest.files.documents import document_fragment
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.places import place_at, place_under
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.running_text.line_layout import Typed, is_closed, split_lines, tidy
from storystitch.ingest.files.running_text.styled_text import heading, list_item
from storystitch.ingest.files.source_files import Source
from storystitch.ingest.files.web.epub_package import Package, resolve
from storystitch.ingest.files.web.page_blocks import Block, page_blocks
from storystitch.model import Fragment
from storystitch.support import limits
from storystitch.support.citations import locator_range

_LEFT_OUT = {
    name: reason
    for reason, names in {
        Reason.FRONT_MATTER: "cover titlepage halftitlepage frontmatter dedication epigraph",
        Reason.LICENCE: "copyright-page imprint colophon",
        Reason.CONTENTS: "toc loi landmarks page-list index",
        Reason.FOOTNOTE: "footnotes endnotes rearnotes footnote endnote rearnote note",
        Reason.EDITORIAL: "bibliography glossary acknowledgments",
    }.items()
    for name in names.split()
}
"""By `epub:type`, or by the role that says the same."""
_PAGE_BREAK = re.compile(r"pagebreak|pagenum|pageno")
_LIFTED = r"vertical-align\s*:\s*(?:top|text-top|0?\.[1-9]|[1-9])|(?<!-)top\s*:\s*-"
_LOOKS = re.compile(rf"display\s*:\s*none|line-through|vertical-align\s*:\s*super|{_LIFTED}")
_AT_RULE = re.compile(r"/\*.*?(?:\*/|$)|@[^{};]*+(?:;|\{(?:[^{}]++|\{[^{}]*+\})*+\})", re.DOTALL)
_RULE = re.compile(r"(?:^|(?<=\}))([^{}]*+)\{([^{}]*+)\}")
_PAGE = re.compile("\ue000([^\ue000]*)\ue000")
"""Carries the number of a printed page through the text to where the page starts."""


def read_book(source: Source, options: ReadOptions) -> list[Fragment]:
    package = Package(source)
    spine, titles, looks = package.spine(), package.titles(), _looks(package.style_sheets())
    book = html.Element("body")
    ids: dict[str, str] = defaultdict(lambda: f"n{len(ids)}")
    tags = length = 0
    for path, reason in spine.items():
        for body in package.page(path).iterfind("body"):
            body.tag = "div"
            book.append(body)
            elements = list(body.iter())
            tags, length = tags + len(elements), length + len(body.text_content())
            limits.MARKUP.check(tags, source)
            limits.TEXT_LENGTH.check(length, source)
            for element in elements:
                _prepare(element, looks)
                _link(element, path, ids)
            _drop_book_matter(source, body, reason, path.rpartition("/")[2])
            _mark_titles(body, titles.get(path, set()))
    return [document_fragment(source, list(_lines(source, page_blocks(book))), options)]


def _looks(style_sheets: str) -> dict[str, str]:
    """Return what hides, strikes out or raises text, by selectors such as `.a` and `span.a`."""
    rules = _RULE.findall(_AT_RULE.sub("", style_sheets))
    return {
        selector.strip(): ";".join(looks)
        for selectors, declarations in rules
        if (looks := _LOOKS.findall(declarations))
        for selector in selectors.split(",")
    }


def _prepare(element: html.HtmlElement, looks: dict[str, str]) -> None:
    names = " ".join(element.get(key, "") for key in ("epub:type", "role", "class"))
    if _PAGE_BREAK.search(names) and len(element.text_content()) < 20:
        stated = element.get("title") or element.get("aria-label") or element.text_content()
        if number := re.search(r"\d+|\b[ivxlc]+\b", stated):
            element.tail = f"\ue000{number[0]}\ue000{element.tail or ''}"
    selectors = (f"{tag}.{name}" for name in element.classes for tag in ("", element.tag))
    if styled := [looks[selector] for selector in selectors if selector in looks]:
        element.set("style", ";".join([*styled, element.get("style", "")]))
    style = element.get("style", "")
    # A chapter's large first letter is lifted too.
    is_lifted = re.search(_LIFTED, style) and element.text_content().strip().isdecimal()
    if element.tag == "span" and (is_lifted or "super" in style):
        element.tag = "sup"
    elif element.tag == "hgroup":  # A chapter's number and its title.
        element.tag = next((one.tag for one in element if re.fullmatch(r"h\d", one.tag)), "div")


def _link(element: html.HtmlElement, path: str, ids: dict[str, str]) -> None:
    """Give ids that are unique in the book. Its own, made from titles, could pass for clutter."""
    if own := element.attrib.pop("id", None) or element.attrib.pop("name", None):
        element.set("id", ids[f"{path}#{own}"])
        if own in ("pg-header", "pg-footer"):
            element.classes.add(own)
    if address := element.get("href"):
        element.set("href", f"#{ids[resolve(path, address)]}")


def _drop_book_matter(
    source: Source, element: html.HtmlElement, reason: Reason | None, place: str
) -> None:
    kinds = f"{element.get('epub:type', '')} {element.get('role', '')}".replace("doc-", "").split()
    if reason := reason or next((_LEFT_OUT[kind] for kind in kinds if kind in _LEFT_OUT), None):
        source.leave_out(_PAGE.sub("", " ".join(element.itertext())), place, reason)
        element.drop_tree()
    else:
        for child in list(element):
            _drop_book_matter(source, child, None, place)


def _mark_titles(body: html.HtmlElement, titles: set[str]) -> None:
    """A converted book often has no headings, but only paragraphs that its contents name."""
    if not body.xpath(".//h1 | .//h2 | .//h3"):
        folded = {title.casefold() for title in titles if not is_closed(title)}
        for paragraph in body.xpath(".//p | .//div[not(p | div)]"):
            if tidy(paragraph.text_content()).casefold() in folded:
                paragraph.tag = "h2"


def _lines(source: Source, blocks: Sequence[Block]) -> Iterator[Typed]:
    """Cite the printed page if the book marks those, or else the heading and the paragraph."""
    title, number, page = "", 0, ""
    for block in blocks:
        before, *turns = _PAGE.split(block.text)
        text = (before + "".join(turns[1::2])).strip()
        first = page if before.strip() or not turns else turns[0]
        last = turns[-2] if turns and turns[-1].strip() else turns[-4] if turns[2:] else first
        page = turns[-2] if turns else page
        if text and not block.reason:
            title, number = (text, 0) if block.heading else (title, number + 1)
        if first:
            place = locator_range(place_at(page=first), place_at(page=last))
        else:
            place = place_under(title, place_at(paragraph=number or ""))
        for words, reason in block.left_out:
            source.leave_out(_PAGE.sub("", words), place, reason)
        if block.reason:
            source.leave_out(text, place, block.reason)
        elif text:
            typed = heading(text, block.heading) if block.heading else text
            typed = list_item(typed) if block.is_item and not block.heading else typed
            yield from ((place, line) for line in (*split_lines(typed), ""))
