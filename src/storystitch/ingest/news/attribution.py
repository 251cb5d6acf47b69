"""On whose word an event stands, and how firmly."""

from collections.abc import Sequence

from spacy.tokens import Doc, Token

from storystitch.ingest.roles import find_roles
from storystitch.lang import en
from storystitch.model import Passage


def is_reporting(token: Token) -> bool:
    lemma = token.lemma_.lower()
    return token.pos_ == "VERB" and (
        lemma in en.REPORTING_VERBS
        or (
            lemma in en.ATTRIBUTING_VERBS and any(child.dep_ == "ccomp" for child in token.children)
        )
    )


def speaker_of(head: Token, passage: Passage) -> str | None:
    """Return whom the sentence credits with the event, by "said" or "according to"."""
    for token in (head, *head.ancestors):
        for child in token.children:
            if child.lower_ == "according" and not child.is_ancestor(head):
                return _according_to(child, passage)
            if child.dep_ == "parataxis" and is_reporting(child) and child.i != head.i:
                return _subject(child, passage)
        if token.dep_ in ("ccomp", "advcl") and is_reporting(token.head):
            is_reported = token.dep_ == "ccomp" or token.i < token.head.i
            if is_reported and (speaker := _subject(token.head, passage)):
                return speaker
    return None


def last_speakers(passages: Sequence[Passage], docs: Sequence[Doc]) -> list[str | None]:
    """Return for each passage the speaker most recently named, in it or before it."""
    speakers, last = [], None
    for passage, doc in zip(passages, docs, strict=True):
        roots = (token for token in doc if token.dep_ == "ROOT" and is_reporting(token))
        named = next((_subject(root, passage) for root in roots), None)
        last = named if named and named.lower() not in en.THIRD_PERSONS else last
        speakers.append(last)
    return speakers


def credited(
    head: Token, passage: Passage, last_speaker: str | None, *, quoted: bool
) -> str | None:
    """As `speaker_of`, but "she said" and a bare quotation go to the speaker last named."""
    speaker = speaker_of(head, passage)
    if speaker is None:
        return last_speaker if quoted and head.doc.text.lstrip().startswith('"') else None
    return (last_speaker or speaker) if speaker.lower() in en.THIRD_PERSONS else speaker


def hedge_of(head: Token) -> str | None:
    """Return the word that keeps the article from stating the event outright."""
    token = head
    while True:
        for child in token.children:
            if child.lower_ in en.HEDGING_WORDS and child.dep_ in ("advmod", "amod", "aux"):
                return child.lower_
        above = token.head
        if token.dep_ in ("xcomp", "oprd", "ccomp", "acomp") and _hedges(above):
            return above.lower_
        has_own_subject = any(left.dep_ in ("nsubj", "nsubjpass") for left in token.lefts)
        if token.dep_ not in ("conj", "xcomp") or has_own_subject:
            return None
        token = above


def _hedges(verb: Token) -> bool:
    lemma = verb.lemma_.lower()
    passive = verb.tag_ == "VBN" and not any(left.dep_ == "nsubj" for left in verb.lefts)
    return (
        lemma in en.HEDGING_VERBS or lemma == "fear" or (passive and lemma in en.HEDGING_PASSIVES)
    )


def _subject(verb: Token, passage: Passage) -> str | None:
    roles = find_roles(verb, passage.text, passage.words)
    return next((role.referent or role.text for role in roles if role.label == "agent"), None)


def _according_to(according: Token, passage: Passage) -> str | None:
    roles = find_roles(according, passage.text, passage.words)
    return next((role.referent or role.text for role in roles), None)
