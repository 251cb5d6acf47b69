"""A guard on the published figures, each from a story that the weights were fitted without."""

import pytest
from train_digest import cross_validated, stitched

from storystitch.evaluate.news.digest_scores import (
    LabelledDevelopment,
    Line,
    developing_stories,
    hits,
)
from storystitch.learned.network import shipped


def test_a_development_counts_once_and_as_dated_only_within_its_date():
    labelled = [LabelledDevelopment("2024-04", frozenset({"a", "b"}))]
    lines = [Line("c", "2024-04-02"), Line("a", "2024"), Line("b", "2024-04-02")]
    assert hits(lines, labelled, dated=False) == [False, True, False]
    assert hits(lines, labelled, dated=True) == [False, False, True]


def test_held_out_digests_beat_a_list_of_headlines(corpora):
    stories = [stitched(one) for one in developing_stories(corpora / "developing")]
    scores = cross_validated(stories, shipped("digest-step"))
    assert scores["headlines"]["dated"]["f1"] == pytest.approx(0.47, abs=0.005)
    assert scores["storystitch"]["chosen"]["f1"] > 0.77
    assert scores["storystitch"]["dated"]["f1"] > 0.62
