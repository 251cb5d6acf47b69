"""Tellings are shown as they were given, and passages are cited where a reader finds them."""

import csv
import io
import re
from dataclasses import replace

import docx
import openpyxl
import pytest
from rich.console import Console

import storystitch
from storystitch import Fragment, Passage, demo, export
from storystitch.corrections import References
from storystitch.export import terminal
from storystitch.model import PassageRef
from storystitch.support.citations import cite_runs

TOLD = "A fox crept into the yard.", "The fox stole two hens.", "The farmer threw a boot."
ORDER = ["zed", "ann", "mid"]


@pytest.fixture(scope="module")
def timeline():
    return storystitch.stitch(
        Fragment(
            name,
            [Passage(f"{name}:{n}", t, locator=f"line {n + 10}") for n, t in enumerate(TOLD, 1)],
        )
        for name in ORDER
    )


def shown(timeline, view):
    console = Console(file=io.StringIO(), width=500)
    terminal.show(timeline, console, title="Fox", view=view)
    return console.file.getvalue()


def rendered(timeline, format):
    return export.render(timeline, format, title="Fox")


def names_in(text):
    return list(dict.fromkeys(re.findall(r"\b(?:zed|ann|mid)\b", text)))


@pytest.mark.parametrize("kind", ["narrative", "testimony", "news"])
def test_the_order_given_changes_nothing_in_the_stitch(kind):
    fragments = storystitch.read(demo.files(kind))
    forward, backward = (storystitch.stitch(f, kind=kind) for f in (fragments, fragments[::-1]))
    assert [one.name for one in backward.fragments] == [one.name for one in fragments[::-1]]
    assert backward == forward != replace(forward, fragments=forward.fragments[1:])
    one, other = forward.to_dict(), backward.to_dict()
    assert one == other | {"fragments": other["fragments"][::-1]}


@pytest.mark.parametrize("view", ["story", "outline", "events"])
def test_the_terminal_keeps_the_order_and_gives_id_and_locator(timeline, view):
    text = shown(timeline, view)
    assert names_in(text) == ORDER
    assert re.search(r"zed:1\S* \(line 11", text)


@pytest.mark.parametrize("format", ["json", "html", "markdown", "csv", "svg", "tei"])
def test_a_file_keeps_the_order(timeline, format):
    assert names_in(rendered(timeline, format).decode()) == ORDER


def test_tables_keep_the_order_and_give_id_and_locator(timeline, tmp_path):
    header, first, *_ = csv.reader(rendered(timeline, "csv").decode("utf-8-sig").splitlines(True))
    assert (header[4:], first[4]) == (ORDER, f"[zed:1] {TOLD[0]} [line 11]")
    assert "zed:1 (line 11) with ann:1 (line 11)" in first[3]
    head, row, *_ = docx.Document(io.BytesIO(rendered(timeline, "docx"))).tables[0].rows
    assert [cell.text for cell in head.cells] == ORDER
    assert row.cells[1].text == f"ann:1 (line 11) {TOLD[0]}"
    for sheet in openpyxl.load_workbook(io.BytesIO(rendered(timeline, "xlsx"))):
        if sheet.title in ("Synopsis", "Mentions", "Cast"):
            assert names_in(str(list(sheet.values))) == ORDER
    timeline.export(tmp_path / "motifs.csv", format="motifs")
    motifs = (tmp_path / "motifs.csv").read_text()
    assert names_in(motifs) == ORDER and "(line 1" in motifs


@pytest.mark.parametrize(
    ("ids", "locators", "expected"),
    [
        (["a:1", "a:2"], ["line 3–4", "line 4–6"], "a:1–2 (line 3–6)"),
        (["a:1", "a:2"], ["¶ 4", "¶ 4"], "a:1–2 (¶ 4)"),
        (["a:1", "a:2"], ["page 2, line 9", "page 2, line 12"], "a:1–2 (page 2, line 9–12)"),
        (["a:1", "a:2"], ["14:3", "14:5–6"], "a 14:3–6"),
        (["a 3:1", "a 3:2"], ["a 3:1", "a 3:2"], "a 3:1–2"),
        (["6a", "7"], ["6a", "7"], "a 6a–7"),
    ],
)
def test_a_run_is_cited_once(ids, locators, expected):
    refs = [PassageRef("a", id) for id in ids]
    assert cite_runs(zip(range(2), refs, locators, strict=True)) == [expected]


@pytest.mark.parametrize(
    "typed", ["zed:2", "zed:2 (line 12)", "zed line 12", "zed:2 (line 12)@stole"]
)
def test_a_correction_takes_a_passage_as_it_is_cited(timeline, typed):
    assert References(timeline.fragments).select(typed).passages == (("zed", "zed:2"),)


def test_a_digest_cites_the_line_that_it_quotes(tmp_path):
    articles = [
        replace(one, passages=[replace(p, locator="paragraph 7") for p in one.passages])
        for one in storystitch.read(demo.files("news"))
    ]
    news = storystitch.stitch(articles, kind="news")
    assert "(paragraph 7)]" in shown(news, "digest")
    for suffix in "md", "csv", "html":
        news.export(tmp_path / f"digest.{suffix}", format="digest")
        assert "paragraph 7" in (tmp_path / f"digest.{suffix}").read_text()
