"""Finding event mentions in a parsed passage, and describing them."""

import re
from dataclasses import replace

from spacy.tokens import Doc, Token

from storystitch.folding import folded
from storystitch.ingest import lexicon
from storystitch.ingest.modality import is_negated, mode_of
from storystitch.ingest.roles import find_roles, named
from storystitch.ingest.speech import Spans, within
from storystitch.model import Mention, Passage

_REGULAR_PAST = re.compile(r"[a-z]{3,}(?<!e)(?<!hundr)(?<!kindr)(?<!hatr)ed")


def narrative_mentions(passage: Passage, doc: Doc, speech: Spans) -> tuple[Mention, ...]:
    """Return the passage's mentions in text order: at least one, so that no text is dropped."""
    if passage.marked:
        bare = [mention for mention in passage.mentions if mention.form != "passage"]
    else:
        bare = [mention_at(token, passage) for token in doc if _names_event(token)]
    described = (
        describe(mention, passage, doc, quoted=within(speech, mention.start))
        for mention in sorted(bare, key=lambda mention: (mention.start, mention.end))
    )
    return tuple(described) or (Mention(0, len(passage.text), passage.text, form="passage"),)


def mention_at(token: Token, passage: Passage) -> Mention:
    end = token.idx + len(token)
    return Mention(token.idx, end, passage.text[token.idx : end])


def head_of(mention: Mention, doc: Doc) -> Token:
    """Return the token that carries the mention's meaning."""
    span = doc.char_span(mention.start, mention.end, alignment_mode="expand")
    return span.root if span else doc[0]


def describe(mention: Mention, passage: Passage, doc: Doc, *, quoted: bool = False) -> Mention:
    """Fill in a mention's lemma, roles, negation and mode. What the input gave is kept."""
    head = head_of(mention, doc)
    mistagged = _is_mistagged_verb(head)
    return replace(
        mention,
        lemma=(mistagged and lexicon.MISTAKEN_PASTS.get(head.lower_)) or folded(head.lemma_),
        form="noun" if head.pos_ in ("NOUN", "PROPN") and not mistagged else "verb",
        roles=named(mention.roles, passage.words) or find_roles(head, passage.text, passage.words),
        negated=mention.negated or is_negated(head),
        reporting=_is_reporting(head),
        quoted=quoted,
        mode=mode_of(head, quoted=quoted),
    )


def _names_event(token: Token) -> bool:
    part = token.pos_
    if _is_mistagged_verb(token):
        return True
    if part == "NOUN":
        return token.dep_ != "compound" and token.lemma_.lower() in lexicon.EVENT_NOUNS
    if part != "VERB" or token.dep_ in ("aux", "auxpass", "amod", "compound", "prep"):
        return False
    if token.lower_ in ("going", "used") and any(right.dep_ == "xcomp" for right in token.rights):
        return False
    return token.lemma_.lower() not in lexicon.HELPING_VERBS and token.text[0].isalpha()


def _is_mistagged_verb(token: Token) -> bool:
    """Catch past tenses that the tagger takes for nouns or adjectives, as in "the dam burst"."""
    word = token.lower_
    if not token.i or not (word in lexicon.MISTAKEN_PASTS or _REGULAR_PAST.fullmatch(word)):
        return False
    if token.pos_ == "VERB" and token.dep_ != "amod":
        return False
    previous = token.nbor(-1)
    if previous.pos_ == "CCONJ":
        return token.i > 1 and token.nbor(-2).pos_ != "ADJ" and token.pos_ == "VERB"
    if previous.pos_ == "AUX":
        return token.pos_ == "VERB"
    return previous.tag_ in ("NN", "NNS", "NNP", "PRP") and bool(previous.whitespace_)


def _is_reporting(head: Token) -> bool:
    lemma = head.lemma_.lower()
    if head.pos_ != "VERB":
        return False
    return lemma in lexicon.REPORTING_VERBS or (
        lemma in lexicon.SOMETIMES_REPORTING
        and any(child.dep_ == "ccomp" or child.text in '":' for child in head.children)
    )
