"""A passage's content words, with names put in for aliases and clear pronouns."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from spacy.tokens import Doc, Token

from storystitch.errors import InputError
from storystitch.folding import plain
from storystitch.ingest.lexicon import HELPING_VERBS
from storystitch.model import Word

_CONTENT = {"NOUN", "PROPN", "VERB", "ADJ", "NUM", "ADV"}
_PLACES = {"GPE", "LOC", "FAC"}
_PRONOUN_FORMS = [
    forms.split()
    for forms in (
        "I me my mine myself",
        "we us our ours ourselves",
        "he him his himself",
        "she her hers herself",
        "they them their theirs themselves",
    )
]


class Aliases:
    """The user's names for other words. Case counts, and a pronoun brings its other forms.

    >>> [(word.start, word.lemma) for word in Aliases({"We": "God"}).find("We gave Our word; we")]
    [(0, 'God'), (8, 'God')]
    """

    def __init__(self, aliases: Mapping[str, str]) -> None:
        if not isinstance(aliases, Mapping):
            raise InputError('aliases must map words to names, as in {"We": "God"}.')
        self._names: dict[str, str] = {}
        for alias, name in aliases.items():
            if not alias.strip() or not name.strip():
                raise InputError(f"The alias {alias}={name} needs both sides, as in We=God.")
            self._names |= dict.fromkeys(_forms(plain(alias).strip()), name.strip())
        longest_first = sorted(self._names, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")

    def find(self, text: str) -> list[Word]:
        matches = self._pattern.finditer(text) if self._names else ()
        return [Word(*match.span(), self._names[match[0]], "pronoun") for match in matches]


def _forms(alias: str) -> list[str]:
    for forms in _PRONOUN_FORMS:
        if alias == forms[0]:
            return forms
        if alias == forms[0].capitalize():
            return [form.capitalize() for form in forms]
    return [alias]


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
    return not (part == "ADV" and token.is_stop) and token.lemma_ not in HELPING_VERBS


def _kind(token: Token) -> Literal["word", "name", "place", "number", "time"]:
    if token.like_num:
        return "number"
    if token.ent_type_ in ("DATE", "TIME"):
        return "time"
    if is_place(token):
        return "place"
    return "name" if token.pos_ == "PROPN" and token.text[0].isupper() else "word"
