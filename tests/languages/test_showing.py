import io

import docx
import pytest
from docx.oxml.ns import qn
from rich.cells import cell_len
from rich.console import Console

import storystitch
from languages.tellings import FERRY, telling
from storystitch import export
from storystitch.export import terminal


@pytest.fixture(scope="module")
def timeline():
    return storystitch.stitch(map(telling, ("zh", "ar", "de")), lead="zh")


def test_word_is_told_each_tellings_language_and_direction(timeline):
    table = docx.Document(io.BytesIO(export.render(timeline, "docx"))).tables[0]
    for cell, code, slot in zip(
        table.rows[1].cells, ("zh", "ar", "de"), ("eastAsia", "bidi", "val"), strict=True
    ):
        paragraph = cell.paragraphs[0]
        assert paragraph.runs[-1].text == FERRY[code].split("|")[0]
        assert paragraph.runs[-1]._r.rPr[-1].get(qn(f"w:{slot}")) == code
        assert bool(paragraph._p.xpath("w:pPr/w:bidi")) == (code == "ar")


@pytest.mark.parametrize("view", ["story", "outline", "events"])
def test_wide_characters_stay_within_the_terminal(timeline, view):
    console = Console(file=io.StringIO(), width=24)
    terminal.show(timeline, console, view=view)
    lines = console.file.getvalue().splitlines()
    assert any("船" in line for line in lines)
    assert max(map(cell_len, lines)) <= 24
