from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storystitch.app import model_choice, planning
from storystitch.errors import InputError
from storystitch.graph.event_graph import EventGraph
from storystitch.learned import encoder
from storystitch.model import Correction, Options
from storystitch.plot.coreference import CoreferenceSettings
from storystitch.plot.storyline import NewsSettings, plan_news

from .articles import article, event, position, stitched, values

MONDAY = article(
    "a",
    "2024-04-08",
    "An earthquake struck Tarvia on Monday, killing 14 people.",
    "The earthquake triggered a landslide.",
    "Rescuers searched the rubble.",
    "An earthquake in 1998 killed 300 people in Tarvia.",
)
TUESDAY = article(
    "b",
    "2024-04-09",
    "The earthquake that struck Tarvia on Monday killed 22 people, officials said.",
    "Five people were killed in Orlen district.",
    "Nine people were killed in Brindle district.",
    "Police arrested a builder on Tuesday.",
)


@pytest.fixture(scope="module")
def quake():
    return stitched(MONDAY, TUESDAY)


def test_a_rising_toll_is_one_event_with_each_figure_and_its_source(quake):
    toll = event(quake, "killing", "a1")
    assert [(f.figure.value, f.mention.fragment, f.reported) for f in toll.development.figures] == [
        (14, "a", "2024-04-08"),
        (22, "b", "2024-04-09"),
    ]
    assert "22" in toll.label


def test_a_toll_from_another_year_or_district_stays_apart(quake):
    tolls = [values(event(quake, "killed", passage)) for passage in ("a4", "b2", "b3")]
    assert tolls == [[300], [5], [9]]


@pytest.mark.parametrize(
    "sentence",
    [
        "The death toll from Monday's earthquake in Tarvia rose to 22.",
        "The death toll in Tarvia has reached 22.",
        "At least 22 people died in the earthquake that struck Tarvia on Monday.",
        "Monday's earthquake in Tarvia left 22 people dead.",
    ],
)
def test_a_toll_in_other_words_is_the_same_toll(sentence):
    timeline = stitched(MONDAY, article("b", "2024-04-09", sentence))
    assert values(event(timeline, "killing", "a1")) == [14, 22]


def test_a_toll_of_another_order_stays_apart():
    other = article("b", "2024-04-09", "The earthquake in Tarvia killed 230,000 people.")
    assert values(event(stitched(MONDAY, other), "killing", "a1")) == [14]


def test_background_sits_at_its_own_date(quake):
    old, new = event(quake, "earthquake", "a4"), event(quake, "earthquake", "a1")
    assert (old.development.date, old.development.background) == ("1998", True)
    assert (new.development.date, new.development.background) == ("2024-04-08", False)
    assert nx.has_path(nx.DiGraph(quake.order), old.id, new.id)
    assert new.development.climax
    assert event(quake, "earthquake", "a2") == new


def test_a_stated_cause_is_flagged_with_its_signal(quake):
    [link] = [link for link in quake.plot_links if link.explicit]
    ends = quake.mention(link.source).text, quake.mention(link.target).text
    assert (ends, link.type, link.signal) == (("earthquake", "landslide"), "rising", "triggered")
    cause, effect = event(quake, "earthquake", "a2"), event(quake, "landslide", "a2")
    assert effect.id in cause.development.consequences
    assert cause.id in effect.development.causes


def test_a_link_extends_through_coreference(quake):
    sources = {
        link.source.passage
        for link in quake.plot_links
        if (quake.mention(link.source).text, quake.mention(link.target).text)
        == ("earthquake", "landslide")
    }
    assert sources == {"a1", "a2"}


@pytest.mark.parametrize(
    ("sentence", "signal", "kind"),
    [
        ("The explosion led to a fire.", "led", "rising"),
        ("The fire was caused by an explosion.", "caused", "falling"),
        ("The ferry sank because of the storm.", "because", "falling"),
        ("Because the dam collapsed, the residents fled.", "because", "rising"),
    ],
)
def test_signals_give_the_direction(sentence, signal, kind):
    timeline = stitched(article("a", "2024-04-08", sentence))
    assert [(one.signal, one.type) for one in timeline.plot_links if one.explicit] == [
        (signal, kind)
    ]


def test_a_link_against_the_dates_is_a_conflict():
    timeline = stitched(
        article("a", "2024-04-10", "The explosion on Tuesday caused the fire on Friday 5 April.")
    )
    assert [link.conflict for link in timeline.plot_links if link.explicit] == [True]
    assert position(timeline, "fire", "a1") < position(timeline, "explosion", "a1")


def test_sources_that_disagree_on_the_cause_conflict():
    timeline = stitched(
        article("a", "2024-04-10", "An explosion caused a fire at the Orlen mill."),
        article("b", "2024-04-10", "At the Orlen mill, the explosion sparked a large fire."),
        article("c", "2024-04-10", "A fire caused an explosion at the Orlen mill."),
    )
    assert {one.source.fragment for one in timeline.plot_links if one.conflict} == {"c"}


@pytest.mark.parametrize("dates", [("2024-04-08", "2024-09-02"), ("2024-04-08", "2024-04-08")])
def test_two_earthquakes_stay_apart(dates):
    timeline = stitched(
        article("a", dates[0], "An earthquake struck Peru on Monday.", "The quake damaged homes."),
        article("b", dates[1], "An earthquake struck Japan on Monday.", "The quake damaged homes."),
    )
    assert event(timeline, "earthquake", "a1") != event(timeline, "earthquake", "b1")
    assert event(timeline, "quake", "a2") != event(timeline, "quake", "b2")


def test_an_event_does_not_join_its_denial():
    timeline = stitched(
        article("a", "2024-04-08", "The Orlen bridge collapsed on Monday."),
        article("b", "2024-04-08", "The Orlen bridge never collapsed on Monday."),
    )
    assert event(timeline, "collapsed", "a1") != event(timeline, "collapsed", "b1")


def test_the_demo_reads_as_its_story(flood):
    told = [
        ("flood", "A flood in 1998"),
        ("rain", "burst early on Tuesday"),
        ("burst", "burst early on Tuesday"),
        ("killed", "at least 14"),
        ("evacuated", "900 residents"),
        ("arrested", "Police arrested"),
        ("inquiry", "inquiry will open"),
    ]
    positions = [position(flood, *one) for one in told]
    assert positions == sorted(positions)
    assert values(event(flood, "killed", "at least 14")) == [14, 22, 22, 27]


def test_different_things_that_befall_the_same_object_stay_apart(flood):
    assert event(flood, "blocked", "which blocked") != event(flood, "cleared", "workers cleared")
    assert values(event(flood, "injuring", "31 people")) == [31, 31]


def test_near_copies_count_as_one_source(flood):
    assert flood.copies == (("upland-wire", "valley-post"),)
    toll = event(flood, "killed", "at least 14")
    assert (len({ref.fragment for ref in toll.mentions}), toll.development.sources) == (4, 3)


@settings(max_examples=15)
@given(st.data())
def test_under_any_corrections_the_plan_can_be_replayed_under_the_guard(flood_articles, data):
    refs = [ref for fragment in flood_articles for ref, _ in fragment.mentions()]
    passages = [f"{one.name}#{p.id}" for one in flood_articles for p in one.passages]
    ends = st.sampled_from(passages + [f"{r.fragment}#{r.passage}@{r.start}" for r in refs])
    binary = st.builds(Correction, st.sampled_from(["link", "unlink", "before"]), ends, ends)
    unary = st.builds(Correction, st.sampled_from(["exclude", "split"]), st.sampled_from(passages))
    corrections = data.draw(st.lists(binary | unary, max_size=6, unique=True))

    plan = planning.plan(flood_articles, kind="news", options=Options(), corrections=corrections)
    timeline = plan.timeline
    graph = EventGraph(refs, plan.steps)
    assert all(graph.merge(merge.a, merge.b) for merge in timeline.merges)
    events = (*timeline.events, *timeline.unplaced)
    assert sorted(map(sorted, graph.events())) == sorted(list(one.mentions) for one in events)
    at = {one.id: index for index, one in enumerate(timeline.events)}
    assert timeline.order
    assert all(at[earlier] < at[later] for earlier, later in timeline.order)


def test_neither_file_order_nor_names_matter(flood_articles, flood):
    assert stitched(*reversed(flood_articles)) == flood
    renamed = [replace(one, name=str(9 - n)) for n, one in enumerate(flood_articles)]
    assert [one.label for one in stitched(*renamed).events] == [one.label for one in flood.events]


def test_a_story_too_large_to_compare_whole_still_merges(flood_articles):
    settings = NewsSettings(CoreferenceSettings(cell=32))
    timeline = plan_news(
        flood_articles, [], model_choice.for_news(encoder.load()), settings
    ).timeline
    assert values(event(timeline, "killed", "at least 14")) == [14, 22, 22, 27]


def test_threshold_and_detail(flood_articles, flood):
    strict = stitched(*flood_articles, threshold=0.9)
    assert 0 < len(strict.merges) < len(flood.merges)
    assert min(merge.confidence for merge in strict.merges) >= 0.9
    coarse, fine = (len(stitched(*flood_articles, detail=one).episodes) for one in (0.4, 2))
    assert coarse < len(flood.episodes) < fine


def test_no_article_leads():
    with pytest.raises(InputError, match="no article leads"):
        stitched(MONDAY, TUESDAY, lead="a")


@pytest.mark.parametrize("text", ["By Ann Roe", "Police said so."])
def test_a_story_with_no_events_says_so(text):
    timeline = stitched(article("a", None, text), article("b", None, "***"))
    assert timeline.events == ()
    assert "No event was found" in timeline.notices[0]


def corrected(*corrections):
    return stitched(MONDAY, TUESDAY, corrections=[Correction(*one) for one in corrections])


def test_unlink_parts_a_toll():
    assert values(event(corrected(("unlink", "a1", "b1")), "killing", "a1")) == [14]


@pytest.mark.parametrize("ends", [("a4@22", "b3@17"), ("a4", "b3")])
def test_link_outranks_the_year_and_the_district(ends):
    toll = event(corrected(("link", *ends)), "killed", "a4")
    assert (values(toll), toll.confirmed) == ([300, 9], True)


def test_before_outranks_the_dates():
    timeline = corrected(("before", "b4", "a4"))
    assert position(timeline, "arrested", "b4") < position(timeline, "earthquake", "a4")
    assert any("out of the order of its date" in notice for notice in timeline.notices)


def test_an_excluded_passage_is_off_the_timeline():
    timeline = corrected(("exclude", "b1"))
    assert all(ref.passage != "b1" for one in timeline.events for ref in one.mentions)
    assert values(event(timeline, "killing", "a1")) == [14]


def test_an_episode_can_be_renamed():
    timeline = corrected(("rename", "b4", "", "The arrest"))
    assert timeline.episodes[-1].title == "The arrest"


def test_what_a_sentence_reports_has_a_place_with_no_date_or_second_source():
    court = article(
        "a",
        "2024-04-12",
        "A builder appeared in court in Tarvia on Friday.",
        "He is 58 years old.",
        "Hundreds of people protested outside the court.",
    )
    timeline = stitched(court)
    assert event(timeline, "protested", "a3") in timeline.events


def test_a_fire_breaks_out_before_it_kills():
    lead = (
        "A fire broke out at a mill in Orlen on Monday, killing two workers and injuring 11 "
        "others, officials said."
    )
    timeline = stitched(article("a", "2024-04-08", "Mill fire kills two in Orlen", lead))
    assert position(timeline, "broke out", "a2") < position(timeline, "killing", "a2")
