"""Time expressions and TLINKs, on ESC."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date

from storystitch.evaluate.news.chain_measures import Scores, overlapping
from storystitch.evaluate.news.corpus import Article
from storystitch.evaluate.tally import Tally
from storystitch.ingest.cat_xml import Markable
from storystitch.model import Fragment, MentionRef, Time
from storystitch.times.comparing import days_of

_FROM_PUBLICATION = ("before", "after", "overlap", "contains")
_NER = "spaCy's entities, as the article's date"

_CARRIED = "storystitch, only from another sentence"
_NEAREST = "the nearest time in the sentence"
_PUBLISHED = "the article's date"

_Times = Mapping[MentionRef, str | None]
_Tallies = dict[str, dict[str, Tally]]


def score_times(articles: Sequence[Article]) -> Scores:
    """Score times in the annotated sentences, and the TLINKs of the gold mentions."""
    tallies: _Tallies = defaultdict(lambda: defaultdict(Tally))
    for article in articles:
        fragment = article.with_gold_mentions(published=unwritten_date(article))
        wanted = {span: one.attributes.get("value") for span, one in article.markables("TIME")}
        annotated = {ref.passage for ref in (*article.events, *wanted)}
        times = {ref: time.value for ref, time in _times(fragment) if ref.passage in annotated}
        entities = {ref: fragment.date for ref in _entities(article) if ref.passage in annotated}
        for system, found in (("storystitch", times), (_NER, entities)):
            tallies["extent"][system] += Tally.counted(
                len(overlapping(found, wanted)), len(found), len(wanted)
            )
            tallies["value"][system] += _values(found, wanted, _spelled)
            tallies["value, to the day"][system] += _values(found, wanted, _days)
        for task, system, tally in (
            *_links(article, fragment, overlapping(times, wanted)),
            *_dates_shown(article, fragment),
        ):
            tallies[task][system] += tally
    return {
        task: {one: tally.figures() for one, tally in of.items()} for task, of in tallies.items()
    }


def unwritten_date(article: Article) -> str | None:
    """The corpus gives some articles a date that their text lacks, as a `date` field would."""
    for markable in article.gold.markables.values():
        value = markable.attributes.get("value", "")
        unwritten = markable.span is None and markable.attributes.get("DCT") == "TRUE"
        if unwritten and re.match(r"\d{4}-[01]\d-[0-3]\d", value):
            return value[:10]
    return None


def _is_publication(time: Markable) -> bool:
    return time.attributes.get("DCT") == "TRUE"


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


def _values(found: _Times, wanted: _Times, read: Callable[[str], object]) -> Tally:
    """Times to which the corpus gives no value cannot be judged, and count on neither side."""
    partners = overlapping(found, wanted)
    judged = {span: gold for span, other in partners.items() if (gold := wanted[other])}
    right = sum(read(found[span] or "") == read(gold) for span, gold in judged.items())
    return Tally.counted(
        right, len(found) - len(partners) + len(judged), sum(map(bool, wanted.values()))
    )


def _spelled(value: str) -> str:
    """The corpus writes week 22 as both 2013W22 and 2013-W22."""
    return value.strip().replace("-W", "W")


def _days(value: str) -> tuple[date, date] | str:
    """Return the days that a value spans, if it is a date, or "first/last" as the corpus has it."""
    ends = re.sub(r"(?<=\d)W", "-W", value.strip()).split("/")
    try:
        return days_of(ends[0])[0], days_of(ends[-1])[1]
    except ValueError:
        return value.strip()


def _dates_shown(article: Article, fragment: Fragment) -> Iterator[tuple[str, str, Tally]]:
    """Judge each mention's date by the values of the times that people said contain it.

    A date is right if it holds one of those, so "2004" is right for 26 December 2004 but not the
    reverse. People ruled on it if they dated the event, or put it before or after that very date.
    They passed over many events, so precision is given with and without those.
    """
    gold, denied = defaultdict(list), defaultdict(list)
    for time, event, attributes in article.links("TLINK"):
        days = _days(time.attributes.get("value", ""))
        if isinstance(days, str) or not event.span:
            continue
        if attributes.get("relType") == "CONTAINS":
            gold[event.span].append(days)
        elif attributes.get("relType") in ("BEFORE", "AFTER") and not _is_publication(time):
            denied[event.span].append(days)
    points = {
        ref: time.value
        for ref, time in _times(fragment)
        if time.value and time.type in ("DATE", "TIME")
    }
    at = {(ref.passage, ref.start): value for ref, value in points.items()}
    shown: dict[str, dict[MentionRef, str]] = {"storystitch": {}, _CARRIED: {}, _NEAREST: {}}
    for ref, mention in fragment.mentions():
        for link in mention.report.time_links if mention.report else ():
            if link.type == "contains" and (value := at.get((link.passage or "", link.start or 0))):
                shown["storystitch"][ref] = value
                if link.passage != ref.passage:
                    shown[_CARRIED][ref] = value
        if own := {abs(t.start - ref.start): v for t, v in points.items() if t[:2] == ref[:2]}:
            shown[_NEAREST][ref] = own[min(own)]
    shown[_PUBLISHED] = dict.fromkeys(article.events, fragment.date) if fragment.date else {}
    for system, dates in shown.items():
        spans = {ref: days_of(value) for ref, value in dates.items()}
        judged = {ref: days for ref, days in spans.items() if ref in gold or days in denied[ref]}
        right = sum(
            any(first <= start and end <= last for start, end in gold.get(ref, ()))
            for ref, (first, last) in judged.items()
        )
        yield "date shown, where people ruled", system, Tally.counted(right, len(judged), len(gold))
        yield "date shown, anywhere", system, Tally.counted(right, len(dates), len(gold))


def _links(
    article: Article, fragment: Fragment, partners: Mapping[MentionRef, MentionRef]
) -> Iterator[tuple[str, str, Tally]]:
    contained, published = set(), set()
    for time, event, attributes in article.links("TLINK"):
        kind = attributes.get("relType", "").lower()
        if _is_publication(time):
            if kind in _FROM_PUBLICATION and event.span:
                published.add((event.span, kind))
        elif kind == "contains" and time.span and event.span:
            contained.add((time.span, event.span))
    at = {(ref.passage, ref.start): partners.get(ref, ref) for ref, _ in _times(fragment)}
    links = [
        (ref, one) for ref, m in fragment.mentions() if m.report for one in m.report.time_links
    ]
    ours = {
        (at[one.passage, one.start or 0], ref)
        for ref, one in links
        if one.passage and one.type == "contains"
    }
    beside = {(time, ref) for time in at.values() for ref in article.events if ref[:2] == time[:2]}
    in_sentence = {(time, event) for time, event in contained if time.passage == event.passage}
    for task, gold in (("TLINK from a time", contained), ("TLINK, same sentence", in_sentence)):
        own = {(t, e) for t, e in ours if gold is contained or t.passage == e.passage}
        yield task, "storystitch", Tally.of(own, gold)
        yield task, "every time in the sentence", Tally.of(beside, gold)
    relations = {(ref, str(one.type)) for ref, one in links if not one.passage}
    task = "TLINK from the article's date"
    yield task, "storystitch", Tally.of(relations, published)
    unspoken = {(ref, "after") for ref, kind in article.events.items() if kind != "reporting"}
    yield task, "always after, but for speech", Tally.of(unspoken, published)
    yield task, "always after", Tally.of({(ref, "after") for ref in article.events}, published)
