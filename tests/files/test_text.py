import codecs
import textwrap
import unicodedata

import pytest

from storystitch.ingest.files import read

FIRST = [
    "A storm rose at dusk, and José lit the lamp in the tall tower by the harbour of Saint Ives.",
    "“Ring the bell!” he said.",
]
SECOND = ["At dawn the keeper and Dr. Roe found the wreck on the reef.", "Nobody had drowned."]
SENTENCES = FIRST + SECOND
CLEAN = f"{' '.join(FIRST)}\n\n{' '.join(SECOND)}\n"


def wrapped(width, indent=""):
    paragraphs = CLEAN.strip().split("\n\n")
    return "\n\n".join(textwrap.fill(p, width, initial_indent=indent) for p in paragraphs)


AS_SAVED = {
    "clean": CLEAN,
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": wrapped(40).replace("\n", "\r\n"),
    "cr": wrapped(40).replace("\n", "\r"),
    "non-breaking spaces": CLEAN.replace(" ", "\xa0"),
    "two spaces": CLEAN.replace(". ", ".  "),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "soft hyphens": CLEAN.replace("harbour", "har\xadbour").replace("keeper", "kee\xad\nper"),
    "a sentence a line": "\n".join(SENTENCES),
    "indented": wrapped(50, indent="    "),
    "double spaced": CLEAN.replace("tall ", "tall\n\n"),
    "hyphenated": CLEAN.replace("keeper", "keep-\ner").replace("harbour", "har-\nbour"),
    "title": f"The Night of the Storm\n\n{CLEAN}",
    "title with no gap": f"THE STORM\n{CLEAN}",
    "underlined title": f"What happened in 1901\n=====\n{CLEAN}",
    "chapters": f"Chapter 1\n\n{CLEAN}".replace("At dawn", "CHAPTER II. The wreck\n\nAt dawn"),
    "hash headings": f"# What we saw\n{CLEAN}".replace("At dawn", "## later on\nAt dawn"),
    "scene break": CLEAN.replace("\n\n", "\n\n* * *\n\n"),
    "page numbers": CLEAN.replace("of Saint", "of\n\n- 12 -\n\n\fSaint") + "\nPage 13 of 20\n",
    "bare page number": CLEAN.replace("tall ", "tall\n\n12\n\n"),
    "front matter": f"---\ntitle: The Storm\ntags:\n  - sea\n---\n{CLEAN}",
    "front matter that is not YAML": f"---\ntitle: The Storm: a tale\n---\n{CLEAN}",
    "toml front matter": f'+++\ntitle = "The Storm"\n+++\n\n{CLEAN}',
}


@pytest.mark.parametrize("suffix", ["txt", "md"])
@pytest.mark.parametrize("way", AS_SAVED)
def test_a_file_as_saved_reads_like_a_clean_one(texts, way, suffix):
    assert texts(f"keeper.{suffix}", AS_SAVED[way]) == SENTENCES


@pytest.mark.parametrize("width", range(30, 100, 3))
def test_any_wrapping(texts, width):
    assert texts("keeper.txt", wrapped(width)) == SENTENCES


def test_made_up_ids_name_the_fragment(rows):
    assert rows("keeper.txt", "It rose. It fell.") == [
        ("keeper", "keeper:1", "It rose."),
        ("keeper", "keeper:2", "It fell."),
    ]


def test_a_real_hyphen_at_a_line_end_stays(texts):
    assert texts("a.txt", "It was a well-\nknown reef.") == ["It was a well-known reef."]


def test_headlines_and_datelines_are_passages_of_their_own(texts):
    lines = [
        "Quake kills four in hill town",
        "July 2, 2013",
        "An earthquake struck the hill town of Varo early on Tuesday, officials said.",
    ]
    assert texts("a.txt", "\n".join(lines)) == texts("a.txt", "\n\n".join(lines)) == lines


def test_a_headline_is_not_joined_to_the_date_below_it(texts):
    top = ["Hill town mourns its dead", "Published 9 July 2013"]
    body = "About 2,000 people attended a memorial in Varo on Tuesday, officials said."
    assert texts("a.txt", "\n".join([*top, "", body])) == [*top, body]


def test_a_heading_may_hold_an_abbreviation(texts):
    assert texts("a.txt", "Statement of Mrs. Ada Roe\n\nI saw the van.") == ["I saw the van."]


def test_a_summary_in_capitals_belongs_to_the_heading_above(texts):
    head = "CHAPTER II. THE WRECK\n\nA CALM NIGHT--THE BELL IS RUNG--BOATS PUT OUT--TWO\nMEN SAVED"
    body = ["It was calm.", "A wire came.", "SEND 2 BOATS", "We went.", "It sank.", "We rowed."]
    assert texts("a.txt", "\n\n".join([head, *body])) == body


def test_unpunctuated_text_is_not_taken_for_headings(texts):
    lines = ["The Storm Rose", "The Boat Sank", "All Were Saved"]
    assert texts("a.txt", "\n\n".join(lines)) == lines


def test_short_lines_of_a_poem_are_not_taken_for_headings(texts):
    poem = "It was dark\nWhen the keeper climbed the stair.\n\nThen he went to Rome\n\nHe slept."
    assert " ".join(texts("a.txt", poem)).split() == poem.split()


def test_markdown_loses_its_marks_and_keeps_its_words(texts):
    markdown = (
        "The **storm** _rose_ at [dusk](http://example.org).[^1] ![A boat](boat.png)\n\n"
        "> It <em>fell</em> &amp; `broke`.<!-- check -->\n\n- One swam\n- Two rowed\n\n"
        "He wrote </script> and 2 * 3.\n\n[^1]: A note.\n"
    )
    assert texts("a.md", markdown) == [
        "The storm rose at dusk.",
        "It fell & broke.",
        "One swam",
        "Two rowed",
        "He wrote </script> and 2 * 3.",
    ]


def test_front_matter_gives_the_date_and_address(save):
    path = save("a.md", '---\ndate: "2 July 2013"\nurl: http://example.org/a\n---\nIt rose.')
    [fragment] = read(path, date="1999")
    assert (fragment.date, fragment.url) == ("2013-07-02", "http://example.org/a")


def test_text_between_two_rules_is_not_front_matter(texts):
    assert texts("a.txt", "---\nHe said: go home.\nThey went.\n---\nIt rose.") == [
        "He said: go home.",
        "They went.",
        "It rose.",
    ]


@pytest.mark.parametrize("suffix", ["txt", "md"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("pattern", "ids"),
    [
        ("{} ", ["7:103", "7:104", "7:110"]),
        ("{}\t", ["7:103", "20:9", "26:1"]),
        ("[{}] ", ["7:103", "7:104", "7:105"]),
        ("{} ", ["Mark 14:1", "Mark 14:2", "Mark 14:3"]),
        ("{} ", ["1 Kings 2:1", "1 Kings 2:5", "1 Kings 2:9"]),
        ("{} ", ["log2:1", "log2:2", "log2:3"]),
        ("{} ", ["3.9", "3.10", "3.11"]),
        ("{} ", ["007", "008", "009"]),
        ("{}. ", ["1", "2", "3"]),
        ("({}) ", ["4", "7", "9"]),
    ],
)
def test_a_verse_keeps_its_number_and_is_not_split(rows, pattern, ids, gap, suffix):
    verses = ["It rose. It was dark.", "He lit the lamp,", "They rowed. They sank."]
    lines = [pattern.format(id) + verse for id, verse in zip(ids, verses, strict=True)]
    assert rows(f"a.{suffix}", gap.join(["The Storm", *lines])) == [
        ("a", id, verse) for id, verse in zip(ids, verses, strict=True)
    ]


@pytest.mark.parametrize("ids", [("7:1", "7:2", "7:9"), ("7:1", "7:5", "7:9"), ("1", "2", "3")])
def test_wrapped_verses(rows, ids):
    verse = "They rowed out in the dark with all of\n40 men, and they came to the reef at\nlast."
    assert rows("a.txt", "\n".join(f"{id} {verse}" for id in ids)) == [
        ("a", id, verse.replace("\n", " ")) for id in ids
    ]


def test_verse_numbers_that_start_again_get_their_chapter(rows):
    text = "Chapter 4\n1 It rose.\n2 It fell.\n\nChapter 5\n1 He swam.\n2 He slept."
    assert [id for _, id, _ in rows("a.txt", text)] == ["4:1", "4:2", "5:1", "5:2"]


@pytest.mark.parametrize(
    "lines",
    [
        ["14 people died.", "22 people were hurt."],
        ["14 people died.", "15 houses fell."],
        ["1914 Was a bad year.", "1915 Was worse."],
        ["6.1 magnitude quakes are rare.", "Few expected one."],
        ["10:30 a.m. was too late.", "11:30 p.m. was worse."],
        ["At 7:30 The Petrel sailed.", "At 9:45 It sank."],
    ],
)
def test_a_number_that_starts_a_sentence_is_no_verse_number(texts, lines):
    assert texts("a.txt", "\n".join(lines)) == lines


def test_a_repeated_verse_number_names_both_lines(refusal):
    message = refusal("a.txt", "7:1 It rose.\n7:2 It fell.\n7:2 He swam.")
    assert "line 3: duplicate id '7:2'" in message
    assert "first used at line 2" in message


@pytest.mark.parametrize(
    "text",
    [
        "Der Sturm kam in der Nacht, und das Boot sank vor dem Hafen.",
        "La tormenta llegó de noche y el barco se hundió frente al puerto.",
        "La tempête est arrivée la nuit et le bateau a coulé devant le port.",
        "جاءت العاصفة ليلا وغرق القارب.",
        "کشتی می\u200cرود.",
        "暴风雨来了。",
    ],
)
def test_other_languages_are_kept_and_a_guess_is_reported(texts, caplog, text):
    assert texts("other.txt", text) == [text]
    assert "are a guess: other in" in caplog.text


@pytest.mark.parametrize(
    "text", [CLEAN, "Quake kills four.", "I saw a bird. I ran. I was in a wood."]
)
def test_english_draws_no_warning(texts, caplog, text):
    assert texts("a.txt", text)
    assert not caplog.text
