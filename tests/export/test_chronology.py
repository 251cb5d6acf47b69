import csv
import io
import re
from dataclasses import replace

import docx
import openpyxl
import pytest

import storystitch
from export import stories
from export.test_terminal import flat, printed
from storystitch import demo
from storystitch.export import render
from storystitch.export.chief_happenings import chief_happenings
from storystitch.export.edition import Edition
from storystitch.export.timing_wording import when
from storystitch.ingest.files import read
from storystitch.model import Event, Parallel, PassageRef, Timing


def rows_of(timeline):
    text = render(timeline, "chronology").decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text)))


def test_a_row_says_when_what_who_attests_and_who_disputes(inquest):
    header, struck, fell, lit, sank, raised = rows_of(inquest)
    assert header[1:] == ["What", "Attested by", "Disputed by", "Compare", "Episode"]
    assert struck == [
        "Friday, about 23:20 [Keeper 14:3–4]\ntime disputed",
        "“At 11.20 the barge struck the bridge.”",
        "Mr. SALLOW [Keeper 14:3–4]",
        "? Time: “11.45”, against “11.20” in [Keeper 14:3–4]\n“We struck at 11.45.” [Mate:1]",
        "",
        "1. The collision",
    ]
    assert fell[0] == "from Friday, 23:20"
    assert lit[1] == "(Q. Was the lamp lit?) “Yes, sir.”"
    assert lit[3].endswith("(Q. Was the lamp lit?) “No, sir.” [Mate:3]")
    assert sank[:3] == ["", "“The barge sank.”", "[Keeper 15:1]"]
    assert raised[0] == "Monday [Nurse 00:00:15]\n? order guessed"


def test_only_agreement_is_support(inquest):
    _, _, attested, disputed, compare, _ = rows_of(inquest)[2]
    assert attested == "[Keeper 14:5]\nAda <b>Finch</b>: “The bridge fell in.” [Nurse 00:00:06]"
    assert (disputed, compare) == ("", "“Something fell.” [Mate:2]")


def test_a_disagreement_on_order_is_a_dispute_in_both_rows(inquest):
    crossed = Parallel(PassageRef("Keeper", "Keeper:4"), PassageRef("Nurse", "Nurse:2"), 0.9, True)
    *_, sank, raised = rows_of(replace(inquest, parallels=(*inquest.parallels, crossed)))
    assert sank[3] == "In another order, “On Monday they raised it.” [Nurse 00:00:15]"
    assert raised[3] == "In another order, “The barge sank.” [Keeper 15:1]"


@pytest.mark.parametrize("story", ["inquest", "ferry", "flood", "hostile"])
def test_every_placed_passage_is_in_one_row(request, story):
    timeline = request.getfixturevalue(story)
    held = [one.ref for row in Edition(timeline).happenings for one in row.statements]
    assert sorted(held) == sorted({m.passage_ref for e in timeline.events for m in e.mentions})
    assert len(rows_of(timeline)) == 1 + len(Edition(timeline).happenings)


def test_word_and_excel_hold_the_same_and_are_not_read_back(inquest, tmp_path):
    for suffix in "docx", "xlsx", "csv", "html":
        inquest.export(tmp_path / f"a.{suffix}", format="chronology")
    [table] = docx.Document(tmp_path / "a.docx").tables
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx")["Chronology"]
    expected = rows_of(inquest)[1:]
    assert [[cell.text for cell in row.cells] for row in table.rows][1:] == expected
    assert [[cell or "" for cell in row] for row in sheet.values][1:] == expected
    assert "Ada &lt;b&gt;Finch" in (tmp_path / "a.html").read_text(encoding="utf-8")
    (tmp_path / "b.txt").write_text("It rose.")
    assert [fragment.name for fragment in read(tmp_path)] == ["b"]


@pytest.mark.parametrize(
    ("timing", "words"),
    [
        (Timing("1912-04-14T23:40", "stated"), "14 Apr 1912, 23:40"),
        (Timing("T23:15", "stated", "T23:05", "T23:25"), "about 23:15"),
        (Timing("XXXX-WXX-2TAF", "stated"), "Tuesday afternoon"),
        (Timing(None, "carried", None, "T02:00"), "by 02:00"),
        (
            Timing("XXXX-04-15", "carried", "XXXX-04-15T00:30", "XXXX-04-15T02:00"),
            "between 15 Apr, 00:30 and 02:00",
        ),
        (
            Timing(None, "carried", "XXXX-WXX-1T00:00", "XXXX-WXX-3T23:59"),
            "between Monday and Wednesday",
        ),
        (Timing("XXXX-WXX-1", "carried", "XXXX-WXX-1T00:00", "XXXX-WXX-1T23:59"), "Monday"),
    ],
)
def test_a_time_is_worded_no_firmer_than_it_is_known(timing, words):
    assert when(Event("e", "", (), timing=timing)) == words


def test_clocks_that_disagree_are_both_quoted(inquest):
    named = "Keeper:1 At", "Keeper:1 11.20", "Mate:1 11.45"
    said = tuple(stories.span(inquest, words) for words in named)
    timing = Timing("XXXX-WXX-5", "stated", "XXXX-WXX-5T23:20", "XXXX-WXX-5T23:45", sources=said)
    struck = Edition(inquest).happenings[0]
    struck = replace(struck, event=replace(struck.event, timing=timing))
    assert struck.when == "Friday, “At 11.20” or “11.45”"


def test_a_doubtful_match_leaves_each_sentence_its_own_row(inquest):
    parallels = tuple(
        replace(one, confidence=0.3) if one.agreement == "related" else one
        for one in inquest.parallels
    )
    rows = rows_of(replace(inquest, parallels=parallels))
    assert "“Something fell.”" in [row[1] for row in rows]
    assert not any(row[4] for row in rows[1:])


def test_a_curt_answer_does_not_speak_for_a_full_sentence():
    story = stories.timeline({"Ann": ["{Yes:1.1}, at once."], "Bo": ["The gate {fell:1.1}."]})
    ann, bo = story.fragments
    asked = replace(ann, passages=(replace(ann.passages[0], question="Did it fall?"),))
    [row] = Edition(replace(story, fragments=(asked, bo))).happenings
    assert row.told.passage.text == "The gate fell."


def test_a_row_has_one_sentence_of_each_witness(inquest):
    second = Parallel(PassageRef("Keeper", "Keeper:2"), PassageRef("Nurse", "Nurse:2"), 0.6, False)
    assert rows_of(replace(inquest, parallels=(*inquest.parallels, second))) == rows_of(inquest)


def test_the_terminal_shows_testimony_as_a_chronology(inquest):
    assert (
        "· Friday, about 23:20: “At 11.20 the barge struck the bridge.” [Keeper 14:3–4] "
        "≠ “We struck at 11.45.” [Mate:1] "
        "≠ time: “11.20” [Keeper 14:3–4] against “11.45” [Mate:1] 60% sure "
        "· “The bridge fell.” [Keeper 14:5; also Nurse 00:00:06] "
        "~ “Something fell.” [Mate:2]"
    ) in flat(printed(inquest))


def test_a_long_chronology_opens_with_what_several_witnesses_tell():
    own = [f"Gull {n} {{cried:{n}.1}}." for n in range(1, 31)]
    story = stories.timeline({"Ann": own, "Bo": ["A gull {cried:20.1}."]})
    brief = printed(replace(story, kind="testimony")).partition("Happening by happening")[0]
    assert flat(brief).endswith("In brief · “Gull 20 cried.” [Ann:20; also Bo:1]")


def test_the_brief_has_a_named_day_and_what_witnesses_count():
    own = [f"The gull {{cried:1.{n}}} at boat {n}." for n in range(1, 31)]
    story = stories.timeline(
        {
            "Ann": [*own, "A second blast {shook:1.31} us.", "On Monday it {sank:1.33}."],
            "Bo": [*own, "The second blast {came:1.32}."],
        }
    )
    [episode] = story.episodes
    monday = replace(episode.events[-1], timing=Timing("XXXX-WXX-1", "stated"))
    episodes = (replace(episode, events=(*episode.events[:-1], monday)),)
    chief = chief_happenings(Edition(replace(story, episodes=episodes)).happenings, 4)
    *gulls, blast, sank = (one.told.passage.text for one in chief)
    assert (len(gulls), "second blast" in blast, sank) == (2, True, "On Monday it sank.")


def test_the_demo_runs_from_the_fog_to_the_reopening():
    rows = rows_of(storystitch.stitch(read(demo.files("testimony")), kind="testimony"))[1:]
    marks = "thick fog", "struck", "fell into", "pulled", "barge sank", "raised", "opened"
    told = [next(n for n, row in enumerate(rows) if mark in row[1]) for mark in marks]
    assert told == sorted(told)
    [struck] = [row for row in rows if "struck" in row[1]]
    assert "Friday" in struck[0] and "time disputed" in struck[0]
    assert "[keeper 14:4–5]" in "".join(struck[2:4])


@pytest.mark.parametrize("format", ["markdown", "csv", "motifs", "html", "docx", "xlsx"])
def test_every_document_cites_the_locator(inquest, format):
    content = render(inquest, format)
    if format == "docx":
        tables = docx.Document(io.BytesIO(content)).tables
        text = " ".join(cell.text for table in tables for row in table.rows for cell in row.cells)
    elif format == "xlsx":
        book = openpyxl.load_workbook(io.BytesIO(content))
        text = str([*book["Synopsis"].values, *book["Notes"].values])
        assert "14:3–4" in [*book["Parallels"].values][1]
    else:
        text = re.sub(r'data-\w+="[^"]*"', "", content.decode().partition("<script")[0])
    assert "14:3–4" in text
    assert "Keeper:" not in text and "Nurse:" not in text
    assert format == "motifs" or "(Q. Was the lamp lit?)" in text


def test_the_outline_joins_locators_and_the_events_keep_their_ids(inquest):
    assert "[Keeper 14:3–7, Mate:1–3 and Nurse 00:00:06]" in printed(inquest, view="outline")
    assert "Keeper:2@11 (14:5) “fell”" in printed(inquest, view="events")


def test_the_page_opens_on_the_chronology_and_has_a_lane_a_witness(inquest, visit):
    page = visit(inquest)
    assert page.locator("#chronology tbody tr:visible").count() == 5
    assert "Ada <b>Finch</b>" in page.locator("#chronology-2").inner_text()
    page.click('nav a[href="#lanes"]')
    assert page.locator("#lanes thead th").all_inner_texts() == ["Friday, about 23:20", "Monday"]
    mate = page.locator("#lanes tbody tr", has_text="Mate")
    assert "11.45" in mate.inner_text()
    assert [mate.locator(f".{kind}").count() for kind in ("disputed", "alone")] == [2, 1]
    page.locator("#lanes tbody tr", has_text="Nurse").locator(".attested").click()
    assert page.locator("#chronology-2.arrived").is_visible()


def test_with_no_time_there_are_no_lanes(ferry):
    page = render(replace(ferry, kind="testimony"), "html").decode()
    assert 'id="chronology"' in page and 'id="lanes"' not in page
