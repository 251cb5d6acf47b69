"""The analysis of one article, which never depends on any other."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from spacy.tokens import Doc, Token

from storystitch.ingest.mentions import describe
from storystitch.ingest.news import attribution, syntax
from storystitch.ingest.news.datelines_and_boilerplate import dateline, is_address, is_boilerplate
from storystitch.ingest.news.event_detection import EventDetector, find_mentions
from storystitch.ingest.news.figures import find_figures
from storystitch.ingest.news.gist import gist_of
from storystitch.ingest.news.time_links import TimeLinker, link_times
from storystitch.ingest.quoted_speech import Spans, find_speech, within
from storystitch.ingest.roles import find_roles
from storystitch.lang.parsing import root_of
from storystitch.model import Fragment, Mention, Passage, Report, Role, TimeLink
from storystitch.times.finding import expressions
from storystitch.times.resolving import Calendar

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ArticleModels:
    detector: EventDetector | None
    """With none, an article has only the mentions that were marked, with the classes given."""
    linker: TimeLinker


def analyse_article(fragment: Fragment, docs: Sequence[Doc], models: ArticleModels) -> Fragment:
    """Return the article with its date, boilerplate, times and mentions."""
    fragment = with_times(fragment, docs)
    passages = list(fragment.passages)
    if models.detector is not None:
        passages = find_mentions(passages, docs, models.detector)
    speech = find_speech(docs)
    speakers = attribution.last_speakers(passages, docs)
    links = link_times(passages, docs, fragment.date, models.linker)
    described = (
        _described(*parts) for parts in zip(passages, docs, speech, speakers, links, strict=True)
    )
    return replace(fragment, passages=tuple(described))


def with_times(fragment: Fragment, docs: Sequence[Doc]) -> Fragment:
    """Return the article with its date, boilerplate and times, and only the marked mentions."""
    given = None if fragment.date_assumed else fragment.date
    published = given or dateline([d.text for d in docs], fragment.url) or fragment.date
    calendar = Calendar(published)
    passages = (
        _with_times(passage, docs[at], docs[at - 1] if at else None, calendar)
        for at, passage in enumerate(fragment.passages)
    )
    return replace(fragment, passages=tuple(passages), date=published)


def warn_of_unresolved_times(article: Fragment) -> None:
    unresolved = [t.text for p in article.passages for t in p.times if t.value is None]
    if unresolved and not article.date:
        _log.warning(
            "%s has no date, so times such as %r stay unresolved. Give it a date field or a "
            "dateline, or use --date.",
            article.name,
            unresolved[0],
        )


def _with_times(passage: Passage, doc: Doc, previous: Doc | None, calendar: Calendar) -> Passage:
    skipped = is_boilerplate(doc.text)
    if skipped:  # The date of publication is not the day under discussion.
        calendar = Calendar(calendar.published)
    found = [] if is_address(doc.text) else expressions(doc.text)
    spans = (doc.char_span(one.start, one.end, alignment_mode="expand") for one in found)
    uses = [syntax.use_of_time(span or doc[:]) for span in spans]
    resumes = previous is not None and syntax.resumes(doc, previous)
    times = calendar.sentence(passage.text, list(zip(found, uses, strict=True)), resumes=resumes)
    given = [one for one in passage.mentions if passage.marked and one.form != "passage"]
    given.sort(key=lambda mention: (mention.start, mention.end))
    return replace(passage, mentions=tuple(given), times=tuple(times), boilerplate=skipped)


def _described(
    passage: Passage,
    doc: Doc,
    speech: Spans,
    last_speaker: str | None,
    links: Sequence[tuple[TimeLink, ...]],
) -> Passage:
    if not passage.mentions:
        return passage
    heads = [root_of(doc, mention.start, mention.end) for mention in passage.mentions]
    figures = find_figures(passage, heads, doc)
    mentions: list[Mention] = []
    for mention, head, time_links in zip(passage.mentions, heads, links, strict=True):
        quoted = within(speech, mention.start)
        mention = describe(mention, passage, doc, quoted=quoted)
        report = replace(
            mention.report or Report(),
            time_links=time_links,
            figures=figures.get(head.i, ()),
            speaker=attribution.credited(head, passage, last_speaker, quoted=quoted),
            hedge=attribution.hedge_of(head),
            gist=gist_of(mention, head, passage, figures.get(head.i, ())),
            tense=syntax.tense_of(head),
            tag=head.tag_,
            path=syntax.path_to_root(head),
        )
        mention = replace(mention, roles=_with_place(mention, head, passage))
        mentions.append(
            replace(mention, reporting=report.event_class == "reporting", report=report)
        )
    return replace(passage, mentions=tuple(mentions))


def _with_place(mention: Mention, head: Token, passage: Passage) -> tuple[Role, ...]:
    """The parser hangs the place in "killed five people in Tarvia" on the people."""
    if any(role.label == "place" for role in mention.roles):
        return mention.roles
    objects = (child for child in head.rights if child.dep_ == "dobj")
    roles = (role for one in objects for role in find_roles(one, passage.text, passage.words))
    return (*mention.roles, *(role for role in roles if role.label == "place"))
