import pytest
from files.documents import pdf_file, printed

from storystitch.ingest.files import read
from storystitch.ingest.files.omissions import Reason

RULE = b"50 114 m 200 114 l S "
STORY = "The keeper lit 2^1^ lamps.^2^ Then he took the small boat and rowed to"
TOLD = [
    "The keeper lit 2 lamps.",
    "Then he took the small boat and rowed to Gull Rock.",
    "It held.",
]
LAST_PAGE = printed("Gull Rock. It held.")


@pytest.mark.parametrize(
    "notes",
    [
        printed("^1^ Another copy has three.", "^2^ That is, at dusk.", top=100, size=8),
        printed("1 Another copy has three.", "2 That is, at dusk.", top=100, size=10),
        printed("1. Another copy has three.", *["It is late and poor."] * 30, top=400, size=8),
        RULE + printed("1 Another copy has three.", "2 That is, at dusk.", top=100),
        RULE + printed("Another copy has three.", top=100, size=8),
        printed("1 Another copy has three.", top=100, size=8) + printed("Lights 4", top=50),
    ],
    ids=["raised", "nearly as large", "longer than the story", "as large", "unnumbered", "a foot"],
)
def test_footnotes_are_reported_and_the_sentence_runs_on(texts, left_out, notes):
    content = pdf_file([printed(STORY) + notes + printed("1", top=20), LAST_PAGE])
    assert texts("a.pdf", content) == TOLD
    [(place, note, _)] = [x for x in left_out("a.pdf", content) if x[2] is Reason.FOOTNOTE]
    assert place == "page 1"
    assert "Another copy has three." in note


def test_a_note_may_run_on_to_the_next_page(texts):
    first = printed(STORY) + printed("1 Or three.", "2 The hour is given by", top=100, size=8)
    second = LAST_PAGE + printed("Harker alone.", top=100, size=8)
    assert texts("a.pdf", pdf_file([first, second])) == TOLD


def test_each_column_may_have_its_notes(texts):
    left = printed("The keeper lit the lamp.^1^ He rowed") + printed("1 At dusk.", top=99, size=8)
    right = printed("to the reef.^2^", left=320) + printed("2 Alone.", top=99, left=320, size=8)
    assert texts("a.pdf", pdf_file([left + right])) == [
        "The keeper lit the lamp.",
        "He rowed to the reef.",
    ]


def test_endnotes(texts):
    notes = printed("1 Or three.", "2 The hour is given", "by Harker.", size=9)
    assert texts("a.pdf", pdf_file([printed(STORY), LAST_PAGE, notes])) == TOLD


def test_small_type_with_no_sign_of_a_note_is_story(texts):
    page = printed("The keeper wrote this in his log.") + printed("All is well.", top=99, size=9)
    assert texts("a.pdf", pdf_file([page])) == ["The keeper wrote this in his log.", "All is well."]


def test_numbered_verses_below_a_title_are_no_notes(rows):
    verses = printed("^1^The lamp was lit. It shone, ^2^and the boat", "came in. ^3^All slept.")
    assert rows("a.pdf", pdf_file([printed("The Lamp", top=780, size=18) + verses])) == [
        ("a", "1", "The lamp was lit. It shone,"),
        ("a", "2", "and the boat came in."),
        ("a", "3", "All slept."),
    ]


def test_a_drop_cap_starts_its_word(texts):
    page = printed("T", top=722, size=44) + printed("he keeper lit", "the lamp.", left=80)
    assert texts("a.pdf", pdf_file([page])) == ["The keeper lit the lamp."]


def test_each_tale_may_have_its_own_running_head(texts):
    days = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Easter"]
    told = [f"It rained on {day}." for day in days]
    pages = [
        printed(text) + printed(f"The tale of {days[n // 2]} {n + 40}", top=780)
        for n, text in enumerate(told)
    ]
    assert texts("a.pdf", pdf_file(pages)) == told


def test_a_section_is_found_by_its_type_and_cited_by_its_pages(save):
    first = (
        printed("Who kept the lamp?", top=780, size=18)
        + printed("The keeper lit it.")
        + printed("That same night", top=700, font="B")
        + printed("Then he took the small boat and rowed to", top=680)
    )
    second = LAST_PAGE + printed("The wreck", top=700, size=18) + printed("It sank.", top=670)
    [fragment] = read(save("a.pdf", pdf_file([first, second])), part="Who kept the lamp?")
    assert [(one.text, one.locator) for one in fragment.passages] == [
        ("The keeper lit it.", "page 1"),
        (TOLD[1], "page 1–2"),
        ("It held.", "page 2"),
    ]


def test_pages_are_cited_by_their_labels(said):
    content = pdf_file([["It rose."]], adjust=lambda pdf: pdf.set_page_label(0, 0, "/D", start=213))
    assert said("a.pdf", content) == [(None, "page 213", None, "It rose.")]


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-128", "AES-256"])
@pytest.mark.parametrize("permissions", [0, 2**32 - 4])
def test_only_a_password_that_is_needed_to_open_it_stops_reading(
    texts, refusal, algorithm, permissions
):
    def locked(password):
        how = {"algorithm": algorithm, "permissions_flag": permissions}
        return pdf_file([["It rose."]], adjust=lambda pdf: pdf.encrypt(password, "owner", **how))

    assert texts("a.pdf", locked("")) == ["It rose."]
    assert "needs a password" in refusal("a.pdf", locked("tide"))


def test_bullets_that_are_drawn(texts):
    items = [
        "the lock gate gave way at ten and the water came down",
        "on the town",
        "the barges broke loose from the quay and were carried",
        "to the weir",
    ]
    dots = b"40 751 4 4 re f 40 723.5 4 4 re f "
    assert texts("a.pdf", pdf_file([dots + printed(*items)])) == [
        " ".join(items[:2]),
        " ".join(items[2:]),
    ]


def test_a_line_that_is_stored_out_of_order_or_with_spaces_of_no_width(texts):
    page = b"BT /F 11 Tf 92 750 Td (sank.) Tj -42 0 Td [(Bar) ( ) 278 (ges)] TJ ET"
    assert texts("a.pdf", pdf_file([page])) == ["Barges sank."]
