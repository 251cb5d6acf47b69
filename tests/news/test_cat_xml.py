import pytest

import storystitch
from storystitch.errors import InputError
from storystitch.export import plot_link_file
from storystitch.ingest.cat_xml import read_document, read_fragment

from .articles import article, stitched

SENTENCES = [
    "http : / / example . org / quake - hits",
    "A 6 . 1 - magnitude quake triggered a landslide at 7 : 37 a . m . , killing 1 , 200 .",
]
LAYERS = """
<Markables>
  <ACTION_OCCURRENCE m_id="1"><token_anchor t_id="17"/><token_anchor t_id="18"/></ACTION_OCCURRENCE>
  <ACTION_OCCURRENCE m_id="2"><token_anchor t_id="21"/></ACTION_OCCURRENCE>
  <TIME_DATE m_id="3" DCT="TRUE" value="2024-04-08"/>
</Markables>
<Relations>
  <PLOT_LINK relType="PRECONDITION"><source m_id="1"/><target m_id="2"/></PLOT_LINK>
</Relations>
"""


@pytest.fixture
def path(tmp_path):
    words = [(number, word) for number, text in enumerate(SENTENCES) for word in text.split()]
    tokens = "".join(
        f'<token t_id="{id_}" sentence="{sentence}">{word}</token>'
        for id_, (sentence, word) in enumerate(words, 1)
    )
    path = tmp_path / "quake.xml.xml"
    path.write_text(f"<Document>{tokens}{LAYERS}</Document>")
    return path


def test_text_is_written_out_as_a_person_would(path):
    [fragment] = storystitch.read([path])
    assert [passage.text for passage in fragment.passages] == [
        "http://example.org/quake-hits",
        "A 6.1-magnitude quake triggered a landslide at 7:37 a.m., killing 1,200.",
    ]
    assert list(fragment.mentions()) == []


def test_gold_layers_can_be_kept(path):
    document = read_document(path)
    span = document.markables["1"].span
    assert span.fragment == "quake"
    assert document.fragment.passages[1].text[span.start : span.end] == "magnitude quake"
    assert document.markables["3"].span is None
    [link] = document.relations
    assert (link.sources, link.targets, link.attributes["relType"]) == (
        ("1",),
        ("2",),
        "PRECONDITION",
    )


def test_plot_links_are_exported_in_the_corpus_tokens(path):
    lines = plot_link_file.render(stitched(read_fragment(path))).decode().splitlines()
    assert "18\t21\tPRECONDITION" in lines


def test_other_text_has_its_words_numbered_and_its_article_named():
    timeline = stitched(
        article("a", None, "It was late.", "The fire was caused by an explosion."),
        article("b", None, "It rained."),
    )
    assert "6\t11\tFALLING_ACTION\ta" in plot_link_file.render(timeline).decode().splitlines()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<Document><token", "not well-formed"),
        ("<feed><entry/></feed>", "no <token> elements"),
        (
            '<!DOCTYPE d [<!ENTITY e "x">]><d><token t_id="1" sentence="0">&e;</token></d>',
            "entities",
        ),
        ('<d><token t_id="x" sentence="0">A</token></d>', "token 1 needs"),
        (
            '<d><token t_id="1" sentence="0">A</token><token t_id="1" sentence="0">B</token></d>',
            "twice",
        ),
        (
            '<d><token t_id="1" sentence="0">A</token>'
            '<Markables><X m_id="1"><token_anchor t_id="9"/></X></Markables></d>',
            "names token '9'",
        ),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, cause):
    path = tmp_path / "bad.xml"
    path.write_text(content)
    with pytest.raises(InputError, match=f"bad.xml.*{cause}"):
        read_fragment(path)
