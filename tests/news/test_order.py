"""The order that is guessed where no date settles it."""

import json
from dataclasses import replace

import networkx as nx
import pytest
from order_fit import timeset_example, train_order
from typer.testing import CliRunner

from storystitch.cli import eval_news
from storystitch.errors import InputError
from storystitch.evaluate.news.order_scores import (
    FOLDS,
    held_out_order,
    read_ordered,
    score_order,
    share_in_order,
)
from storystitch.model import Correction, Mention

from .articles import article, event, position, stitched


def marked(*sentences, date="2024-04-10"):
    """Write an article whose mentions are the words in [brackets]."""
    plain = article("a", date, *(one.replace("[", "").replace("]", "") for one in sentences))
    passages = []
    for passage, sentence in zip(plain.passages, sentences, strict=True):
        words = [part.partition("]")[0] for part in sentence.split("[")[1:]]
        starts = [passage.text.index(word) for word in words]
        mentions = [Mention(at, at + len(w), w) for at, w in zip(starts, words, strict=True)]
        passages.append(replace(passage, marked=True, mentions=tuple(mentions)))
    return replace(plain, passages=tuple(passages))


def told(timeline):
    return [timeline.mention(one.mentions[0]).text for one in timeline.events]


SUPPLIED = marked(
    "The mayor [said] that the council might [close] the pool.",
    "The pool [belongs] to the town.",
    "Read more: the pool [opened] in 1950",
)


def test_supplied_mentions_are_placed_whatever_their_class():
    timeline = stitched(SUPPLIED)
    assert sorted(told(timeline)) == ["belongs", "close", "opened", "said"]


def test_a_supplied_mention_can_still_be_excluded():
    timeline = stitched(SUPPLIED, corrections=[Correction("exclude", "a1")])
    assert sorted(told(timeline)) == ["belongs", "opened"]


@pytest.mark.parametrize(
    ("sentences", "order"),
    [
        (["The coach [resigned] after fans [booed] the team."], ["booed", "resigned"]),
        (["After fans [booed] the team, the coach [resigned]."], ["booed", "resigned"]),
        (["The crew [painted] the hull before the ship [sailed]."], ["painted", "sailed"]),
        (["The bank [froze] the account following an [audit]."], ["audit", "froze"]),
        (["Police [arrested] a clerk who had [forged] the deeds."], ["forged", "arrested"]),
        (
            ["The choir [won] a prize.", "It had previously [toured] in Wales."],
            ["toured", "won"],
        ),
        (
            ["The council will [vote] on the plan.", "Residents [signed] a petition."],
            ["signed", "vote"],
        ),
        (
            ["Crews are now [repairing] the line.", "A train [derailed] near Orlen."],
            ["derailed", "repairing"],
        ),
        (
            [
                "A jury [convicted] a clerk of fraud on Tuesday.",
                "He was [hired] in 2011.",
                "He was [arrested] in 2022.",
                "He has now [appealed].",
            ],
            ["hired", "arrested", "convicted", "appealed"],
        ),
    ],
)
def test_wording_gives_the_order(sentences, order):
    assert told(stitched(marked(*sentences))) == order


def test_a_learned_order_is_a_guess_and_no_edge():
    timeline = stitched(marked("The choir [won] a prize.", "It had previously [toured] in Wales."))
    assert timeline.order == ()
    assert timeline.events[1].guessed
    assert [one.development.date for one in timeline.events] == [None, None]


def test_dates_outrank_the_wording():
    timeline = stitched(marked("The choir [won] in 2011.", "It had previously [toured] in 2015."))
    assert told(timeline) == ["won", "toured"]
    assert nx.has_path(nx.DiGraph(timeline.order), *(one.id for one in timeline.events))


def test_an_undated_event_stays_with_the_news_of_its_own_article():
    timeline = stitched(
        article(
            "a", "2021-03-02", "A ferry exploded near Tarvia on Monday.", "Divers searched the bay."
        ),
        article(
            "b",
            "2023-06-09",
            "Court fines ferry owner over 2021 explosion",
            "A judge closed the case in Tarvia on Thursday.",
        ),
        article("c", "2022-05-04", "Engineers raised the wreck off Tarvia on Tuesday."),
    )
    steps = [("exploded", "a1"), ("searched", "a2"), ("raised", "c1"), ("closed", "b2")]
    positions = [position(timeline, *one) for one in steps]
    assert positions == sorted(positions)
    assert position(timeline, "explosion", "b1") < position(timeline, "raised", "c1")


def test_a_headline_is_not_of_the_year_that_it_recalls():
    timeline = stitched(
        article("b", "2022-05-04", "Engineers raised a wreck off Tarvia on Tuesday."),
        marked("The court [acquits] the owner in the 2021 [sinking].", date="2023-06-09"),
    )
    assert told(timeline) == ["sinking", "raised", "acquits"]


def test_a_detail_does_not_open_the_day(flood):
    burst = position(flood, "burst", "burst early on Tuesday")
    assert position(flood, "rain", "burst early on Tuesday") < burst
    assert burst < position(flood, "landslide", "The water also triggered")


def test_a_storm_strikes_when_it_happens():
    timeline = stitched(marked("A [storm] that [flooded] roads and [felled] trees [struck] Orlen."))
    assert told(timeline)[:2] == ["storm", "struck"]


def test_a_crowded_day_has_several_episodes(flood):
    def episode(*one):
        return next(n for n, e in enumerate(flood.episodes) if event(flood, *one) in e.events)

    assert episode("burst", "burst early on Tuesday") < episode("killed", "at least 14")
    assert episode("killed", "at least 14") < episode("evacuated", "900 residents")


def test_a_pair_that_is_merged_or_unplaced_is_wrong():
    before = [("a", "b"), ("b", "c"), ("a", "d"), ("e", "a")]
    assert share_in_order(before, {"a": 0, "b": 1, "c": 1, "e": 2}) == 0.25


def write_article(folder, gold):
    folder.mkdir()
    row = {"fragment": "t", "id": "t:1", "text": "The coach resigned after fans booed the team."}
    (folder / "fragments.jsonl").write_text(json.dumps(row))
    (folder / "gold.json").write_text(json.dumps(gold))


def test_the_command_scores_beside_text_order(tmp_path):
    events = {"E1": ["t:1", 10, "resigned"], "E2": ["t:1", 30, "booed"]}
    write_article(tmp_path / "one", {"events": events, "before": [["E2", "E1"]]})
    lines = CliRunner().invoke(eval_news.app, ["order", str(tmp_path)]).stdout.splitlines()
    assert [line.split()[1:] for line in lines if line.split()[:1] == ["before"]] == [
        ["storystitch", "1.000"],
        ["text", "order", "0.000"],
    ]


def test_a_folder_that_is_not_timeset_is_refused(tmp_path):
    with pytest.raises(InputError, match="Cannot find TimeSET"):
        read_ordered(tmp_path)
    write_article(tmp_path / "one", {"events": {}, "before": [["E2", "E1"]]})
    with pytest.raises(InputError, match="does not hold one article's events"):
        read_ordered(tmp_path)


@pytest.fixture(scope="module")
def timeset(corpora):
    if not (corpora / "order").is_dir():
        pytest.skip("TimeSET is not among the corpora")
    return read_ordered(corpora / "order")


def test_the_published_figure(timeset):
    scores = score_order(timeset, {fold: held_out_order(fold) for fold in FOLDS})["before"]
    assert scores["storystitch"]["accuracy"] > 0.75
    assert scores["text order"]["accuracy"] == pytest.approx(0.46, abs=0.01)


def test_weights_fitted_now_on_timeset_alone(timeset):
    examples = [(one.fold, timeset_example(one)) for one in timeset]
    networks = {n: train_order([one for fold, one in examples if fold != n]) for n in FOLDS}
    assert score_order(timeset, networks)["before"]["storystitch"]["accuracy"] > 0.7
