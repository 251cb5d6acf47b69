"""Which of a page's paragraphs are its article.

Trafilatura finds the heart of it, but often drops a lead or stops at an advert. So it only points
to the element that holds the article, and the paragraphs are taken from there.
"""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import pairwise

import trafilatura
from lxml import html

from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.running_text.line_layout import is_closed
from storystitch.ingest.files.running_text.styled_text import reads_as_sentence
from storystitch.ingest.files.web.page_blocks import Block
from storystitch.lang import en

logging.getLogger("trafilatura").addHandler(logging.NullHandler())

_KEY_LENGTH = 30
"""In letters. A paragraph is recognised by how it starts, and a shorter one says little."""
_MOST_LEADS = 3
_OF_TEXT = re.compile(r"poe[mt]|stanza|verse|quot|letter|chapter|para|\b(?:line|[pqmi]\d*)\b")

_Look = tuple[str, str, str]
"""An element's tag, its class, and its id less any number."""


def mark_surroundings(page: html.HtmlElement, blocks: Sequence[Block]) -> None:
    """Give a reason to each block that lies outside the article."""
    for block in blocks:
        if not block.reason and en.ADVERT_LABEL.fullmatch(block.text):
            block.reason = Reason.ADVERT
    candidates = [block for block in blocks if block.text and not block.reason]
    extracted = _extracted(page)
    found = [b for b in candidates if not b.heading and _key(b.text) in extracted]
    core = [block for block in found if len(_key(block.text)) == _KEY_LENGTH] or found
    adverts = {block.element for block in blocks if block.reason is Reason.ADVERT}
    shapes = {_shape(block.element) for block in core}
    alike = [b for b in candidates if _is_prose(b) and _shape(b.element) in shapes]
    holder = _stated_holder(page, core)
    if holder is None:
        holder = _least_holder([*core, *alike], adverts)
    inside = _inside(holder, core, candidates)
    kept = {*_story(inside, {*found, *_after_adverts(blocks)}), *(b for b in inside if b.heading)}
    for block in candidates:
        if block not in kept:
            block.reason = Reason.SURROUNDINGS


def _story(blocks: Sequence[Block], sure: set[Block]) -> Iterator[Block]:
    """Yield the sure paragraphs, the lead, and whatever is set in the same way as they are."""
    known = [n for n, block in enumerate(blocks) if block in sure]
    if not known:
        yield from blocks
        return
    parents = {blocks[n].element.getparent() for n in known if _is_prose(blocks[n])}
    settings = {_look(parent) for parent in parents if parent is not None}
    paths = {_tags(blocks[n].element) for n in known}
    lead = [n for n in range(known[0]) if _is_prose(blocks[n]) and not blocks[n].is_item]

    def is_told(n: int, block: Block) -> bool:
        is_between, is_prose = known[0] < n < known[-1], _is_prose(block)
        if _is_set_in(block.element, settings):
            return is_between or is_prose
        if block.element.tag == "p":
            return is_prose and (is_between or _tags(block.element) in paths)
        return is_prose and is_between and is_closed(block.text)

    yield from (
        block
        for n, block in enumerate(blocks)
        if block in sure or n in lead[:_MOST_LEADS] or is_told(n, block)
    )


def _after_adverts(blocks: Sequence[Block]) -> Iterator[Block]:
    for above, block in pairwise(blocks):
        if above.reason is Reason.ADVERT and block.element.tag == "p" and _is_prose(block):
            yield block


def _is_set_in(element: html.HtmlElement, settings: set[_Look]) -> bool:
    """Tell whether only lists, quotations, poems and the like stand between it and a setting."""
    for one in _lineage(element):
        if _look(one) in settings:
            return True
        is_box = one.tag in ("div", "section", "figure", "form") and one.get("class")
        if is_box and not _OF_TEXT.search(one.get("class")):
            return False
    return False


def _extracted(page: html.HtmlElement) -> set[str]:
    # Without the bias to precision, a short page comes back with its menus.
    article = trafilatura.bare_extraction(
        deepcopy(page), include_comments=False, favor_precision=True
    )
    if not isinstance(article, trafilatura.settings.Document):
        return set()
    wholes = ("".join(element.itertext()) for element in article.body.iter())
    return set(map(_key, (*wholes, *article.body.itertext()))) - {""}


def _key(text: str) -> str:
    return re.sub(r"[\W\d_⁰¹²³⁴-⁹]+", "", text[: 10 * _KEY_LENGTH])[:_KEY_LENGTH]


def _stated_holder(page: html.HtmlElement, core: Sequence[Block]) -> html.HtmlElement | None:
    """Return the outermost `article`, or else the `main`, that holds most of the core."""
    if not core:
        return (page.xpath("//main") or page.xpath("//article") or [page])[0]
    held: Counter[html.HtmlElement] = Counter()
    for block in core:
        held.update(dict.fromkeys(_lineage(block.element), len(block.text)))
    mostly = [element for element, size in held.items() if 2 * size > held[page]]
    stated = [one for one in mostly if one.tag == "article"] or [
        one for one in mostly if one.tag == "main" or one.get("role") == "main"
    ]
    return stated[-1] if stated else None


def _least_holder(blocks: Sequence[Block], adverts: set[html.HtmlElement]) -> html.HtmlElement:
    """Return the least box that holds all the blocks, and any advert that comes right after."""
    held = Counter(one for block in blocks for one in _lineage(block.element))
    around = [x for x in _lineage(blocks[0].element) if held[x] == len(blocks) and x.tag != "p"]
    holder = around[0]
    for one, parent in pairwise(around):
        if one.getnext() in adverts and _key(one.text_content()) == _key(holder.text_content()):
            holder = parent
    return holder


def _inside(
    holder: html.HtmlElement, core: Sequence[Block], blocks: Sequence[Block]
) -> list[Block]:
    """Add the title and lead above the holder, and further parts that are marked up alike."""
    shapes = {_shape(block.element) for block in core if holder in _lineage(block.element)}
    told_in = {one for block in core for one in _lineage(block.element) if one.tag == "article"}

    def belongs(block: Block) -> bool:
        lineage = _lineage(block.element)
        articles = {one for one in lineage if one.tag == "article"}
        if core and articles and articles.isdisjoint(told_in):
            return False  # A teaser for another story.
        return holder in lineage or (_is_prose(block) and _shape(block.element) in shapes)

    chosen = {n for n, block in enumerate(blocks) if belongs(block)}
    first = min(chosen, default=0)
    titles = [n for n, block in enumerate(blocks) if block.heading == 1]
    if chosen.isdisjoint(titles) and (above := [n for n in titles if n < first]):
        between = range(above[-1], first)
        chosen.update(n for n in between if blocks[n].heading or reads_as_sentence(blocks[n].text))
    return [blocks[n] for n in sorted(chosen)]


def _is_prose(block: Block) -> bool:
    if block.reason or block.heading or en.FURNITURE.match(block.text):
        return False
    return is_closed(block.text) or block.is_item or reads_as_sentence(block.text)


def _lineage(element: html.HtmlElement) -> list[html.HtmlElement]:
    return [element, *element.iterancestors()]


def _look(element: html.HtmlElement) -> _Look:
    return element.tag, element.get("class", ""), re.sub(r"\d+", "", element.get("id", ""))


def _shape(element: html.HtmlElement) -> tuple[_Look, ...]:
    return tuple(map(_look, _lineage(element)))


def _tags(element: html.HtmlElement) -> tuple[str, ...]:
    return tuple(one.tag for one in _lineage(element))
