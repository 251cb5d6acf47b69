"""The TEI export, against the TEI Consortium's own schema and against the timeline."""

from dataclasses import replace
from importlib.resources import files

import pytest
from lxml import etree

import storystitch
from export import stories
from storystitch import export
from storystitch.support.display import printable

ID = "{http://www.w3.org/XML/1998/namespace}id"


@pytest.fixture(scope="module")
def schema():
    """Trafilatura carries the DTD of tei_corpus, which is a subset of tei_all."""
    return etree.DTD(str(files("trafilatura") / "data" / "tei_corpus.dtd"))


def exported(timeline):
    return etree.fromstring(export.render(timeline, "tei"))


def found(element, path):
    return element.xpath(path, namespaces={"t": "http://www.tei-c.org/ns/1.0"})


def named(document, pointers):
    ids = {f"#{block.get(ID)}": block.get("n") for block in found(document, "//t:ab")}
    return [ids[pointer] for pointer in pointers.split()]


@pytest.mark.parametrize("story", ["ferry", "flood", "inquest", "hostile"])
def test_it_is_valid_and_holds_every_passage_once(story, schema, request):
    timeline = request.getfixturevalue(story)
    document = exported(timeline)
    assert schema.validate(document), schema.error_log
    assert [
        (telling.get("n"), block.get("n"), "".join(block.itertext()))
        for telling in found(document, "//t:body/t:div")
        for block in found(telling, ".//t:ab")
    ] == [
        (printable(f.name), printable(p.id), printable(p.text))
        for f in timeline.fragments
        for p in f.passages
    ]
    pointers = " ".join(found(document, "//@target | //@corresp | //@resp")).split()
    assert set(pointers) <= {f"#{id}" for id in found(document, "//@xml:id")}


def test_a_lone_telling_has_no_empty_group_of_links(schema):
    document = exported(stories.timeline({"1 a": ["It {rained:1.1}."]}))
    assert schema.validate(document), schema.error_log
    assert found(document, "//t:linkGrp") == []


def test_parallels_have_their_agreement_and_confidence(ferry):
    first, *others = ferry.parallels
    unsure = replace(others[0], confidence=0.99999)
    parallels = replace(first, confidence=1.0, confirmed=True), unsure, others[1]
    document = exported(replace(ferry, parallels=parallels))
    assert [
        (*named(document, link.get("target")), *map(link.get, ("type", "subtype", "cert", "resp")))
        for link in found(document, "//t:linkGrp[@type='parallels']/t:link")
    ] == [
        ("Clerk:1", "Pilot:1", "differs", None, "1", "#corrector"),
        ("Clerk:2", "Pilot:4", "related", "conflict", "0.999", "#storystitch"),
        ("Clerk:3", "Pilot:3", "agrees", None, "0.55", "#storystitch"),
    ]


def test_episodes_set_their_passages_side_by_side(ferry):
    document = exported(ferry)
    sections = found(document, "//t:div[@type='synopsis']/t:div")
    assert [(s.get("type"), s.get("n"), *found(s, "t:head/text()")) for s in sections] == [
        ("episode", "1", "The crossing"),
        ("episode", "2", "The squall"),
        ("episode", "3", "Ashore"),
        ("episode", "4", "The bell"),
        ("unplaced", None, "Not on the timeline"),
    ]
    [row] = found(sections[2], ".//t:item")
    assert [named(document, ref.get("target")) for ref in row] == [["Clerk:4"], ["Pilot:5"]]
    assert found(sections[3], ".//t:item/@cert") == ["low"]
    [number, _] = found(document, "//t:div[@type='differences']/t:p")
    assert named(document, number.get("corresp")) == ["Clerk:1", "Pilot:1"]


def test_a_passage_cut_between_episodes_is_quoted_in_each(schema):
    document = exported(stories.timeline({"a": ["It {rained:1.1}, and the dam {broke:2.1}."]}))
    assert schema.validate(document), schema.error_log
    assert found(document, "//t:cit/t:quote/text()") == ["It rained, ", "and the dam broke."]


def test_speech_keeps_its_locator_speaker_and_question(inquest):
    document = exported(inquest)
    first, answer = found(document, "//t:div[@n='Keeper']/t:sp")
    assert found(first, "t:speaker/text() | t:ab/t:milestone/@n") == ["Mr. SALLOW", "14:3–4"]
    assert found(answer, "t:note[@type='question']/text()") == ["Was the lamp lit?"]
    assert "Keeper 14:3–4" in found(document, "//t:ref/text()")


def test_news_names_its_sources_and_links_the_reports_of_an_event(flood):
    document = exported(flood)
    assert found(document, "//t:bibl[t:title='Herald']/*/text() | //t:bibl[2]/t:date/@when") == [
        "Herald",
        "The Gull",
        "2021-03-04",
        "2021-03-04",
        "https://gull.example/toll",
    ]
    link = found(document, "//t:linkGrp[@type='events']/t:link")[0]
    assert named(document, link.get("target")) == ["Courier:1", "Herald:1", "Post:1"]


@pytest.mark.parametrize("name", ["ferry.xml", "ferry.tei", "ferry.tei.xml"])
def test_the_suffix_chooses_it_and_a_folder_does_not_read_it_back(name, ferry, tmp_path):
    ferry.export(tmp_path / name)
    assert etree.QName(etree.parse(tmp_path / name).getroot()).localname == "TEI"
    (tmp_path / "miller.txt").write_text("The river rose.")
    assert [fragment.name for fragment in storystitch.read(tmp_path)] == ["miller"]


def test_it_reads_back_as_its_tellings(inquest, tmp_path):
    def said(fragments):
        return [
            (f.name, p.id, p.text, p.speaker, p.question, p.locator or p.id)
            for f in fragments
            for p in f.passages
        ]

    inquest.export(tmp_path / "inquest.xml")
    assert said(storystitch.read(tmp_path / "inquest.xml")) == said(inquest.fragments)


def test_each_telling_states_its_language(ferry, schema):
    codes = {"Clerk": "de", "Pilot": "grc"}
    fragments = (replace(one, language=codes.get(one.name)) for one in ferry.fragments)
    document = exported(replace(ferry, fragments=tuple(fragments)))
    assert schema.validate(document), schema.error_log
    assert found(document, "//t:div[@type='telling']/@xml:lang") == ["de", "grc"]
