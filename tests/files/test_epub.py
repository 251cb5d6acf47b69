"""EPUB, as publishers, converters and Project Gutenberg make it."""

import pytest
from files.documents import zip_file

from storystitch.ingest.files import read
from storystitch.ingest.files.omissions import Reason
from storystitch.support import limits


def epub(*pages, extra=None, items=""):
    """The spine is in the given order, and the archive and the manifest in the reverse."""
    numbered = list(enumerate(pages))[::-1]
    items += "".join(f'<item id="p{n}" href="text/page%20{n}.xhtml"/>' for n, _ in numbered)
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(pages)))
    opening = (
        '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head>'
    )
    return zip_file(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
            "book/a.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{
                f"book/text/page {n}.xhtml": f"{opening}<body>{p}</body></html>"
                for n, p in numbered
            },
            **(extra or {}),
        }
    )


BOOK = epub(
    '<section epub:type="titlepage"><h1>Tales</h1><p>Told by my aunt.</p></section>',
    """<section id="the-menu"><hgroup><h2>1</h2><p>The Menu</p></hgroup><a id="top"/>
    <p>He saved 2<a epub:type="noteref" href="page%203.xhtml#n1">3</a> men.</p>
    <aside epub:type="footnote"><p>Or ten.</p></aside><p>The mill&nbsp;fell.</p></section>""",
    """<h2>The Fox</h2><p>He hid 4<a href="page%203.xhtml#n2"><span class="up">5</span></a> hens.
    <span class="gone">Never.</span></p><figure><figcaption>A hen.</figcaption></figure>""",
    '<p id="n2"><a href="page%202.xhtml">5</a> They were geese.</p>',
    extra={"a.css": ".up { vertical-align: super } p, span.gone { display: none }"},
)


def located(path):
    return [(one.locator, one.text) for one in read(path)[0].passages]


def test_the_spine_is_read_in_order_and_cited_by_heading(save):
    assert located(save("a.epub", BOOK)) == [
        ("1 The Menu, paragraph 1", "He saved 2 men."),
        ("1 The Menu, paragraph 2", "The mill fell."),
        ("The Fox, paragraph 1", "He hid 4 hens."),
    ]


def test_the_rest_is_reported(left_out):
    assert {one[1:] for one in left_out("a.epub", BOOK) if one[2] != Reason.HEADING} == {
        ("Tales Told by my aunt.", Reason.FRONT_MATTER),
        ("3", Reason.NOTE_MARK),
        ("Or ten.", Reason.FOOTNOTE),
        ("5", Reason.NOTE_MARK),
        ("5 They were geese.", Reason.FOOTNOTE),
        ("Never.", Reason.HIDDEN),
        ("A hen.", Reason.CAPTION),
    }


def test_a_number_lifted_by_a_style_is_raised_but_a_first_letter_is_not(texts):
    page = '<p><span class="a">H</span>e saved 2<span class="a">3</span> men.</p>'
    css = "@media print { .a { display: none } } /* small */ .a { position: relative; top: -.3em }"
    assert texts("a.epub", epub(page, extra={"a.css": css})) == ["He saved 2 men."]


def test_one_tale_of_the_book(texts):
    assert texts("a.epub", BOOK, part="The Fox") == ["He hid 4 hens."]


def test_printed_pages_are_cited_where_they_are_marked(save, texts):
    book = epub("""<span epub:type="pagebreak" title="7"/><p>It rose.</p>
    <p>It fell <span class="pagenum"><a id="Page_8">[Pg 8]</a></span>again.</p><p>He ran.</p>""")
    assert located(save("a.epub", book)) == [
        ("page 7", "It rose."),
        ("page 7–8", "It fell again."),
        ("page 8", "He ran."),
    ]
    assert texts("a.epub", book, part="page 8") == ["It fell again.", "He ran."]


@pytest.mark.parametrize(
    ("header", "footer"),
    [
        (
            '<header id="pg-header"><h2>An eBook</h2><p>It is free to use.</p></header>',
            '<footer class="pg-boilerplate"><p>Please give money.</p></footer>',
        ),
        (
            "<p>It is free to use.</p><p>*** START OF THE PROJECT GUTENBERG EBOOK TALES ***</p>",
            "<pre>*** END OF THE PROJECT GUTENBERG EBOOK TALES ***\n\nPlease give money.</pre>",
        ),
    ],
)
def test_gutenberg_boilerplate_is_left_out(texts, header, footer):
    assert texts("a.epub", epub(header, "<p>It rose.</p>", footer)) == ["It rose."]


def test_the_contents_name_headings_that_are_only_paragraphs(texts):
    point = '<navLabel><text>what the fox did</text></navLabel><content src="text/page%201.xhtml"/>'
    book = epub(
        "<p>It rose.</p>",
        "<p>what the fox did</p><p>He hid.</p>",
        items='<item id="c" href="toc.ncx" media-type="application/x-dtbncx+xml"/>',
        extra={"book/toc.ncx": f"<ncx><navPoint>{point}</navPoint></ncx>"},
    )
    assert texts("a.epub", book, part="what the fox did") == ["He hid."]


def encrypting(path):
    listed = f'<encryption><CipherReference URI="{path}"/></encryption>'
    return epub("<p>It rose.</p>", extra={"META-INF/encryption.xml": listed})


def test_drm_is_refused_but_an_encrypted_font_is_not(refusal, texts):
    assert "DRM" in refusal("a.epub", encrypting("book/text/page%200.xhtml"))
    assert texts("a.epub", encrypting("book/font.otf")) == ["It rose."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"It rose.", "damaged"),
        (zip_file({"a.xml": "<a/>"}), "not an EPUB"),
        (epub("", extra={"book/a.opf": '<p><spine><itemref idref="x"/></spine></p>'}), "lacks"),
        (epub("<img src='scan.png'/>"), "no text"),
        (epub("<div>" * 200), "nesting limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(refusal, content, cause):
    assert cause in refusal("a.epub", content)


def test_the_limits_hold_for_the_whole_book(refusal):
    half = "a" * (limits.TEXT_LENGTH.most // 2 + 1)
    assert "text length limit" in refusal("a.epub", epub(half, half))
    bomb = epub("<p>It rose.</p>", extra={"a.png": bytes(limits.UNPACKED_SIZE.most + 1)})
    assert "unpacked size limit" in refusal("a.epub", bomb)
