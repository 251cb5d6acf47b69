"""A passage's content words, with names put in for aliases and clear pronouns."""

from collections.abc import Iterable
from typing import Literal

from spacy.tokens import Doc, Token

from storystitch.lang import en
from storystitch.model import Word

_CONTENT = {"NOUN", "PROPN", "VERB", "ADJ", "NUM", "ADV"}
_PLACES = {"GPE", "LOC", "FAC"}


def content_words(doc: Doc, named: Iterable[Word]) -> tuple[Word, ...]:
    """Return the content words in text order. Earlier `named` words win where any overlap."""
    words, taken = [], set[int]()
    for word in named:
        if taken.isdisjoint(span := range(word.start, word.end)):
            words.append(word)
            taken.update(span)
    for token in doc:
        if token.idx not in taken and _is_content(token):
            lemma = token.lemma_ if token.pos_ == "PROPN" else token.lemma_.lower()
            words.append(Word(token.idx, token.idx + len(token), lemma, _kind(token)))
    return tuple(sorted(words, key=lambda word: word.start))


def is_place(token: Token) -> bool:
    # The model takes many unfamiliar people for places, but places seldom act.
    return token.ent_type_ in _PLACES and token.pos_ == "PROPN" and token.dep_ != "nsubj"


def _is_content(token: Token) -> bool:
    part = token.pos_
    if part not in _CONTENT or token.is_punct or token.is_space:
        return False
    return not (part == "ADV" and token.is_stop) and token.lemma_ not in en.HELPING_VERBS


def _kind(token: Token) -> Literal["word", "name", "place", "number", "time"]:
    if token.like_num:
        return "number"
    if token.ent_type_ in ("DATE", "TIME"):
        return "time"
    if is_place(token):
        return "place"
    return "name" if token.pos_ == "PROPN" and token.text[0].isupper() else "word"
