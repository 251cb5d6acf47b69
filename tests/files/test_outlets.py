"""Who published an article, where it is, and on which day by its own clock."""

import json

import pytest

from storystitch import Fragment, Passage
from storystitch.ingest.files import read
from storystitch.support.outlets import link_to, outlet_of

BROKEN = '<script type="application/ld+json">{"publisher": </script>'


def page(head="", byline=""):
    return f"""<html><head>{head}</head><body><nav><time>6 March 2031</time></nav>
    <article><h1>Pier shut</h1>{byline}<p>The harbour master shut the old pier today.</p>
    <p>On March 4, 2031 a storm had torn up its planks.</p></article></body></html>"""


def linked(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "---\noutlet: The Gull\n---\nIt sank."),
        ("a.md", '+++\npublisher = "The Gull"\n+++\nIt sank.'),
        ("a.csv", "fragment,Outlet,text\na,,It sank.\na, The  Gull,It rose."),
        ("a.jsonl", '{"text": "It sank.", "publisher": "The Gull"}'),
        ("a.jsonl", '{"text": "It sank.", "publisher": {"name": "The Gull"}}'),
        ("a.json", '{"name": "a", "outlet": "The Gull", "passages": ["It sank."]}'),
        ("a.html", page('<meta property="og:site_name" content="The Gull">')),
        ("a.html", page(linked({"@graph": [{"publisher": {"name": "The Gull"}}]}))),
        (
            "a.html",
            page(BROKEN + '<meta name=DC.publisher content="The Gull">'),
        ),
    ],
)
def test_an_outlet_is_read(save, name, content):
    [fragment] = read(save(name, content))
    assert fragment.outlet == outlet_of(fragment) == "The Gull"


@pytest.mark.parametrize(
    ("url", "opening", "outlet", "link"),
    [
        ("HTTPS://www.Gull.example/a?b=1", "", "gull.example", "HTTPS://www.Gull.example/a?b=1"),
        (None, "http://gull.example/a", "gull.example", "http://gull.example/a"),
        (None, "http://gull.example/a was hacked.", "a01", None),
        ('http://gull.example/"><é', "", "gull.example", "http://gull.example/%22%3E%3C%C3%A9"),
        ("www.gull.example/a", "", "gull.example", None),
        ("ftp://gull.example/a", "", "gull.example", None),
        ("javascript:alert(1)", "", "a01", None),
        ("http://[", "", "a01", None),
        (None, "", "a01", None),
    ],
)
def test_the_address_stands_in_for_it_and_only_the_web_is_linked(url, opening, outlet, link):
    fragment = Fragment("a01", (Passage("1", opening),), url=url)
    assert (outlet_of(fragment), link_to(fragment)) == (outlet, link)


@pytest.mark.parametrize(
    ("stamp", "byline", "day"),
    [
        ("05T02:10:00Z", '<p class="byline">March 4, 2031 9:10 p.m. EST</p>', "04"),
        ("05T02:10:00.000+00:00", "<p>By Ann Roe | 4 March 2031</p>", "04"),
        ("05T21:00:00Z", '<time datetime="2031-03-05T21:00Z">6 March 2031</time>', "06"),
        ("05T02:10:00Z", "<p>Published March 4, 2031. Updated March 5, 2031</p>", "04"),
        ("05T21:00:00Z", "<p>Updated 6 March 2031</p>", "05"),
        ("05T21:00:00Z", "<div><b>Updated:</b> <time>6 March 2031</time></div>", "05"),
        ("05T21:00:00Z", "<p>4 March 2031</p>", "05"),
        ("05T02:10:00+09:00", "<p>4 March 2031</p>", "05"),
        ("05T02:10:00Z", "", "05"),
    ],
)
def test_a_utc_stamp_yields_to_the_local_day_that_the_page_prints(save, stamp, byline, day):
    head = f'<meta property="article:published_time" content="2031-03-{stamp}">'
    [fragment] = read(save("a.html", page(head, byline)))
    assert fragment.date == f"2031-03-{day}"
