"""Event detection and classes, on ECB+."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from storystitch import encoder
from storystitch.evaluate.news.corpus import Article
from storystitch.evaluate.news.measures import Scores, Tally, overlapping
from storystitch.ingest.news import detection
from storystitch.ingest.news.syntax import root_of
from storystitch.learned import Network, train
from storystitch.model import MentionRef

_TASKS = ("detection", "detection and class")
_SYSTEMS = ("storystitch", "every verb")


def train_detector(articles: Sequence[Article]) -> Network:
    """Learn from each sentence that has any mention marked: its other words name no event."""
    vectors, names, labels = [], [], []
    for article in articles:
        fragment, docs = article.parsed
        annotated = {ref.passage for ref in article.events}
        sentences = [
            (p, d) for p, d in zip(fragment.passages, docs, strict=True) if p.id in annotated
        ]
        texts = encoder.load().encode([passage.text for passage, _ in sentences])
        for (passage, doc), encoded in zip(sentences, texts, strict=True):
            classes = {
                root_of(doc, ref.start, ref.end).i: 1 + detection.CLASSES.index(event_class)
                for ref, event_class in article.events.items()
                if ref.passage == passage.id
            }
            tokens = detection.candidates(doc)
            measured, named = detection.features(tokens, encoded)
            vectors.append(measured)
            names.append(named)
            labels += [classes.get(token.i, 0) for token in tokens]
    return train(
        np.vstack(vectors),
        labels,
        sparse.vstack(names, format="csr"),
        classes=1 + len(detection.CLASSES),
        units=48,
        epochs=4,
        decay=0.02,
        spread=0.3,
    )


def score_events(articles: Sequence[Article], detector: Network) -> Scores:
    """Score the validated sentences, beside taking every verb and calling it an occurrence."""
    tallies = {(task, system): Tally() for task in _TASKS for system in _SYSTEMS}
    for article in articles:
        wanted = {r: c for r, c in article.events.items() if r.passage in article.validated}
        fragment, docs = article.parsed
        ours: dict[MentionRef, str] = {
            ref: mention.report.event_class
            for ref, mention in article.analysed(detector, only=article.validated).mentions()
            if mention.report
        }
        verbs = {
            MentionRef(fragment.name, passage.id, token.idx, token.idx + len(token)): "occurrence"
            for passage, doc in zip(fragment.passages, docs, strict=True)
            for token in doc
            if token.pos_ == "VERB" and passage.id in article.validated
        }
        for system, found in zip(_SYSTEMS, (ours, verbs), strict=True):
            partners = overlapping(found, wanted)
            classed = sum(found[span] == wanted[partner] for span, partner in partners.items())
            for task, right in zip(_TASKS, (len(partners), classed), strict=True):
                tallies[task, system] += Tally(right, len(found), len(wanted))
    return {task: {one: tallies[task, one].figures() for one in _SYSTEMS} for task in _TASKS}
