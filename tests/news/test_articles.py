from dataclasses import replace

import pytest

from storystitch import read
from storystitch.app.planning import analyse_as
from storystitch.model import Fragment, Mention, Passage

from .articles import analysed, article, mention


def date_of(fragment, text):
    values = {(p.id, t.start): t.value for p in fragment.passages for t in p.times}
    links = [link for link in mention(fragment, text).report.time_links if link.passage]
    return values[links[0].passage, links[0].start] if links else None


def test_nouns_and_participles_are_events():
    fragment = analysed("The quake left dozens trapped in collapsed buildings, police said.")
    classes = {one.text: one.report.event_class for _, one in fragment.mentions()}
    assert classes.keys() >= {"quake", "trapped", "collapsed", "said"}
    assert classes.keys().isdisjoint({"dozens", "buildings", "police"})
    assert (classes["quake"], classes["said"]) == ("occurrence", "reporting")


def test_participants_place_and_negation():
    fragment = analysed("Police did not arrest the driver in Kessary.")
    arrest = mention(fragment, "arrest")
    assert arrest.negated
    assert {(role.label, role.text) for role in arrest.roles} == {
        ("agent", "Police"),
        ("patient", "the driver"),
        ("place", "Kessary"),
    }
    assert arrest.report.gist == "Police did not arrest the driver"


def test_each_event_takes_its_own_time():
    fragment = analysed(
        "An earthquake struck on Tuesday, killing five people in a region devastated by the "
        "2004 tsunami."
    )
    found = [date_of(fragment, word) for word in ("earthquake", "killing", "devastated", "tsunami")]
    assert found == ["2024-04-09", "2024-04-09", "2004", "2004"]


@pytest.mark.parametrize(
    ("sentence", "word"),
    [
        ("Police said on Tuesday that the bridge collapsed.", "collapsed"),
        ("He was sentenced on Tuesday for the murder.", "murder"),
        ("It was the worst flood since 1998.", "flood"),
        ("He resigned on Tuesday, a year after the dam collapsed.", "collapsed"),
    ],
)
def test_a_time_does_not_date_what_it_only_stands_near(sentence, word):
    assert date_of(analysed(sentence), word) is None


@pytest.mark.parametrize(
    ("sentence", "word", "relation"),
    [
        ("The bridge collapsed on Monday.", "collapsed", "after"),
        ("The trial will resume on Monday.", "resume", "before"),
        ("Rescuers are searching the river.", "searching", "overlap"),
        ("The council meets today.", "meets", "contains"),
    ],
)
def test_how_the_articles_date_stands_to_an_event(sentence, word, relation):
    links = mention(analysed(sentence), word).report.time_links
    assert [link.type for link in links if link.passage is None] == [relation]


@pytest.mark.parametrize(
    ("sentence", "word", "figure"),
    [
        ("The flood killed at least 14 people.", "killed", ("at least 14 people", 14, "people")),
        ("Twenty-two were killed.", "killed", ("Twenty-two", 22, "people")),
        ("The fire destroyed 1,500 houses.", "destroyed", ("1,500 houses", 1500, "home")),
        ("A 6.1-magnitude quake struck.", "quake", ("6.1-magnitude", 6.1, "magnitude")),
        ("Thieves stole $2 million.", "stole", ("$2 million", 2e6, "$")),
    ],
)
def test_figures(sentence, word, figure):
    figures = mention(analysed(sentence), word).report.figures
    assert [(one.text, one.value, one.unit) for one in figures] == [figure]


def test_a_year_is_not_a_figure():
    assert mention(analysed("The bridge collapsed in 1998."), "collapsed").report.figures == ()


@pytest.mark.parametrize(
    ("sentence", "speaker", "hedge"),
    [
        ("The bridge collapsed.", None, None),
        ("The bridge collapsed, the mayor said.", "the mayor", None),
        ("According to police, the bridge reportedly collapsed.", "police", "reportedly"),
        ("The bridge is believed to have collapsed.", None, "believed"),
    ],
)
def test_a_claim_keeps_its_speaker_and_hedge(sentence, speaker, hedge):
    report = mention(analysed(sentence), "collapsed").report
    assert (report.speaker, report.hedge) == (speaker, hedge)


def test_a_quotation_that_runs_on_keeps_its_speaker():
    fragment = analysed('"The water rose fast," the mayor said.', '"Then the bridge collapsed."')
    assert mention(fragment, "collapsed").report.speaker == "the mayor"


def test_marked_mentions_replace_detection():
    text = "The flood destroyed the bridge on Tuesday."
    passages = (
        Passage("1", text, (Mention(10, 19, "destroyed"),), marked=True),
        Passage("2", text, marked=True),
    )
    [fragment] = analyse_as([Fragment("a", passages, date="2024-04-10")], "news")
    assert [one.text for _, one in fragment.mentions()] == ["destroyed"]
    assert date_of(fragment, "destroyed") == "2024-04-09"


def test_boilerplate_has_no_events():
    fragment = analysed("Updated 10 April 2024", "Read more: dam bursts", "The dam collapsed.")
    assert [(p.boilerplate, bool(p.mentions)) for p in fragment.passages] == [
        (True, False),
        (True, False),
        (False, True),
    ]


def test_an_article_is_read_the_same_in_any_company():
    one = article("a", None, "The dam collapsed on Tuesday.")
    other = replace(one, name="b", date="2024-04-10")
    assert analyse_as([other, one], "news")[1] == analyse_as([one], "news")[0]


def test_the_default_date_yields_to_a_dateline(tmp_path):
    (tmp_path / "dated.txt").write_text("Published 2 May 2031.\n\nA barge sank yesterday.")
    (tmp_path / "undated.txt").write_text("A barge sank yesterday.")
    articles = analyse_as(read(tmp_path, date="2031-06-09"), "news")
    assert [one.date for one in articles] == ["2031-05-02", "2031-06-09"]
