"""Which words name events, and of what class, by a network over the parse and word vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

import numpy as np
from scipy import sparse
from spacy.tokens import Doc, Token

from storystitch import encoder
from storystitch.encoder import Encoded, Vectors
from storystitch.ingest.lexicon import EVENT_NOUNS
from storystitch.ingest.mentions import head_of
from storystitch.ingest.news.claims import is_reporting
from storystitch.learned import Network, hashed
from storystitch.model import EventClass, Mention, Passage, Report

CLASSES: tuple[EventClass, ...] = get_args(EventClass)
"""The network's outputs after the first, which stands for a word that names no event."""

_THRESHOLD = 0.5
_PARTICIPLE_THRESHOLD = 0.15  # The corpus marks "collapsed buildings" only now and then.
_WIDTH = 4096
_MAY_NAME_AN_EVENT = {"VERB", "NOUN", "PROPN", "ADJ"}
_EVENT_NOUNS = EVENT_NOUNS | {
    "aftershock",
    "blackout",
    "cyclone",
    "derailment",
    "leak",
    "outage",
    "spill",
    "tremor",
    "typhoon",
}


def find_mentions(
    passages: Sequence[Passage], docs: Sequence[Doc], detector: Network
) -> list[Passage]:
    """Return the passages with their mentions in text order, each with its class."""
    found = list(passages)
    read = [i for i, p in enumerate(passages) if (p.mentions if p.marked else not p.boilerplate)]
    vectors = encoder.load().encode([passages[index].text for index in read])
    for index, encoded in zip(read, vectors, strict=True):
        mentions = _mentions(passages[index], docs[index], encoded, detector)
        found[index] = replace(passages[index], mentions=mentions)
    return found


def candidates(doc: Doc) -> list[Token]:
    return [token for token in doc if token.pos_ in _MAY_NAME_AN_EVENT and token.text[0].isalpha()]


def features(tokens: Sequence[Token], encoded: Encoded) -> tuple[Vectors, sparse.csr_array]:
    vectors = encoded.spans([(token.idx, token.idx + len(token)) for token in tokens])
    return vectors, hashed(map(_names, tokens), _WIDTH)


def _mentions(
    passage: Passage, doc: Doc, encoded: Encoded, detector: Network
) -> tuple[Mention, ...]:
    tokens = [head_of(one, doc) for one in passage.mentions] if passage.marked else candidates(doc)
    scores = detector.probabilities(*features(tokens, encoded))
    if passage.marked:
        return tuple(map(_classed, passage.mentions, tokens, scores))
    return tuple(
        _classed(_mention_at(token, passage), token, row)
        for token, row in zip(tokens, scores, strict=True)
        if (1 - row[0] >= _threshold(token) or _is_event_noun(token))
        and not _is_part_of_a_name(token)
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


def _threshold(token: Token) -> float:
    participle = token.dep_ == "amod" and (token.tag_ == "VBN" or token.lower_.endswith("ed"))
    return _PARTICIPLE_THRESHOLD if participle else _THRESHOLD


def _is_event_noun(token: Token) -> bool:
    """The corpus has few kinds of story, and so lacks many common ones."""
    noun = token.pos_ == "NOUN" and token.dep_ != "compound"
    toll = token.lower_ == "toll" and any(word.like_num for word in token.sent)
    return toll or (noun and token.lemma_.lower() in _EVENT_NOUNS)


def _is_part_of_a_name(token: Token) -> bool:
    """As in "the Flood Relief Agency", or "death toll"."""
    named = token.head.lower_ == "toll" or (token.ent_type_ == "ORG" and token.head.is_title)
    return token.dep_ == "compound" and named


def _classed(mention: Mention, head: Token, scores: Vectors) -> Mention:
    """A class that the input gave is kept."""
    likeliest = "reporting" if is_reporting(head) else CLASSES[int(np.argmax(scores[1:]))]
    return replace(mention, report=mention.report or Report(event_class=likeliest))
