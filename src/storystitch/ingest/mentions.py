"""Finding event mentions in a parsed passage, and describing them."""

from dataclasses import replace

from spacy.tokens import Doc, Token

from storystitch.ingest.negation_and_mode import is_negated, mode_of
from storystitch.ingest.quoted_speech import Spans, within
from storystitch.ingest.roles import find_roles, named
from storystitch.lang import en
from storystitch.lang.parsing import root_of
from storystitch.model import Mention, Passage
from storystitch.support.folding import folded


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


def describe(mention: Mention, passage: Passage, doc: Doc, *, quoted: bool = False) -> Mention:
    """Fill in a mention's lemma, roles, negation and mode. What the input gave is kept."""
    head = root_of(doc, mention.start, mention.end)
    mistagged = _is_mistagged_verb(head)
    return replace(
        mention,
        lemma=(mistagged and en.MISTAKEN_PASTS.get(head.lower_)) or folded(head.lemma_),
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
        return token.dep_ != "compound" and token.lemma_.lower() in en.EVENT_NOUNS
    if part != "VERB" or token.dep_ in ("aux", "auxpass", "amod", "compound", "prep"):
        return False
    if token.lower_ in ("going", "used") and any(right.dep_ == "xcomp" for right in token.rights):
        return False
    return token.lemma_.lower() not in en.HELPING_VERBS and token.text[0].isalpha()


def _is_mistagged_verb(token: Token) -> bool:
    """Catch past tenses that the tagger takes for nouns or adjectives, as in "the dam burst"."""
    word = token.lower_
    if not token.i or not (word in en.MISTAKEN_PASTS or en.REGULAR_PAST.fullmatch(word)):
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
    return lemma in en.REPORTING_VERBS or (
        lemma in en.SOMETIMES_REPORTING
        and any(child.dep_ == "ccomp" or child.text in '":' for child in head.children)
    )
