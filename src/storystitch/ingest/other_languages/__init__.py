"""Words and mentions in languages other than English, by no English rule."""

from contextlib import nullcontext
from dataclasses import replace

from storystitch.ingest.aliases import Aliases
from storystitch.ingest.other_languages.parsed_events import events_in, parsed_words
from storystitch.ingest.other_languages.written_words import written_words
from storystitch.lang.languages import language
from storystitch.lang.parsing import Meanwhile, parse_with
from storystitch.lang.quotations import quotations
from storystitch.model import Fragment, Mention, Passage, Word


def analyse_other(
    fragment: Fragment, aliases: Aliases, meanwhile: Meanwhile = nullcontext
) -> Fragment:
    """With no parser for its language, or no verb in it, a passage is one event."""
    grammar = language(fragment.language or "").grammar
    texts = [passage.text for passage in fragment.passages]
    if grammar:
        found = [
            (parsed_words(doc), events_in(doc, text, grammar))
            for doc, text in zip(parse_with(grammar, texts, meanwhile), texts, strict=True)
        ]
    else:
        found = [(written_words(text), []) for text in texts]
    passages = zip(fragment.passages, found, strict=True)
    return replace(fragment, passages=tuple(_described(p, *own, aliases) for p, own in passages))


def _described(
    passage: Passage, words: list[Word], events: list[Mention], aliases: Aliases
) -> Passage:
    text, speech = passage.text, quotations(passage.text)
    named = aliases.find(text)
    own = (w for w in words if not any(n.start < w.end and w.start < n.end for n in named))
    if passage.marked:
        at = {(one.start, one.end): one for one in events}
        given = (one for one in passage.mentions if one.form != "passage")
        events = [at.get((m.start, m.end)) or replace(m, clause=(m.start, m.end)) for m in given]
    mentions = (
        replace(one, quoted=any(start <= one.start < end for start, end in speech))
        for one in events or [Mention(0, len(text), text, form="passage")]
    )
    return replace(
        passage,
        mentions=tuple(mentions),
        words=tuple(sorted((*named, *own), key=lambda word: word.start)),
        terms=(),
    )
