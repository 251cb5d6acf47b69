"""USFM, USX and OSIS."""

import pytest

from storystitch.ingest.files import read
from storystitch.ingest.files.omissions import Reason

USFM = r"""\id MIL A test
\h Miller
\mt1 The Book of the Miller
\ip It was written late.
\c 1
\s1 The flood\f + \ft Added.\f*
\r (Baker 2)
\p
\v 1 The \w river|strong="H1"\w* rose.\f + \fr 1:1 \ft Or \fq sank\f* Nobody
heard\x - \xo 1:1 \xt Baker 2:1\x*it.
\q1 \v 2-3 The wheel broke,
\q2 and \add the\add* \nd mill\nd* fell.
\s The rescue
\p \v 4a He saved 2\sup 3\sup* men. \fig A boat|src="a.png" ref="1:4"\fig*
\c 2
\d A song.
\v 1 \zaln-s |x-strong="G1"\*\w They|x-n="1"\w*\zaln-e\* slept.
"""
USX = """<usx version="3.0"><book code="MIL" style="id"/><para style="h">Miller</para>
<chapter number="1" style="c" sid="MIL 1"/><para style="s1">The flood</para>
<para style="p"><verse number="1"/>The river rose.<note style="f">Or sank</note> Nobody heard it.
<verse eid="MIL 1:1"/><verse number="2-3"/>The wheel broke,</para>
<para style="q2">and the mill fell.<verse eid="MIL 1:2-3"/></para><para style="s">The rescue</para>
<para style="p"><verse number="4a"/>He saved 2 men.</para><chapter eid="MIL 1"/>
<chapter number="2"/><para style="p"><verse number="1"/>They slept.</para></usx>"""


def osis(books, language="en"):
    return (
        '<?xml version="1.0"?><osis xmlns="http://www.bibletechnologies.net/2003/OSIS/namespace">'
        f'<osisText xml:lang="{language}"><header><work><title>Tales</title></work></header>'
        f"{books}</osisText></osis>"
    )


CONTAINERS = osis("""<div type="book" osisID="Miller"><title>The Book of the Miller</title>
<chapter osisID="Miller.1"><title>The flood<note>Added.</note></title>
<verse osisID="Miller.1.1">The <w lemma="H1">river</w> rose.<note>Or sank</note>Nobody
heard it.</verse> <verse osisID="Miller.1.2 Miller.1.3">The wheel broke,<lb/>and the mill
<seg type="x-variant" subType="x-1">fell</seg><seg type="x-variant"
subType="x-2">sank</seg>.</verse>
<verse osisID="Miller.1.4!a"><title>The rescue</title>He saved 2<hi type="super">3</hi> men.</verse>
</chapter><chapter osisID="Miller.2"><title type="psalm">A song.</title>
<verse osisID="Miller.2.1">They slept.</verse></chapter></div>""")
MILESTONES = osis("""<div type="book" osisID="Miller">
<div type="introduction"><p>It was written late.</p></div><chapter sID="c1" osisID="Miller.1"/>
<div type="section"><title>The flood</title><p><verse sID="v1" osisID="Miller.1.1"/>The river
rose.</p><p>Nobody heard it.<verse eID="v1"/></p><lg><l><verse sID="v2"
osisID="Miller.1.2 Miller.1.3"/>The
wheel broke,</l><l>and the mill fell.<verse eID="v2"/></l></lg></div><div type="section">
<title>The rescue</title><p><verse sID="v4"
osisID="Miller.1.4!a"/>He saved 2 men.<verse eID="v4"/></p>
</div><chapter eID="c1"/><chapter sID="c2" osisID="Miller.2"/>
<p><verse sID="v5" osisID="Miller.2.1"/>They slept.<verse eID="v5"/> Here it ends.</p></div>""")

EACH_FORM = pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.usfm", USFM),
        ("a.SFM", USFM.replace("\n", "\r").encode("utf-16")),
        ("a.usx", USX),
        ("a.xml", CONTAINERS),
        ("a.osis", MILESTONES),
    ],
    ids=["usfm", "old-usfm", "usx", "containers", "milestones"],
)


@EACH_FORM
def test_verses_have_their_numbers_and_only_their_words(rows, name, content):
    assert rows(name, content) == [
        ("a", "1:1", "The river rose. Nobody heard it."),
        ("a", "1:2-3", "The wheel broke, and the mill fell."),
        ("a", "1:4a", "He saved 2 men."),
        ("a", "2:1", "They slept."),
    ]


@EACH_FORM
@pytest.mark.parametrize(
    ("part", "ids"),
    [
        ("The flood", ["1:1", "1:2-3"]),
        ("chapter 2", ["2:1"]),
        ("Miller 1:3-2:1", ["1:2-3", "1:4a", "2:1"]),
    ],
)
def test_part_of_a_book(rows, name, content, part, ids):
    assert [id for _, id, _ in rows(name, content, part=part)] == ids


def test_what_usfm_leaves_out_is_reported(left_out):
    reported = left_out("a.usfm", USFM)
    assert ("chapter 1, verse 1", "1:1 Or sank", Reason.FOOTNOTE) in reported
    assert {text: reason for _, text, reason in reported} == {
        **dict.fromkeys(["A test", "It was written late."], Reason.FRONT_MATTER),
        **dict.fromkeys(["Miller", "The Book of the Miller", "A song."], Reason.HEADING),
        **dict.fromkeys(["The flood", "The rescue"], Reason.HEADING),
        **dict.fromkeys(["Added.", "1:1 Or sank", "1:1 Baker 2:1"], Reason.FOOTNOTE),
        "(Baker 2)": Reason.EDITORIAL,
        "³": Reason.NOTE_MARK,
        "A boat": Reason.CAPTION,
    }


def test_what_osis_leaves_out_is_reported(left_out):
    assert {one[1:] for one in left_out("a.xml", MILESTONES) if one[2] != Reason.HEADING} == {
        ("Tales", Reason.FRONT_MATTER),
        ("It was written late.", Reason.FRONT_MATTER),
        ("Here it ends.", Reason.EDITORIAL),
    }


@pytest.mark.parametrize(
    "typed",
    [
        "\\v1 It rose.\n\\v2 It fell.",
        "\\s5\n\\v 1 It rose.\n\\s Later\n\\v 2 It fell.",
        "\\v 1 It rose.\n\\rem Check this.\n\\v 2 It fell. \\",
        "\\v 1 It rose.\\f + \\ft Never closed.\n\\v 2 It fell.",
        "\\v 1 It \\wj rose.\n\\v 2 \\va 3\\va* It fell.\n\\v 3\n",
    ],
)
def test_usfm_as_people_type_it(rows, typed):
    assert rows("a.usfm", f"\\c 7\n{typed}") == [("a", "7:1", "It rose."), ("a", "7:2", "It fell.")]


def test_a_bar_in_the_text_is_kept(texts):
    typed = "\\c 1\n\\v 1 It rose | It fell |\n\\v 2 \\wj Run | Hide\\wj*"
    assert texts("a.usfm", typed) == ["It rose | It fell |", "Run | Hide"]


def test_an_unknown_marker_is_named(texts, caplog):
    assert texts("a.usfm", "\\c 1\n\\v 1 It \\odd rose.") == ["It rose."]
    assert "unknown markers" in caplog.text and "\\odd" in caplog.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.usfm", "\\id MIL\n\\c 1\n\\v 1 It rose.\n\\id BAK\n\\c 1\n\\v 1 It fell."),
        (
            "a.xml",
            osis(
                '<verse osisID="MIL.1.1">It rose.</verse><verse osisID="BAK.1.1">It fell.</verse>'
            ),
        ),
    ],
)
def test_each_book_is_a_telling(rows, name, content):
    assert rows(name, content) == [("a MIL", "1:1", "It rose."), ("a BAK", "1:1", "It fell.")]
    assert rows(name, content, part="BAK") == [("a BAK", "1:1", "It fell.")]


def test_osis_states_its_language(save):
    book = osis('<verse osisID="MIL.1.1">It rose.</verse>', language="sco")
    assert read(save("a.xml", book))[0].language == "sco"


def test_refusals_name_the_cause(refusal):
    assert "no USFM markers" in refusal("a.usfm", "It rose.")
    assert "no text" in refusal("a.usfm", "\\id MIL\n\\mt The Miller")
    assert "not OSIS" in refusal("a.osis", USX)
