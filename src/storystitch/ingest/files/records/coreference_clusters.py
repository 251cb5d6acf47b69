"""Names for pronouns, from another tool's coreference clusters.

They are kept as a passage's `words` until they meet the roles of the same text.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from storystitch.errors import InputError
from storystitch.ingest.files.draft import Draft
from storystitch.ingest.files.running_text.detokenising import detokenise
from storystitch.ingest.files.running_text.sentences import split_sentences
from storystitch.lang import en
from storystitch.model import Fragment, Passage, Role, Word

Span = tuple[int, int]


def add_document(
    draft: Draft, place: str, tokens: Sequence[str], clusters: Sequence[Sequence[Span]]
) -> None:
    """Add a document's sentences. A cluster lists the first and last token of each phrase."""
    kept = [n for n, token in enumerate(tokens) if token.strip()]
    text, token_spans = detokenise([" ".join(tokens[n].split()) for n in kept])
    spans = dict(zip(kept, token_spans, strict=True))
    words: list[Word] = []
    for cluster in clusters:
        if not all(0 <= first <= last < len(tokens) for first, last in cluster):
            raise InputError(
                f"{draft.source}, {place}: a cluster lies outside the {len(tokens)} tokens."
            )
        words += _named(
            [(spans[a][0], spans[b][1]) for a, b in cluster if a in spans and b in spans], text
        )
    words.sort(key=lambda word: word.start)
    end = 0
    for sentence in split_sentences(text):
        start = text.index(sentence, end)
        end = start + len(sentence)
        draft.add(sentence, place, words=_within(words, start, end))


def _named(phrases: Sequence[Span], text: str) -> Iterator[Word]:
    """Name a cluster by its shortest proper name, or else by its first description."""
    full = [text[a:b] for a, b in sorted(phrases) if not en.ANY_PRONOUN.fullmatch(text[a:b])]
    proper = [phrase for phrase in full if phrase[0].isupper() and not en.DESCRIPTION.match(phrase)]
    if full:
        name = re.sub(r"['’]s?$", "", min(proper, key=len) if proper else full[0])
        name = re.sub(r"^(?:[Tt]he|[Aa]n?) ", "", name)
        for start, end in phrases:
            if en.ANY_PRONOUN.fullmatch(text[start:end]) or (
                proper and text[start:end] not in proper
            ):
                yield Word(start, end, name, "pronoun")


def _within(words: Sequence[Word], start: int, end: int) -> tuple[Word, ...]:
    """Return the sorted words that lie in the span, with offsets from its start."""
    first, last = (bisect_left(words, edge, key=lambda word: word.start) for edge in (start, end))
    return tuple(
        replace(word, start=word.start - start, end=word.end - start)
        for word in words[first:last]
        if word.end <= end
    )


def join_coreference(fragments: Sequence[Fragment]) -> list[Fragment]:
    """Fold each file of coreference into the file of roles that has the same words."""
    resolved = {
        _letters(f): f
        for f in fragments
        if any(p.words for p in f.passages) and not f.passages[0].marked
    }
    if not resolved:
        return list(fragments)
    joined, used = [], set()
    for fragment in fragments:
        partner = resolved.get(_letters(fragment)) if fragment.passages[0].marked else None
        joined.append((partner and with_referents(fragment, partner)) or fragment)
        used.add(partner.name if partner else None)
    return [fragment for fragment in joined if fragment.name not in used]


def with_referents(labelled: Fragment, resolved: Fragment) -> Fragment | None:
    """Give the roles of `labelled` the names in `resolved`; None unless their words agree."""
    if _letters(labelled) != _letters(resolved):
        return None
    # The two may split tokens and sentences differently, so spans are counted in letters.
    words, before = [], 0
    for passage in resolved.passages:
        at = _letter_offsets(passage)
        words += [
            replace(w, start=before + bisect_left(at, w.start), end=before + bisect_left(at, w.end))
            for w in passage.words
        ]
        before += len(at)
    passages, before = [], 0
    for passage in labelled.passages:
        at = _letter_offsets(passage)
        own = _within(words, before, before + len(at))
        placed = tuple(replace(w, start=at[w.start], end=at[w.end - 1] + 1) for w in own)
        mentions = tuple(
            replace(mention, roles=tuple(_referring(role, placed) for role in mention.roles))
            for mention in passage.mentions
        )
        passages.append(replace(passage, mentions=mentions, words=placed))
        before += len(at)
    return replace(labelled, passages=tuple(passages))


def _referring(role: Role, words: Sequence[Word]) -> Role:
    """A role stands for a name if the phrase is all of it, or all but a preposition."""
    for word in words:
        lead_in = role.text[: word.start - role.start].split()
        if role.start <= word.start and word.end == role.end and len(lead_in) <= 1:
            return replace(role, referent=word.lemma)
    return role


def _letters(fragment: Fragment) -> str:
    return "".join("".join(passage.text.split()) for passage in fragment.passages)


def _letter_offsets(passage: Passage) -> list[int]:
    return [n for n, character in enumerate(passage.text) if not character.isspace()]
