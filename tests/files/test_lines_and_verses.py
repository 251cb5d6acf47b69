"""Verse numbers within lines, notes with an event on each line, and broken words."""

import textwrap

import pytest

VERSES = [
    "The tide turned.",
    "Ann rowed 4 miles. She was cold,",
    "and the lamp went out.",
    "She slept.",
]


@pytest.mark.parametrize("width", [20, 33, 47, 500])
@pytest.mark.parametrize(
    "numbers",
    [
        ["1 ", "2 ", "3 ", "4 "],
        ["¹", "²", "³", "⁴"],
        ["⁹ ", "¹⁰ ", "¹¹ ", "¹² "],
        ["[1] ", "[2] ", "[3] ", "[4] "],
        ["3:1 ", "3:2 ", "3:3 ", "4:1 "],
        ["1 ", "2-3 ", "4a ", "4b "],
    ],
)
def test_verse_numbers_within_a_paragraph(rows, numbers, width):
    text = textwrap.fill(
        " ".join(map("".join, zip(numbers, VERSES, strict=True))), width, break_on_hyphens=False
    )
    ids = [n.strip("[] ").translate(str.maketrans("⁰¹²³⁴⁹", "012349")) for n in numbers]
    assert [row[1:] for row in rows("a.txt", text)] == list(zip(ids, VERSES, strict=True))


def test_a_verse_may_start_in_the_middle_of_a_clause(rows):
    text = "1 The tide turned. 2 Ann took the 3 oars and the lamp\n4 and rowed."
    assert [id for _, id, _ in rows("a.txt", text)] == ["1", "2", "3", "4"]


def test_raised_verse_numbers_beside_note_marks(rows):
    text = (
        "Chapter IV\n\n¹The tide² turned. ²“Row,” she said.ᵃ\n\nChapter V\n\n¹He rowed. ²He slept.³"
    )
    assert [row[1:] for row in rows("a.txt", text)] == [
        ("4:1", "The tide turned."),
        ("4:2", "“Row,” she said."),
        ("5:1", "He rowed."),
        ("5:2", "He slept."),
    ]


@pytest.mark.parametrize("chapter", ["", "7:"])
def test_combined_and_part_verses_keep_their_numbers(rows, chapter):
    ids = [chapter + n for n in ("1", "2–4", "5a", "5b", "5c-6", "7")]
    text = "\n".join(f"{id} It rose." for id in ids)
    assert rows("a.txt", text) == [("a", id, "It rose.") for id in ids]


@pytest.mark.parametrize(
    "text",
    [
        "1 man died. 2 were hurt. 3 houses fell.",
        "1 King had 2 Sons and 3 Mills.",
        "The toll rose. 2 Danes died. 3 Swedes swam.",
    ],
)
def test_quantities_are_no_verse_numbers(texts, text):
    assert " ".join(texts("a.txt", text)) == text


def test_a_quantity_in_a_numbered_line_is_kept(rows):
    text = "1 He took a net, 2 oars and bread.\n2 He rowed.\n3 He caught 4 Eels."
    assert [id for _, id, _ in rows("a.txt", text)] == ["1", "2", "3"]


NOTES = ["the lock gate gave way at ten", "two barges broke loose", "Ann rang the bell", "we ran"]


@pytest.mark.parametrize("suffix", ["txt", "md"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("bullet", ["", "- ", "* ", "• ", "  – "])
@pytest.mark.parametrize("case", [str, str.capitalize])
def test_notes_have_an_event_on_each_line(texts, case, bullet, gap, suffix):
    notes = [case(note) for note in NOTES]
    assert texts(f"a.{suffix}", gap.join(bullet + note for note in notes)) == notes


def test_some_notes_may_have_a_full_stop(texts):
    notes = ["The gate gave way at ten.", "Two barges broke from the quay", "The bell was rung."]
    assert texts("a.txt", "\n".join(notes)) == notes


def test_raised_numbers_that_start_within_a_paragraph(rows):
    ids = [id for _, id, _ in rows("a.txt", "It rose. ²It fell. ³He swam.")]
    assert ids == ["a:1", "2", "3"]
    assert [row[1:] for row in rows("a.txt", "It rose. ¹ It fell. ² He swam. ³ He slept.")] == [
        ("a:1", "It rose."),
        ("a:2", "It fell."),
        ("a:3", "He swam."),
        ("a:4", "He slept."),
    ]


def test_a_wrapped_bullet_is_one_passage(texts):
    text = "I saw this:\n- the lock gate gave way at ten and\n  the barges broke loose\n- we ran\n"
    assert texts("a.txt", text) == [
        "I saw this:",
        "the lock gate gave way at ten and the barges broke loose",
        "we ran",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "The barge had lain at the lock all of that winter\n- or so he said - before it sank.",
        "Der Fischer trug am frühen Morgen seine alten nassen\nNetze zum Ufer und sah dort die "
        "Reste von einem\nBoot im Schilf liegen.",
        "He climbed the stair,\nThe lamp was cold and dim\nHe found no oil was there\nAt all.",
    ],
)
def test_wrapped_prose_and_poems_are_not_notes(texts, text):
    assert texts("a.txt", text) == [text.replace("\n", " ")]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("pota-\ntoes", "potatoes"),
        ("car-\npet", "carpet"),
        ("col-\nours", "colours"),
        ("Bartholo-\nmew", "Bartholomew"),
        ("POTA-\nTOES", "POTATOES"),
        ("Groß-\nmutter", "Großmutter"),
        ("pota¬\ntoes", "potatoes"),
        ("pota-\n\n- 12 -\n\ntoes", "potatoes"),
        ("twenty-\none", "twenty-one"),
        ("lock-\nkeepers", "lock-keepers"),
        ("mother-in-\nlaw", "mother-in-law"),
        ("Anglo-\nSaxons", "Anglo-Saxons"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("to-day and to-\nday", "to-day and to-day"),
    ],
)
def test_a_broken_word_is_joined_and_a_compound_is_not(texts, broken, whole):
    assert texts("a.txt", f"We saw the {broken} there.") == [f"We saw the {whole} there."]


@pytest.mark.parametrize(
    "labels", [("Ｑ：", "Ａ："), ("Q：", "A： "), ("\x1b[1;32mQ:\x1b[0m ", "\x1b[31mA:\x1b[m ")]
)
def test_full_width_and_coloured_labels(said, labels):
    assert said("a.txt", "{}Was it lit?\n{}No.".format(*labels)) == [
        (None, "line 2", "Was it lit?", "No.")
    ]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_numbered_list_in_prose_is_not_verses(rows, gap):
    items = ["1. Raise the barge.", "2. Pay the crew.", "3. Mend the gate."]
    text = gap.join(["The board ruled.", "\n".join(items), "They left. It rained."])
    texts = ["The board ruled.", *items, "They left.", "It rained."]
    assert rows("a.txt", text) == [("a", f"a:{n}", text) for n, text in enumerate(texts, 1)]


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_chapters_number_may_stand_for_its_first_verse(rows, gap):
    chapters = [gap.join([f"{n} It rose.(A)", "2 It fell.", "3 He swam."]) for n in (14, 15)]
    assert [row[1:] for row in rows("a.txt", "\n\n".join(chapters))] == [
        (f"{chapter}:{n}", text)
        for chapter in (14, 15)
        for n, text in enumerate(["It rose.", "It fell.", "He swam."], 1)
    ]


def test_notes_with_a_time_of_day_on_each_line(said):
    assert said("a.txt", "9:15 gate gives way\n9:40 barges loose\n10:05 bell rung") == [
        (None, "9:15", None, "gate gives way"),
        (None, "9:40", None, "barges loose"),
        (None, "10:05", None, "bell rung"),
    ]


@pytest.mark.parametrize("day", ["{} May.", "{}. Mai.", "{} May 1912,"])
def test_the_days_of_a_diary_are_not_verses(texts, day):
    text = " ".join(lines := [f"{day.format(n)} It rained." for n in (1, 2, 3)])
    assert " ".join(texts("a.txt", "\n".join(lines))) == text


def test_capitals_that_a_colon_introduces_are_story(texts):
    story = ["The sign on the lock said:", "NO ENTRY", "He went in."]
    assert texts("a.txt", "\n\n".join(story)) == story


def test_a_title_in_quotation_marks_ends_the_tale_before(texts):
    book = "THE LOCK\n\n\nIt sank.\n\nHe swam.\n\n\n\n\n“WHO KNOWS?”\n\n\nNobody did."
    assert texts("a.txt", book, part="Who knows") == ["Nobody did."]


def test_verses_in_lower_case_and_with_no_stop_between_them(rows):
    text = "1 and he rowed, 2 and it rose. 3 She swam 4 and he sank.\n\n5 It fell. 6 She slept."
    assert [id for _, id, _ in rows("a.txt", text)] == list("123456")
