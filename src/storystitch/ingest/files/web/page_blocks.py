"""All the text of a web page, cut into the paragraphs that a browser would show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from lxml import html
from lxml.html import defs

from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.running_text.line_layout import is_closed
from storystitch.ingest.files.running_text.styled_text import raised, reads_as_sentence
from storystitch.ingest.files.web.page_clutter import Clutter, names_of

_CELLS = ("td", "th")
_BLOCKS = frozenset(
    {*defs.block_tags, "article", "aside", "body", "details", "figure", "footer", "header"}
    | {"figcaption", "hgroup", "html", "main", "nav", "section", "summary"}
) - {*_CELLS, "del", "ins"}
_NO_TEXT = {"head", "title", "script", "style", "noscript", "template", "svg", "iframe", "rt", "rp"}
_NUMBER = re.compile(r"\d{1,3}[a-z]?(?:[-–]\d{1,3}[a-z]?)?")
_VERSE_CLASS = re.compile(r"verse|^(?:v|vn|vnum|vnumber|reftext)$|\blabel\b")
_MARK_CLASS = re.compile(r"noteref|notemark|fnanchor|fnref|footnote|reference")
_MARK = re.compile(r"[\[(]?\s*(?:(?:note )?\d{1,3}|[A-Za-z]{1,3}|[*†‡§]+)\s*[\])]?")
_RAISING = re.compile(r"vertical-align\s*:\s*super")
_STYLE_RULE = re.compile(r"\.([\w-]{1,40})\s?\{([^{}]{,400})\}")


@dataclass(eq=False)
class Block:
    """A paragraph, heading or row. One with a `reason` is left out whole."""

    element: html.HtmlElement
    pieces: list[str] = field(default_factory=list)
    reason: Reason | None = None
    left_out: list[tuple[str, Reason]] = field(default_factory=list)
    after_break: bool = False
    letters: int = 0
    linked_letters: int = 0

    @cached_property
    def text(self) -> str:
        return "\n".join(line.strip() for line in "".join(self.pieces).strip().split("\n"))

    @cached_property
    def heading(self) -> int:
        """Its level, or 0 for text. A lead sentence is text, whatever its tag."""
        level = _level(self.element)
        return 0 if level > 1 and reads_as_sentence(self.text) else level

    @property
    def is_item(self) -> bool:
        return bool(self.element.xpath("self::li | parent::li"))

    def is_links(self) -> bool:
        """A sentence of the story may be a link from end to end, and so may a heading."""
        if _level(self.element) or self.linked_letters <= 0.6 * self.letters:
            return False
        ending = "".join(self.pieces[-4:]).strip()
        if is_closed(ending) or ending.endswith((",", ";", ":")):
            return self.element.tag != "p" and self.linked_letters > 0.9 * self.letters
        return True


def page_blocks(page: html.HtmlElement) -> list[Block]:
    walk = _Walk(page)
    walk.read(page)
    blocks: list[Block] = []
    is_open = False
    for block in walk.blocks:
        if block.is_links():
            block.reason = Reason.NAVIGATION
        # One line break stays within a paragraph, unless a row of links is beside it.
        has_text = not block.reason and any(map(str.strip, block.pieces))
        if block.after_break and is_open and has_text:
            blocks[-1].pieces += ["\n", *block.pieces]
            blocks[-1].left_out += block.left_out
        elif has_text or block.reason or block.left_out:
            blocks.append(block)
        is_open = has_text
    return blocks


class _Walk:
    def __init__(self, page: html.HtmlElement) -> None:
        self.blocks = [Block(page)]
        self._clutter = Clutter(page)
        self._ahead = {_anchor(one): one for one in page.xpath("//*[@id] | //a[@name]")}
        self._notes: set[html.HtmlElement] = set()
        rules = _STYLE_RULE.findall(" ".join(page.xpath("//style/text()")))
        self._raised = {name for name, rule in rules if _RAISING.search(rule)}

    def read(self, element: html.HtmlElement, in_link: bool = False, in_pre: bool = False) -> None:
        around = self.blocks[-1].element
        is_block = element.tag in _BLOCKS and not _level(around)
        self._ahead.pop(_anchor(element), None)
        if element.tag in _NO_TEXT or (not is_block and self._read_number_or_mark(element)):
            return
        reason = Reason.FOOTNOTE if element in self._notes else self._clutter.reason(element)
        if reason and is_block:
            self.blocks += [Block(element, list(_pieces(element)), reason), Block(around)]
        elif reason:
            self.blocks[-1].left_out.append(("".join(_pieces(element)), reason))
        elif element.tag == "br":
            self.blocks.append(Block(around, after_break=True))
        else:
            if is_block:
                self.blocks.append(Block(element))
            in_link = in_link or (element.tag == "a" and element.get("href") is not None)
            in_pre = in_pre or element.tag == "pre"
            self._write(element.text, in_link, in_pre)
            for child in element:
                self.read(child, in_link, in_pre)
                self._write(child.tail, in_link, in_pre)
            if is_block or (element.tag in _CELLS and self.blocks[-1].is_links()):
                self.blocks.append(Block(around))
            elif element.tag in _BLOCKS or element.tag in _CELLS:
                self._write(" ")

    def _read_number_or_mark(self, element: html.HtmlElement) -> bool:
        """Read a verse number, a note mark or another superscript, if that is what it is."""
        block, names, text = self.blocks[-1], names_of(element), element.text_content()
        is_number = _NUMBER.fullmatch(text.strip()) and element.tag not in _CELLS
        is_raised = (
            element.tag == "sup"
            or _RAISING.search(element.get("style", ""))
            or not self._raised.isdisjoint(element.classes)
        )
        if is_number and "chapternum" in names:  # It stands in for the first verse's number.
            self.blocks += [Block(block.element, [f"Chapter {text}"]), Block(block.element)]
            self._write(raised("1"))
        elif is_number and any(map(_VERSE_CLASS.search, names)):
            self._write(f" {raised(text.strip())} ")
        elif self._is_mark(element, text, bool(is_raised)):
            block.left_out.append((text, Reason.NOTE_MARK))
        elif is_raised:
            self._write(raised(text))
        else:
            return False
        return True

    def _is_mark(self, element: html.HtmlElement, text: str, is_raised: bool) -> bool:
        if not _MARK.fullmatch(text.strip()):
            return is_raised and text.startswith("[")  # Such as "[citation needed]".
        is_set_off = is_raised or not text[0].isalnum() or element.find("sup") is not None
        if is_set_off and self.blocks[-1].letters and (note := self._note_of(element)) is not None:
            self._notes.add(note)
            return True
        return any(map(_MARK_CLASS.search, names_of(element)))

    def _note_of(self, mark: html.HtmlElement) -> html.HtmlElement | None:
        """Return the paragraph, further down, that a mark links to and that repeats the mark."""
        label = mark.text_content().strip("[]() ")
        for address in mark.xpath("descendant-or-self::a/@href"):
            if (target := self._ahead.get(address.partition("#")[2])) is not None:
                note = next(one for one in (target, *target.iterancestors()) if one.tag in _BLOCKS)
                repeats = note.text_content().lstrip("[( \r\n\t").startswith(label)
                if (repeats or note.tag == "li") and note not in mark.iterancestors():
                    return note
        return None

    def _write(self, text: str | None, in_link: bool = False, in_pre: bool = False) -> None:
        if text:
            block, letters = self.blocks[-1], sum(map(str.isalpha, text)) or text.strip().isdigit()
            block.pieces.append(text if in_pre else re.sub(r"\s+", " ", text))
            block.letters += letters
            block.linked_letters += letters * in_link


def _level(element: html.HtmlElement) -> int:
    return int(element.tag[1]) if re.fullmatch("h[1-6]", element.tag) else 0


def _anchor(element: html.HtmlElement) -> str:
    return str(element.get("id") or element.get("name", ""))


def _pieces(element: html.HtmlElement) -> Iterator[str]:
    """Yield all the text in something that is left out."""
    if element.tag not in _NO_TEXT:
        edge = " " if element.tag in _BLOCKS or element.tag in ("br", *_CELLS) else ""
        yield edge + (element.text or "")
        for child in element:
            yield from _pieces(child)
            yield child.tail or ""
        yield edge
