"""Each format, read back by another library, against the JSON."""

import csv
import io
import json
import re
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import docx
import networkx as nx
import openpyxl
import pytest
from markdown_it import MarkdownIt

from export import stories
from storystitch import export
from storystitch.errors import InputError, OutputError
from storystitch.support.display import one_line, printable


@pytest.fixture(params=["ferry", "flood", "hostile"])
def timeline(request):
    return request.getfixturevalue(request.param)


def opened(timeline, format):
    return io.BytesIO(export.render(timeline, format))


def episodes(timeline):
    return json.load(opened(timeline, "json"))["episodes"]


def events(timeline):
    return [event for episode in episodes(timeline) for event in episode["events"]]


def address(mention):
    return tuple(printable(str(mention[key])) for key in ("fragment", "passage", "start", "text"))


def csv_rows(timeline):
    return list(csv.reader(io.TextIOWrapper(opened(timeline, "csv"), "utf-8-sig", newline="")))


def sheet_rows(timeline, name):
    return list(openpyxl.load_workbook(opened(timeline, "xlsx"))[name].values)


def markdown_html(timeline):
    return MarkdownIt("gfm-like", {"linkify": False}).render(export.render(timeline, "md").decode())


def word_episodes(timeline):
    """Return, for each heading, the text under each telling."""
    under = {}
    for block in docx.Document(opened(timeline, "docx")).iter_inner_content():
        if isinstance(block, docx.table.Table):
            for head, *cells in (column.cells for column in block.columns):
                under[next(reversed(under))][head.text] = " ".join(cell.text for cell in cells)
        elif block.style.name == "Heading 1":
            under[block.text] = {}
    return under


def test_the_json_is_to_dict_and_its_offsets_find_their_words(timeline):
    document = timeline.to_dict()
    assert json.load(opened(timeline, "json")) == document
    text = {(f["name"], p["id"]): p["text"] for f in document["fragments"] for p in f["passages"]}
    mentions = [m for event in events(timeline) + document["unplaced"] for m in event["mentions"]]
    assert len(mentions) == sum(len(list(fragment.mentions())) for fragment in timeline.fragments)
    for m in mentions:
        assert text[m["fragment"], m["passage"]][m["start"] : m["end"]] == m["text"]


def test_the_json_holds_the_characters_the_agreements_and_the_differences(ferry):
    document = ferry.to_dict()
    assert document["characters"][-1] == {
        "id": "c-the son",
        "name": "the son",
        "confidence": None,
        "confirmed": False,
        "mentions": [
            {"fragment": "Widow", "passage": "Widow:2", "start": 3, "end": 6, "text": "son"}
        ],
    }
    assert [p["agreement"] for p in document["parallels"][:3]] == ["differs", "related", "agrees"]
    assert [(d["kind"], d["confidence"], d["confirmed"]) for d in document["differences"]] == [
        ("number", 0.6, False),
        ("place", 0.6, False),
    ]


def test_the_json_holds_what_news_adds(flood):
    toll = next(event for event in events(flood) if event["id"] == "e3.1")
    assert (toll["date"], toll["causes"], toll["consequences"]) == (
        "2021-03-01",
        ["e2.1"],
        ["e3.2"],
    )
    assert [(f["value"], f["fragment"], f["reported"]) for f in toll["figures"]] == [
        (14, "Courier", "2021-03-02"),
        (22, "Herald", "2021-03-04"),
    ]
    assert [link["type"] for link in flood.to_dict()["plot_links"]] == ["falling"]


@pytest.mark.parametrize("read", [csv_rows, lambda timeline: sheet_rows(timeline, "Synopsis")])
def test_the_synopsis_tables_agree_with_the_json(timeline, read):
    header, *rows = read(timeline)
    column = {name.lstrip("'"): n for n, name in enumerate(header)}
    held = {id: row for row in rows for id in (row[2] or "").split()}
    assert list(held) == [event["id"] for event in events(timeline)]
    for number, episode in enumerate(episodes(timeline), 1):
        for event in episode["events"]:
            assert int(held[event["id"]][0]) == number
            for telling, passage, _, words in map(address, event["mentions"]):
                assert f"[{passage}]" in held[event["id"]][column[telling]]
                assert words in held[event["id"]][column[telling]]


def test_the_rows_of_mentions_agree_with_the_json(timeline):
    listed = events(timeline) + timeline.to_dict()["unplaced"]
    expected = [(event["id"], address(m)) for event in listed for m in event["mentions"]]
    header, *cells = sheet_rows(timeline, "Mentions")
    for rows in timeline.to_rows(), [dict(zip(header, row, strict=True)) for row in cells]:
        assert [(row["event"], address(row)) for row in rows] == expected


def test_the_word_document_agrees_with_the_json(timeline):
    under = word_episodes(timeline)
    for number, episode in enumerate(episodes(timeline), 1):
        columns = under[f"{number}. {one_line(episode['title'])}"]
        mentions = [address(m) for event in episode["events"] for m in event["mentions"]]
        assert set(columns) == {telling for telling, *_ in mentions}
        for telling, passage, _, words in mentions:
            assert passage in columns[telling]
            assert words in columns[telling]


@pytest.mark.parametrize("name", ["ferry", "hostile"])
def test_the_markdown_reading_cites_every_event_under_its_episode(name, request):
    timeline = request.getfixturevalue(name)
    parts = [unescape(part) for part in markdown_html(timeline).split("<h2>")[1:]]
    for number, (episode, part) in enumerate(zip(episodes(timeline), parts, strict=False), 1):
        assert part.startswith(f"{number}. {one_line(episode['title'])}</h2>")
        for event in episode["events"]:
            told = map(address, event["mentions"])
            assert any(f"[{passage}]" in part and words in part for _, passage, _, words in told)


def test_the_markdown_of_news_has_its_main_events(flood):
    assert (
        "<li>killed (1 Mar 2021; 2 sources). Figures: 14 people (Courier, 2 Mar 2021); "
        "22 people (Herald, 4 Mar 2021). Because of: “burst”. Led to: “resigned”.</li>"
    ) in markdown_html(flood)


def test_the_graphs_agree_with_the_json(timeline):
    document, path = timeline.to_dict(), [event["id"] for event in events(timeline)]
    for graph in timeline.to_networkx(), nx.read_graphml(opened(timeline, "graphml")):
        assert list(graph) == path + [event["id"] for event in document["unplaced"]]
        assert [graph.nodes[id]["position"] for id in path] == list(range(len(path)))
        assert sorted([a, b] for a, b, on in graph.edges(data="next") if on) == sorted(
            document["next"]
        )
        assert all(graph.edges[step]["then"] for step in nx.utils.pairwise(path))
        for event in events(timeline):
            held = graph.nodes[event["id"]]["mentions"]
            held = json.loads(held) if isinstance(held, str) else held
            assert list(map(address, held)) == list(map(address, event["mentions"]))
            caused = {b for _, b, on in graph.edges(event["id"], data="causes") if on}
            assert caused == set(event.get("consequences", ()))


def test_the_picture_agrees_with_the_json(timeline):
    picture = ElementTree.parse(opened(timeline, "svg"))
    drawn = [column.get("data-events").split() for column in picture.findall(".//*[@data-events]")]
    assert drawn == [[event["id"] for event in episode["events"]] for episode in episodes(timeline)]
    assert len(picture.findall(".//*[@class='strand']")) == len(timeline.fragments)


def test_a_line_of_the_picture_breaks_where_its_telling_is_silent(ferry):
    strands = ElementTree.parse(opened(ferry, "svg")).findall(".//*[@class='strand']")
    assert [strand.get("d").count("M") for strand in strands] == [1, 1, 2]


def test_timelinejs_has_the_dated_events_at_their_own_precision(flood):
    slides = json.load(opened(flood, "timelinejs"))["events"]
    held = [id for slide in slides for id in slide["storystitch_events"]]
    assert held == [event["id"] for event in events(flood) if event["date"]]
    assert [list(slide["start_date"].values()) for slide in slides] == [
        [1998],
        [2021, 3, 1, 6, 30],
        [2021, 3, 1],
        [2021, 3],
    ]


def test_timelinejs_shows_a_decade_as_a_named_span(flood):
    [repair] = flood.episodes[0].events
    vague = replace(repair, development=replace(repair.development, date="199X"))
    story = replace(flood, episodes=(replace(flood.episodes[0], events=(vague,)),))
    [slide] = json.load(opened(story, "timelinejs"))["events"]
    span = slide["start_date"]["year"], slide["end_date"]["year"], slide["display_date"]
    assert span == (1990, 1999, "1990s")


def test_timelinejs_escapes_html_and_refuses_a_story_without_dates(flood, ferry):
    slides = json.loads(export.render(flood, "timelinejs", title="<b>"))
    assert slides["title"]["text"]["headline"] == "&lt;b&gt;"
    with pytest.raises(OutputError, match="needs dates"):
        export.render(ferry, "timelinejs")


def test_the_documents_state_their_version_and_settings(flood):
    texts = [
        *(export.render(flood, f).decode() for f in ("html", "md", "svg", "graphml", "timelinejs")),
        str(sheet_rows(flood, "About")),
        docx.Document(opened(flood, "docx")).paragraphs[-1].text,
    ]
    for text in texts:
        assert "9.8.7" in text
        assert re.search(r"threshold\W+0\.45", text)


def test_no_cell_is_a_formula(hostile):
    assert not any(cell.startswith("=") for row in csv_rows(hostile) for cell in row)
    book = openpyxl.load_workbook(opened(hostile, "xlsx"))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells if cell.value == "=SUM(A1)"} == {"s"}
    assert "f" not in {cell.data_type for cell in cells}


def test_no_text_becomes_markdown(hostile):
    html = markdown_html(hostile)
    assert set(re.findall(r"<(\w+)", html)) == {"h1", "h2", "p", "em", "blockquote", "hr"}
    assert all(one_line(text) in unescape(html) for text in stories.HOSTILE)


def test_text_too_long_for_a_spreadsheet_cell_continues_below(ferry):
    rows = sheet_rows(replace(ferry, notices=("x" * 40_000,)), "About")
    assert sum(row[1].count("x") for row in rows[3:]) == 40_000


@pytest.mark.parametrize("format", ["json", "html", "md", "csv", "xlsx", "docx", "graphml", "svg"])
def test_a_timeline_with_nothing_placed_still_exports(format, tmp_path):
    stories.timeline({"A": ["It {sank:0.1}."]}).export(tmp_path / f"story.{format}")
    assert (tmp_path / f"story.{format}").stat().st_size > 0


def test_an_unknown_format_names_the_known_ones_and_writes_nothing(ferry, tmp_path):
    with pytest.raises(InputError, match=r"story\.pdf.*\.json, \.html"):
        ferry.export(tmp_path / "story.pdf")
    with pytest.raises(InputError, match=r"no format 'pdf'.*timelinejs"):
        ferry.export(tmp_path / "story.json", format="pdf")
    assert list(tmp_path.iterdir()) == []
