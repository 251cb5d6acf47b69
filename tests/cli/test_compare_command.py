"""`storystitch compare` on files."""

import csv
import json
from pathlib import Path

import pytest
from openpyxl import load_workbook
from stitching.tellings import beekeeper

from cli.invoking import refusal


@pytest.fixture
def folder(cli):
    Path("class").mkdir()
    for name, fragment in zip(("story", "ann", "=ben"), beekeeper(), strict=True):
        Path(f"class/{name}.txt").write_text(" ".join(p.text for p in fragment.passages))
    return "class/story.txt", "class"


def test_the_summary_says_what_each_tells_and_adds(cli, folder):
    out = cli("compare", *folder).out
    assert "2 retellings" in out
    assert "ann tells 4 (57%), with 100% of pairs in order" in out
    assert "Surely not in the original: ann:4" in out


def test_the_table_has_a_row_a_retelling_and_is_not_read_back_as_one(cli, folder):
    for _ in range(2):
        assert cli("compare", *folder, "-o", "class/scores.csv").status == 0
    head, *rows = csv.reader(Path("class/scores.csv").read_text("utf-8-sig").splitlines())
    assert head[-7:] == [f"story:{n}" for n in range(1, 8)]
    assert {row[0]: "".join(row[-7:]) for row in rows} == {"ann": "1110010", "'=ben": "0110101"}


def test_the_workbook_holds_numbers_and_no_formula(cli, folder):
    cli("compare", *folder, "-o", "scores.xlsx")
    book = load_workbook("scores.xlsx")
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n", "b"}
    told = {row[0]: row[1:3] for row in book["Told"].values}
    assert (told["=ben"], told["ann"]) == ((0.571, 0), (0.571, 1))


def test_the_original_may_be_named_among_the_files(cli, folder):
    by_name = cli("compare", "story", "class", "--format", "json").out
    assert by_name == cli("compare", *folder, "--format", "json").out
    assert {link["fragment"] for link in json.loads(by_name)["links"]} == {"ann", "=ben"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["class/story.txt"], "Give the retellings"),
        (["lost.txt", "class"], "lost.txt"),
        (["class", "class"], "several tellings"),
        (["story", "class", "-o", "scores.docx"], "json, csv, xlsx, html"),
        (["story", "class", "--story", "bees"], "Leave out files"),
    ],
)
def test_a_mistake_is_named(cli, folder, words, message):
    assert message in refusal(cli("compare", *words))
