import pytest
from files.documents import pdf_file, word_file, word_xml, workbook

from storystitch.ingest.files import read


def test_word_keeps_the_text_and_drops_the_furniture(texts):
    def fill(document):
        document.sections[0].header.paragraphs[0].text = "Draft of 1901."
        document.add_heading("What the keeper saw in 1901", 0)
        paragraph = document.add_paragraph("The storm ro")
        paragraph.add_run("se").bold = True
        paragraph.add_run(".\tJosé ran.")
        document.add_heading("Was it late?", 2)
        document.add_paragraph("It fell.")

    assert texts("a.docx", word_file(fill)) == ["The storm rose.", "José ran.", "It fell."]


def test_word_verses(rows):
    def fill(document):
        document.add_paragraph("7:1\tIt rose. It fell.\n7:2\tWe sank.")

    assert rows("a.docx", word_file(fill)) == [
        ("a", "7:1", "It rose. It fell."),
        ("a", "7:2", "We sank."),
    ]


def test_word_reads_as_if_changes_were_accepted(texts):
    body = (
        "<sdt><sdtContent><p><r><t>It </t></r><del><r><delText>fell</delText></r></del>"
        "<ins><r><t>rose</t></r></ins><hyperlink><r><t> here.</t></r></hyperlink>"
        "<r><instrText>PAGE</instrText></r></p></sdtContent></sdt>"
    )
    assert texts("a.docx", word_xml(body)) == ["It rose here."]


def test_a_word_table_is_read_with_a_warning(texts, caplog):
    def fill(document):
        left, right = document.add_table(1, 2).rows[0].cells
        left.text, right.text = "It rose.", "We sank."

    assert texts("a.docx", word_file(fill)) == ["It rose.", "We sank."]
    assert "a table was read as running text" in caplog.text


def test_pdf_joins_lines_and_pages_without_their_heads_and_numbers(texts):
    pages = [
        [
            "Harbour log, sheet 1",
            "The Storm",
            "José lit the lamp, and the keep-",
            "er rowed to",
            "1",
        ],
        ["Harbour log, sheet 2", "the reef. Nobody had drowned.", "2"],
    ]
    assert texts("a.pdf", pdf_file(pages)) == [
        "José lit the lamp, and the keeper rowed to the reef.",
        "Nobody had drowned.",
    ]


def test_pdf_columns_and_turned_text_keep_their_order(texts):
    columns = (
        b"BT /F 11 Tf 50 700 Td [(The)-300(ke)20(eper)-300(rowed)] TJ 0 -14 Td (to the reef.) Tj "
        b"250 14 Td (Nobody had) Tj 0 -14 Td (drowned.) Tj ET"
    )
    turned = b"BT /F 11 Tf 0 1 -1 0 99 99 Tm (The lamp was) Tj 0 -14 Td (lit again.) Tj ET"
    assert texts("a.pdf", pdf_file([columns, turned])) == [
        "The keeper rowed to the reef.",
        "Nobody had drowned.",
        "The lamp was lit again.",
    ]


def test_pdf_in_hebrew_is_read_from_the_right(texts):
    letters = b"/Encoding << /Differences [97 /afii57664 /afii57665 /afii57666] >>"
    content = pdf_file([["cb 12 ba"]]).replace(b"/Encoding /WinAnsiEncoding", letters)
    assert texts(
        "a.pdf", content[: content.index(b"xref")] + content[content.index(b"trailer") :]
    ) == ["אב 12 בג"]


def test_pdf_pages_with_no_text_are_named(texts, caplog):
    assert texts("a.pdf", pdf_file([["It rose."], []])) == ["It rose."]
    assert "may be scans: 2." in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf_file([[], []]), "probably a scan"),
        ("a.pdf", pdf_file([["It rose."]], password="tide"), "needs a password"),
        ("a.pdf", pdf_file([["It rose."]])[:200], "damaged"),
        ("a.docx", word_xml("<p/>")[:50], "damaged"),
        ("a.docx", word_xml("<p/>"), "is empty"),
        ("a.docx", word_xml("<p>"), "not well-formed"),
        ("a.docx", workbook({"Log": [["text"]]}), "not a Word document"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(99), "password"),
        ("a.xlsx", word_xml("<p/>"), "not a sound Excel workbook"),
        ("a.txt", word_xml("<p/>"), "suffix"),
        ("a.html", "<html><body><script>load()</script></body></html>", "no article"),
        ("a.log", "It rose.", "Save it as one of txt, md, docx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(refusal, name, content, cause):
    assert cause in refusal(name, content)


def page(head="", byline="", charset="utf-8", first="A quake <b>struck</b> the\n town at dawn."):
    return f"""<!DOCTYPE html><html><head><meta charset="{charset}"><title>News</title>{head}</head>
    <body><nav><a href="/">Home</a> <a href="/sport">Sport</a></nav>
    <aside><time datetime="2020-01-05">Today</time> <a href="/cats">Ten best cats</a></aside>
    <article><h1>Quake hits town, 4 hurt</h1>{byline}<p>{first}</p>
    <h2>What now?</h2><p>Jos&eacute; ran. Two houses fell.</p><script>track()</script></article>
    <div id="comments"><p>What a pity that is.</p></div><footer>Copyright 2019.</footer></body>
    </html>""".encode(charset)


def test_a_web_page_gives_its_article_and_invents_no_date(save):
    [fragment] = read(save("a.html", page('<link rel="canonical" href="http://example.org/q">')))
    assert [passage.text for passage in fragment.passages] == [
        "A quake struck the town at dawn.",
        "José ran.",
        "Two houses fell.",
    ]
    assert (fragment.date, fragment.url) == (None, "http://example.org/q")


@pytest.mark.parametrize(
    "dated",
    [
        {"head": '<meta property="article:published_time" content="2013-07-02T23:10:00-05:00">'},
        {"head": '<meta name="DC.date" content="2013-07-02">'},
        {"head": '<script type="application/ld+json">{"datePublished": "2013-07-02"}</script>'},
        {"byline": '<time datetime="2013-07-02">Tuesday</time>'},
        {"byline": '<span class="post-date">Published on 2 July 2013</span>'},
    ],
)
def test_a_web_page_gives_its_date(save, dated):
    [fragment] = read(save("a.html", page(**dated)))
    assert fragment.date == "2013-07-02"


def test_a_web_page_with_an_ambiguous_date(refusal):
    assert "--date-order" in refusal("a.html", page(byline='<p class="date">03/04/2013</p>'))


def test_a_web_page_is_read_in_its_declared_encoding(texts):
    assert texts("a.html", page(charset="koi8-r", first="Дом упал."))[0] == "Дом упал."


def test_cat_xml_files_with_one_name_stay_apart(save):
    xml = '<Document><token t_id="1" sentence="0" number="0">Quake</token></Document>'
    fragments = read([save("x/a.xml", xml), save("y/a.xml", xml)])
    assert [(f.name, f.passages[0].text) for f in fragments] == [("x/a", "Quake"), ("y/a", "Quake")]
