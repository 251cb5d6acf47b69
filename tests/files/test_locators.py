"""Every passage says where a reader finds it."""

import pytest
from files.documents import pdf_file, word_file

from storystitch.ingest.files import read
from storystitch.model import PassageRef
from storystitch.support.citations import cite_runs


@pytest.fixture
def locators(save):
    def locators(name, content, **options):
        return [p.locator for one in read(save(name, content), **options) for p in one.passages]

    return locators


@pytest.mark.parametrize("suffix", ["txt", "md"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_each_sentence_has_its_own_lines_in_the_file_as_saved(locators, suffix, newline):
    text = (
        "---\ntitle: Lock\n---\n# The Lock\n[Illustration: A\nbarge]\n\n"
        "It rose. The keeper saw that the barge was drift-\ning and rang the bell at the lock.¹\n"
        "We ran.\n- one swam\n- two rowed\n\n\nIt fell."
    )
    assert locators(f"a.{suffix}", text.replace("\n", newline)) == [
        *("line 8", "line 8–9", "line 10", "line 11", "line 12", "line 15")
    ]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.txt", "4:1 It rose.\n4:2 It fell.", ["4:1", "4:2"]),
        ("a.txt", "Q. Where?\nA. It lay at\nthe lock. It sank.", ["line 2–3", "line 3"]),
        ("a.csv", "Wrecks\n\ntext\nIt rose.\n\nIt fell.", ["line 4", "line 6"]),
        ("a.csv", "id,text\nMark 4:1,It rose.", ["Mark 4:1"]),
        ("a.jsonl", '{"text": "It rose."}\n\n{"text": "It fell."}', ["line 1", "line 3"]),
        ("a.json", '["It rose.", "It fell."]', ["item 1", "item 2"]),
    ],
)
def test_verses_answers_and_rows(locators, name, content, expected):
    assert locators(name, content) == expected


def test_the_sentences_of_a_row_are_at_that_row(locators):
    assert locators("a.csv", "text\nRain.\nIt rose. It fell.", split_rows=True) == [
        *("line 2", "line 3", "line 3")
    ]


def test_pages_and_paragraphs(locators):
    pages = [["It rose. The keeper saw that the barge was drifting and"], ["rang. It fell."]]
    assert locators("a.pdf", pdf_file(pages)) == ["page 1", "page 1–2", "page 2"]
    word = word_file(lambda document: [document.add_paragraph(x) for x in ("It rose.", "It fell.")])
    assert locators("a.docx", word) == ["paragraph 1", "paragraph 2"]


@pytest.mark.parametrize(
    ("ids", "places", "cited"),
    [
        (["a:1", "a:2"], ["page 3", "page 3–4"], "a:1–2 (page 3–4)"),
        (["a:1", "a:2"], ["line 3–4", "line 4–9"], "a:1–2 (line 3–9)"),
        (["Mark 4:1", "Mark 4:2"], ["Mark 4:1", "Mark 4:2"], "a Mark 4:1–2"),
    ],
)
def test_neighbours_are_cited_as_one_range(ids, places, cited):
    assert cite_runs((n, PassageRef("a", ids[n]), places[n]) for n in (0, 1)) == [cited]
