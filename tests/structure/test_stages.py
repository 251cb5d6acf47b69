"""Stages take other parts and settings, and nothing rests on a name."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import storystitch
from storystitch import Fragment, InputError, Passage, demo
from storystitch.app import model_choice
from storystitch.app.planning import analyse_as
from storystitch.learned import encoder
from storystitch.plot.storyline import NewsSettings, plan_news
from storystitch.stitcher.narrative import NarrativeSettings, plan_narrative


def story(kind):
    return analyse_as(storystitch.read(demo.files(kind)), kind)


def test_another_scorer_decides_the_parallels():
    def openings_only(found):
        pairs, place = found.pairs, found.pairs.passages.place
        return np.float32(0.9) * ((place[pairs.a] == 0) & (place[pairs.b] == 0))

    parts = model_choice.for_narrative(encoder.load())._replace(scorer=openings_only)
    timeline = plan_narrative(story("narrative"), [], parts, NarrativeSettings()).timeline
    assert {(p.a.passage[-2:], p.b.passage[-2:], p.confidence) for p in timeline.parallels} == {
        (":1", ":1", 0.9)
    }


def test_news_reads_through_the_encoder_that_it_is_handed():
    class Listening:
        name, digest, heard = "listening", "", set()

        def encode(self, texts):
            self.heard.update(texts)
            return encoder.load().encode(texts)

    articles = story("news")
    plan_news(articles, [], model_choice.for_news(Listening()), NewsSettings())
    told = {p.text for one in articles for p in one.passages if p.mentions}
    assert told | {"evacuate"} <= Listening.heard


def renamed(fragments):
    """Return the fragments with names and ids that sort the other way round."""
    return [
        replace(
            one,
            name=str(99 - n),
            passages=tuple(replace(p, id=str(9999 - at)) for at, p in enumerate(one.passages)),
        )
        for n, one in enumerate(sorted(fragments, key=lambda one: one.name))
    ]


def in_its_own_words(timeline):
    def told(refs):
        return sorted((timeline.passage(ref).text, *ref[2:]) for ref in refs)

    return (
        [(episode.title, len(episode.events)) for episode in timeline.episodes],
        [(e.label, e.confidence, e.guessed, told(e.mentions)) for e in timeline.events],
        sorted((e.label, told(e.mentions)) for e in timeline.unplaced),
        sorted((told((p.a, p.b)), p.confidence, p.conflict) for p in timeline.parallels),
    )


@pytest.mark.parametrize(
    ("kind", "options"),
    [("narrative", {}), ("narrative", {"method": "paper", "variant": "tfidf"}), ("news", {})],
)
def test_names_and_ids_decide_nothing(kind, options):
    fragments = storystitch.read(demo.files(kind))
    one, other = (
        storystitch.stitch(f, kind=kind, **options) for f in (fragments, renamed(fragments))
    )
    assert in_its_own_words(one) == in_its_own_words(other)


@pytest.mark.parametrize("kind", ["narrative", "news"])
def test_a_repeated_passage_id_is_refused_with_no_database(kind):
    twice = Fragment("ann", [Passage("1", "The dam broke."), Passage("1", "A bell rang.")])
    with pytest.raises(InputError, match="Two passages of 'ann' have the id '1'"):
        storystitch.stitch([twice, Fragment("ben", twice.passages[:1])], kind=kind)


def test_no_two_modules_share_a_name():
    names = Counter(path.name for path in Path(storystitch.__file__).parent.rglob("*.py"))
    assert [name for name, count in names.items() if count > 1] == ["__init__.py"]


def test_no_english_list_hides_another_of_its_name():
    modules = (Path(storystitch.__file__).parent / "lang" / "en").glob("*.py")
    lines = (line for path in modules for line in path.read_text("utf-8").splitlines())
    names = Counter(
        line.partition(" = ")[0] for line in lines if line[:1].isupper() and " = " in line
    )
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
