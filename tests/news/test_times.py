import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storystitch.export.date_wording import date_as_told
from storystitch.ingest.news.datelines_and_boilerplate import dateline, is_boilerplate
from storystitch.times.comparing import days_of
from storystitch.times.finding import expressions
from storystitch.times.resolving import Calendar

from .articles import analysed, article, stitched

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
        ("on 3-Feb-09", "DATE", "2009-02-03"),
        ("on 3-Feb-62", "DATE", "1962-02-03"),
        ("Mon Dec-19-05 03:49 PM", "TIME", "2005-12-19T15:49"),
        ("the day before yesterday", "DATE", "2024-04-08"),
        ("the day after tomorrow", "DATE", "2024-04-12"),
        ("the night before last", "TIME", "2024-04-08"),
        ("the year before last", "DATE", "2022"),
        ("on Monday the 1st.", "DATE", "2024-04-01"),
        ("on Monday, 3 April", "DATE", "2023-04-03"),
        ("on Saturday (July 24, 2004)", "DATE", "2004-07-24"),
        ("in about 640.", "DATE", "0640"),
        ("in 1066, they say", "DATE", "1066"),
        ("in AD 79", "DATE", "0079"),
        ("in 1500 BC", "DATE", None),
        ("at 6 in the evening on Sunday", "TIME", "2024-04-07T18:00"),
        ("on Sunday at ten at night", "TIME", "2024-04-07T22:00"),
        ("at half past seven on Sunday morning", "TIME", "2024-04-07T07:30"),
        ("at a quarter to six yesterday evening", "TIME", "2024-04-09T17:45"),
        ("at eleven o'clock last night", "TIME", "2024-04-09T23:00"),
        ("at five p.m. on Sunday", "TIME", "2024-04-07T17:00"),
        ("at five o'clock on Sunday", "TIME", "2024-04-07"),
        ("at 12:30 in the morning", "TIME", "2024-04-10T00:30"),
        ("at 2:37 pm (0737 GMT) on Tuesday", "TIME", "2024-04-09T14:37"),
        ("Jul 7 2012, 5:55p", "TIME", "2012-07-07T17:55"),
        ("for four and a half months", "DURATION", "P4.5M"),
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
        "Around 2000 troops marched in.",
        "Power failed in about 520 homes.",
        "The toll stood at five.",
        "Gunmen killed five in the evening.",
        "He scored with 4:08 left.",
        "It was signed by May Harlow.",
        "He told the Daily Lantern.",
    ],
)
def test_words_that_only_look_like_times(text):
    assert times(text) == []


def test_tense_says_which_monday():
    fragment = analysed("The trial opened on Monday.", "The trial will resume on Monday.")
    assert [p.times[0].value for p in fragment.passages] == ["2024-04-08", "2024-04-15"]


def values(*sentences, date=WEDNESDAY):
    return [time.value for p in analysed(*sentences, date=date).passages for time in p.times]


@pytest.mark.parametrize(
    ("sentence", "value"),
    [
        ("A spring tide on Friday may lift the hull.", "2024-04-12"),
        ("The ferry could sail on Monday.", "2024-04-15"),
        ("The inquest begins on Monday.", "2024-04-15"),
        ("The verdict is due on Monday.", "2024-04-15"),
        ("The minister is to visit on Monday.", "2024-04-15"),
        ("Police closed the square ahead of Saturday's march.", "2024-04-13"),
        ("A June 3 hearing was ordered.", "2023-06-03"),
        ("A May 3 hearing was ordered.", "2024-05-03"),
        ("The mayor could not be reached on Monday.", "2024-04-08"),
        ("The hull may have cracked on Monday.", "2024-04-08"),
        ("Engineers will study Tuesday's collapse.", "2024-04-09"),
    ],
)
def test_a_day_still_to_come(sentence, value):
    assert values(sentence) == [value]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from 9 May to 2 June 2017", "2017-05-09 2017-06-02"),
        ("from 28 December to 3 January 2020", "2019-12-28 2020-01-03"),
        ("from 28 December 2019 to 3 January", "2019-12-28 2020-01-03"),
        ("from 28 March until 15 April", "2024-03-28 2024-04-15"),
        ("between June and August last year", "2023-06 2023-08"),
        ("in February and March", "2024-02 2024-03"),
        ("on Tuesday 5, Wednesday 6 and Thursday 7 March", "2024-03-05 2024-03-06 2024-03-07"),
        ("on 5, 6 and 7 March 2019", "2019-03-05 2019-03-06 2019-03-07"),
        ("the 12-14 June 2019 talks", "2019-06-12 2019-06-14"),
        ("on March 5-7, 2019", "2019-03-05 2019-03-07"),
        ("on March 5, 6 and 7.", "2024-03-05 2024-03-06 2024-03-07"),
        ("On March 5, 19 people died.", "2024-03-05"),
        ("It sank on March 5 and 19 people died.", "2024-03-05"),
        ("It killed 3 and 7 March was set aside for mourning.", "2024-03-07"),
    ],
)
def test_a_range_or_list_shares_its_month_and_year(text, expected):
    assert [time.value for time in times(text)] == expected.split()


@pytest.mark.parametrize(
    ("sentences", "value"),
    [
        (["In 2012 a flood hit the mill.", "The flood came in March."], "2012-03"),
        (["In 2012 the mill flooded and it reopened in March."], "2012-03"),
        (["The wreck was found on 3 April 2011.", "Divers reached it in May."], "2011-05"),
        (["He was arrested in November 2011 and charged in January."], "2012-01"),
        (["The mill flooded in 2012.", "It reopened in March of the following year."], "2013-03"),
        (["The mill flooded in 2012.", "It reopened two years later."], "2014"),
        (["The mill flooded in 2012.", "It reopened the next day."], None),
        (["The mill, which was built in 1912, flooded in March."], "2024-03"),
        (["It was the worst flood since 2012.", "The mill closed in November."], "2023-11"),
        (["In 2012 she became mayor.", "She resigned in March."], "2024-03"),
    ],
)
def test_a_month_may_belong_to_a_year_named_earlier(sentences, value):
    assert values(*sentences)[-1] == value


def test_a_clock_time_waits_for_the_day_of_its_sentence():
    assert values("At 9 pm the river burst its banks on Sunday.")[0] == "2024-04-07T21:00"


@pytest.mark.parametrize(
    ("text", "published", "tense", "value"),
    [
        ("this winter", "2024-01-15", "present", "2023-WI"),
        ("this winter", "2023-12-15", "present", "2023-WI"),
        ("this winter", "2023-10-15", "future", "2023-WI"),
        ("this winter", WEDNESDAY, "past", "2023-WI"),
        ("last winter", "2024-01-15", "past", "2022-WI"),
        ("next winter", "2024-01-15", "future", "2024-WI"),
        ("this spring", "2023-12-15", "future", "2024-SP"),
        ("last weekend", "2024-04-07", "past", "2024-W13-WE"),
        ("this weekend", "2024-04-07", "future", "2024-W14-WE"),
    ],
)
def test_the_running_season(text, published, tense, value):
    assert [time.value for time in times(text, published, tense)] == [value]


def test_a_season_ends_on_its_last_day():
    ends = [str(days_of(one)[1]) for one in ("2023-SP", "2023-SU", "2023-FA", "2023-WI", "2024-WI")]
    assert ends == ["2023-05-31", "2023-08-31", "2023-11-30", "2024-02-29", "2025-02-28"]


@pytest.mark.parametrize(
    ("text", "value", "zone"),
    [
        ("at 9 pm EDT on Monday", "2024-04-08T21:00", "EDT"),
        ("on Monday at 0737 GMT", "2024-04-08T07:37", "GMT"),
        ("on Monday at 6:40 p.m. (GMT+8)", "2024-04-08T18:40", "GMT+8"),
        ("at 14:00 Greek time on Monday", "2024-04-08T14:00", "Greek time"),
        ("2024-04-08T21:00:00-04:00", "2024-04-08T21:00", "-04:00"),
        ("at 9 pm on Monday", "2024-04-08T21:00", None),
    ],
)
def test_a_time_keeps_its_zone(text, value, zone):
    assert [(time.value, time.zone) for time in times(text)] == [(value, zone)]


def test_qualified_dates_are_shown_so_and_in_order():
    sentences = (
        "The tower collapsed around 1790.",
        "Raiders burned the village in about 870.",
        "A flood destroyed the mill before 1600.",
        "Workers found the bell at about 9 pm GMT on Monday.",
        "The quarry closed in late 1950.",
    )
    timeline = stitched(article("a", WEDNESDAY, *sentences))
    shown = dict.fromkeys(date_as_told(one.development) for one in timeline.events)
    assert list(shown) == [
        "about 870",
        "before 1600",
        "around 1790",
        "late 1950",
        "8 Apr 2024, about 21:00 GMT",
    ]
    first = timeline.to_dict()["episodes"][0]["events"][0]
    assert (first["date"], first["qualifier"]) == ("0870", "about")


def test_a_bound_on_a_noun_is_not_one_on_its_date():
    [time] = analysed("They left after Tuesday's storm.").passages[0].times
    assert time.qualifier is None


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
    and to ( ) BC AD 520 about past five o'clock following that winter every yesterday İ ſeptember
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
        (["https://example.org/2024/apr/09/dam"], "2024-04-09"),
        (["https://example.org/dam-20240409"], "2024-04-09"),
        (["https://example.org/2024/04/dam"], "2024-04"),
        (["https://example.org/2024/04/dam", "Apr. 9 5:59 PM EDT"], "2024-04-09"),
        (["https://example.org/2024/04/09/dam", "09/04/2024"], "2024-04-09"),
        (["Ann Roe posted in Local News on Tuesday, April 9, 2024."], "2024-04-09"),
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
