"""Opening an EPUB: its pages in reading order, its style sheets and its table of contents."""

import posixpath
import re
from collections import defaultdict
from dataclasses import replace
from urllib.parse import unquote

from lxml import html

from storystitch.errors import InputError
from storystitch.ingest.files.decoding import decode
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.safe_xml import office_parts, parse_xml
from storystitch.ingest.files.source_files import Source
from storystitch.ingest.files.web.web_page import parse_page

_CONTAINER, _ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
_SELF_CLOSED = re.compile(r"<(?!br|hr|img|link|meta)([\w:]+)(\s[^<>]*?)?/>")
_GUIDE = {
    **dict.fromkeys(("cover", "title-page", "dedication"), Reason.FRONT_MATTER),
    **dict.fromkeys(("copyright-page", "colophon"), Reason.LICENCE),
    **dict.fromkeys(("toc", "loi", "index"), Reason.CONTENTS),
    "notes": Reason.FOOTNOTE,
}


def resolve(base: str, address: str) -> str:
    """Return the path in the archive, and the id if any, that a link in the file `base` means.

    >>> resolve("text/a.xhtml", "../notes%20b.xhtml#n1"), resolve("text/a.xhtml", "#n1")
    ('notes b.xhtml#n1', 'text/a.xhtml#n1')
    """
    path, mark, id = map(unquote, address.partition("#"))
    full = posixpath.normpath(posixpath.join(posixpath.dirname(base), path)) if path else base
    return full + mark + id


class Package:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._parts = office_parts(source.content, source, endings=("",))
        if _CONTAINER not in self._parts:
            raise InputError(f"{source} is not an EPUB. Check that its suffix is right.")
        first = parse_xml(self._parts[_CONTAINER], source).find(".//{*}rootfile")
        self._path = "" if first is None else first.get("full-path", "")
        self._root = parse_xml(self._part(self._path), source)
        self._items = {
            item.get("id"): (resolve(self._path, item.get("href", "").partition("#")[0]), item)
            for item in self._root.iterfind("{*}manifest/{*}item")
        }

    def spine(self) -> dict[str, Reason | None]:
        """Return the pages in reading order, each with the reason for leaving it out, if any."""
        guide = {
            resolve(self._path, one.get("href", "")): _GUIDE.get(one.get("type", ""))
            for one in self._root.iterfind("{*}guide/{*}reference")
        }
        pages: dict[str, Reason | None] = {}
        for reference in self._root.iterfind("{*}spine/{*}itemref"):
            if reference.get("idref") not in self._items:
                raise InputError(f"{self._source} lacks its page {reference.get('idref')!r}.")
            path, item = self._items[reference.get("idref")]
            if "nav" in item.get("properties", "").split():
                pages[path] = Reason.CONTENTS
            elif not item.get("media-type", "").startswith("image"):
                is_aside = reference.get("linear") == "no"
                pages[path] = guide.get(path) or (Reason.SIDEBAR if is_aside else None)
        self._refuse_drm(pages)
        # A short book may have its title page and its story in one file.
        return dict.fromkeys(pages) if all(pages.values()) else pages

    def page(self, path: str) -> html.HtmlElement:
        """The parser of HTML forgives more than that of XML, but does not know `<span/>`."""
        text = decode(replace(self._source, content=self._part(path)))
        return parse_page(self._source, _SELF_CLOSED.sub(r"<\1\2></\1>", f"{text}<p></p>"))

    def style_sheets(self) -> str:
        sheets = (part for path, part in self._parts.items() if path.lower().endswith(".css"))
        return b"\n".join(sheets).decode("latin-1")

    def titles(self) -> dict[str, set[str]]:
        """Return what the table of contents calls the sections of each page."""
        titles = defaultdict(set)
        for path, item in self._items.values():
            entries = []
            if path not in self._parts:
                continue
            if "nav" in item.get("properties", "").split():
                links = self.page(path).xpath("(//nav)[1]//a[@href]")
                entries = [(link.get("href"), link.text_content()) for link in links]
            elif item.get("media-type") == "application/x-dtbncx+xml":
                points = parse_xml(self._parts[path], self._source).iterfind(".//{*}navPoint")
                entries = [
                    (content.get("src", ""), point.findtext("{*}navLabel/{*}text", ""))
                    for point in points
                    for content in point.iterfind("{*}content")
                ]
            for address, title in entries:
                titles[resolve(path, address).partition("#")[0]].add(" ".join(title.split()))
        return titles

    def _part(self, path: str) -> bytes:
        if path not in self._parts:
            raise InputError(f"{self._source} is damaged: it lacks {path or 'a package file'}.")
        return self._parts[path]

    def _refuse_drm(self, pages: dict[str, Reason | None]) -> None:
        """Fonts are often encrypted in a book whose text is not."""
        listed = parse_xml(self._parts.get(_ENCRYPTION, b"<none/>"), self._source)
        locked = (unquote(one.get("URI", "")) for one in listed.iterfind(".//{*}CipherReference"))
        if "META-INF/sinf.xml" in self._parts or not pages.keys().isdisjoint(locked):
            raise InputError(f"{self._source} is locked by DRM. Get a copy that has none.")
