"""TLINKs: which time dates an event, and how the event stands to the article's date.

One network weighs each event against the times of its sentence. A second weighs what the first
found against the other dates of the article.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from typing import Literal

from spacy.tokens import Doc

from storystitch.ingest.news import syntax
from storystitch.ingest.news.article_dating import Beliefs, DatesInContext
from storystitch.ingest.news.sentence_dating import Columns, Dated, Told, sentence_columns
from storystitch.lang import en
from storystitch.lang.parsing import root_of
from storystitch.learned.features import by_name
from storystitch.learned.protocols import Classifier
from storystitch.model import Passage, Report, TimeLink
from storystitch.times.comparing import ordinals
from storystitch.times.qualifiers import bound_of

Relation = Literal["before", "after", "overlap", "contains"]
Pairs = dict[tuple[Told, Dated], Columns]

_NEAREST = 6  # Times of a sentence, so that one without end costs no more than its length.
_OF_A_BOUND: dict[str, Relation] = {"before": "after", "by": "after", "after": "before"}


@dataclass(frozen=True)
class TimeLinker:
    in_sentence: Classifier
    in_article: Classifier
    threshold: float = 0.5
    carried_threshold: float = 0.6
    """For a time from another sentence, which the reader cannot check at a glance."""


class Candidates:
    """An article's events and dates, and the pairs of them that each network weighs."""

    def __init__(
        self, passages: Sequence[Passage], docs: Sequence[Doc], published: str | None
    ) -> None:
        self.published = published
        self.events = [
            [
                Told(at, root_of(doc, one.start, one.end), (one.report or Report()).event_class)
                for one in passage.mentions
            ]
            for at, (passage, doc) in enumerate(zip(passages, docs, strict=True))
        ]
        points = [one for at, doc in enumerate(docs) for one in _points(at, passages[at], doc)]
        self.times = [one for one in points if not _bound(one)]
        self.bounds = [one for one in points if _bound(one)]

    def in_sentences(self) -> Pairs:
        times = defaultdict(list)
        for dated in self.times:
            times[dated.sentence].append(dated)
        pairs: Pairs = {}
        for at, own in times.items():
            for event in self.events[at]:
                near = nsmallest(_NEAREST, own, lambda one: abs(one.root.i - event.head.i))  # noqa: B023
                for dated in near:
                    pairs[event, dated] = sentence_columns(event, dated, near, self.published)
        return pairs

    def in_article(self, in_sentence: Classifier) -> Pairs:
        context = DatesInContext(
            self.times, _beliefs(in_sentence, self.in_sentences()), self.published
        )
        return {
            (event, dated): columns
            for events in self.events
            for event in events
            for dated, columns in context.candidates(event)
        }


def link_times(
    passages: Sequence[Passage], docs: Sequence[Doc], published: str | None, linker: TimeLinker
) -> list[list[tuple[TimeLink, ...]]]:
    """Return the links of each mention of each passage. At most one is from a time in the text."""
    found = Candidates(passages, docs, published)
    beliefs = _beliefs(linker.in_article, found.in_article(linker.in_sentence))
    bounds = {(one.sentence, one.root.head.head.i): one for one in reversed(found.bounds)}

    def links(event: Told) -> Iterator[TimeLink]:
        dated, confidence = _likeliest(event, beliefs.get(event, {}), linker)
        verb = event.head.head if event.head.dep_ == "nsubj" else event.head
        bound = bounds.get((event.sentence, verb.i)) if verb.pos_ == "VERB" else None
        if bound and (dated is None or dated.sentence != event.sentence):
            relation = _OF_A_BOUND.get(_bound(bound) or "", "overlap")
            yield TimeLink(relation, passages[bound.sentence].id, bound.time.start)
            dated = None
        elif dated:
            yield TimeLink("contains", passages[dated.sentence].id, dated.time.start, confidence)
        if published and event.event_class != "reporting":  # "Says" is no guide to when.
            yield TimeLink(_from_publication(event, dated, published))

    return [[tuple(links(event)) for event in events] for events in found.events]


def _points(sentence: int, passage: Passage, doc: Doc) -> Iterator[Dated]:
    for time in () if passage.boilerplate else passage.times:
        if time.type in ("DATE", "TIME"):
            span = doc.char_span(time.start, time.end, alignment_mode="expand") or doc[:]
            yield Dated(sentence, time, span.root, syntax.use_of_time(span))


def _bound(dated: Dated) -> str | None:
    """A bound on the hour leaves the day known, and what is put off until a day falls on it."""
    timed = "T" in (dated.time.value or "")
    return None if timed or syntax.is_appointed(dated.root) else bound_of(dated.time.qualifier)


def _beliefs(classifier: Classifier, pairs: Pairs) -> Beliefs:
    beliefs: dict[Told, dict[Dated, float]] = defaultdict(dict)
    if pairs:
        scores = classifier.probabilities(by_name([*pairs.values()]))[:, 1]
        for (event, dated), score in zip(pairs, scores.tolist(), strict=True):
            beliefs[event][dated] = score
    return beliefs


def _likeliest(
    event: Told, beliefs: Mapping[Dated, float], linker: TimeLinker
) -> tuple[Dated | None, float | None]:
    best = max(beliefs, key=beliefs.__getitem__, default=None)
    if best is None:
        return None, None
    least = linker.threshold if best.sentence == event.sentence else linker.carried_threshold
    return (best, round(beliefs[best], 2)) if beliefs[best] >= least else (None, None)


def _from_publication(event: Told, dated: Dated | None, published: str) -> Relation:
    """Read as "the article's date is ... the event"."""
    head, tense = event.head, syntax.tense_of(event.head)
    if dated and dated.day:
        (first, last), (opens, closes) = ordinals(dated.day), ordinals(published)
        if opens <= first and last <= closes and head.tag_ in ("VBZ", "VBP"):
            return "contains"
        if last < opens or first > closes:
            return "after" if last < opens else "before"
    if tense == "future" and syntax.auxiliaries_of(head):
        return "before"
    progressive = head.tag_ == "VBG" and any(left.dep_ == "aux" for left in head.lefts)
    lasting = progressive or head.lemma_ in en.LASTING_VERBS
    return "overlap" if tense == "present" and lasting else "after"
