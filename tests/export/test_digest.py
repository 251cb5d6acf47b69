"""The digest in the terminal, the JSON, each type of file and the page."""

import csv
import io
import json
from dataclasses import replace

import docx
import openpyxl
import pytest
from lxml import html
from markdown_it import MarkdownIt
from playwright.sync_api import expect
from rich.console import Console

from export import stories
from export.test_page import PHONE, overflows
from export.test_terminal import flat, printed
from storystitch import InputError, OutputError, export, read
from storystitch.corrections import References
from storystitch.export import terminal
from storystitch.model import DigestLine, Span

STATEMENTS = [
    "The dam gave way.",
    "The flood killed 14 people…",
    "Rain is forecast.",
    "The mayor reportedly resigned.",
]
QUOTES = [one.strip("…") for one in STATEMENTS]
LINKS = [
    ("post.example", "http://www.post.example/a"),
    ("2 Mar 2021", "https://gull.example/dam_%281%29?a=1&copy;=2"),
    ("4 Mar 2021", "https://gull.example/toll"),
]
SUFFIXES = ["md", "docx", "csv", "xlsx", "html", "json"]


@pytest.fixture
def written(tmp_path):
    def write(timeline, suffix, **options):
        timeline.export(path := tmp_path / f"digest.{suffix}", format="digest", **options)
        return path

    return write


@pytest.fixture(scope="module")
def hostile_news(hostile):
    fragment = hostile.fragments[1]
    quotes = [Span(fragment.name, p.id, 0, len(p.text)) for p in fragment.passages]
    lines = (
        DigestLine(quote, "2021", "stated", (), (quote.passage_ref,), rank)
        for rank, quote in enumerate(quotes, 1)
    )
    fragments = tuple(replace(f, outlet="=<b>[x](y)</b>") for f in hostile.fragments)
    return replace(hostile, kind="news", fragments=fragments, digest=tuple(lines), notices=())


def links(element):
    return [(a.text_content(), a.get("href")) for a in element.xpath(".//a[@href]")]


def table(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def test_news_opens_on_its_digest_and_says_how_to_go_on(flood):
    text = flat(printed(flood, title="the flood"))
    assert (
        "1 March 2021 The dam gave way. post.example; The Gull (2 Mar 2021, 4 Mar 2021) [Post:1] "
        "2 March 2021 (date set by a person) The flood killed 14 people… "
        "The Gull (2 Mar 2021) [Courier:1] "
        "4 March 2021 (plan or forecast) Rain is forecast. The Gull (4 Mar 2021) [Herald:3] "
        "by 4 March 2021 The mayor reportedly resigned. The Gull (4 Mar 2021) [Herald:2] "
        "The full storyline: storystitch show 'the flood' --view story"
    ) in text
    assert "storystitch date 'the flood' Post:1 WHEN" in text
    assert "repaired" not in text
    assert "The full storyline: add --view story" in printed(flood)


def test_a_terminal_that_can_gets_links(flood):
    console = Console(file=io.StringIO(), force_terminal=True, color_system="standard")
    terminal.show(flood, console)
    assert all(f";{url}\x1b\\" in console.file.getvalue() for _, url in LINKS)


@pytest.mark.parametrize(
    ("top", "references"),
    [
        (2, ["Post:1", "Herald:2"]),
        (99, ["Courier:2", "Post:1", "Courier:1", "Herald:3", "Herald:2"]),
    ],
)
def test_top_takes_the_first_ranks_in_date_order(flood, written, top, references):
    assert [row["Reference"] for row in table(written(flood, "csv", top=top))] == references
    shown = [word[1:-1] for word in printed(flood, top=top).split() if word.startswith("[")]
    assert shown == references


def test_one_outlets_articles_of_one_day_are_numbered(flood):
    alike = tuple(replace(f, outlet="Gull", date="2021-03-02") for f in flood.fragments)
    text = printed(replace(flood, fragments=alike))
    assert "Gull (2 Mar 2021 no. 3, 2 Mar 2021 no. 1, 2 Mar 2021 no. 2)" in text


def test_a_reference_names_its_passage_where_ids_repeat(flood, written):
    bare = tuple(replace(f, passages=(replace(f.passages[0], id="1"),)) for f in flood.fragments)
    quote = Span("Post", "1", 0, 7)
    line = DigestLine(quote, None, "reported", (), (quote.passage_ref,), 1)
    [row] = table(written(replace(flood, fragments=bare, digest=(line,)), "csv"))
    assert References(bare).select(row["Reference"]).passages == (quote.passage_ref,)
    assert (row["When"], row["Date"]) == ("undated", "")


def test_the_json_has_the_listed_lines_and_other_kinds_have_none(flood, ferry):
    document = flood.to_dict()
    assert [line["title"] for line in document["digest"]] == QUOTES
    assert document["digest"][1] == {
        "title": QUOTES[1],
        "date": "2021-03-02",
        "quote": Span("Courier", "Courier:1", 0, 26)._asdict() | {"text": QUOTES[1]},
        "events": ["e3.1"],
        "dating": "corrected",
        "prospective": False,
        "rank": 3,
        "sources": [
            {
                "fragment": "Courier",
                "passage": "Courier:1",
                "outlet": "The Gull",
                "url": LINKS[1][1],
            }
        ],
    }
    assert [one["outlet"] for one in document["fragments"]] == ["The Gull", "The Gull", None]
    assert ferry.to_dict()["digest"] == []


def test_markdown_is_a_list_with_links(flood, written):
    content = written(flood, "md").read_bytes()
    assert export.render(flood, "digest") == content
    items = html.fromstring(MarkdownIt().render(content.decode())).xpath("//li")
    assert links(items[0]) == LINKS
    assert [item.text_content() for item in items[2:]] == [
        "4 March 2021 (plan or forecast): Rain is forecast. — The Gull (4 Mar 2021)",
        "by 4 March 2021: The mayor reportedly resigned. — The Gull (4 Mar 2021)",
    ]


def test_word_has_links(flood, written):
    _, first, second, *rest = docx.Document(written(flood, "docx")).tables[0].rows
    assert [(one.text, one.url) for one in first.cells[2].paragraphs[0].hyperlinks] == LINKS
    assert first.cells[2].text == "post.example; The Gull (2 Mar 2021, 4 Mar 2021)"
    assert second.cells[0].text == "2 March 2021\ndate set by a person"
    assert [row.cells[1].text.partition(" [")[0] for row in rest] == STATEMENTS[2:]


def test_the_spreadsheets_have_a_row_for_each_line(flood, written):
    rows = table(written(flood, "csv"))
    assert [row["Statement"] for row in rows] == STATEMENTS
    assert rows[0]["Links"].split() == [url for _, url in LINKS]
    assert (rows[3]["When"], rows[3]["Date"]) == ("by 4 March 2021", "2021-03-04")
    assert rows[2]["Note"] == "plan or forecast"
    _, *cells = openpyxl.load_workbook(written(flood, "xlsx"))["Digest"].values
    assert [[cell or "" for cell in row] for row in cells] == [[*row.values()] for row in rows]


def test_timelinejs_has_a_slide_for_each_dated_line(flood, written):
    slides = json.loads(written(flood, "json").read_bytes())["events"]
    assert [slide["text"]["headline"] for slide in slides] == STATEMENTS
    assert links(html.fromstring(slides[0]["text"]["text"])) == LINKS
    assert slides[3]["start_date"] == {"year": 2021, "month": 3, "day": 4}
    shown = [slide["display_date"] for slide in slides[2:]]
    assert shown == ["4 March 2021 (plan or forecast)", "by 4 March 2021"]

    undated = tuple(replace(line, date=None) for line in flood.digest)
    some = written(replace(flood, digest=flood.digest[:2] + undated[2:]), "json").read_text()
    assert "Left out for want of a date: 3." in some
    with pytest.raises(OutputError, match="needs dates"):
        written(replace(flood, digest=undated), "json")


def test_an_empty_digest_says_so(flood, written):
    empty = replace(flood, digest=())
    assert "No development was found" in printed(empty, title="flood")
    assert "No development was found" in written(empty, "md").read_text()


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_digest_among_the_articles_is_not_read_as_one(flood, written, suffix):
    folder = written(flood, suffix).parent
    (folder / "a.txt").write_text("It sank.")
    assert [fragment.name for fragment in read(folder)] == ["a"]


def test_what_cannot_be_written_is_refused(flood, ferry, written, tmp_path):
    with pytest.raises(InputError, match=r"Only news has a digest.*narrative"):
        written(ferry, "md")
    with pytest.raises(InputError, match="Only news has a digest"):
        printed(ferry, view="digest")
    with pytest.raises(InputError, match=r"one of \.md, \.csv"):
        written(flood, "svg")
    for top in 0, -1, 2.5, "3", True:
        with pytest.raises(InputError, match="whole number"):
            written(flood, "md", top=top)
    with pytest.raises(InputError, match="no effect on json"):
        flood.export(tmp_path / "story.json", top=3)
    with pytest.raises(InputError, match="no effect on --view story"):
        printed(flood, view="story", top=3)
    assert not any(tmp_path.iterdir())


def test_users_text_stays_text(hostile_news, written, visit):
    outlet = hostile_news.fragments[0].outlet
    slides = json.loads(written(hostile_news, "json").read_bytes())["events"]
    for markup in (
        MarkdownIt().render(written(hostile_news, "md").read_text()),
        "".join("".join(slide["text"].values()) for slide in slides),
        written(hostile_news, "html").read_text(),
    ):
        page = html.document_fromstring(markup)
        assert not page.xpath("//script | //img | //b | //a[@href]")
        assert all(text in page.text_content() for text in (*stories.HOSTILE[:5], outlet))
    row = table(written(hostile_news, "csv"))[2]
    assert row["Statement"].startswith("'=SUM")
    assert (row["Outlets"][:2], row["Links"]) == ("'=", "")
    sheet = openpyxl.load_workbook(written(hostile_news, "xlsx"))["Digest"]
    assert not [cell for row in sheet.rows for cell in row if cell.data_type == "f"]
    assert "␛[31m" in docx.Document(written(hostile_news, "docx")).tables[0].cell(6, 1).text
    assert printed(hostile_news).replace("\n", "").isprintable()
    expect(visit(hostile_news).locator(".statement")).to_contain_text(list(stories.HOSTILE[:5]))


def test_the_digest_leads_the_page_and_each_line_leads_to_its_passage(visit, flood):
    page = visit(flood)
    lines = page.locator(".digest li")
    expect(lines.locator(".statement")).to_have_text(STATEMENTS)
    expect(lines.last).to_be_in_viewport()
    expect(lines.last.locator(".when")).to_have_text("by 4 March 2021")
    expect(lines.nth(2).locator(".when")).to_contain_text("plan or forecast")
    for name, url in LINKS:
        expect(lines.first.get_by_role("link", name=name)).to_have_attribute("href", url)
    for n, statement in enumerate(QUOTES):
        lines.nth(n).locator(".source").click()
        expect(page.locator("#synopsis .arrived")).to_contain_text(statement)
        expect(page.locator("#synopsis .arrived")).to_be_in_viewport()
        page.go_back()
    page.get_by_role("link", name="The full storyline").click()
    page.locator("#picture .column").last.click()
    expect(page.locator("#storyline-3.arrived")).to_be_in_viewport()


def test_the_digest_is_searched_and_fits_a_phone(visit, flood):
    page = visit(flood, **PHONE)
    assert not overflows(page)
    page.fill("#search input", "mayor")
    expect(page.locator(".statement:visible")).to_have_text(STATEMENTS[3:])
