"""Seeing what is read, and reading one tale of a book."""

import json
from pathlib import Path

import pytest

from cli.invoking import refusal

BOOK = """Copy this freely.
*** START OF THE PROJECT GUTENBERG EBOOK RIVER TALES ***

THE MILL

A mill stood idle.[1]

THE WEIR

An eel lived by the weir.[2] A heron
caught the eel.

*** END OF THE PROJECT GUTENBERG EBOOK RIVER TALES ***
"""


@pytest.fixture(autouse=True)
def books(cli):
    Path("a.txt").write_text(BOOK)
    Path("b.md").write_text("# Pike\n\nA pike bit me.\n\n# Eels\n\nA heron caught an eel.")


def test_a_dry_run_shows_the_passages_and_what_is_left_out(cli):
    done = cli("ingest", "eels", "a.txt", "--part", "The Weir", "--dry-run")
    assert [" ".join(line.split())[:60] for line in done.out.splitlines()] == [
        "a: 2 passages",
        "id locator text",
        "a:1 line 10 An eel lived by the weir.",
        "a:2 line 10–11 A heron caught the eel.",
        "",
        "Left out 32 words: header and licence (23), text outside the",
        "file place reason text",
        "a.txt line 1–2 header and licence Copy this freely. *** STAR",
        "a.txt line 4–6 text outside the part THE MILL A mill stood i",
        "a.txt line 8 headings THE WEIR",
        "a.txt line 10 note marks [2]",
        "a.txt line 13 header and licence *** END OF THE PROJECT GUTE",
    ]
    assert (done.status, done.err) == (0, "Nothing was stored.\n")


def test_one_command_takes_a_tale_from_each_book(cli):
    done = cli("run", "a.txt#The Weir", "b.md#Eels", "-o", "-")
    fragments = json.loads(done.out)["fragments"]
    assert [p["locator"] for one in fragments for p in one["passages"]] == [
        *("line 10", "line 10–11", "line 7")
    ]
    assert done.err.count("Left out") == 1


def test_compare_says_once_what_it_left_out(cli):
    done = cli("compare", "a.txt#The Weir", "b.md#Eels")
    assert (done.status, done.err.count("Left out")) == (0, 1)


def test_a_book_is_not_overwritten_by_the_export_of_its_part(cli):
    assert "part of the input" in refusal(cli("run", "b.md#Eels", "-o", "b.md"))
