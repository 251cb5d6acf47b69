from importlib.resources import files

import pytest

from languages.tellings import telling
from storystitch.graph.event_labels import phrase
from storystitch.ingest.analysis import analyse
from storystitch.lang.languages import language


def passage(code, text, **options):
    return analyse([telling("a", text, language=code)], **options)[0].passages[0]


def test_every_file_of_language_data_loads():
    codes = [
        one.name.partition(".")[0] for one in files("storystitch.lang").joinpath("data").iterdir()
    ]
    assert {code for code in codes if language(code).grammar} == {"de", "es", "fr", "nl", "pt"}


@pytest.mark.parametrize(
    ("code", "text", "verb", "agent", "patient"),
    [
        ("de", "Der Jäger hat den Wolf nicht gesehen.", "gesehen", "Der Jäger", "den Wolf"),
        ("fr", "La reine n'a pas ouvert la porte.", "ouvert", "La reine", "la porte"),
        ("es", "La abuela no abrió la puerta.", "abrió", "La abuela", "la puerta"),
        ("pt", "A avó não abriu a porta.", "abriu", "A avó", "a porta"),
        ("nl", "De koning heeft de deur niet geopend.", "geopend", "De koning", "de deur"),
    ],
)
def test_a_parser_finds_who_did_not_do_what(code, text, verb, agent, patient):
    [mention] = passage(code, text).mentions
    assert (mention.text, mention.negated) == (verb, True)
    assert {role.label: role.text for role in mention.roles} == {"agent": agent, "patient": patient}
    assert phrase(mention, text) == text[:-1]


def test_german_passives_helpers_and_shared_subjects():
    [stolen] = passage("de", "Die Gans wurde gestohlen.").mentions
    assert [(role.label, role.text) for role in stolen.roles] == [("patient", "Die Gans")]
    assert passage("de", "Er wird morgen kommen.").mentions[0].mode == "foretold"
    text = "Da kam ein Fuchs und holte die Gans."
    came, took = passage("de", text).mentions
    assert took.roles[0].text == "ein Fuchs"
    assert [phrase(one, text) for one in (came, took)] == ["Da kam ein Fuchs", "holte die Gans"]


def test_with_no_parser_a_passage_is_one_event_and_offsets_are_code_points():
    told = passage("zh", "𠮷田看见了狼。", aliases={"𠮷田": "Yoshida"})
    assert [(m.form, m.start, m.end) for m in told.mentions] == [("passage", 0, 7)]
    assert [(w.start, w.end, w.lemma) for w in told.words[:2]] == [(0, 2, "Yoshida"), (2, 3, "看")]


def test_words_that_look_english_are_not_read_as_english():
    [mention] = passage("sv", "Han sat vid en not och fick en hat.").mentions
    assert (mention.form, mention.negated, mention.roles) == ("passage", False, ())
