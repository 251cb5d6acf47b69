"""From fragments as read to fragments with words and mentions."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from spacy.tokens import Doc

from storystitch.ingest.given import checked
from storystitch.ingest.language import parse
from storystitch.ingest.limits import check_story
from storystitch.ingest.mentions import narrative_mentions
from storystitch.ingest.pronouns import resolve_pronouns
from storystitch.ingest.speech import find_speech
from storystitch.ingest.words import Aliases, content_words
from storystitch.model import Fragment, Kind
from storystitch.model.options import require_choice


def analyse(
    fragments: Iterable[Fragment],
    *,
    kind: Kind = "narrative",
    aliases: Mapping[str, str] | None = None,
) -> list[Fragment]:
    """Find each fragment's words and mentions, unless that was done and no alias is given."""
    require_choice("kind", kind, Kind)
    names = Aliases(aliases or {})
    given = checked(fragments)
    check_story(given)
    analysed = [
        fragment
        if fragment.analysed_as == kind and not aliases
        else _analyse(fragment, kind, names)
        for fragment in given
    ]
    check_story(analysed)
    return analysed


def _analyse(fragment: Fragment, kind: Kind, aliases: Aliases) -> Fragment:
    docs: list[Doc] = list(parse([passage.text for passage in fragment.passages]))
    speech = find_speech(docs)
    passages = []
    for passage, doc, pronouns in zip(
        fragment.passages, docs, resolve_pronouns(docs, speech), strict=True
    ):
        given = () if fragment.analysed_as else passage.words  # From a coreference file.
        words = content_words(doc, [*aliases.find(doc.text), *given, *pronouns])
        passages.append(replace(passage, words=words))
    if kind == "news":
        from storystitch.ingest.news.article import analyse_articles

        [article] = analyse_articles([replace(fragment, passages=tuple(passages))], [docs])
        return replace(article, analysed_as=kind)
    described = (
        replace(passage, mentions=narrative_mentions(passage, doc, quoted))
        for passage, doc, quoted in zip(passages, docs, speech, strict=True)
    )
    return replace(fragment, passages=tuple(described), analysed_as=kind)
