"""Event detection and classes, on ECB+."""

from collections.abc import Sequence

from storystitch.evaluate.news.chain_measures import Scores, overlapping
from storystitch.evaluate.news.corpus import Article
from storystitch.evaluate.tally import Tally
from storystitch.ingest.news.event_detection import EventDetector
from storystitch.model import MentionRef

_TASKS = ("detection", "detection and class")
_SYSTEMS = ("storystitch", "every verb")


def score_events(articles: Sequence[Article], detector: EventDetector) -> Scores:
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
                tallies[task, system] += Tally.counted(right, len(found), len(wanted))
    return {task: {one: tallies[task, one].figures() for one in _SYSTEMS} for task in _TASKS}
