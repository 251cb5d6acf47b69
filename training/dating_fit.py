"""Fitting the two networks that date events."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from fitting import train

from storystitch.app import model_choice
from storystitch.evaluate.news.chain_measures import overlapping
from storystitch.evaluate.news.corpus import Article
from storystitch.evaluate.news.time_scores import unwritten_date
from storystitch.ingest.aliases import Aliases
from storystitch.ingest.analysis import with_words
from storystitch.ingest.news.article import with_times
from storystitch.ingest.news.article_dating import day_of
from storystitch.ingest.news.event_detection import find_mentions
from storystitch.ingest.news.sentence_dating import Dated, Told
from storystitch.ingest.news.time_links import Candidates, Pairs
from storystitch.learned.features import by_name
from storystitch.learned.network import Network
from storystitch.model import Fragment, MentionRef, Passage

_OWN = Path(__file__).parent / "dating" / "articles.txt"
_MARK = re.compile(r"(?<=[a-z])/(\d)")
_OWN_WEIGHT = 3.0  # ESC leaves many true links out, and these articles leave none.


@dataclass(frozen=True)
class Example:
    candidates: Candidates
    dates: dict[Told, list[Dated]]
    """The times that contain each event. An event that is left out teaches nothing."""
    weight: float = 1.0


def train_dating(examples: Sequence[Example], decay: float = 1.0) -> tuple[Network, Network]:
    first = _fit(examples, [one.candidates.in_sentences() for one in examples], decay=decay)
    pairs = [one.candidates.in_article(first) for one in examples]
    return first, _fit(examples, pairs, decay=decay)


def labelled_by_people(article: Article) -> Example:
    """An event with no TLINK at all was passed over, and is not known to be undated."""
    fragment, docs = article.marked(published=unwritten_date(article)), article.parsed[1]
    fragment = with_times(fragment, docs)
    found = Candidates(fragment.passages, docs, fragment.date)
    times = {
        MentionRef(fragment.name, fragment.passages[t.sentence].id, t.time.start, t.time.end): t
        for t in found.times
    }
    gold = [span for span, _ in article.markables("TIME")]
    ours = {theirs: times[ref] for ref, theirs in overlapping(times, gold).items()}
    events = {
        MentionRef(fragment.name, passage.id, mention.start, mention.end): event
        for passage, own in zip(fragment.passages, found.events, strict=True)
        for mention, event in zip(passage.mentions, own, strict=True)
    }
    dates: dict[Told, list[Dated]] = defaultdict(list)
    for time, event, attributes in article.links("TLINK"):
        if event.span in events:
            own = dates[events[event.span]]
            if attributes.get("relType") == "CONTAINS" and time.span in ours:
                own.append(ours[time.span])
    return Example(found, dict(dates))


def own_examples() -> Iterator[Example]:
    detector = model_choice.event_detector()
    for block in _OWN.read_text(encoding="utf-8").strip().split("\n\n"):
        published, *lines = block.splitlines()
        plain = (Passage(str(at), _MARK.sub("", line)) for at, line in enumerate(lines))
        fragment, docs = with_words(Fragment("own", tuple(plain), published), Aliases({}))
        fragment = with_times(fragment, docs)
        passages = find_mentions(fragment.passages, docs, detector)
        found = Candidates(passages, docs, published)
        marks = {
            (at, mark.start() - len(mark[0]) * earlier): found.times[int(mark[1]) - 1]
            for at, line in enumerate(lines)
            for earlier, mark in enumerate(_MARK.finditer(line))
        }
        dates = {
            event: [marks[end]] if (end := (at, event.head.idx + len(event.head))) in marks else []
            for at, events in enumerate(found.events)
            for event in events
        }
        yield Example(found, dates, _OWN_WEIGHT)


def _fit(examples: Sequence[Example], pairs: Sequence[Pairs], *, decay: float) -> Network:
    features, labels, weights = [], [], []
    for example, all_pairs in zip(examples, pairs, strict=True):
        known = {pair: row for pair, row in all_pairs.items() if pair[0] in example.dates}
        if known:
            features.append(by_name([*known.values()]))
            labels += [day_of(t) in map(day_of, example.dates[event]) for event, t in known]
            weights += [example.weight] * len(known)
    shape = {"classes": 2, "units": 12, "epochs": 60, "members": 4}
    return train(features, np.array(labels, int), decay=decay, weights=np.array(weights), **shape)
