"""Stated times, carried through an account and set beside the others'."""

from dataclasses import replace

import pytest

from storystitch import InputError
from storystitch.app.planning import analyse_as
from storystitch.times.statements import typed_time
from storystitch.times.story_clock import story_clock
from testimony.accounts import account, event_of, own_order, stitched


def times(*texts, told_on=None):
    accounts = [replace(account(n, t), date=told_on) for n, t in zip("abc", texts, strict=False)]
    clock = story_clock(analyse_as(accounts, "testimony"), {})
    return [
        clock.value(r.minute, r) if r.on_the_clock else clock.day(r.minute, r.minute, r)
        for r in clock.readings
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "On 3 May 1921 we left at 11.50 p.m.\nTwenty minutes later the axle broke.\n"
            "Help came at half past two.\nNext morning we walked home.",
            ["1921-05-03T23:50", "1921-05-04T00:10", "1921-05-04T02:30", "1921-05-04"],
        ),
        (
            "We left on Friday at 9 p.m.\nThe next day we rested.\nTwo days later we went on.",
            ["XXXX-WXX-5T21:00", "XXXX-WXX-6", "XXXX-WXX-1"],
        ),
        ("We left at one o'clock on Friday night.", ["XXXX-WXX-6T01:00"]),
        ("We left at midnight on Friday, 31 December.", ["XXXX-01-01T00:00"]),
        ("We left at ten o'clock.\nWe crashed at 1 a.m.", ["T22:00", "T01:00"]),
        ("We crashed at 1 a.m.\nWe set out at 10 p.m.", ["T01:00", "T22:00"]),
        ("We left at ten o'clock.", [None]),
        ("On Friday we left at ten o'clock.", ["XXXX-WXX-5"]),
        ("Did you leave at 9 p.m.? | Yes.", ["T21:00"]),
        ("We left on 31 April.", []),
    ],
)
def test_an_account_is_carried_forward(text, expected):
    assert times(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "We were due at 9 p.m.",
        "We waited until 9 p.m. on Friday.",
        "The bus will leave at 9 p.m.",
        'He said, "The bell rang at 9 p.m."',
        "Did you leave at 9 p.m.? | No, sir.",
        "Ten minutes later we left.",
        "Yesterday we left.",
    ],
)
def test_a_time_that_dates_nothing_is_not_used(text):
    assert times(text) == []


def test_later_counts_only_from_a_time_that_was_just_given():
    text = "We left at 9 p.m.\n" + "We walked on.\n" * 5 + "Ten minutes later it rained."
    assert times(text) == ["T21:00"]


def test_a_witness_lends_the_day_and_its_half_to_another():
    found = times("On Friday the mill blew up at 11.30 p.m.", "I woke at a quarter to twelve.")
    assert found == ["XXXX-WXX-5T23:30", "XXXX-WXX-5T23:45"]


def test_a_day_in_the_background_is_not_carried():
    found = times(
        "It had snowed on Thursday.\nThe mill blew up at 11.30 p.m.",
        "At 11.40 p.m. on Friday I woke.",
    )
    assert found == ["XXXX-WXX-4", "XXXX-WXX-5T23:30", "XXXX-WXX-5T23:40"]


def test_last_night_counts_from_the_day_of_the_telling():
    assert times("Last night I woke at 11 p.m.", told_on="2020-03-01") == ["2020-02-29T23:00"]


def test_an_event_between_two_times_has_bounds_and_no_clock_time():
    timeline = stitched(
        a="On Friday we left at about 11.30 p.m.\nThe axle broke.\nAt 2 a.m. a cart stopped."
    )
    left, broke = (event_of(timeline, id).timing for id in ("a1", "a2"))
    assert (left.date, left.basis, left.earliest) == ("XXXX-WXX-5T23:30", "stated", broke.earliest)
    assert (broke.date, broke.basis) == (None, "carried")
    assert (broke.earliest, broke.latest) == ("XXXX-WXX-5T23:15", "XXXX-WXX-6T02:00")
    assert [timeline.words(span) for span in broke.sources] == ["Friday", "11.30 p.m.", "2 a.m."]
    events = [event for one in timeline.to_dict()["episodes"] for event in one["events"]]
    assert [event["date"] for event in events] == ["XXXX-WXX-5T23:30", None, "XXXX-WXX-6T02:00"]


@pytest.mark.parametrize(
    "typed",
    ["1921-05-03T09:05", "1921-05-03 9:05", "3 May 1921, 9.05 a.m.", "Tuesday 3 May 1921 at 09:05"],
)
def test_a_typed_time_is_read(typed):
    said = typed_time(typed)
    assert (said["year"], said["month_day"]) == (1921, (5, 3))
    assert (said["clock"].minutes, said["clock"].half_known) == (545, True)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "soon",
        "1921",
        "1921-02-30",
        "25:00",
        "9 o'clock",
        "next day",
        "Friday 3 May 1921",
        "03/04/2022",
        "June 2023",
    ],
)
def test_a_typed_time_that_is_unclear_is_refused(typed):
    with pytest.raises(InputError):
        typed_time(typed)


def bounds(timeline, passage):
    timing = event_of(timeline, passage).timing
    return timing.earliest, timing.latest, [span.passage for span in timing.sources]


def test_each_bound_cites_the_witness_who_gives_it():
    text = "The ferry struck the rock at {}.\nThe engines stopped.\nThe rescue boat arrived at {}."
    timeline = stitched(
        ann=text.format("about 11.15 P. M", "4 o'clock"),
        bob=text.format("20 minutes of 12", "6 o'clock"),
    )
    assert bounds(timeline, "ann2") == ("T23:00", "T06:00", ["ann1", "bob3"])


@pytest.mark.parametrize(
    ("ann", "bob", "by", "since"),
    [
        ("9 a.m.", "9 p.m.", ("T21:00", "bob2"), ("T09:00", "ann2")),
        ("9 p.m.", "7 a.m.", ("T21:00", "ann2"), ("T07:00", "bob2")),
        ("11.50 p.m.", "12.10 a.m.", ("T00:10", "bob2"), ("T23:50", "ann2")),
    ],
)
def test_a_bound_holds_whichever_witness_is_right(ann, bob, by, since):
    text = "The ferry left the pier.\nThe ferry struck the rock at {}\nThe ferry sank."
    timeline = stitched(ann=text.format(ann), bob=text.format(bob))
    assert bounds(timeline, "ann1") == (None, by[0], [by[1]])
    assert bounds(timeline, "ann3") == (since[0], None, [since[1]])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The ferry did not strike the rock at 11 p.m.", []),
        ("The ferry didn't leave on Friday at 11 p.m.", []),
        ("Nobody left at 11 p.m.", []),
        ("It was not 11 p.m. when the ferry struck.", []),
        ("It is not true that the ferry struck at 11 p.m.", []),
        ("I deny that the ferry struck at 11 p.m.", []),
        ("The ferry struck at 10 p.m., not at 11 p.m.", ["T22:00"]),
        ("The ferry did not strike at 11 p.m. but at 10 p.m.", ["T22:00"]),
        ("At 11 p.m. the lamp did not burn.", ["T23:00"]),
        ("I was not asleep when the ferry struck at 11 p.m.", ["T23:00"]),
        ("A man I did not know came at 11 p.m.", ["T23:00"]),
        ("Did it not strike at 11 p.m.? | Yes.", ["T23:00"]),
    ],
)
def test_a_denied_time_dates_nothing(text, expected):
    assert times(text) == expected


def test_a_denied_time_is_not_carried_on():
    timeline = stitched(a="The ferry did not strike the rock at 11 p.m.\nThe ferry sank.")
    assert not any(event.timing for event in timeline.events)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In June 2023 I sued.\nI left in early 2024.", ["2023-06", "2024"]),
        ("On 25/04/2022 I sued.\nOn 04/26/2022 I left.", ["2022-04-25", "2022-04-26"]),
        ("On 03/04/2022 I sued.\nOn 03.04.2022 I left.", []),
        ("On 3 May 2021 I left.\nOn 03/04/2022 at 9 p.m. I fell.", ["2021-05-03", "T21:00"]),
        (
            "On 3 May 2021 I left.\nIn 2023 I sued.\nAt 9 p.m. I fell.",
            ["2021-05-03", "2023", "T21:00"],
        ),
        ("In June 2023 I sued.\nThe next day I left.", ["2023-06"]),
        ("I paid the June 2023 invoice.\nIt sank in 2000 feet of water.", []),
    ],
)
def test_a_date_is_read_no_more_exactly_than_it_is_given(text, expected):
    assert times(text) == expected


def test_months_and_years_date_and_order_events():
    timeline = stitched(a="In June 2023 I sued.\nIn March 2021 I signed the lease.")
    assert [event.timing.date for event in timeline.events] == ["2021-03", "2023-06"]
    assert not any("dated" in notice for notice in timeline.notices)


def test_a_year_is_not_ordered_against_a_day_that_has_none():
    timeline = stitched(a="In March 2021 I signed the lease.\nOn 3 April I moved.\nI slept.")
    assert own_order(timeline, "a") == ["a1", "a2", "a3"]


@pytest.mark.parametrize("date", ["03/04/2022", "04-25-2022", "June", "the summer of 2021"])
def test_a_date_that_is_passed_over_draws_a_notice(date):
    timeline = stitched(a=f"{'On' if date[0].isdigit() else 'In'} {date} the roof leaked.")
    assert not any(event.timing for event in timeline.events)
    assert sum(f"“{date}”" in notice for notice in timeline.notices) == 1


def test_an_unread_date_takes_no_bound_from_its_neighbours():
    timeline = stitched(a="In June 2023 I sued.\nOn 03/04/2022 the roof leaked.")
    assert event_of(timeline, "a2").timing is None
