"""What a web page says of itself: its date, its address and its site's name. None is inferred."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from dateutil import parser
from lxml import html

from storystitch.ingest.files.draft import Imprint
from storystitch.ingest.files.running_text.line_layout import tidy
from storystitch.ingest.news.datelines_and_boilerplate import dateline
from storystitch.lang import en
from storystitch.model.options import DateOrder
from storystitch.times.typed_dates import is_date, parse_date

_PUBLISHED = re.compile(
    r"(?:article:)?(?:date_?)?published(?:_time)?|pub(?:lish|lication)?[_-]?date"
)
_DATED = re.compile(r"(?:dc\.|dcterms\.)?date(?:\.issued)?|dcterms\.(?:issued|created)")
_IN_LINKED_DATA = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_LINKED_DATA = "//script[@type='application/ld+json']/text()"
_MARKED = "self::time or contains(@class, 'date') or contains(@class, 'publish')"
_OF_THE_ARTICLE = "[not(ancestor::nav or ancestor::aside or contains(@class, 'update'))]"
_SHOWN_DATES = f"descendant::*[{_MARKED}]{_OF_THE_ARTICLE}"
_DATE_LINES = f"descendant::*[{_MARKED} or self::p or contains(@class, 'byline')]{_OF_THE_ARTICLE}"
_MOST_DATE_LINES, _LONGEST_DATE_LINE = 8, 200
_IN_UTC = re.compile(r"\d:\d\d(?:\.\d+)? ?(?:Z|UTC|GMT|[+-]00:?00)$", re.IGNORECASE)
_FURTHEST_ZONES = timedelta(hours=-12), timedelta(hours=14)
_REVISED = re.compile(r"\b(?:updated|modified)\b", re.IGNORECASE)


def imprint_of(page: html.HtmlElement, where: str, order: DateOrder | None) -> Imprint:
    typed = next((text for text in _stated_dates(page) if is_date(text)), None)
    date = (_local_day(page, typed) or parse_date(typed, where, order)) if typed else None
    urls = page.xpath("//link[@rel='canonical']/@href | //meta[@property='og:url']/@content")
    outlet = next(filter(None, map(tidy, _site_names(page))), None)
    return Imprint(date, str(urls[0]) if urls else None, outlet)


def _labelled(page: html.HtmlElement) -> list[tuple[str, html.HtmlElement]]:
    return [
        ((meta.get("property") or meta.get("itemprop") or meta.get("name", "")).lower(), meta)
        for meta in page.xpath("//meta[@content] | //*[@itemprop]")
    ]


def _article(page: html.HtmlElement) -> html.HtmlElement:
    return (page.xpath("//article") or page.xpath("//main") or [page])[0]


def _stated_dates(page: html.HtmlElement) -> Iterator[str]:
    """Yield what the page gives as its date of publication, surest first."""
    labelled = _labelled(page)
    yield from (_date_of(element) for name, element in labelled if _PUBLISHED.fullmatch(name))
    for script in page.xpath(_LINKED_DATA):
        yield from _IN_LINKED_DATA.findall(script.replace("\\/", "/"))
    yield from (_date_of(element) for name, element in labelled if _DATED.fullmatch(name))
    yield from map(_date_of, _article(page).xpath(_SHOWN_DATES))


def _date_of(element: html.HtmlElement) -> str:
    stated = element.get("content") or element.get("datetime") or element.text_content()
    return en.DATE_LABEL.sub("", stated)


def _local_day(page: html.HtmlElement, stamp: str) -> str | None:
    """Return the day that the page prints, if a UTC stamp falls on it in some time zone.

    The article's "today" is counted from that day, and not from Greenwich's.
    """
    if not _IN_UTC.search(stamp.strip()):
        return None
    try:
        moment = parser.parse(stamp)
        first, last = ((moment + zone).date().isoformat() for zone in _FURTHEST_ZONES)
    except (ValueError, OverflowError):
        return None
    return next((day for day in _printed_days(page) if first <= day <= last), None)


def _printed_days(page: html.HtmlElement) -> Iterator[str]:
    for element in _article(page).xpath(_DATE_LINES)[:_MOST_DATE_LINES]:
        # "Updated" often stands just outside the element that holds its date.
        lead = element.xpath("string(preceding::text()[normalize-space()][1])")
        if element.tag != "p" and _REVISED.search(lead.rstrip(" :\n\t")[-12:]):
            continue
        text = _REVISED.split(tidy(" ".join(element.itertext())))[0]
        if day := dateline([text[:_LONGEST_DATE_LINE]], None):
            yield day


def _site_names(page: html.HtmlElement) -> Iterator[str]:
    """Yield the site's own names, surest first."""
    named = {name: meta.get("content", "") for name, meta in reversed(_labelled(page))}
    yield named.get("og:site_name", "")
    for script in page.xpath(_LINKED_DATA):
        yield from _publishers(script)
    yield from (named.get(name, "") for name in ("dc.publisher", "application-name"))


def _publishers(linked_data: str) -> list[str]:
    found = []

    def note(item: dict[str, object]) -> dict[str, object]:
        match item:
            case {"publisher": {"name": str(name)}}:
                found.append(name.encode(errors="replace").decode())  # It may hold half a pair.
        return item

    with suppress(ValueError, RecursionError):  # Pages often carry broken JSON, and read well.
        json.loads(linked_data, object_hook=note)
    return found
