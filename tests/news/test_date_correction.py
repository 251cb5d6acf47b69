"""The `date` correction in news."""

import networkx as nx
import pytest

import storystitch
from storystitch import CorrectionError, InputError
from storystitch.app.planning import analyse_as
from storystitch.corrections import make
from storystitch.model import Correction, Timing

from .articles import article, event, position, stitched


@pytest.fixture(scope="module")
def dated():
    articles = analyse_as(
        [
            article(
                "a",
                "2024-04-08",
                "An earthquake struck Tarvia on Monday.",
                "Rescuers searched the rubble, police said.",
                "A bridge collapsed in 1998.",
                "The mayor said so.",
                "Tarvia is a small town.",
            ),
            article(
                "b",
                "2024-04-09",
                "An earthquake struck Tarvia on Monday.",
                "Police arrested a builder on Tuesday.",
            ),
        ],
        "news",
    )

    def correct(*rulings):
        made = [
            Correction("date", one[0], title=one[1]) if len(one) == 2 else Correction(*one)
            for one in rulings
        ]
        return stitched(*articles, corrections=made)

    return correct


@pytest.mark.parametrize(
    ("when", "value"),
    [
        ("2001-02-03", "2001-02-03"),
        ("3 February 2001", "2001-02-03"),
        ("2001-02-03 20:40", "2001-02-03T20:40"),
        ("2001-02", "2001-02"),
        ("February 2001", "2001-02"),
        ("2001", "2001"),
    ],
)
def test_a_date_outranks_the_article_and_reorders_the_path(dated, when, value):
    timeline = dated(("b2", when))
    arrest, quake = event(timeline, "arrested", "b2"), event(timeline, "struck", "a1")
    assert (arrest.development.date, arrest.timing) == (value, Timing(value, "corrected"))
    assert position(timeline, "collapsed", "a3") < timeline.events.index(arrest)
    assert nx.has_path(nx.DiGraph(timeline.order), arrest.id, quake.id)
    assert quake.timing is None


def test_one_mention_dates_an_event_that_other_articles_tell(dated):
    quake = event(dated(("a1@struck", "2024-04-20")), "struck", "b1")
    assert (quake.development.date, len(quake.mentions)) == ("2024-04-20", 2)


def test_the_newest_date_wins(dated):
    timeline = dated(("b2", "2001"), ("b2@arrested", "2030"))
    assert timeline.events[-1] == event(timeline, "arrested", "b2")
    assert timeline.events[-1].development.date == "2030"


def test_what_is_dated_apart_is_not_merged(dated):
    timeline = dated(("a1", "2024-04-08"), ("b1", "2024-03-01"))
    dates = [event(timeline, "struck", one).development.date for one in ("a1", "b1")]
    assert dates == ["2024-04-08", "2024-03-01"]


@pytest.mark.parametrize(("clock", "search_first"), [("08:00", True), ("20:00", False)])
def test_clock_times_order_a_day(dated, clock, search_first):
    timeline = dated(("a2", f"2024-04-09 {clock}"), ("b2", "2024-04-09 12:00"))
    first = position(timeline, "searched", "a2") < position(timeline, "arrested", "b2")
    assert first == search_first


def test_a_passage_with_no_placed_event_gets_one(dated):
    before, after = dated(), dated(("a4", "1990-01-01"), ("a2", "2024-04-09"))
    assert event(before, "said", "a4") in before.unplaced
    assert after.events[0] == event(after, "said", "a4")
    assert event(after, "said", "a2") in after.unplaced


def test_a_passage_with_no_event_takes_a_date_and_says_so(dated):
    timeline = dated(("a5", "1990-01-01"))
    assert timeline.suspended == ()
    assert any("a5 names no event" in notice for notice in timeline.notices)


def test_an_excluded_passage_suspends_its_date(dated):
    timeline = dated(("b2", "2001"), ("exclude", "b2", ""))
    assert [one.correction.kind for one in timeline.suspended] == ["date"]


def test_before_moves_the_articles_date_and_not_a_persons(dated):
    timeline = dated(("before", "b2", "a3"), ("a3", "1999"))
    assert position(timeline, "arrested", "b2") < position(timeline, "collapsed", "a3")
    [notice] = [one for one in timeline.notices if "out of the order" in one]
    assert "arrested" in notice


@pytest.mark.parametrize("at", [0, 2])
def test_dates_and_before_may_not_contradict(dated, at):
    rulings = [("b2", "2001"), ("a3", "1999")]
    rulings.insert(at, ("before", "b2", "a3"))
    with pytest.raises(CorrectionError, match="would put 2001 before 1999"):
        dated(*rulings)


@pytest.mark.parametrize("when", ["20:00", "Sunday", "9 April"])
def test_news_needs_the_year(dated, when):
    with pytest.raises((CorrectionError, InputError), match="could be in any year"):
        dated(("b2", when))


@pytest.mark.parametrize("when", ["2024-13", "2024-02-30", "soon"])
def test_what_is_no_date_is_refused(dated, when):
    with pytest.raises(InputError, match="is not a day or a time"):
        make("date", "b2", title=when, fragments=dated().fragments)


def test_only_news_takes_a_bare_year():
    telling, ruling = article("a", None, "A lamp fell."), Correction("date", "a1", title="1998")
    with pytest.raises((CorrectionError, InputError), match="is not a day or a time"):
        storystitch.stitch([telling], kind="testimony", corrections=[ruling])
