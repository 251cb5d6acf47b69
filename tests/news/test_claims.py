"""What one article claims: its figures, who gave them, and which words are events."""

import pytest

from .articles import analysed, mention


def figures(sentence):
    mentions = (one for _, one in analysed(sentence).mentions())
    return [(one.text, f.text, f.value, f.unit) for one in mentions for f in one.report.figures]


@pytest.mark.parametrize(
    ("sentence", "found"),
    [
        (
            "Ferry sinking: 12 dead and over 40 injured as storm lashes Tarvia",
            [("dead", "12", 12, "people"), ("injured", "over 40", 40, "people")],
        ),
        ("Six people have been confirmed dead.", [("dead", "Six people", 6, "people")]),
        ("The blast killed two co-workers.", [("killed", "two co-workers", 2, "people")]),
        ("The flood killed 300 sheep.", [("killed", "300 sheep", 300, "sheep")]),
        (
            "The fire destroyed between 40 and 60 homes.",
            [("destroyed", "between 40 and 60 homes", 60, "home")],
        ),
        ("No one was killed in the fire.", []),
        ("The storm could kill 100 people.", []),
        ("Two helicopters were evacuating injured from the island.", []),
        ("A category 5 storm struck.", []),
        ("The death toll could rise to 100.", []),
        ("It was the worst since the Tarvian Airways Flight 212 crash.", []),
    ],
)
def test_a_figure_belongs_to_its_own_event(sentence, found):
    assert figures(sentence) == found


@pytest.mark.parametrize(
    ("sentence", "word", "partial", "area"),
    [
        ("Another four people died.", "died", True, None),
        ("Two people died and four more people were injured.", "injured", False, None),
        ("In Orlen county, nine people were killed.", "killed", False, "in Orlen county"),
        ("Nine people were killed, an official in Kessary said.", "killed", False, None),
    ],
)
def test_a_count_says_whether_it_is_a_part_and_where(sentence, word, partial, area):
    [figure] = mention(analysed(sentence), word).report.figures
    assert (figure.partial, figure.area) == (partial, area)


@pytest.mark.parametrize(
    ("sentences", "speaker"),
    [
        (['"The bridge collapsed at dawn," groaned Ida Finch.'], "Ida Finch"),
        (['"The bridge collapsed at dawn," Ida Finch sobbed.'], "Ida Finch"),
        (["Ida Finch said the river rose.", "She said the bridge collapsed."], "Ida Finch"),
        (["Officials said the river rose.", "He said the bridge collapsed."], None),
        (["Mrs Finch said the river rose.", "He said the bridge collapsed."], None),
        (["Tom Reed said it rained.", "Sam Hale ran.", "He said the dam collapsed."], "Sam Hale"),
        (["Tom Reed said the river rose.", "Rain fell all day.", '"The bridge collapsed."'], None),
        (["After the bridge collapsed, the mayor said he would resign."], None),
        (["Police said the river rose, but the bridge collapsed before that."], None),
    ],
)
def test_the_speaker_is_the_right_one_or_nobody(sentences, speaker):
    assert mention(analysed(*sentences), "collapsed").report.speaker == speaker


def test_each_count_has_its_own_speaker():
    fragment = analysed("Police said five people died, and doctors said nine people were injured.")
    speakers = [mention(fragment, word).report.speaker for word in ("died", "injured")]
    assert speakers == ["Police", "doctors"]


@pytest.mark.parametrize(
    ("sentences", "event", "no_event"),
    [
        (["The tanker Never Beaten ran aground on Monday."], "ran", "Beaten"),
        (["Never Beaten Sinks Off Tarvia", "The tanker Never Beaten sank."], "sank", "Beaten"),
        (["A tug capsized in the Orlen lock."], "capsized", "lock"),
        (["The mill collapsed. (Photo supplied by Ida Finch)"], "collapsed", "supplied"),
        (
            ["The mill collapsed.", "Image courtesy of Tarvia Rescue, cropped"],
            "collapsed",
            "cropped",
        ),
    ],
)
def test_names_and_credits_are_not_events(sentences, event, no_event):
    words = {one.text for _, one in analysed(*sentences).mentions()}
    assert (event in words, no_event in words) == (True, False)


@pytest.mark.parametrize(
    "sentence",
    [
        "The storm caused no injuries or damage.",
        "There were no reports of damage.",
        "The storm did not cause damage.",
    ],
)
def test_a_denial_reaches_the_noun_that_it_denies(sentence):
    assert mention(analysed(sentence), "damage").negated


def test_what_someone_denies_is_hedged():
    report = mention(analysed("The army denied that it bombed the camp."), "bombed").report
    assert (report.hedge, report.speaker) == ("denied", "The army")
