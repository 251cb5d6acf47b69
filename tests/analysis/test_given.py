"""Fragments that a program makes itself."""

import datetime

import pytest

from storystitch import Fragment, InputError, Passage, stitch

FIRE = [Passage("1", "A fire killed two people on Monday.")]


@pytest.mark.parametrize("date", ["2024-03-05", "5 March 2024", datetime.date(2024, 3, 5)])
def test_a_date_is_read_as_in_a_file(date):
    timeline = stitch([Fragment("a", FIRE, date=date)], kind="news")
    assert timeline.fragments[0].date == "2024-03-05"
    assert "2024-03-04" in {event.development.date for event in timeline.events}


@pytest.mark.parametrize(
    ("fragments", "cause"),
    [
        (["tellings/"], "'tellings/' is not a Fragment. Use storystitch.read"),
        ("tellings/", "'tellings/' is not a Fragment"),
        ([Fragment("a", ["It burned."])], "'a': 'It burned.' is not a Passage"),
        ([Fragment("a", [Passage(1, "It burned.")])], "passage 1: its id and text must be strings"),
        ([Fragment(7, FIRE)], "its name, url, outlet and language must be strings"),
        ([Fragment("a", FIRE, date="soon")], "Fragment 'a'.*soon"),
    ],
)
def test_a_mistake_is_named(fragments, cause):
    with pytest.raises(InputError, match=cause):
        stitch(fragments)


def test_aliases_are_a_mapping():
    with pytest.raises(InputError, match="aliases must map"):
        stitch([Fragment("a", FIRE)], aliases=["I=Reyes"])
