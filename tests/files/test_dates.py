import pytest

from storystitch.errors import InputError
from storystitch.times.typed_dates import parse_date


@pytest.mark.parametrize(
    "typed",
    [
        "2013-07-22",
        "2013/7/22",
        "2013.07.22",
        "20130722",
        "2013-07-22T23:59:59Z",
        "2013-07-22T23:59:59.120-08:00",
        "2013-07-22 00:00:00+0700",
        "22/07/2013",
        "7/22/13",
        "22.07.2013",
        "7/22/2013 9:05 PM",
        "22 July 2013",
        "22nd of July, 2013",
        "22-Jul-13",
        "July 22, 2013",
        "Jul. 22 2013",
        "Monday,\xa0July 22, 2013 at 4:05 p.m. EDT",
        "Mon, 22 Jul 2013 14:05:00 GMT",
        "Mon Jul 22 14:05:00 UTC 2013",
        "14:05 JUL 22 2013",
    ],
)
def test_usual_spellings(typed):
    assert parse_date(typed, "here") == "2013-07-22"


@pytest.mark.parametrize(
    ("typed", "date"),
    [("2004", "2004"), ("2004-12", "2004-12"), ("Dec 2004", "2004-12"), ("12/2004", "2004-12")],
)
def test_precision_is_kept(typed, date):
    assert parse_date(typed, "here") == date


@pytest.mark.parametrize("typed", ["03/04/2013", "3.4.13", "Wed 03-04-2013 10:00"])
def test_an_ambiguous_date_needs_an_order(typed):
    with pytest.raises(
        InputError, match=r"here: .* ambiguous.*2013-04-03.*2013-03-04.*-date-order"
    ):
        parse_date(typed, "here")
    assert parse_date(typed, "here", "dmy") == "2013-04-03"
    assert parse_date(typed, "here", "mdy") == "2013-03-04"


def test_a_day_that_equals_its_month_is_not_ambiguous():
    assert parse_date("04/04/2013", "here") == "2013-04-04"


@pytest.mark.parametrize(
    "typed", ["yesterday", "July 22", "Monday", "2013-02-30", "13/13/2013", "41477", "10:30", "77"]
)
def test_no_date_is_invented(typed):
    with pytest.raises(InputError, match="is not a date"):
        parse_date(typed, "here")
