"""Markup is read as its format, whatever the file is called."""

import io
import sys

import pytest
from files.test_epub import epub
from files.test_scripture import osis
from files.test_tei_input import tei
from files.test_word_processors import flat_odt, odt, rtf

from storystitch.ingest.files import read

MARKUP = {
    "tei": f"<?xml version='1.0'?>\n<!-- <html> -->{tei('<p>It rose.</p>')}",
    "osis": osis('<verse osisID="Mill.1.1">It rose.</verse>'),
    "usfm": "\ufeff\\id MIL\r\n\\c 1\r\n\\v 1 It rose.",
    "usfm-excerpt": "\\s The flood\n\\p\n\\v 1 It rose.",
    "rtf": rtf(" It rose."),
    "fodt": flat_odt("<text:p>It rose.</text:p>"),
}
ZIPPED = {"odt": odt("<text:p>It rose.</text:p>"), "epub": epub("<p>It rose.</p>")}


@pytest.mark.parametrize("format", [*MARKUP, *ZIPPED])
def test_standard_input_and_a_file_with_no_suffix(format, texts, monkeypatch):
    content = ZIPPED.get(format) or MARKUP[format].encode()
    assert texts("tale", content) == ["It rose."]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert [one.text for one in read("-")[0].passages] == ["It rose."]


@pytest.mark.parametrize("format", MARKUP)
@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.doc"])
def test_markup_under_another_suffix(format, name, texts, caplog):
    assert texts(name, MARKUP[format]) == ["It rose."]
    assert ("markup, and was read as that format" in caplog.text) == (name != "a.doc")


def test_markup_is_read_as_text_only_on_request_and_with_a_warning(texts, caplog):
    assert texts("a.rtf", "{\\rtf1 It rose.}", input_format="txt") == ["{\\rtf1 It rose.}"]
    assert "markup was read as story" in caplog.text


@pytest.mark.parametrize("story", ["<Ann> It rose.", "\\o/ It rose.", "{It rose.}"])
def test_a_story_may_start_with_a_sign(texts, story):
    assert texts("a.txt", story) == [story]


def test_only_plain_text_is_offered_as_plain_text(refusal):
    assert "txt" in refusal("a.log", "It rose.")
    for content in "\\section{Flood} It \\emph{rose}.", "<b><p>It rose.</p></b>", b"\xd0\xcf\0":
        assert "txt" not in refusal("a.odd", content)
