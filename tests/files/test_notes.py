"""Note marks, notes, captions and licences are left out, and the user is told."""

import logging

import pytest

from storystitch.ingest.files import read

STORY = ["The barge sank.", "Then the crew swam ashore.", "Nobody drowned."]


@pytest.mark.parametrize("suffix", ["txt", "md"])
@pytest.mark.parametrize("wrap", [" ", "\n"])
@pytest.mark.parametrize("mark", ["³", "¹²", "³,⁴", "ᵃ", "⁽³⁾", "[3]", "[A]", "(3)", "*", "†", "3"])
def test_a_note_mark_does_not_stop_a_sentence_from_ending(texts, left_out, mark, wrap, suffix):
    text = f"The barge sank.{mark}{wrap}Then the crew swam ashore. Nobody drowned."
    assert texts(f"a.{suffix}", text) == STORY
    assert left_out(f"a.{suffix}", text) == [("line 1", mark, "note marks")]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("She saved 2³ of the goats.", "She saved 2 of the goats."),
        ("She saved 2[3] of the goats.", "She saved 2 of the goats."),
        ("She saved 2* of the goats.", "She saved 2 of the goats."),
        ("It sank in 1912⁴.", "It sank in 1912."),
        ("The barge² sank [4].", "The barge sank."),
        ("The barge sank,ᵇ and she wept.", "The barge sank, and she wept."),
        ("She cried “Row!”7 and wept.", "She cried “Row!” and wept."),
        ("On the 2ⁿᵈ Mʳ Tull came.", "On the 2nd Mr Tull came."),
    ],
)
def test_a_mark_never_fuses_with_the_text(texts, typed, expected):
    assert texts("a.txt", typed) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "It flooded 40 m² and 3km² with 10³ tons.",
        "He wrote E = mc² and 2⁸ = 256, then 10⁻⁴.",
        "The ¹⁴C date was ¹/₂ wrong.",
        "It lay at No.3 Quay, 6.1 Miles off.",
        "He had [3] sons, and walk[s] as [a] king.",
        "She was *very* cross with Mr. B** and wrote 2*3.",
        "See section 3(1) and bread,2 fish.",
        "Rule 26(b)(1) covers Exhibit(A) too.",
    ],
)
def test_what_only_looks_like_a_mark_is_kept(texts, left_out, text):
    assert " ".join(texts("a.txt", text)) == text
    assert left_out("a.txt", text) == []


def test_a_mark_after_a_year(texts):
    assert texts("a.txt", "It sank in 1912.3 Then it rose.") == [
        "It sank in 1912.",
        "Then it rose.",
    ]


def test_a_mark_in_a_transcript(texts):
    assert texts("a.txt", "Q. And then?\nA. It sank.² We swam.") == ["It sank.", "We swam."]


@pytest.mark.parametrize(
    ("mark", "note"),
    [
        ("[1]", "[1] Or, a punt.\nSo in the first edition."),
        ("[1]", "FOOTNOTES:\n\n[1] Or, a punt."),
        ("[A]", "[Footnote A: Or, a [flat] punt.\n\nSo in the first edition.]"),
        ("(1)", "(1) Or, a punt."),
        ("¹", "¹ Or, a punt."),
        ("*", "* Or, a punt."),
        ("1", "1. Or, a punt."),
    ],
)
def test_a_footnote_is_left_out_wherever_it_is_printed(texts, left_out, mark, note):
    text = f"The barge sank.{mark} Then the crew swam ashore.\n\n{note}\n\nNobody drowned."
    assert texts("a.txt", text) == STORY
    assert [text for _, text, why in left_out("a.txt", text) if why == "footnotes"] == [
        " ".join(note.split())
    ]


def test_footnotes_are_not_verses_nor_verses_footnotes(rows):
    text = "It rose.¹ It fell.²\n\n¹ At dusk.\n\n² At dawn."
    assert [row[1:] for row in rows("a.txt", text)] == [("a:1", "It rose."), ("a:2", "It fell.")]
    text = "1 It rose.²\n\n2 It fell.\n\n3 He swam.\n\n² At dusk."
    assert [row[1:] for row in rows("a.txt", text)] == [
        ("1", "It rose."),
        ("2", "It fell."),
        ("3", "He swam."),
    ]


def test_markdown_says_what_it_leaves_out(texts, left_out):
    text = (
        "---\ntitle: Wreck\n---\n# The Lock\n\nThe barge sank.[^a] <!-- ask Ann -->\n\n"
        "Then the crew ~~flew~~ swam ashore.<sup>2</sup> ![A barge](b.png) Nobody drowned.\n\n"
        "[^a]: Or,\n    a punt.\n"
    )
    assert texts("a.md", text) == STORY
    assert sorted(left_out("a.md", text)) == [
        ("line 10", "[^a]: Or, a punt.", "footnotes"),
        ("line 1–3", "title: Wreck", "front matter"),
        ("line 4", "The Lock", "headings"),
        ("line 6", "<!-- ask Ann -->", "comments"),
        ("line 6", "[^a]", "note marks"),
        ("line 8", "A barge", "captions"),
        ("line 8", "flew", "struck-out text"),
        ("line 8", "²", "note marks"),
    ]


@pytest.mark.parametrize(
    "matter",
    [
        "[Illustration]",
        "[Illustration: “She swam,” they said.\n\n_Page 4_]",
        "[Sidenote: A wreck.]",
        "[Pg 14]",
        "[Transcriber's Note: a page is torn here.]",
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
def test_bracketed_matter_may_interrupt_a_sentence(texts, matter, gap):
    assert (
        texts("a.txt", f"The barge sank. Then the crew{gap}{matter}{gap}swam ashore.") == STORY[:2]
    )


def test_a_bracket_that_is_never_closed_takes_nothing(texts):
    assert texts("a.txt", "[Illustration of it.\n\nIt sank.")[-1] == "It sank."


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("*** START OF THE PROJECT GUTENBERG EBOOK LOCKS ***", "*** END OF THE PROJECT GUTENBERG"),
        (
            "***START OF THIS PROJECT GUTENBERG EBOOK TALES OF THE\nLOCKS, RETOLD***\n\n"
            "Produced by Ann Roe and\nher friends.",
            "End of Project Gutenberg's Locks\n\n***END OF THIS PROJECT GUTENBERG EBOOK***",
        ),
        ("*END*THE SMALL PRINT! FOR ETEXTS*END*", "End of the Project Gutenberg Etext of Locks"),
    ],
)
def test_only_the_book_between_gutenbergs_markers_is_read(texts, left_out, start, end):
    text = f"Copy this freely.\n\n{start}\n\n{' '.join(STORY)}\n\n{end}\n\nSend us a gift."
    assert texts("a.txt", text) == STORY
    assert {why for *_, why in left_out("a.txt", text)} == {"header and licence"}


@pytest.mark.parametrize("headline", ["Barge sinks at lock", "Barge sinks at the lock in a gale"])
def test_front_matter_does_not_change_what_is_a_heading(texts, headline):
    text = f"{headline}\n\nIt sank."
    assert texts("a.txt", f"---\ntitle: Lock\n---\n\n{text}") == texts("a.txt", text)


def test_a_transcribers_note_is_left_out(texts):
    text = f"Transcriber's Note:\n\nSpelling is as printed.\n\n{' '.join(STORY)}"
    assert texts("a.txt", text) == STORY


def test_a_transcript_says_what_it_leaves_out(left_out):
    text = "Q. Where?\nA. At the lock.\n(Witness points.)\nQ. Lit?\nMR. ORR: Objection.\nA. No."
    assert [row[:2] for row in left_out("a.txt", text)] == [
        ("line 3", "(Witness points.)"),
        ("line 5", "Objection."),
    ]


def test_one_line_says_how_much_was_left_out(save, caplog):
    files = [save("a.txt", "THE LOCK\n\nIt sank.¹"), save("b.txt", "It rose.\n\n[Illustration]")]
    with caplog.at_level(logging.INFO, "storystitch"):
        read(files)
    assert caplog.messages == ["Left out 4 words: headings (2), note marks (1), captions (1)."]


@pytest.mark.parametrize(
    "story",
    [
        "They ruled:\n\n1. Raise the barge.\n\n2. Pay the crew.",
        "1. They raised the barge.\n2. They paid the crew.\n3. They left.\n\nAll was well again.",
        "* They raised the barge.\n* They paid the crew.",
        "2 May 1912. They raised the barge.",
    ],
)
def test_a_list_or_a_date_after_note_marks_is_no_footnote(left_out, story):
    text = f"The barge sank.¹ The crew swam.² Nobody drowned.*\n\n{story}"
    assert {why for *_, why in left_out("a.txt", text)} == {"note marks"}


@pytest.mark.parametrize(
    "notes", ["Footnotes\na. Or, a punt.\nb. Or, waded.", "# Endnotes\n\n3:1 A punt.\n\n3:2 Waded."]
)
def test_notes_under_their_heading_need_no_marks(texts, notes):
    assert texts("a.txt", f"{STORY[0]} {STORY[1]}\n\n{notes}\n\n{STORY[2]}") == STORY


def test_a_mark_run_on_to_a_comma(texts):
    assert texts("a.txt", "It left the lock,4 and sank;5 then they swam.") == [
        "It left the lock, and sank; then they swam."
    ]
