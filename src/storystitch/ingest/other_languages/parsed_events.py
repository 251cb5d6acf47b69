"""Mentions and their roles, from any dependency parse whose labels a `Grammar` explains."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Literal

from spacy.tokens import Doc, Token

from storystitch.lang.languages import Grammar
from storystitch.model import Mention, Mode, Role, Word

_KINDS: dict[str, Literal["word", "name", "number"]] = {
    **dict.fromkeys(("NOUN", "VERB", "ADJ", "ADV"), "word"),
    "PROPN": "name",
    "NUM": "number",
}
_MODES: dict[str, Mode] = {"Mood=Imp": "ordered", "Mood=Cnd": "supposed", "Tense=Fut": "foretold"}
_VERBS = ("VERB", "AUX")


def parsed_words(doc: Doc) -> list[Word]:
    return [
        Word(token.idx, token.idx + len(token), token.lemma_.lower(), _KINDS[token.pos_])
        for token in doc
        if token.pos_ in _KINDS and token.text[0].isalnum()
        if not (token.pos_ == "ADV" and token.is_stop)
    ]


def events_in(doc: Doc, text: str, grammar: Grammar) -> list[Mention]:
    return [
        _Verb(token, grammar).mention(text)
        for token in doc
        if token.pos_ == "VERB" and token.text[0].isalpha()
        if token.lemma_.lower() not in grammar.helping_verbs
    ]


class _Verb:
    """A verb with its helpers, which some treebanks hang on it, and others hang it on."""

    def __init__(self, token: Token, grammar: Grammar) -> None:
        self._token, self._grammar = token, grammar
        self._group = [token]
        while (top := self._group[-1]).dep_ in grammar.helped and self._helps(top.head):
            self._group.append(top.head)
        self._top = top
        self._group += [child for child in token.children if child.dep_.startswith("aux")]
        self._dependants = [child for verb in self._group for child in verb.children]

    def mention(self, text: str) -> Mention:
        start, end = self._token.idx, self._token.idx + len(self._token)
        lemma, roles = self._token.lemma_.lower(), []
        for label, noun in self._arguments():
            first, last = _stretch(noun, lambda one: one.pos_ not in _VERBS and not one.is_punct)
            roles.append(Role(label, first, last, text[first:last]))
        return Mention(
            start,
            end,
            text[start:end],
            lemma,
            roles=tuple(sorted(roles, key=lambda role: role.start)),
            negated=self._is_negated(),
            reporting=lemma in self._grammar.reporting_verbs,
            mode=self._mode(),
            clause=self._clause(),
        )

    def _arguments(self) -> Iterator[tuple[str, Token]]:
        """In "Ann rose and left", Ann left."""
        grammar, nouns, above = self._grammar, list(self._dependants), self._top
        while above.dep_ in grammar.coordinated and not any(
            one.dep_ in grammar.subjects for one in nouns
        ):
            above = above.head
            nouns += [child for child in above.children if child.dep_ in grammar.subjects]
        for noun in nouns:
            if noun.dep_ in grammar.roles and noun.pos_ not in _VERBS:
                role = grammar.roles[noun.dep_]
                if self._is_passive() and (role == "patient" or noun.dep_ in grammar.subjects):
                    role = "patient" if noun.dep_ in grammar.subjects else "other"
                yield role, noun

    def _is_passive(self) -> bool:
        helped = any(verb.lemma_ in self._grammar.passive_verbs for verb in self._group)
        return helped and "VerbForm=Part" in self._token.morph

    def _is_negated(self) -> bool:
        nouns = (one for one in self._dependants if one.dep_ in self._grammar.roles)
        near = (*self._dependants, *(left for noun in nouns for left in noun.lefts))
        return any(one.lower_ in self._grammar.negations for one in near)

    def _mode(self) -> Mode:
        helped = () if self._is_passive() else (verb.lemma_.lower() for verb in self._group)
        modes = (
            *map(self._grammar.modes.get, helped),
            *(_MODES.get(feature) for verb in self._group for feature in verb.morph),
        )
        return next(filter(None, modes), "happens")

    def _clause(self) -> tuple[int, int]:
        """A clause that lacks its negation would misquote, so that one is the whole sentence."""

        def is_own(one: Token) -> bool:
            if one.dep_ in (*self._grammar.coordinated, "cc") and one.head in self._group:
                return one in self._group
            return one in self._group or not (one.pos_ == "VERB" or one.text in ',;:.!?"()')

        start, end = _stretch(self._token, is_own, self._top)
        words = self._token.doc.text[start:end].lower().split()
        if self._is_negated() and self._grammar.negations.isdisjoint(words):
            return self._token.sent.start_char, self._token.sent.end_char
        return start, end

    def _helps(self, token: Token) -> bool:
        return token.lemma_.lower() in self._grammar.helping_verbs


def _stretch(
    token: Token, belongs: Callable[[Token], bool], top: Token | None = None
) -> tuple[int, int]:
    """Return the unbroken run around a token of those that hang on `top` and belong."""
    own, waiting = {token.i}, [top or token]
    while waiting:
        own.add(waiting[-1].i)
        waiting += filter(belongs, waiting.pop().children)
    *_, first = takewhile(own.__contains__, range(token.i, -1, -1))
    *_, last = takewhile(own.__contains__, range(token.i, len(token.doc)))
    span = token.doc[first : last + (token.doc[last].pos_ != "CCONJ" or last == token.i)]
    return span.start_char, span.end_char
