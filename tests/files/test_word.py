import pytest
from files.documents import word_file, word_xml

from storystitch.ingest.files import read
from storystitch.ingest.files.omissions import Reason

RAISED = '<vertAlign val="superscript"/>'
STYLES = f"""
    <style styleId="Mark"><rPr>{RAISED}</rPr></style>
    <style styleId="Gone"><rPr><vanish/></rPr></style>
    <style styleId="Aside"><basedOn val="Gone"/></style>
    <style styleId="Loop"><basedOn val="Loop"/><rPr><strike/></rPr></style>"""


def run(text, look=""):
    return f"<r><rPr>{look}</rPr><t>{text}</t></r>"


def paragraph(*runs, look=""):
    return f"<p><pPr>{look}</pPr>{''.join(runs)}</p>"


@pytest.mark.parametrize("look", [RAISED, '<rStyle val="Mark"/>', '<position val="8"/>'])
def test_a_superscript_does_not_fuse_with_the_text(texts, look):
    runs = run("She sold 4"), run("1", look), run(",2", look), run(" goats."), run("13", look)
    content = word_xml(paragraph(*runs, run(" One came back.")), styles=STYLES)
    assert texts("a.docx", content) == ["She sold 4 goats.", "One came back."]


def test_raised_text_that_is_no_mark_is_read(texts):
    runs = run("On the 3"), run("rd", RAISED), run(" she sold 9 m"), run("2", RAISED)
    content = word_xml(paragraph(*runs, run(" of"), run("blue", RAISED), run("cloth.")))
    assert texts("a.docx", content) == ["On the 3rd she sold 9 m² of blue cloth."]


def test_a_line_that_is_lifted_whole_has_no_superscript(texts):
    runs = (run(text, '<position val="4"/>') for text in ("She sold ", "41", " goats."))
    assert texts("a.docx", word_xml(paragraph(*runs))) == ["She sold 41 goats."]


def test_raised_verse_numbers(rows):
    verses = run("1", RAISED), run("It rose. It fell, "), run("2 ", RAISED), run("and we sank.")
    assert rows("a.docx", word_xml(paragraph(*verses))) == [
        ("a", "1", "It rose. It fell,"),
        ("a", "2", "and we sank."),
    ]


def test_notes_comments_and_boxes_are_reported(texts, left_out):
    body = paragraph(
        run("She sold 4"),
        '<r><footnoteReference id="2"/></r>',
        run(" goats."),
        '<r><endnoteReference id="2" customMarkFollows="1"/><t>7</t></r>',
        '<r><commentReference id="0"/></r>',
        f"<r><pict><txbxContent>{paragraph(run('A goat.'))}</txbxContent></pict></r>",
    )
    parts = {
        f"{kind}s": f'<{kind} id="{id}">{paragraph(run(text))}</{kind}>'
        for kind, id, text in (
            ("footnote", 2, "Or 5."),
            ("endnote", 2, "So A."),
            ("comment", 0, "?"),
        )
    }
    content = word_xml(body, header1=paragraph(run("Draft")), **parts)
    assert texts("a.docx", content) == ["She sold 4 goats."]
    assert left_out("a.docx", content) == [
        ("header", "Draft", Reason.PAGE_FURNITURE),
        ("paragraph 1", "Or 5.", Reason.FOOTNOTE),
        ("paragraph 1", "So A.", Reason.FOOTNOTE),
        ("paragraph 1", "7", Reason.NOTE_MARK),
        ("paragraph 1", "?", Reason.COMMENT),
        ("paragraph 1", "A goat.", Reason.SIDEBAR),
    ]


@pytest.mark.parametrize(
    ("dropped", "reason"),
    [
        (run("not ", "<vanish/>"), Reason.HIDDEN),
        (run("not ", '<rStyle val="Aside"/>'), Reason.HIDDEN),
        (run("n", "<strike/>") + run("ot ", "<dstrike/>"), Reason.STRUCK_OUT),
        (run("not ", '<rStyle val="Loop"/>'), Reason.STRUCK_OUT),
        ("<del><r><delText>not </delText></r></del>", Reason.STRUCK_OUT),
    ],
)
def test_hidden_and_struck_out_text_is_reported(texts, left_out, dropped, reason):
    content = word_xml(paragraph(run("It did "), dropped, run("rise.")), styles=STYLES)
    assert texts("a.docx", content) == ["It did rise."]
    assert left_out("a.docx", content) == [("paragraph 1", "not", reason)]


def test_a_run_may_switch_off_what_its_paragraph_hides(texts):
    runs = run("Check this. "), run("It rose.", '<vanish val="0"/><strike val="false"/>')
    content = word_xml(paragraph(*runs, look='<pStyle val="Aside"/>'), styles=STYLES)
    assert texts("a.docx", content) == ["It rose."]


def test_a_deleted_paragraph_break_joins_its_halves(texts):
    body = paragraph(run("It rose over "), look="<rPr><del/></rPr>") + paragraph(run("Elm Weir."))
    assert texts("a.docx", word_xml(body)) == ["It rose over Elm Weir."]


@pytest.mark.parametrize("style", ["List Bullet", "List Number"])
def test_list_items_stay_apart(texts, style):
    items = ["Dam Breaks", "the mill floods", "the miller rows off"]

    def fill(document):
        for item in items:
            document.add_paragraph(item, style)
        document.add_paragraph("Nobody drowned.")

    assert texts("a.docx", word_file(fill)) == [*items, "Nobody drowned."]


def anthology(document):
    document.add_heading("The weir", 1)
    document.add_paragraph("It rose.")
    document.add_paragraph("")
    document.add_heading("Later", 2)
    document.add_paragraph("The weir in spring.", "Caption")
    document.add_paragraph("It fell.")
    document.add_heading("The mill", 1)
    document.add_paragraph("It burned.")


def test_a_section_runs_to_the_next_heading_of_its_level_and_cites_paragraphs(save):
    [fragment] = read(save("a.docx", word_file(anthology)), part="The weir")
    assert [(one.text, one.locator) for one in fragment.passages] == [
        ("It rose.", "paragraph 2"),
        ("It fell.", "paragraph 5"),
    ]
