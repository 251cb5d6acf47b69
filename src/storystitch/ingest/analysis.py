"""From fragments as read to fragments with words and mentions."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace

from spacy.tokens import Doc

from storystitch.ingest.aliases import Aliases
from storystitch.ingest.content_words import content_words
from storystitch.ingest.fragment_languages import with_languages
from storystitch.ingest.mentions import narrative_mentions
from storystitch.ingest.news.article import ArticleModels, analyse_article, warn_of_unresolved_times
from storystitch.ingest.other_languages import analyse_other
from storystitch.ingest.pronoun_resolution import resolve_pronouns
from storystitch.ingest.quoted_speech import find_speech
from storystitch.ingest.terms import find_terms
from storystitch.ingest.validation import check_story, checked
from storystitch.lang.parsing import Meanwhile, parse
from storystitch.model import Fragment, Kind


def analyse(
    fragments: Iterable[Fragment],
    *,
    aliases: Mapping[str, str] | None = None,
    news: ArticleModels | None = None,
    first_hand: bool = False,
    meanwhile: Meanwhile = nullcontext,
) -> list[Fragment]:
    """Find each fragment's words and mentions, unless that was done and no alias is given.

    They are read as narratives, as testimony if `first_hand`, or as articles if there are
    models for `news`.
    """
    kind: Kind = "news" if news else "testimony" if first_hand else "narrative"
    names, given = Aliases(aliases or {}), checked(fragments)
    check_story(given)
    analysed = [
        one
        if one.analysed_as == kind and not aliases
        else _analyse(one, kind, names, news, meanwhile)
        for one in with_languages(given)
    ]
    check_story(analysed)
    return analysed


def with_words(
    fragment: Fragment,
    aliases: Aliases,
    *,
    first_hand: bool = False,
    meanwhile: Meanwhile = nullcontext,
) -> tuple[Fragment, list[Doc]]:
    """Return the fragment with its content words and terms, and the parse of each passage."""
    docs = list(parse([passage.text for passage in fragment.passages], meanwhile))
    speech = find_speech(docs, first_hand=first_hand)
    resolved = resolve_pronouns(docs, speech)
    passages = []
    for passage, doc, pronouns, quoted in zip(
        fragment.passages, docs, resolved, speech, strict=True
    ):
        given = () if fragment.analysed_as else passage.words  # From a coreference file.
        words = content_words(doc, [*aliases.find(doc.text), *given, *pronouns])
        passages.append(replace(passage, words=words, terms=find_terms(doc, quoted)))
    return replace(fragment, passages=tuple(passages)), docs


def with_terms(fragment: Fragment) -> Fragment:
    """Give its terms to a fragment that was stored without them."""
    if all(passage.terms is not None for passage in fragment.passages):
        return fragment
    read, _ = with_words(fragment, Aliases({}))
    passages = zip(fragment.passages, read.passages, strict=True)
    return replace(fragment, passages=tuple(replace(old, terms=new.terms) for old, new in passages))


def _analyse(
    fragment: Fragment,
    kind: Kind,
    aliases: Aliases,
    news: ArticleModels | None,
    meanwhile: Meanwhile,
) -> Fragment:
    if not fragment.is_english:
        return replace(analyse_other(fragment, aliases, meanwhile), analysed_as=kind)
    first_hand = kind == "testimony"
    fragment, docs = with_words(fragment, aliases, first_hand=first_hand, meanwhile=meanwhile)
    if news:
        article = analyse_article(fragment, docs, news)
        warn_of_unresolved_times(article)
        return replace(article, analysed_as="news")
    speech = find_speech(docs, first_hand=first_hand)
    described = (
        replace(passage, mentions=narrative_mentions(passage, doc, quoted))
        for passage, doc, quoted in zip(fragment.passages, docs, speech, strict=True)
    )
    return replace(fragment, passages=tuple(described), analysed_as=kind)
