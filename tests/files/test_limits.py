import json
import struct
from pathlib import Path

import pytest
from files.documents import pdf_file, word_xml, workbook, zip_file

from storystitch.errors import InputError
from storystitch.ingest.files import read
from storystitch.ingest.files.safe_xml import office_parts
from storystitch.ingest.validation import check_story
from storystitch.model import Fragment, Mention, Passage
from storystitch.support import limits


def past(limit):
    return limit.most + 1


def workbook_with(old, new):
    parts = office_parts(workbook({"Log": [["text"], ["It rose."]]}), "")
    sheet = "xl/worksheets/sheet1.xml"
    assert old in parts[sheet]
    return zip_file(parts | {sheet: parts[sheet].replace(old, new)})


def fragment_rows(count):
    return "".join(f"{json.dumps({'fragment': n, 'text': 'Oh.'})}\n" for n in range(count))


TOO_MUCH = [
    ("a.txt", limits.TEXT_LENGTH, lambda: "a" * past(limits.TEXT_LENGTH)),
    ("a.txt", limits.LINES, lambda: "Oh.\n" * past(limits.LINES)),
    ("a.txt", limits.PASSAGE_LENGTH, lambda: "on, " * limits.PASSAGE_LENGTH.most),
    ("a.txt", limits.PASSAGES, lambda: "We sank. " * past(limits.PASSAGES)),
    ("a.jsonl", limits.FRAGMENTS, lambda: fragment_rows(past(limits.FRAGMENTS))),
    ("a.json", limits.NESTING, lambda: "[" * 150 + "]" * 150),
    ("a.json", limits.NESTING, lambda: "[" * 100_000),
    ("a.md", limits.NESTING, lambda: ">" * 500 + " It rose."),
    ("a.html", limits.NESTING, lambda: "<div>" * 5000 + "It rose."),
    ("a.docx", limits.NESTING, lambda: word_xml("<p>" * 500 + "</p>" * 500)),
    ("a.docx", limits.MARKUP, lambda: word_xml("<p/>" * past(limits.MARKUP))),
    ("a.html", limits.PAGE_MARKUP, lambda: "<p>Oh.</p>" * past(limits.PAGE_MARKUP)),
    (
        "a.docx",
        limits.UNPACKED_SIZE,
        lambda: zip_file({"a.xml": bytes(past(limits.UNPACKED_SIZE))}),
    ),
    ("a.pdf", limits.PAGE_SIZE, lambda: pdf_file([b" " * past(limits.PAGE_SIZE)])),
    ("a.pdf", limits.UNPACKED_SIZE, lambda: pdf_file([b" " * past(limits.UNPACKED_SIZE)])),
    ("a.pdf", limits.PAGES, lambda: pdf_file([b""] * past(limits.PAGES))),
    ("a.csv", limits.CELLS, lambda: "id,text\n" + "," * past(limits.CELLS)),
    ("a.xlsx", limits.CELLS, lambda: workbook_with(b'<row r="2"', b'<row r="999999999"')),
]


@pytest.mark.parametrize(
    ("name", "limit", "content"), TOO_MUCH, ids=[f"{n} {limit.name}" for n, limit, _ in TOO_MUCH]
)
def test_a_refusal_names_the_limit(refusal, name, limit, content):
    assert f"{limit.name} limit of {limit.most:,}" in refusal(name, content())


def test_file_size(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(past(limits.FILE_SIZE))
    with pytest.raises(InputError, match=r"a\.txt is past the file size limit"):
        read(tmp_path)


def test_a_passage_of_just_the_limit_is_read(texts):
    text = "a" * limits.PASSAGE_LENGTH.most
    assert texts("a.csv", f"text\n{text}") == [text]


@pytest.mark.parametrize(
    ("limit", "fragments", "passages", "mentions"),
    [
        (limits.FRAGMENTS, limits.FRAGMENTS.most, 1, 1),
        (limits.PASSAGES, 2, limits.PASSAGES.most // 2, 1),
        (limits.MENTIONS, 2, 1, limits.MENTIONS.most // 2),
    ],
)
def test_a_story_may_reach_a_limit_but_not_pass_it(limit, fragments, passages, mentions):
    named = tuple(Mention(0, end, "Oh") for end in range(mentions))
    told = tuple(Passage(str(n), "Oh.", named) for n in range(passages))
    story = [Fragment(str(n), told) for n in range(fragments)]
    check_story(story)
    with pytest.raises(InputError, match=f"the {limit.name} limit"):
        check_story([*story, Fragment("b", told[:1])])


def test_an_archive_that_understates_its_size_is_refused(refusal):
    archive = bytearray(word_xml("<p/>" * 100_000))
    struct.pack_into("<I", archive, archive.rindex(b"PK\x01\x02") + 24, 50)
    assert "damaged" in refusal("a.docx", bytes(archive))


@pytest.mark.parametrize("declared", ['"ha"', 'SYSTEM "{other}"'])
def test_xml_entities_are_never_resolved(refusal, save, declared):
    doctype = f"<!DOCTYPE d [<!ENTITY e {declared.format(other=save('other', 'x').as_uri())}>]>"
    document = f"{doctype}<d><p><t>&e;</t></p></d>"
    assert "entities" in refusal("a.docx", zip_file({"word/document.xml": document}))
    assert "entities" in refusal("a.xlsx", workbook_with(b"<work", f"{doctype}<work".encode()))
    assert "entities" in refusal("a.xml", document.encode("utf-16"))


def test_a_web_page_resolves_no_entity(texts, save):
    doctype = f'<!DOCTYPE html [<!ENTITY e SYSTEM "{save("other", "secret").as_uri()}">]>'
    assert texts("a.xhtml", f"{doctype}<article><p>It rose &e;.</p></article>") == ["It rose &e;."]


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs" / "input.md").read_text(encoding="utf-8").lower()
    for limit in vars(limits).values():
        if isinstance(limit, limits.Limit):
            assert f"| {limit.name} | {limit.most:,} {limit.unit.lower()} |" in manual
