import io
import os
import subprocess
import sys

import pytest
from files.documents import pdf_file, word_xml, workbook

from storystitch.errors import InputError
from storystitch.ingest.files import read


def names(*paths, **options):
    return [fragment.name for fragment in read(paths, **options)]


def test_a_folder_gives_its_readable_files_in_order(save, tmp_path, caplog):
    for name in ("b.TXT", "a.md", "more/c.txt"):
        save(name, "It rose.")
    clutter = (
        ".DS_Store",
        "._a.md",
        "~$a.docx",
        ".~lock.a.csv#",
        "a.md~",
        ".git/d.txt",
        "Thumbs.db",
    )
    for name in (*clutter, "photo.jpg"):
        save(name, b"\0\1")
    save("blank.txt", " \n")
    (tmp_path / "more" / "loop").symlink_to(tmp_path)
    assert names(tmp_path) == ["a", "b", "c"]
    assert "other formats: photo.jpg." in caplog.text
    assert "blank.txt is empty" in caplog.text


def test_a_dump_is_refused_with_the_command_that_reads_it(refusal):
    assert "storystitch load" in refusal("flood.json", '{"storystitch":"dump","format":1}')


def test_the_assets_of_a_saved_page_are_not_tellings(save, tmp_path):
    save("quake.html", "<article><p>It rose.</p></article>")
    save("quake_files/advert.html", "<article><p>Buy now.</p></article>")
    assert names(tmp_path) == ["quake"]


def test_files_with_one_name_stay_apart_in_any_order(save):
    paths = [save(name, "It rose.") for name in ("x/a.txt", "y/a.txt", "b.txt", "b.md")]
    assert names(*paths) == ["x/a", "y/a", "b.txt", "b.md"] == names(*paths[::-1])[::-1]


def test_a_file_given_twice_is_read_once(save, tmp_path):
    assert names(save("a.txt", "It rose."), tmp_path, f"{tmp_path}/./a.txt") == ["a"]


def test_two_files_cannot_give_one_fragment_different_text(save):
    one, other = save("a.csv", "source,text\nAnn,Oh."), save("b.csv", "source,text\nAnn,Ah.")
    with pytest.raises(InputError, match=r"a\.csv and .*b\.csv hold a fragment called 'Ann'"):
        read([one, other])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf8_can_still_be_stored(save):
    assert names(save(os.fsdecode(b"caf\xe9.txt"), "It rose.")) == ["caf\\xe9"]


@pytest.mark.parametrize(
    "content",
    [
        b"It rose.",
        b'{"text": "It rose."}',
        "ID;Text\r\nstdin:1;It rose.".encode("utf-16"),
        b"<!DOCTYPE html><article><p>It rose.</p></article>",
        pdf_file([["It rose."]]),
        word_xml("<p><r><t>It rose.</t></r></p>"),
        workbook({"Log": [["text"], ["It rose."]]}),
    ],
    ids=["txt", "jsonl", "csv", "html", "pdf", "docx", "xlsx"],
)
def test_standard_input_is_told_by_its_content(monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    [fragment] = read("-")
    assert [(p.id, p.text) for p in fragment.passages] == [("stdin:1", "It rose.")]


def test_the_name_and_format_can_be_given(rows):
    assert rows("a.dat", "text\nOh.", name="Ann", input_format="csv") == [("Ann", "Ann:1", "Oh.")]


@pytest.mark.parametrize("suffix", ["txt", "md", "csv", "jsonl", "html", "docx", "xlsx", "pdf"])
def test_an_empty_file_is_refused(refusal, suffix):
    assert "is empty" in refusal(f"a.{suffix}", "")


def test_nothing_to_read(tmp_path):
    for paths, cause in [([], "nothing"), (tmp_path, "no file"), (tmp_path / "a.txt", "not exist")]:
        with pytest.raises(InputError, match=cause):
            read(paths)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"encoding": "klingon"}, "no encoding called"),
        ({"date": "03/04/2013"}, "--date: .* ambiguous"),
        ({"date_order": "ymd"}, "dmy, mdy"),
        ({"name": " "}, "--name"),
    ],
)
def test_bad_options(save, options, cause):
    with pytest.raises(InputError, match=cause):
        read(save("a.txt", "It rose."), **options)


def test_plain_text_loads_no_other_reader(save):
    script = "import sys, storystitch.ingest.files as f; f.read(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", script, save("a.txt", "It rose.")]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert {"openpyxl", "pdfminer", "rustling", "webvtt", "spacy", "trafilatura"}.isdisjoint(loaded)
