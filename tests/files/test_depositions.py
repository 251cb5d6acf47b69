"""Pages whose lines are numbered."""

import pytest
from files.documents import pdf_file, word_file

PAGES = [
    [
        "Q. Where was the barge?",
        "A. It lay at the lock. I saw",
        "20 men on it, and",
        "",
        "it swung",
    ],
    ["across the cut.", "Q. Was it", "lit?", "MR. ORR: Objection.", "A. No."],
]
READ = [
    (None, "14:2", "Where was the barge?", "It lay at the lock."),
    (None, "14:2–15:1", None, "I saw 20 men on it, and it swung across the cut."),
    (None, "15:5", "Was it lit?", "No."),
]


def numbered(page, line="{n:2}   {text}"):
    return [line.format(n=n, text=text) for n, text in enumerate(page, start=1)]


@pytest.mark.parametrize(
    "form",
    [
        "          Page {n}\n{lines}\n",
        "{lines}\n          Page {n}\n",
        "                {n}\n\n{lines}\n\nLock Reporting, Hull\n",
        "{lines}\n                {n}\n\f",
        "000{n}\n{lines}\n",
        "Tull - direct     {n}\n{lines}\n\f",
        "Jonas Tull, 3 May 1971      Page {n}\n{lines}\n",
    ],
)
@pytest.mark.parametrize(
    "line", ["{n:2}   {text}", "·{n}· ·{text}\n", "{n:2}   {text:40}   10:02:1{n}"]
)
def test_sentences_are_cited_by_page_and_line(said, form, line):
    pages = ("\n".join(numbered(page, line)) for page in PAGES)
    text = "".join(form.format(n=n, lines=lines) for n, lines in enumerate(pages, start=14))
    assert said("a.txt", text) == READ


def test_a_page_number_that_counts_on_from_the_last_line(said):
    text = "\n".join(["5", *numbered(PAGES[0]), "6", *numbered(PAGES[1])])
    assert [locator for _, locator, *_ in said("a.txt", text)] == ["5:2", "5:2–6:1", "6:5"]


def test_an_excerpt_may_start_anywhere(said):
    text = "Page 3\n24 Q. Was it lit?\n25 A. No.\nPage 9\n7 Q. Who ran?\n8 A. I ran."
    assert [locator for _, locator, *_ in said("a.txt", text)] == ["3:25", "9:8"]


def test_with_no_page_numbers(said, caplog):
    assert said("a.txt", "\n".join(numbered(PAGES[0])))[1][1] == "line 2–5"
    assert not caplog.text
    assert said("a.txt", "\n".join(numbered(PAGES[0]) + numbered(PAGES[1])))[1][1] == "1:2–2:1"
    assert "its pages are counted from 1" in caplog.text


def test_word_with_its_numbers_in_a_table(said, caplog):
    def fill(document):
        for number, page in enumerate(PAGES, start=14):
            document.add_paragraph(f"Page {number}")
            table = document.add_table(0, 2)
            for n, text in enumerate(page, start=1):
                margin, words = table.add_row().cells
                margin.text, words.text = str(n), text

    assert said("a.docx", word_file(fill)) == READ
    assert not caplog.text


def test_pdf(said):
    pages = [[f"Page {n}", *numbered(page), "Lock Reporting"] for n, page in enumerate(PAGES, 14)]
    assert said("a.pdf", pdf_file(pages)) == READ


def drawn(page, number, x=0):
    """All the line numbers, and only then the text, as pleading paper stores them."""
    placed = [(x + 20, 700 - 24 * n, n + 1) for n in range(len(page))]
    placed += [(x + 50, 700 - 24 * n, text) for n, text in enumerate(page)]
    placed.append((x + 200, 740, number))
    return "".join(f"BT /F 11 Tf {x} {y} Td ({text}) Tj ET " for x, y, text in placed).encode()


def test_pdf_whose_numbers_are_stored_apart(said):
    assert said("a.pdf", pdf_file([drawn(PAGES[0], 14), drawn(PAGES[1], 15)])) == READ
    condensed = drawn(PAGES[0], "Page 14") + drawn(PAGES[1], "Page 15", x=300)
    assert said("a.pdf", pdf_file([condensed])) == READ


def test_numbered_verses_stay_verses(rows):
    text = "1 The river rose.\n2 Noah said: Go in.\n3 They went in."
    assert [id for _, id, _ in rows("a.txt", text)] == ["1", "2", "3"]
