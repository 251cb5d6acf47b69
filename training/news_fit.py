"""Fitting the news networks: event detection, coreference and plot links."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from fitting import train

from storystitch.evaluate.news.coreference_scores import gold_chains, validated_story
from storystitch.evaluate.news.corpus import Article
from storystitch.evaluate.news.plot_link_scores import TYPES, Topic
from storystitch.ingest.news import event_detection
from storystitch.lang.parsing import root_of
from storystitch.learned import encoder
from storystitch.learned.network import Network
from storystitch.learned.protocols import Features
from storystitch.plot import link_wording
from storystitch.plot.article_likeness import likeness
from storystitch.plot.coreference_evidence import Evidence
from storystitch.plot.link_evidence import Weigher
from storystitch.support.vectors import numbered

_UNLIKE_PAIRS_KEPT = 0.25
_ALIKE = 0.45
_FOLDS = 3


def train_detector(articles: Sequence[Article]) -> Network:
    """Learn from each sentence that has any mention marked: its other words name no event."""
    features, labels = [], []
    for article in articles:
        fragment, docs = article.parsed
        annotated = {ref.passage for ref in article.events}
        sentences = [
            (p, d) for p, d in zip(fragment.passages, docs, strict=True) if p.id in annotated
        ]
        texts = encoder.load().encode([passage.text for passage, _ in sentences])
        for (passage, doc), encoded in zip(sentences, texts, strict=True):
            classes = {
                root_of(doc, ref.start, ref.end).i: 1 + event_detection.CLASSES.index(event_class)
                for ref, event_class in article.events.items()
                if ref.passage == passage.id
            }
            tokens = event_detection.candidates(doc)
            features.append(event_detection.features(tokens, encoded))
            labels += [classes.get(token.i, 0) for token in tokens]
    classes = 1 + len(event_detection.CLASSES)
    return train(features, labels, classes=classes, units=48, epochs=4, decay=0.02, spread=0.3)


def train_coreference(articles: Sequence[Article]) -> Network:
    """Learn from pairs within each topic, which holds two like stories."""
    random = np.random.default_rng(0)
    measured, labels = [], []
    for _, grouped in groupby(articles, key=lambda article: article.topic):
        topic = list(grouped)
        story, chains = validated_story(topic), gold_chains(topic)
        evidence = Evidence(story, likeness(story.articles))
        gold = numbered(chains[row.ref] for row in story.rows)
        a, b = np.triu_indices(len(story.rows), 1)
        keys = evidence.keys()
        kept = ((keys @ keys.T)[a, b] > _ALIKE) | (random.random(len(a)) < _UNLIKE_PAIRS_KEPT)
        measured.append(evidence.between(a[kept], b[kept]))
        labels.append(gold[a[kept]] == gold[b[kept]])
    same = np.concatenate(labels).astype(int)
    return train(measured, same, classes=2, units=32, epochs=5, decay=0.05, members=8)


def train_links(topics: Sequence[Topic]) -> tuple[Network, Network]:
    """The second network learns from what the first makes of topics that it has not seen."""
    sentences = [_sentence_examples(topic) for topic in topics]
    measured, labels = [], []
    for fold in range(_FOLDS):
        reader = _train_reader([one for n, one in enumerate(sentences) if n % _FOLDS != fold])
        for topic, (features, _) in zip(topics[fold::_FOLDS], sentences[fold::_FOLDS], strict=True):
            for batch in Weigher(
                topic.story, topic.events, reader.probabilities(features)
            ).batches():
                pairs = list(zip(batch.these.tolist(), batch.those.tolist(), strict=True))
                measured += [batch.forward, batch.backward]
                labels += [_label(topic, a, b) for a, b in pairs + [pair[::-1] for pair in pairs]]
    weigher = train(measured, labels, classes=3, units=16, epochs=6, decay=1.5, members=3)
    return _train_reader(sentences), weigher


def _train_reader(sentences: Sequence[tuple[Features, list[int]]]) -> Network:
    features, labels = zip(*sentences, strict=True)
    shape = {"classes": 3, "units": 32, "epochs": 7, "members": 2}
    return train(features, np.concatenate(labels), decay=0.3, spread=0.1, **shape)


def _sentence_examples(topic: Topic) -> tuple[Features, list[int]]:
    pairs = link_wording.sentence_pairs(topic.story)
    return link_wording.features(topic.story, pairs), [_label(topic, *pair) for pair in pairs]


def _label(topic: Topic, cause: int, effect: int) -> int:
    """Return 1 if the gold has the first row lead to the second, 2 if the reverse, else 0."""
    first, second = (topic.story.rows[row].ref for row in sorted((cause, effect)))
    kind = TYPES.get(topic.links.get((first, second), ""))
    return 0 if kind is None else 1 if (kind == "rising") == (cause < effect) else 2
