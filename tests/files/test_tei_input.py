"""TEI, as editors write it."""

import pytest

from storystitch.ingest.files import read
from storystitch.ingest.files.omissions import Reason

NAMESPACE = 'xmlns="http://www.tei-c.org/ns/1.0"'


def tei(body, title="The Weir", attributes="", around=("", "")):
    header = f"<fileDesc><titleStmt><title>{title}</title></titleStmt></fileDesc>"
    text = f"<text>{around[0]}<body>{body}</body>{around[1]}</text>"
    return f"<TEI {NAMESPACE} {attributes}><teiHeader>{header}</teiHeader>{text}</TEI>"


@pytest.fixture
def cited(save):
    def cited(body, **options):
        [fragment] = read(save("a.xml", tei(body)), **options)
        return [(one.id, one.locator, one.text) for one in fragment.passages]

    return cited


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("The <choice>\n<sic>wier</sic>\n<corr>weir</corr>\n</choice>s fell.", "The weirs fell."),
        ("The <choice><reg>weir</reg><orig>wear</orig></choice> fell.", "The weir fell."),
        (
            "<choice><abbr>Wm</abbr><expan>W<am>'</am><ex>ill</ex></expan></choice> ran.",
            "Will ran.",
        ),
        ("It <choice><unclear>rose</unclear><unclear>rode</unclear></choice>.", "It rose."),
        ('It <app> <rdg wit="#B">sank</rdg> <lem>rose</lem> <note>x</note></app>.', "It rose."),
        ("It <app><rdgGrp><rdg>a</rdg><lem>rose</lem></rdgGrp><rdg>b</rdg></app>.", "It rose."),
        ("It <app><lem/><rdg>never</rdg></app> rose.", "It rose."),
        ('It rose<app from="#a"><lem>rose</lem><rdg>sank</rdg></app>.', "It rose."),
        (
            '<app><rdg wit="#A">He</rdg><rdg wit="#B">She</rdg></app> '
            '<app><rdg wit="#B">never</rdg></app> '
            '<app><rdg wit="#B #AB">sank</rdg><rdg wit="#C #A">swam</rdg></app>.',
            "He swam.",
        ),
        ("He sw<subst>\n<del>u</del>\n<add>a</add>\n</subst>m <del>not</del>.", "He swam."),
        ("He <restore><del>swam</del></restore> <surplus>swam</surplus> on.", "He swam on."),
        ("He <supplied>sw</supplied>am <gap><desc>a stain</desc></gap> on.", "He swam […] on."),
        ('He saved 2<note n="3"><p>Or ten.</p></note> men.', "He saved 2 men."),
        ('He saved 2<hi rend="sup">3</hi> men.', "He saved 2 men."),
        ('He saved 2<ref target="#n3">3</ref> men.', "He saved 2 men."),
        ('Y<hi rend="sup">e</hi> men <hi rend="strikethrough">never</hi> ran.', "Ye men ran."),
        ('The mil-\n <lb break="no"/>\n ler ran<lb/>home.', "The miller ran home."),
        ('The mil<pb break="no"/><fw>12</fw>\n<lb break="no"/>ler ran.', "The miller ran."),
        ("The mil-<lb/>ler was well-<lb/>known.", "The miller was well-known."),
        ("<w>It</w><w>rose</w>\n<pc>,</pc><w>so</w><!-- not -->\n<pc>.</pc>", "It rose, so."),
        ('It <seg xml:id="w1">rose</seg> <figure><head>A map</head></figure>.', "It rose."),
    ],
)
def test_one_reading_is_taken(texts, marked, expected):
    assert texts("a.xml", tei(f"<p>{marked}</p>")) == [expected]


def test_what_is_not_story_is_reported(left_out):
    body = """<div><head>The flood<note>Added later.</note></head>
    <p>It <choice><sic>rse</sic><corr>rose</corr></choice><note>At night.</note>.</p></div>
    <div type="commentary"><p>A late tale.</p></div>"""
    around = "<front><p>To my aunt.</p></front>", "<back><p>Index.</p></back>"
    assert {one[1:] for one in left_out("a.tei", tei(body, around=around))} == {
        ("The Weir", Reason.FRONT_MATTER),
        ("To my aunt.", Reason.FRONT_MATTER),
        ("The flood", Reason.HEADING),
        ("Added later.", Reason.FOOTNOTE),
        ("rse", Reason.OTHER_READING),
        ("At night.", Reason.FOOTNOTE),
        ("A late tale.", Reason.EDITORIAL),
        ("Index.", Reason.EDITORIAL),
    }


def test_paragraphs_are_split_and_keep_their_numbers_and_ids(cited):
    body = """<div n="4"><p n="7">It rose. It fell.</p><p>He ran.</p>
    <p xml:id="end">He hid.</p></div>
    <div n="5"><p><s n="1">He woke. Why?</s> <s n="2" xml:id="s9">He ate.</s></p></div>"""
    assert cited(body) == [
        ("4:7a", "chapter 4, paragraph 7", "It rose."),
        ("4:7b", "chapter 4, paragraph 7", "It fell."),
        ("a:3", "chapter 4, paragraph 8", "He ran."),
        ("end", "chapter 4, paragraph 9", "He hid."),
        ("5:1", "5:1", "He woke. Why?"),
        ("s9", "5:2", "He ate."),
    ]


@pytest.mark.parametrize(
    "verses",
    [
        '<ab n="1">It rose. It fell.</ab><ab n="2">He ran.</ab>',
        '<ab n="4:1">It rose. It fell.</ab><ab n="4:2">He ran.</ab>',
        '<p><seg n="1">It rose. It fell.</seg> <seg n="2">He ran.</seg></p>',
        '<div type="textpart" subtype="verse" n="1"><p>It rose.</p><p>It fell.</p></div>'
        '<div type="verse" n="2"><l n="9">He</l><l n="10">ran.</l></div>',
        '<p n="1"><milestone unit="verse" n="1"/>It rose.</p>'
        '<p n="2">It fell. <milestone unit="verse" n="2"/>He ran.</p>',
    ],
)
def test_a_verse_is_one_passage_however_it_is_marked(cited, verses):
    body = f'<div type="edition" n="urn:x"><div type="chapter" n="4">{verses}</div></div>'
    assert cited(body) == [("4:1", "4:1", "It rose. It fell."), ("4:2", "4:2", "He ran.")]


def test_numbered_lines_are_passages(cited):
    body = '<div type="book" n="2"><lg><l n="1">The river rose</l><l n="2">and fell.</l></lg></div>'
    assert cited(body) == [
        ("2:1", "book 2, line 1", "The river rose"),
        ("2:2", "book 2, line 2", "and fell."),
    ]


def test_lines_that_restart_are_cited_with_their_stanza(cited):
    body = '<lg n="1"><l n="1">It rose</l></lg><lg n="2"><l n="1">It fell</l></lg>'
    assert cited(body) == [("1:1", "1:1", "It rose"), ("2:1", "2:1", "It fell")]


def test_a_quoted_rhyme_leaves_the_printed_lines_alone(cited):
    body = '<p><lb n="7"/>He sang.</p><lg><l><lb/>Run home.</l></lg><p><lb/>He ran.</p>'
    assert [locator.rpartition("line ")[2] for _, locator, _ in cited(body)] == ["7", "8", "9"]


def test_lines_with_few_numbers_are_counted_and_read_as_sentences(cited):
    body = '<lg><l>The river rose</l><l>And fell.</l><l n="20">He ran</l><l>Away.</l></lg>'
    assert [one[1:] for one in cited(body)] == [
        ("line 18–19", "The river rose And fell."),
        ("line 20–21", "He ran Away."),
    ]


def test_pages_and_printed_lines_locate_each_sentence(cited):
    body = '<pb n="12r"/><p><lb n="1"/>It rose. It <lb/>fell. <pb n="12v"/>He ran. <pb/>He hid.</p>'
    assert [locator for _, locator, _ in cited(body)] == [
        "page 12r, line 1",
        "page 12r, line 1–2",
        "page 12v",
        "paragraph 1",
    ]


def test_a_division_with_no_number_is_cited_by_its_heading(cited):
    body = """<div><head>The Weir.</head><p>It rose.</p></div>
    <div><head>The Fox</head><p>He hid.</p><p>He ate.</p></div>"""
    assert [locator for _, locator, _ in cited(body)] == [
        "The Weir, paragraph 1",
        "The Fox, paragraph 1",
        "The Fox, paragraph 2",
    ]


def test_a_number_used_twice_loses_no_text(cited):
    body = '<div><ab n="1">It rose.</ab></div><div><ab n="1">It fell.</ab></div>'
    assert cited(body) == [("1", "1", "It rose."), ("1 (2)", "1", "It fell.")]


def test_a_speech_has_its_speaker(said):
    body = """<stage>Enter Ann.</stage><sp><speaker>Ann</speaker>
    <p>It rose <stage>(weeping)</stage> fast.</p></sp><u who="#Bo">I ran.</u>"""
    assert [(one[0], one[3]) for one in said("a.xml", tei(body))] == [
        (None, "Enter Ann."),
        ("Ann", "It rose fast."),
        ("Bo", "I ran."),
    ]


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ("The Fox", ["He hid.", "He ate."]),
        ("book 1", ["It rose.", "It fell."]),
        ("book 2#chapter 2", ["He ate."]),
        ("moral", ["He ate."]),
        ("pages 8-9", ["It fell.", "He hid."]),
    ],
)
def test_part_of_an_edition(texts, part, expected):
    body = """<div type="book" n="1"><head>The Weir</head><p>It rose. <pb n="8"/>It fell.</p></div>
    <div type="book" n="2"><head>The Fox</head><head>A fable</head>
    <div type="chapter" n="1"><p>He hid.</p></div><pb n="10"/>
    <div type="chapter" n="2"><div xml:id="moral"><p>He ate.</p></div></div></div>"""
    assert texts("a.xml", tei(body), part=part) == expected


def test_each_text_of_a_corpus_is_a_telling(rows):
    members = tei("<p>It rose.</p>", "Miller") + tei("<p>It fell.</p>", attributes='xml:id="B"')
    corpus = f"<teiCorpus {NAMESPACE}><teiHeader/>{members}</teiCorpus>"
    assert rows("a.xml", corpus) == [("Miller", "Miller:1", "It rose."), ("B", "B:1", "It fell.")]
    assert rows("a.xml", corpus, part="Miller") == [("Miller", "Miller:1", "It rose.")]


@pytest.mark.parametrize(("stated", "expected"), [("grc", "grc"), ("ger", "de"), ("x-?", "en")])
def test_the_language_is_that_of_most_of_the_text(save, stated, expected):
    words = '<foreign xml:lang="la">Ecce</foreign>, the river rose over the mill in the night.'
    document = tei(f'<div xml:lang="{stated}"><p>{words}</p></div>', attributes='xml:lang="fr"')
    assert read(save("a.xml", document))[0].language == expected


def test_the_older_version_is_read_and_its_dtd_is_not_fetched(texts):
    old = '<!DOCTYPE TEI.2 SYSTEM "tei2.dtd"><TEI.2><text><body><div1><p>Ren&eacute; ran.</p>'
    assert texts("a.xml", f"\n{old}</div1></body></text></TEI.2>") == ["René ran."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (tei("<p>It rose."), "not well-formed"),
        (tei("<p><note>All a note.</note></p>"), "no text"),
        (tei("<hi>" * 200 + "</hi>" * 200), "nesting limit"),
        ('<!DOCTYPE TEI [<!ENTITY a SYSTEM "b.txt">]>' + tei("<p>&a;</p>"), "entities"),
        ("<book><para>It rose.</para></book>", "TEI, OSIS, USX and CAT-XML"),
    ],
)
def test_refusals_name_the_cause_and_suggest_no_plain_text(refusal, content, cause):
    message = refusal("a.xml", content)
    assert cause in message and "txt" not in message
