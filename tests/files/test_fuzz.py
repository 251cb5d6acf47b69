"""Whatever a file holds, reading it gives sound fragments or an InputError."""

import csv
import io
import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from files.documents import pdf_file, word_xml, workbook, zip_file
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from storystitch.errors import InputError
from storystitch.ingest.files.read_options import ReadOptions
from storystitch.ingest.files.readers import read_source
from storystitch.ingest.files.running_text.sentences import split_sentences
from storystitch.ingest.files.safe_xml import office_parts
from storystitch.ingest.files.source_files import Source
from storystitch.times.typed_dates import parse_date

PIECES = [
    *("It", "rose", "Mr", "a", "I", "The End", "Chapter 2", "7:1", "7:2", "2013", "July"),
    *("text", "id", "date: ", "mentions", ". ", "\n\n", "---", "# ", "* ", "> ", "```"),
    *("<p>", "</p>", "<h1>", "<time>", "<!--", "&#1;"),
    *"12é船²-[]().!。,;:/\"'“  \t\n\n\r\f\xa0\xad\ufeff\x1b",
]
typed = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
KEYS = "text id fragment date mentions start end witnesses content tokens t rows name words verbs"
values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 5) | st.floats() | typed,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
    max_leaves=10,
)


def read_bytes(suffix, content):
    return read_source(Source(Path(f"a.{suffix}"), "a", content), None, ReadOptions())


def check(suffix, content):
    try:
        fragments = read_bytes(suffix, content)
    except InputError as error:
        assert f"a.{suffix}" in str(error)
        return
    assert len({fragment.name for fragment in fragments}) == len(fragments) > 0
    for fragment in fragments:
        assert len({passage.id for passage in fragment.passages}) == len(fragment.passages) > 0
        for passage in fragment.passages:
            assert fragment.name and passage.id and passage.text.strip().encode()
            for span in (*passage.mentions, *(r for m in passage.mentions for r in m.roles)):
                assert passage.text[span.start : span.end] == span.text != ""
            assert all(0 <= w.start < w.end <= len(passage.text) for w in passage.words)


@pytest.mark.parametrize("suffix", ["txt", "md", "csv", "json", "html"])
@settings(max_examples=250)
@given(start=st.sampled_from(["", "---\n", "id,text\n", "A\tB\n"]), text=typed)
def test_typed_text(suffix, start, text):
    check(suffix, (start + text).encode())


@pytest.mark.parametrize("suffix", ["txt", "csv", "json", "html"])
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf"]), st.binary())
def test_bytes(suffix, mark, content):
    check(suffix, mark + content)


@settings(max_examples=250)
@given(st.lists(values, min_size=1, max_size=2))
def test_json_of_any_shape(rows):
    check("jsonl", "\n".join(map(json.dumps, rows)).encode())


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(["Ann", "she", "ran", ".", '"', "", "\n", "a b"]), max_size=8),
    st.data(),
)
def test_predictions(words, data):
    tag = st.sampled_from(["O", "B-V", "I-V", "B-ARG0", "I-ARG0", "B-ARG2", ""])
    tags = data.draw(st.lists(tag, min_size=len(words), max_size=len(words)))
    span = st.integers(0, 4).flatmap(lambda n: st.sampled_from([(n, n), (n, n + 1)]))
    clusters = data.draw(st.lists(st.lists(span, max_size=3), max_size=2))
    both = {"words": words, "verbs": [{"tags": tags}], "document": words, "clusters": clusters}
    check("json", json.dumps(both).encode())


SPOKEN = [
    *("Q. ", "A. ", "Q ", "A ", "Mr. ORR. ", "MS. VANE: ", "Tull: ", "THE COURT:", "BY MR. ORR:"),
    *("1 ", "2 ", "3", "Page 4", "[00:00:04] ", "0:09", "[19/04/2024, 23:41] ", "<v Ida>", ">> "),
    *("It rose", "?", ".", "(", ")", "JO TULL, duly sworn", "--", " ", "\n", "\n", "\n\n", "\f"),
    *("\n\n2\n00:00:03,000 --> 00:00:04,000\n", "\n*CHI:\t", "[/]", "<", "\x151_2\x15", "@"),
]
OPENINGS = {"txt": "", "srt": "1\n00:00:01,000 --> 00:00:02,000\n", "cha": "@Begin\n*INV:\t"}


@pytest.mark.parametrize("suffix", OPENINGS)
@settings(max_examples=400)
@given(st.lists(st.sampled_from(SPOKEN), max_size=30).map("".join))
def test_transcripts(suffix, text):
    check(suffix, (OPENINGS[suffix] + text).encode())


SAMPLES = {
    "docx": word_xml("<p><r><t>It rose.</t></r></p>"),
    "xlsx": workbook({"Log": [["id", "text"], [1, "It rose."]]}),
    "pdf": pdf_file([["It rose."]]),
}


def damaged(content, at, patch):
    at %= len(content)
    return content[:at] + patch + content[at + len(patch) :]


@pytest.mark.parametrize("suffix", SAMPLES)
@given(st.integers(0, 10_000), st.binary(min_size=1, max_size=4))
def test_damaged_documents(suffix, at, patch):
    check(suffix, damaged(SAMPLES[suffix], at, patch))


@given(st.integers(0, 10_000), st.text("0129Aen-.", min_size=1, max_size=2))
def test_damaged_sheets(at, patch):
    parts, sheet = office_parts(SAMPLES["xlsx"], ""), "xl/worksheets/sheet1.xml"
    check("xlsx", zip_file(parts | {sheet: damaged(parts[sheet], at, patch.encode())}))


@settings(max_examples=300)
@given(typed)
def test_splitting_loses_and_adds_nothing(text):
    paragraph = " ".join(text.split())
    sentences = split_sentences(paragraph)
    assert all(sentence == sentence.strip() != "" for sentence in sentences)
    assert "".join(sentences).replace(" ", "") == paragraph.replace(" ", "")


@settings(max_examples=200)
@given(st.lists(typed.filter(str.strip), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_a_table_that_a_program_wrote_is_read_exactly(texts, delimiter):
    # A cell with a line break and then a tab looks like two rows typed by hand.
    assume(delimiter != "\t" or not any(re.search(r"[\r\n\f].*\t", text) for text in texts))
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    [fragment] = read_bytes("csv", table.getvalue().encode())
    assert [passage.text for passage in fragment.passages] == texts


@settings(max_examples=300)
@given(st.lists(st.sampled_from(["03", "31", "2013", "July", "pm", "1e9", "nan", *"1TZ:/-.,² "])))
def test_dates(pieces):
    with suppress(InputError):
        assert re.fullmatch(r"\d{4}(-\d\d){0,2}", parse_date("".join(pieces), ""))
