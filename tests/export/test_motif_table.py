import csv

import docx
import openpyxl
import pytest
from playwright.sync_api import expect

from export import stories
from storystitch.errors import InputError

ROWS = [
    ["1. The girl went to the ball", "the ball [a:1]", "the church [b:1]"],
    ["2. She lost a slipper", "glass [a:2]", "gold [b:2]"],
    ["3. The girl blinded her sisters", "forgave [a:5]", "blinded [b:5]"],
]


def written(timeline, path, **options):
    timeline.export(path, format="motifs", **options)
    if path.suffix == ".xlsx":
        return [list(row) for row in openpyxl.load_workbook(path)["Motifs"].values]
    if path.suffix == ".docx":
        return [[cell.text for cell in row.cells] for row in docx.Document(path).tables[0].rows]
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "docx"])
def test_each_cell_has_its_tellings_own_particular(slipper, tmp_path, suffix):
    header, *rows = written(slipper, tmp_path / f"motifs.{suffix}")
    assert (header[1:], rows) == (["a", "b"], ROWS)


def test_the_page_has_the_table_and_so_has_a_page_of_its_own(visit, chromium, slipper, tmp_path):
    slipper.export(tmp_path / "motifs.html", format="motifs")
    alone = chromium.new_page()
    alone.goto((tmp_path / "motifs.html").as_uri())
    for view in visit(slipper, "#motifs").locator("#motifs"), alone.locator("main"):
        expect(view.locator("td .stressed")).to_contain_text(["glass", "gold"])
        expect(view.locator(".legend")).to_contain_text("? unsure")
    alone.close()


def test_a_doubtful_match_is_unsure_and_silence_is_absent(tmp_path):
    told = {"a": ["The mast {broke:1.1}.", "We {swam:2.1}."], "b": ["A rope {went:1.1}."]}
    story = stories.timeline(told, titles=["The mast broke", "We swam"], sure={"1.1": 0.5})
    assert written(story, tmp_path / "motifs.csv") == [
        ["Episode (? unsure, – absent)", "a", "b"],
        ["1. The mast broke", "“The mast broke.” [a:1]", "? “A rope went.” [b:1]"],
        ["2. We swam", "“We swam.” [a:2]", "–"],
    ]


def test_a_users_motif_is_present_only_where_it_is_told(slipper, tmp_path):
    motifs = tmp_path / "mine.txt"
    motifs.write_text("glass slipper\r\n\r\nThe sisters forgave the girl\r\nvolcano", "utf-16")
    _, glass, swapped, volcano = written(slipper, tmp_path / "motifs.csv", motifs=motifs)
    assert glass[:2] == ["glass slipper", "“She wore slippers of glass.” [a:2]"]
    assert glass[2].startswith("? ")
    assert swapped[1].startswith("? ")
    assert volcano == ["volcano", "–", "–"]


def test_a_motif_that_a_telling_denies_is_not_present(tmp_path):
    story = stories.timeline(
        {"a": ["The wolf {ate:1.1} the goat."], "b": ["The wolf did not {eat:1.1} the goat."]}
    )
    _, row = written(story, tmp_path / "motifs.csv", motifs=["The wolf eats the goat"])
    assert [cell[0] for cell in row[1:]] == ["“", "?"]


def test_users_text_stays_text(hostile, tmp_path):
    rows = written(hostile, tmp_path / "motifs.csv", motifs=stories.HOSTILE)
    assert "'=SUM(A1)" in [row[0] for row in rows]
    assert not any(cell.startswith("=") for row in rows for cell in row)
    assert "=SUM(A1)" in written(hostile, tmp_path / "motifs.docx")[0]
    hostile.export(tmp_path / "motifs.html", format="motifs", motifs=stories.HOSTILE)
    page = (tmp_path / "motifs.html").read_text("utf-8")
    assert "&lt;img" in page
    assert "<img" not in page
    assert "<script" not in page


@pytest.mark.parametrize(
    ("output", "format", "motifs", "message"),
    [
        ("out.pdf", "motifs", None, r"out\.pdf.*\.csv, \.xlsx, \.docx, \.html"),
        ("out.csv", None, ["wolf"], "Add --format motifs"),
        ("out.csv", "motifs", "blank.txt", "blank.txt holds no motif"),
        ("out.csv", "motifs", "gone.txt", "gone.txt does not exist"),
    ],
)
def test_a_mistake_is_named(slipper, tmp_path, monkeypatch, output, format, motifs, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "blank.txt").write_text(" \n\n")
    with pytest.raises(InputError, match=message):
        slipper.export(output, format=format, motifs=motifs)
    assert not (tmp_path / output).exists()
