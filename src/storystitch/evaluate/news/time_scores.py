"""Time expressions and TLINKs, on ESC."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from storystitch.evaluate.news.chain_measures import Scores, overlapping
from storystitch.evaluate.news.corpus import Article
from storystitch.evaluate.tally import Tally
from storystitch.model import Fragment, MentionRef, Time

_FROM_PUBLICATION = ("before", "after", "overlap", "contains")
_NER = "spaCy's entities, as the article's date"

_Times = Mapping[MentionRef, str | None]
_Tallies = dict[str, dict[str, Tally]]


def score_times(articles: Sequence[Article]) -> Scores:
    """Score times in the annotated sentences, and the TLINKs of the gold mentions."""
    tallies: _Tallies = defaultdict(lambda: defaultdict(Tally))
    for article in articles:
        fragment = article.with_gold_mentions(published=_unwritten_date(article))
        wanted = {span: one.attributes.get("value") for span, one in article.markables("TIME")}
        annotated = {ref.passage for ref in (*article.events, *wanted)}
        times = {ref: time.value for ref, time in _times(fragment) if ref.passage in annotated}
        entities = {ref: fragment.date for ref in _entities(article) if ref.passage in annotated}
        for system, found in (("storystitch", times), (_NER, entities)):
            tallies["extent"][system] += Tally.counted(
                len(overlapping(found, wanted)), len(found), len(wanted)
            )
            tallies["value"][system] += _values(found, wanted)
        for task, system, tally in _links(article, fragment, overlapping(times, wanted)):
            tallies[task][system] += tally
    return {
        task: {one: tally.figures() for one, tally in of.items()} for task, of in tallies.items()
    }


def _unwritten_date(article: Article) -> str | None:
    """The corpus gives some articles a date that their text lacks, as a `date` field would."""
    for markable in article.gold.markables.values():
        value = markable.attributes.get("value", "")
        unwritten = markable.span is None and markable.attributes.get("DCT") == "TRUE"
        if unwritten and re.match(r"\d{4}-[01]\d-[0-3]\d", value):
            return value[:10]
    return None


def _times(fragment: Fragment) -> Iterator[tuple[MentionRef, Time]]:
    for passage in fragment.passages:
        for time in passage.times:
            yield MentionRef(fragment.name, passage.id, time.start, time.end), time


def _entities(article: Article) -> Iterator[MentionRef]:
    fragment, docs = article.parsed
    for passage, doc in zip(fragment.passages, docs, strict=True):
        for entity in doc.ents:
            if entity.label_ in ("DATE", "TIME"):
                yield MentionRef(fragment.name, passage.id, entity.start_char, entity.end_char)


def _values(found: _Times, wanted: _Times) -> Tally:
    """Times to which the corpus gives no value cannot be judged, and count on neither side."""
    partners = overlapping(found, wanted)
    judged = {span: gold for span, other in partners.items() if (gold := wanted[other])}
    right = sum(_spelled(found[span] or "") == _spelled(gold) for span, gold in judged.items())
    return Tally.counted(
        right, len(found) - len(partners) + len(judged), sum(map(bool, wanted.values()))
    )


def _spelled(value: str) -> str:
    """The corpus writes week 22 as both 2013W22 and 2013-W22."""
    return value.strip().replace("-W", "W")


def _links(
    article: Article, fragment: Fragment, partners: Mapping[MentionRef, MentionRef]
) -> Iterator[tuple[str, str, Tally]]:
    contained, published = set(), set()
    for time, event, attributes in article.links("TLINK"):
        kind = attributes.get("relType", "").lower()
        if time.attributes.get("DCT") == "TRUE":
            if kind in _FROM_PUBLICATION and event.span:
                published.add((event.span, kind))
        elif kind == "contains" and time.span and event.span:
            contained.add((time.span, event.span))
    at = {(ref.passage, ref.start): partners.get(ref, ref) for ref, _ in _times(fragment)}
    links = [
        (ref, one) for ref, m in fragment.mentions() if m.report for one in m.report.time_links
    ]
    ours = {(at[one.passage, one.start or 0], ref) for ref, one in links if one.passage}
    beside = {(time, ref) for time in at.values() for ref in article.events if ref[:2] == time[:2]}
    in_sentence = {(time, event) for time, event in contained if time.passage == event.passage}
    for task, gold in (("TLINK from a time", contained), ("TLINK, same sentence", in_sentence)):
        yield task, "storystitch", Tally.of(ours, gold)
        yield task, "every time in the sentence", Tally.of(beside, gold)
    relations = {(ref, str(one.type)) for ref, one in links if not one.passage}
    task = "TLINK from the article's date"
    yield task, "storystitch", Tally.of(relations, published)
    yield task, "always after", Tally.of({(ref, "after") for ref in article.events}, published)
