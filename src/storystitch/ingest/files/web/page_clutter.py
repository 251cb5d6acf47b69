"""What a web page's markup shows to be no part of its story."""

import re

from lxml import html

from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.running_text.line_layout import is_page_number

_TAGS = {
    **dict.fromkeys(("nav", "menu", "footer", "button", "select", "label"), Reason.NAVIGATION),
    **dict.fromkeys(("dialog", "textarea"), Reason.NAVIGATION),
    **dict.fromkeys(("figcaption", "caption", "audio", "video"), Reason.CAPTION),
    **dict.fromkeys(("del", "s", "strike"), Reason.STRUCK_OUT),
    "aside": Reason.SIDEBAR,
}
# The usual classes, ids and roles, and those of MediaWiki, Project Gutenberg and Bible sites.
_NAMES = {
    Reason.LICENCE: "pg-boilerplate|pg-header|pg-footer|licen[cs]e(?:container|tpl)?|copyright",
    Reason.FOOTNOTE: "(?:foot|end|rear|side)notes?|crossrefs?|references|reflist|refbegin",
    Reason.ADVERT: "ads?|advert(?:s|isements?|ising)?|adsbygoogle|sponsor(?:ed)?|promo|newsletter"
    "|subscribe|outbrain|taboola",
    Reason.COMMENT: "comments?|disqus|respond",
    Reason.CAPTION: "(?:thumb)?captions?|photo-credit|image-credit|video|gallery|slideshow",
    Reason.CONTENTS: "toc",
    Reason.EDITORIAL: "transnote|tnote|hatnote|ambox|noprint",
    Reason.HIDDEN: "sr-only|visually-?hidden|screen-reader-text",
    Reason.PAGE_FURNITURE: "pagenum|pageno|pagebreak|linenum|lnum",
    Reason.SIDEBAR: "sidebar|complementary|infobox|pull-?quote|author-bio",
    Reason.NAVIGATION: "t?nav(?:bar|box|igation)?|menu|breadcrumbs?|footer|contentinfo|pagination"
    "|share|sharing|social|related|recommended|most-read|cookies?|consent|dialog|catlinks"
    "|editsection|ws-noexport|ws-header|headertemplate|headercontainer|sitesub",
}
_WHOLLY = {reason: re.compile(f"^(?:doc-)?(?:{names})$") for reason, names in _NAMES.items()}
_PARTLY = {
    reason: re.compile(f"(?:^|-)(?:{names})$|^(?:{names})-") for reason, names in _NAMES.items()
}
_SAYS_WHAT_IS_NEAR = re.compile(r"(?:^|-)(?:has|no|with|without|after|before|below|tag|category)-")
_OF_THE_STORY = re.compile(r"(?:article|story|post|entry)-?(?:body|content|text)$|paragraph$")
_UNSEEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_PAGE_ANCHOR = re.compile(r"(?i:page|pg?)[_-]?\d+")
_HEART = "descendant-or-self::*[self::h1 or self::main or @itemprop='articleBody']"


class Clutter:
    def __init__(self, page: html.HtmlElement) -> None:
        self._half = _prose_length(page) / 2

    def reason(self, element: html.HtmlElement) -> Reason | None:
        """Say why an element is left out whole, if it is."""
        if element.tag in ("html", "body"):
            return None
        names = names_of(element)
        style = element.get("style", "").lower()
        reason = _named(names, _WHOLLY) or _TAGS.get(element.tag)
        if element.tag == "a" and _PAGE_ANCHOR.fullmatch(element.get("name", "")):
            return Reason.PAGE_FURNITURE if is_page_number(element.text_content().strip()) else None
        if element.tag == "article" and reason is not Reason.COMMENT:
            return None  # Its classes are its topics.
        if element.get("hidden") is not None or _UNSEEN.search(style):
            reason = reason or Reason.HIDDEN
        elif "line-through" in style:
            reason = Reason.STRUCK_OUT
        if not reason and not any(map(_OF_THE_STORY.search, names)):
            # Only part of a name is weak evidence: "sidebar-layout" may hold the whole story.
            reason = _named([n for n in names if not _SAYS_WHAT_IS_NEAR.search(n)], _PARTLY)
            if reason and _prose_length(element) > self._half:
                return None
        is_wrapper = reason not in (None, Reason.LICENCE) and element.xpath(_HEART)
        return None if is_wrapper else reason


def names_of(element: html.HtmlElement) -> list[str]:
    """Return an element's classes, roles and id, with hyphens between their words."""
    # The id of a heading or a section is often made from its title, such as "the-cookie".
    is_titled = re.fullmatch(r"h\d|span|a", element.tag) or (
        element.tag == "section" and not _named([element.get("id", "")], _WHOLLY)
    )
    keys = ("class", "role", "epub:type", *(() if is_titled else ("id",)))
    stated = " ".join(element.get(key, "") for key in keys)
    return re.sub(r"[_-]+", "-", stated).lower().split()


def _named(names: list[str], patterns: dict[Reason, re.Pattern[str]]) -> Reason | None:
    for reason, pattern in patterns.items():
        if any(map(pattern.search, names)):
            return reason
    return None


def _prose_length(element: html.HtmlElement) -> int:
    return sum(map(len, element.xpath("descendant-or-self::p//text()")))
