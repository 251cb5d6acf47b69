"""Taking one tale, or a range, out of a book."""

import pytest
from files.documents import pdf_file

from storystitch.errors import InputError
from storystitch.ingest.files import read
from storystitch.ingest.files.reading import would_read

TALE = ["An eel lived by the weir.", "A heron ate it."]


def anthology(
    titles=("The Mill", "The Weir", "The Weir at Dusk"), gap=4, listed="{}\n", sub="First Story"
):
    tales = ["A mill stood idle.", f"{TALE[0]}\n\n\n{sub}\n\n{TALE[1]}", "Night fell."]
    return (
        "Copy this freely.\n\n*** START OF THE PROJECT GUTENBERG EBOOK RIVER TALES ***\n\n"
        + "RIVER TALES\n\nCONTENTS\n\n"
        + "".join(map(listed.format, titles))
        + "".join(
            "\n" * gap + f"{title}\n\n{tale}\n" for title, tale in zip(titles, tales, strict=True)
        )
        + "\n*** END OF THE PROJECT GUTENBERG EBOOK RIVER TALES ***\n\nSend us a gift."
    )


@pytest.mark.parametrize("listed", ["{}\n", "   {}\n\n", "{} . . . . 12\n"])
@pytest.mark.parametrize(
    ("titles", "sub"),
    [
        (["THE MILL", "THE WEIR", "THE WEIR AT DUSK"], "FIRST STORY"),
        (["THE MILL.", "THE WEIR.", "THE WEIR AT DUSK."], "II"),
        (["THE MILL", "THE WEIR [THE DAM]", "THE WEIR AT DUSK"], "CHAPTER I"),
        (["1 The Mill", "2 The Weir", "3 The Weir at Dusk"], "FIRST STORY"),
        (["I. THE MILL", "II. THE WEIR[1]", "III. THE WEIR AT DUSK"], "Moral"),
        (["TALE I. THE MILL", "TALE II. THE WEIR", "III. THE WEIR AT DUSK"], "II."),
        (["The old mill", "The weir", "The weir at dusk"], "II"),
    ],
)
def test_a_tale_is_taken_from_under_its_heading_and_not_from_the_contents(
    texts, titles, sub, listed
):
    book = anthology(titles, listed=listed, sub=sub)
    assert texts("a.txt", book, part="the weir") == TALE
    assert texts("a.txt", book) == ["A mill stood idle.", *TALE, "Night fell."]


def test_contents_with_no_heading_of_their_own(texts):
    book = "THE MILL\n\nTHE WEIR\n\nAnn told these.\n\n"
    book += "THE MILL\n\nIt stood.\n\nTHE WEIR\n\nIt fell."
    assert texts("a.txt", book, part="The Weir") == ["It fell."]


def test_a_list_of_the_headings_that_follow_is_no_passage(texts):
    book = anthology().replace("CONTENTS", "")
    assert texts("a.txt", book) == ["A mill stood idle.", *TALE, "Night fell."]


def test_a_wrapped_title_and_some_words_of_it(texts):
    title = "THE STORY OF THE EEL WHO WENT DOWN TO THE SEA TO LEARN\nWHAT SALT WAS"
    assert texts("a.txt", anthology(["THE MILL", title, "DUSK"]), part="learn what salt") == TALE


def test_a_tale_is_cited_by_the_lines_of_the_whole_file(save, left_out):
    book = anthology()
    [tale] = read(f"{save('a.txt', book)}#The Weir")
    lines = book.split("\n")
    assert [(p.id, p.locator) for p in tale.passages] == [
        (f"a:{n}", f"line {lines.index(text) + 1}") for n, text in enumerate(TALE, 1)
    ]
    outside = [
        text for _, text, why in left_out("a.txt", book, part="The Weir") if "outside" in why
    ]
    assert "The Weir at Dusk Night fell." in outside


def test_each_book_may_have_its_own_part(save):
    one, other = (
        save("a#1.txt", anthology()),
        save("b.md", "# Eels\n\nIt swam.\n\n# Pike\n\nIt bit."),
    )
    fragments = read([f"{one}#The Mill", f"{one}#Dusk", other], part="Pike")
    assert [(f.name, f.passages[0].text) for f in fragments] == [
        ("a#1/The Mill", "A mill stood idle."),
        ("a#1/Dusk", "Night fell."),
        ("b", "It bit."),
    ]
    assert would_read([one.with_name("a#1.txt#Dusk")], one)


def test_a_section_is_read_for_what_it_is(said):
    book = (
        "# Preface\n\n" + "It was long ago.\n\n" * 30 + "# Inquest\n\nQ. Lit?\n\nA. No.\n\n# Index"
    )
    assert said("a.md", book, part="Inquest") == [(None, "line 67", "Lit?", "No.")]


BOOKS = (
    "THE BOOK OF LOCKS\n\n1:1 It rose.\n\n1:2 It fell.\n\n"
    "THE BOOK OF WEIRS\n\n1:1 Ann came. 1:2 She rowed.\n\n1:3-4 She sank.\n\n"
    "2:1 She swam.\n\n2:2 She slept."
)


@pytest.mark.parametrize(
    ("part", "ids"),
    [
        ("Locks", "1:1 1:2"),
        ("Weirs#chapter 2", "2:1 2:2"),
        ("chapters 2-", "2:1 2:2"),
        ("Weirs 1:2-3", "1:2 1:3-4"),
        ("Weirs # verses 1:4–2:1", "1:3-4 2:1"),
        ("Weirs#chapter 1#verses 2 to 9", "1:2 1:3-4"),
        ("lines 9-11", "1:1 1:2 1:3-4"),
    ],
)
def test_ranges_of_verses(rows, part, ids):
    assert [id for _, id, _ in rows("a.txt", BOOKS, part=part)] == ids.split()


def test_chapters_of_prose(texts):
    book = "".join(
        f"Chapter {n}\n\nA NEW DAY\n\nDay {n} came.\n\n" for n in ("I", "II", "Three", "4")
    )
    assert texts("a.txt", book, part="chapters 2-3") == ["Day II came.", "Day Three came."]
    assert texts("a.txt", book, part="Chapter II") == ["Day II came."]


def test_a_range_takes_the_whole_of_each_sentence_that_it_touches(texts):
    text = "It rose. The keeper saw it and\nrang the bell. We ran.\nIt fell."
    assert texts("a.txt", text, part="line 2") == [
        "The keeper saw it and rang the bell.",
        "We ran.",
    ]


def test_pages(texts):
    pages = [["It rose."], ["It fell."], ["We swam."]]
    assert texts("a.pdf", pdf_file(pages), part="pages 2-3") == ["It fell.", "We swam."]


def test_parts_of_a_table(rows):
    table = "fragment,id,text\nAnn,1:1,It rose.\nAnn,2:1,It fell.\nBo,1:1,It swelled."
    assert rows("a.csv", table, part="chapter 2") == [("Ann", "2:1", "It fell.")]
    assert rows("a.csv", table, part="Bo 1:1") == [("Bo", "1:1", "It swelled.")]
    table = "id,text\nLocks 1:1,It rose.\nWeirs 1:1,It fell."
    assert rows("a.csv", table, part="Weirs") == [("a", "Weirs 1:1", "It fell.")]


@pytest.mark.parametrize(
    ("book", "part", "words"),
    [
        (anthology(), "The Wier", "nearest headings are 'The Weir'"),
        (
            anthology(),
            "Weir",
            "several headings like 'Weir': 'The Weir' (line 23–30), 'The Weir at",
        ),
        (anthology(), "pages 3-4", "has no text in pages 3-4. It has lines 18-37"),
        (BOOKS, "verses 3:1-9", "verses 1:1-2:2"),
        (BOOKS, "1:1-2", "more than once: at line 3 and at line 9"),
        (BOOKS, None, "take one book of several with --part"),
        ("It rose.", "The Weir", "It has none"),
    ],
)
def test_a_miss_says_what_there_is(refusal, book, part, words):
    assert words in refusal("a.txt", book, part=part)


@pytest.mark.parametrize("part", ["", "Weirs#", "lines 9-3", "lines 1:2", "verses 3-4:1"])
def test_a_part_that_means_nothing_is_refused(save, part):
    with pytest.raises(InputError, match=r"is empty|is no range"):
        read(save("a.txt", BOOKS), part=part)
