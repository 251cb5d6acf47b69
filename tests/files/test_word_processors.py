"""RTF and OpenDocument text."""

import pytest
from files.documents import zip_file

from storystitch.ingest.files import read
from storystitch.ingest.files.omissions import Reason

NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "style")
)
STYLES = "".join(
    f'<style:style style:name="{name}" style:family="text" style:parent-style-name="{parent}">'
    f"<style:text-properties {properties}/></style:style>"
    for name, parent, properties in [
        ("up", "", 'style:text-position="super 58%"'),
        ("secret", "", 'text:display="none"'),
        ("T1", "secret", ""),
        ("cut", "cut", 'style:text-line-through-style="solid"'),
    ]
)


def flat_odt(body, root="document"):
    return (
        f"<office:{root} {NAMESPACES}><office:automatic-styles>{STYLES}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:{root}>"
    )


def odt(body, manifest="<manifest/>"):
    content = flat_odt(body, "document-content")
    return zip_file({"content.xml": content, "META-INF/manifest.xml": manifest})


def rtf(body, header=r"\ansi\deff0"):
    fonts = r"{\fonttbl{\f0\fcharset0 Times;}{\f1\fcharset204 Cyr;}{\f2\fcharset128 Mincho;}}"
    styles = r"{\stylesheet{\s0 Normal;}{\s1\b heading 1;}{\*\cs9 Mark;}{\s2 caption;}}"
    return rf"{{\rtf1{header}{fonts}{styles}{{\info{{\title Notes}}}}{body}}}"


ODT_BODY = """<text:tracked-changes><text:changed-region text:id="c1"><text:deletion>
<office:change-info>Ann</office:change-info><text:p>slowly</text:p></text:deletion>
</text:changed-region></text:tracked-changes>
<text:h text:outline-level="1">What came first?</text:h>
<text:p>He saved 2<text:span text:style-name="up">3</text:span> men.<text:note><text:note-citation
>1</text:note-citation><text:note-body><text:p>Or ten.</text:p></text:note-body></text:note> The
<text:span text:style-name="T1">old </text:span>mill<text:s/><text:span text:style-name="cut">never
</text:span>fell<text:change text:change-id="c1"/>.<office:annotation><text:p>Check.</text:p>
</office:annotation></text:p><text:p/><text:h text:outline-level="1">And then?</text:h>
<text:p>He<text:tab/>left.</text:p>"""
RTF_BODY = r"""\pard\s1 What came first?\par
\pard He saved 2{\super 3} men.{\super\chftn}{\footnote\pard\chftn Or ten.\par} The {\v old }mi
ll \strike never \strike0 fell{\deleted  slowly}.{\*\atnauthor Ann}{\*\annotation Check.}\par\par
{\pict\bin3 }{\}\pard\outlinelevel0 And then?\par\pard He\tab
{\field{\*\fldinst HYPERLINK "a"}{\fldrslt left}}."""

EACH_FORM = pytest.mark.parametrize(
    ("name", "content"),
    [("a.odt", odt(ODT_BODY)), ("a.fodt", flat_odt(ODT_BODY)), ("a.rtf", rtf(RTF_BODY))],
    ids=["odt", "fodt", "rtf"],
)


@EACH_FORM
def test_only_the_story_is_read(save, name, content):
    [fragment] = read(save(name, content))
    assert [(one.locator, one.text) for one in fragment.passages] == [
        ("paragraph 2", "He saved 2 men."),
        ("paragraph 2", "The mill fell."),
        ("paragraph 4", "He left."),
    ]


@EACH_FORM
def test_the_rest_is_reported(left_out, name, content):
    assert {one[1:] for one in left_out(name, content) if one[0] == "paragraph 2"} == {
        ("³", Reason.NOTE_MARK),
        ("Or ten.", Reason.FOOTNOTE),
        ("old", Reason.HIDDEN),
        ("never", Reason.STRUCK_OUT),
        ("slowly", Reason.STRUCK_OUT),
        ("Check.", Reason.COMMENT),
    }


@EACH_FORM
def test_a_heading_opens_a_section(texts, name, content):
    assert texts(name, content, part="And then") == ["He left."]


def test_raised_numbers_may_be_verses(rows):
    verses = ["It rose.", "It fell.", "He ran."]
    expected = [("a", str(n), text) for n, text in enumerate(verses, 1)]
    assert rows("a.rtf", rtf("".join(rf"{{\super {n}}}{t} " for _, n, t in expected))) == expected
    spans = (f'<text:span text:style-name="up">{n}</text:span>{t} ' for _, n, t in expected)
    assert rows("a.odt", odt(f"<text:p>{''.join(spans)}</text:p>")) == expected


@pytest.mark.parametrize(
    ("header", "body", "expected"),
    [
        (r"\ansi", r"Ren\'e9\rquote s \{mill\} fell.", "René’s {mill} fell."),
        (r"\ansi\ansicpg1250", r"Ji\'f8\'ed ran.", "Jiří ran."),
        (r"\ansi\ansicpg1252", "Иван met René 🙂.", "Иван met René 🙂."),
        (r"\mac", r"Ren\'8e ran.", "René ran."),
        (r"\ansi", r"{\f1\'c8\'e2\'e0\'ed} met Ren\'e9.", "Иван met René."),
        (r"\ansi", r"{\f2\'90\'ec} rose.", "川 rose."),
        (r"\ansi", r"Ji\u345\'72\u237?k {\uc0\u937 mega} \u-10179?\u-8638?.", "Jiřík Ωmega 🙂."),
        (r"\ansi", r"{\upr{Ji?}{\*\ud{Ji\u345?}}} ran.", "Jiř ran."),
        (r"\ansi", r"{\header Draft\par}It rose.\par\s2 A map of it.\par", "It rose."),
    ],
)
def test_rtf_characters(texts, header, body, expected):
    assert texts("a.rtf", rtf(f" {body}", header)) == [expected]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.rtf", "It rose.", "not RTF"),
        ("a.rtf", rtf(" It rose.")[:-1], "cut short"),
        ("a.rtf", rtf("{" * 200), "nesting limit"),
        ("a.rtf", rtf(r"\'e9", r"\ansicpg9"), "cp9"),
        ("a.odt", odt("", "<manifest><encryption-data/></manifest>"), "password"),
        ("a.odt", odt("<text:p/>"), "no text"),
        ("a.odt", zip_file({"a.xml": "<a/>"}), "not an OpenDocument"),
        ("a.odt", odt("<text:p>It rose.</text:p>")[:-30], "damaged"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(refusal, name, content, cause):
    assert cause in refusal(name, content)
