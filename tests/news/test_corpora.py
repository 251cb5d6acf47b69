"""Guards on the published figures. Each floor is a little under what docs/results-news.md gives."""

import json

import pytest
from news_fit import train_links
from typer.testing import CliRunner

import storystitch
from storystitch.app.model_choice import event_detector
from storystitch.cli import eval_news
from storystitch.errors import InputError
from storystitch.evaluate.news.coreference_scores import score_coreference
from storystitch.evaluate.news.corpus import ECB_TEST, ESC, ESC_TEST, ESC_TRAINING, Corpora
from storystitch.evaluate.news.event_scores import score_events
from storystitch.evaluate.news.plot_link_scores import (
    gold_topic,
    held_out_links,
    score_paper_split,
    score_without_gold,
)
from storystitch.learned.network import shipped
from storystitch.plot.plot_links import LinkClassifiers

from .articles import event, position, values


@pytest.fixture(scope="module")
def news(corpora):
    return Corpora(corpora / "news")


def test_the_corpora_are_read_whole(news):
    assert len(news.esc(ESC)) == 258
    assert sum(len(news.plot_links(one)) for one in news.esc(ESC_TEST)) == 4027
    chains = [
        chain
        for one in news.ecb(ECB_TEST)
        for ref, chain in one.chains.items()
        if ref.passage in one.validated
    ]
    assert (len(chains), len(set(chains))) == (1780, 805)
    assert not any("ecb" in one.gold.fragment.name for one in news.ecb(ECB_TEST))


def test_event_detection(news):
    scores = score_events(news.ecb(ECB_TEST), event_detector())
    assert scores["detection"]["storystitch"]["f1"] > 0.86
    assert scores["detection and class"]["storystitch"]["f1"] > 0.79


def test_coreference(news):
    scores = score_coreference(news.ecb(ECB_TEST), shipped("coreference"))
    assert scores["with singletons"]["conll"]["storystitch"]["f1"] > 0.795
    assert scores["without singletons"]["conll"]["storystitch"]["f1"] > 0.675


@pytest.mark.parametrize("weights", ["shipped", "fitted now"])
def test_plot_links_on_the_papers_split(news, weights):
    networks = held_out_links("paper-split")
    if weights == "fitted now":
        networks = LinkClassifiers(
            *train_links([gold_topic(news, n) for n in sorted(ESC_TRAINING)])
        )
    scores = score_paper_split(news, networks)
    assert scores["detection"]["storystitch"]["f1"] > 0.49
    assert scores["classification"]["storystitch"]["f1"] > 0.39
    published = 0.265
    assert scores["detection, mean over topics"]["OP"]["f1"] == pytest.approx(published, abs=0.002)


def test_plot_links_without_gold(news):
    folds, raw = score_without_gold(news).values()
    assert folds["detection"]["storystitch"]["f1"] > 0.38
    assert raw["detection"]["storystitch"]["f1"] > 0.32
    assert raw["links between events"]["shown as because"]["precision"] > 0.58


def test_times_through_the_command(corpora):
    result = CliRunner().invoke(eval_news.app, ["times", str(corpora / "news/esc-0.9"), "--json"])
    [scores] = json.loads(result.stdout).values()
    assert scores["extent"]["storystitch"]["f1"] > 0.91
    assert scores["value"]["storystitch"]["f1"] > 0.72
    for task, baseline in (
        ("TLINK from a time", "every time in the sentence"),
        ("TLINK from the article's date", "always after"),
    ):
        assert scores[task]["storystitch"]["f1"] > scores[task][baseline]["f1"]


def test_a_folder_without_the_corpus_is_refused(tmp_path):
    with pytest.raises(InputError, match="Cannot find the Event StoryLine Corpus"):
        Corpora(tmp_path).esc(ESC_TEST)


def test_the_aceh_earthquake_reads_as_its_story(corpora):
    articles = storystitch.read([corpora / "news/esc-0.9/documents/37"])
    timeline = storystitch.stitch(articles, kind="news")
    tsunami = ("tsunami", "The 2004 tsunami")
    quake = ("earthquake", "A strong earthquake struck")
    collapse = ("collapsed", "Houses collapsed in the district")
    deaths = ("killed", "at least 24 people were killed")
    rescue = ("deployed", "deployed in rescue operations")
    positions = [position(timeline, *one) for one in (tsunami, quake, collapse, deaths, rescue)]
    assert positions == sorted(positions)
    assert event(timeline, *tsunami).development.background
    assert event(timeline, *quake).development.climax
    assert sorted(set(values(event(timeline, *deaths)))) == [1, 3, 5, 11, 24]
    assert event(timeline, "struck", quake[1]).development.causes == ()
