"""Event coreference, on ECB+."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import groupby

import numpy as np

from storystitch.evaluate.news import measures
from storystitch.evaluate.news.corpus import Article
from storystitch.learned import Network, train
from storystitch.model import MentionRef
from storystitch.plot.coreference import resolve
from storystitch.plot.evidence import Evidence
from storystitch.plot.kinship import likeness
from storystitch.plot.story import Row, Story

_UNLIKE_PAIRS_KEPT = 0.25
_ALIKE = 0.45

_Chains = list[list[MentionRef]]


def validated_story(articles: Iterable[Article]) -> Story:
    """Return the gold mentions of the validated sentences, with the whole articles around them."""
    return Story([article.with_gold_mentions(only=article.validated) for article in articles])


def train_coreference(articles: Sequence[Article]) -> Network:
    """Learn from pairs within each topic, which holds two like stories."""
    random = np.random.default_rng(0)
    measured, labels = [], []
    for _, grouped in groupby(articles, key=lambda article: article.topic):
        topic = list(grouped)
        story, chains = validated_story(topic), _chains(topic)
        evidence = Evidence(story, likeness(story.articles))
        gold = story.column(chains[row.ref] for row in story.rows)
        a, b = np.triu_indices(len(story.rows), 1)
        keys = evidence.keys()
        kept = ((keys @ keys.T)[a, b] > _ALIKE) | (random.random(len(a)) < _UNLIKE_PAIRS_KEPT)
        measured.append(evidence.between(a[kept], b[kept]))
        labels.append(gold[a[kept]] == gold[b[kept]])
    return train(
        np.vstack(measured),
        np.concatenate(labels).astype(int),
        classes=2,
        units=24,
        epochs=3,
        decay=0.05,
        members=4,
    )


def score_coreference(articles: Sequence[Article], network: Network) -> dict[str, measures.Scores]:
    """Score all the articles as one story, with neither topics nor subtopics given."""
    story, chains = validated_story(articles), _chains(articles)
    topic = {article.gold.fragment.name: article.topic for article in articles}
    key = _grouped(chains, chains.__getitem__)
    rows = {row.ref: row for row in story.rows}

    def baseline(sameness: Callable[[Row], Hashable]) -> _Chains:
        return _grouped(rows, lambda ref: sameness(rows[ref]))

    responses = {
        "storystitch": [[story.rows[i].ref for i in group] for group in resolve(story, network)],
        "same lemma and topic": baseline(lambda row: (row.mention.lemma, topic[row.ref.fragment])),
        "no merging": baseline(lambda row: row.ref),
    }
    plural = {name: _plural(response) for name, response in responses.items()}
    return {
        "with singletons": _by_measure(key, responses),
        "without singletons": _by_measure(_plural(key), plural),
    }


def _by_measure(key: _Chains, responses: Mapping[str, _Chains]) -> measures.Scores:
    scores: measures.Scores = defaultdict(dict)
    for system, response in responses.items():
        for measure, figures in measures.coreference(key, response).items():
            scores[measure][system] = figures
    return dict(scores)


def _chains(articles: Iterable[Article]) -> Mapping[MentionRef, str]:
    return {
        ref: chain
        for article in articles
        for ref, chain in article.chains.items()
        if ref.passage in article.validated
    }


def _grouped(refs: Iterable[MentionRef], key: Callable[[MentionRef], Hashable]) -> _Chains:
    groups = defaultdict(list)
    for ref in refs:
        groups[key(ref)].append(ref)
    return list(groups.values())


def _plural(chains: Iterable[list[MentionRef]]) -> _Chains:
    return [chain for chain in chains if len(chain) > 1]
