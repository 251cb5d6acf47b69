"""Which words name events, and of what class, by a network over the parse and word vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np
from spacy.tokens import Doc, Token

from storystitch.ingest.negation_and_mode import is_negated
from storystitch.ingest.news.attribution import is_reporting
from storystitch.ingest.news.names_and_credits import (
    Names,
    is_in_a_credit,
    is_in_a_name,
    is_worded_as_a_place,
    names_in,
)
from storystitch.lang import en
from storystitch.lang.parsing import root_of
from storystitch.learned.features import hashed
from storystitch.learned.protocols import Classifier, Encoded, Encoder, Features
from storystitch.model import EventClass, Mention, Passage, Report
from storystitch.support.vectors import Vectors

CLASSES: tuple[EventClass, ...] = get_args(EventClass)
"""The network's outputs after the first, which stands for a word that names no event."""

_WIDTH = 4096
_MAY_NAME_AN_EVENT = {"VERB", "NOUN", "PROPN", "ADJ"}


@dataclass(frozen=True)
class EventDetector:
    encoder: Encoder
    classifier: Classifier
    threshold: float = 0.5
    participle_threshold: float = 0.15  # The corpus marks "collapsed buildings" only now and then.
    place_threshold: float = 0.9  # "In the Orlen lock" is worded as "in the Orlen fire" is.


def find_mentions(
    passages: Sequence[Passage], docs: Sequence[Doc], detector: EventDetector
) -> list[Passage]:
    """Return the passages with their mentions in text order, each with its class."""
    found = list(passages)
    read = [i for i, p in enumerate(passages) if (p.mentions if p.marked else not p.boilerplate)]
    names = names_in(docs)
    vectors = detector.encoder.encode([passages[index].text for index in read])
    for index, encoded in zip(read, vectors, strict=True):
        mentions = _mentions(passages[index], docs[index], encoded, detector, names)
        found[index] = replace(passages[index], mentions=mentions)
    return found


def candidates(doc: Doc) -> list[Token]:
    return [token for token in doc if token.pos_ in _MAY_NAME_AN_EVENT and token.text[0].isalpha()]


def features(tokens: Sequence[Token], encoded: Encoded) -> Features:
    vectors = encoded.spans([(token.idx, token.idx + len(token)) for token in tokens])
    return {"word": vectors, "syntax": hashed(map(_names, tokens), _WIDTH)}


def _mentions(
    passage: Passage, doc: Doc, encoded: Encoded, detector: EventDetector, names: Names
) -> tuple[Mention, ...]:
    tokens = (
        [root_of(doc, one.start, one.end) for one in passage.mentions]
        if passage.marked
        else candidates(doc)
    )
    scores = detector.classifier.probabilities(features(tokens, encoded))
    if passage.marked:
        return tuple(map(_classed, passage.mentions, tokens, scores))
    return tuple(
        _classed(_mention_at(token, passage), token, row)
        for token, row in zip(tokens, scores, strict=True)
        if (1 - row[0] >= _threshold(token, detector) or _is_event_noun(token))
        and not (is_in_a_name(token, names) or is_in_a_credit(token))
    )


def _names(token: Token) -> Iterator[str]:
    doc, lemma, head = token.doc, token.lemma_.lower(), token.head
    yield from (f"lemma {lemma}", f"end {lemma[-3:]}", f"tag {token.tag_}", f"dep {token.dep_}")
    yield from (f"use {token.tag_} {token.dep_}", f"entity {token.ent_type_} {token.pos_}")
    yield f"under {token.dep_} {head.lower_ if head.pos_ == 'ADP' else head.pos_}"
    yield f"shape {token.shape_[:2]} {token.i == 0}"
    if token.i > 0:
        yield f"after {_word_or_tag(doc[token.i - 1])}"
    if token.i + 1 < len(doc):
        yield f"before {_word_or_tag(doc[token.i + 1])}"
    for child in token.children:
        yield f"over {token.pos_} {child.dep_} {child.lower_ if child.pos_ == 'ADP' else ''}"


def _word_or_tag(token: Token) -> str:
    return token.lower_ if token.is_stop or token.is_punct else token.tag_


def _mention_at(token: Token, passage: Passage) -> Mention:
    """The word, with its particle where that follows directly: "broke out"."""
    last = next((r for r in token.rights if r.dep_ == "prt" and r.i == token.i + 1), token)
    end = last.idx + len(last)
    return Mention(token.idx, end, passage.text[token.idx : end])


def _threshold(token: Token, detector: EventDetector) -> float:
    if is_worded_as_a_place(token):
        return detector.place_threshold
    participle = token.dep_ == "amod" and (token.tag_ == "VBN" or token.lower_.endswith("ed"))
    return detector.participle_threshold if participle else detector.threshold


def _is_event_noun(token: Token) -> bool:
    """The corpus has few kinds of story, and so lacks many common ones."""
    noun = token.pos_ == "NOUN" and token.dep_ != "compound"
    toll = token.lower_ == "toll" and any(word.like_num for word in token.sent)
    return toll or (noun and token.lemma_.lower() in en.NEWS_EVENT_NOUNS)


def _is_ruled_out(noun: Token) -> bool:
    """The "damage" of "no casualties or damage", and of "no reports of damage"."""
    if noun.pos_ != "NOUN":
        return False
    above = noun.head
    if noun.dep_ == "conj" and not any(left.dep_ == "det" for left in noun.lefts):
        alternative = any(word.lower_ in ("or", "nor") for word in noun.doc[above.i : noun.i + 4])
        return alternative and (is_negated(above) or _is_ruled_out(above))
    if noun.dep_ == "pobj":
        evidence = above.lower_ == "of" and above.head.lemma_ in en.EVIDENCE_NOUNS
        return above.lower_ == "without" or (evidence and is_negated(above.head))
    causing = noun.dep_ == "dobj" and above.lemma_ in en.CAUSING_VERBS
    return causing and is_negated(above)


def _classed(mention: Mention, head: Token, scores: Vectors) -> Mention:
    """A class that the input gave is kept."""
    likeliest = "reporting" if is_reporting(head) else CLASSES[int(np.argmax(scores[1:]))]
    report = mention.report or Report(event_class=likeliest)
    return replace(mention, report=report, negated=mention.negated or _is_ruled_out(head))
