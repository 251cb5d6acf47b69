import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storystitch.ingest.news.datelines_and_boilerplate import dateline, is_boilerplate
from storystitch.times.comparing import days_of
from storystitch.times.finding import expressions
from storystitch.times.resolving import Calendar

from .articles import analysed

WEDNESDAY = "2024-04-10"


def times(text, published=WEDNESDAY, tense="past"):
    calendar = Calendar(published)
    return [calendar.time(found, text, tense) for found in expressions(text)]


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("in 2004", "DATE", "2004"),
        ("in December 2004", "DATE", "2004-12"),
        ("on Dec. 26, 2004", "DATE", "2004-12-26"),
        ("the 26th of December 2004", "DATE", "2004-12-26"),
        ("2004-12-26", "DATE", "2004-12-26"),
        ("26/12/2004", "DATE", "2004-12-26"),
        ("Wednesday 05/06/2024", "DATE", "2024-06-05"),
        ("in the 1980s", "DATE", "198X"),
        ("the summer of 2019", "DATE", "2019-SU"),
        ("last summer", "DATE", "2023-SU"),
        ("yesterday", "DATE", "2024-04-09"),
        ("on Tuesday", "DATE", "2024-04-09"),
        ("on Wednesday", "DATE", "2024-04-10"),
        ("last Wednesday", "DATE", "2024-04-03"),
        ("next Monday", "DATE", "2024-04-15"),
        ("Tuesday last week", "DATE", "2024-04-02"),
        ("in November", "DATE", "2023-11"),
        ("in March last year", "DATE", "2023-03"),
        ("on 29 February", "DATE", "2024-02-29"),
        ("last week", "DATE", "2024-W14"),
        ("over the weekend", "DATE", "2024-W14-WE"),
        ("last month", "DATE", "2024-03"),
        ("three years ago", "DATE", "2021"),
        ("two days ago", "DATE", "2024-04-08"),
        ("last night", "TIME", "2024-04-09"),
        ("at 8.40pm on Saturday", "TIME", "2024-04-06T20:40"),
        ("at 12:15 a.m. Monday", "TIME", "2024-04-08T00:15"),
        ("July 03 , 2013 6 : 22AM", "TIME", "2013-07-03T06:22"),
        ("for twenty-two hours", "DURATION", "PT22H"),
        ("for a few weeks", "DURATION", "PXW"),
        ("every two years", "SET", "P2Y"),
        ("on 31 February 2020", "DATE", None),
        ("several years ago", "DATE", None),
    ],
)
def test_a_time_keeps_the_precision_given(text, kind, value):
    assert [(time.type, time.value) for time in times(text)] == [(kind, value)]


@pytest.mark.parametrize(
    "text",
    [
        "Up to 20 may die.",
        "They march on the capital.",
        "A second blast followed.",
        "A 22-year-old man.",
        "A crowd of 2000 people.",
        "It cost $1999.",
        "He told the Daily Lantern.",
    ],
)
def test_words_that_only_look_like_times(text):
    assert times(text) == []


def test_tense_says_which_monday():
    fragment = analysed("The trial opened on Monday.", "The trial will resume on Monday.")
    assert [p.times[0].value for p in fragment.passages] == ["2024-04-08", "2024-04-15"]


def test_later_counts_from_the_day_last_named():
    found = times("It sank on 3 March 2020 and was raised two days later.", published=None)
    assert [time.value for time in found] == ["2020-03-03", "2020-03-05"]


def test_a_vague_article_date_resolves_only_what_it_settles():
    found = times("It rained yesterday, as it did last year.", published="2024-04")
    assert [time.value for time in found] == [None, "2023"]


def test_with_no_date_relative_times_stay_unresolved_with_a_warning(caplog):
    with caplog.at_level(logging.WARNING):
        fragment = analysed("A dam burst on Tuesday, as one did in 1998.", date=None)
    assert [time.value for time in fragment.passages[0].times] == [None, "1998"]
    assert "a has no date" in caplog.text
    assert "Tuesday" in caplog.text


PIECES = """
    last next this the on at in of , - / : . May Sept. Feb 0 00 5 12 29 31 99 1500 2024 9999999999
    1.5 a few two million days week weekend year centuries ago later Monday night noon pm GMT
    winter every yesterday İ ſeptember
"""


@given(
    st.lists(st.sampled_from(PIECES.split()), max_size=12),
    st.sampled_from([" ", ""]),
    st.sampled_from([None, "0001", "2023-02", WEDNESDAY, "9999-12-31"]),
    st.sampled_from(["past", "present", "future"]),
)
def test_any_value_given_is_a_real_date(words, between, published, tense):
    text = between.join(words)
    for time in times(text, published, tense):
        assert text[time.start : time.end] == time.text
        if time.value and time.type in ("DATE", "TIME"):
            first, last = days_of(time.value)
            assert first <= last


@pytest.mark.parametrize(
    ("passages", "date"),
    [
        (["Dam bursts", "Tuesday, April 9, 2024"], "2024-04-09"),
        (["Last updated at 14:00 GMT, 9 April 2024"], "2024-04-09"),
        (["KESSARY, April 9, 2024 (Wire) - A dam burst."], "2024-04-09"),
        (["https://example.org/2024/04/09/dam"], "2024-04-09"),
        (["A dam burst on April 9, 1998, and it was never rebuilt."], None),
        (["https://example.org/2024/13/45/dam"], None),
    ],
)
def test_dateline(passages, date):
    assert dateline(passages, None) == date


def test_a_given_date_outranks_the_dateline():
    assert analysed("Published 9 April 2020", "A dam burst.").date == WEDNESDAY


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("http : / / example . org / dam - bursts - in - town", True),
        ("By Ann Roe and Tom Poe, Staff Writers", True),
        ("(Reporting by Ann Roe; Editing by Tom Poe)", True),
        ("Copyright 2024 Upland Wire.", True),
        ("Read more: how dams fail", True),
        ("By Tuesday the water had gone.", False),
        ("On 9 April 2024 the dam burst.", False),
        ("Dam Bursts On 9 April", False),
        ("www.example.org was shut down by the police.", False),
    ],
)
def test_boilerplate(text, expected):
    assert is_boilerplate(text) is expected
