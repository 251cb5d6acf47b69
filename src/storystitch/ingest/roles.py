"""Who did what to whom, read from the dependency parse."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy.tokens import Token

from storystitch.lang import en
from storystitch.model import Role, Word

_SUBJECTS = {"nsubj": "agent", "nsubjpass": "patient"}
_LABELS = _SUBJECTS | {"dobj": "patient", "dative": "recipient", "oprd": "other"}
_PHRASE_PARTS = {
    *("det", "predet", "amod", "compound", "nummod", "quantmod", "nmod", "poss", "case"),
    *("conj", "pobj"),
}


def find_roles(head: Token, text: str, words: Sequence[Word]) -> tuple[Role, ...]:
    """Return the arguments of the event that `head` names, in text order."""
    stand_ins = [word for word in words if word.kind == "pronoun"]
    roles = []
    for label, token in _arguments(head):
        start, end = phrase_of(token)
        referent = next((w.lemma for w in stand_ins if w.start <= token.idx < w.end), None)
        roles.append(Role(label, start, end, text[start:end], referent))
    return tuple(sorted(set(roles), key=lambda role: (role.start, role.end, role.label)))


def named(roles: Sequence[Role], words: Sequence[Word]) -> tuple[Role, ...]:
    """Give the input's own roles the names that their words stand for."""
    names = {(word.start, word.end): word.lemma for word in words if word.kind == "pronoun"}
    return tuple(
        replace(role, referent=names.get((role.start, role.end), role.referent)) for role in roles
    )


def _arguments(head: Token) -> Iterator[tuple[str, Token]]:
    has_subject = False
    for child in head.children:
        relation = child.dep_
        has_subject |= relation in _SUBJECTS
        if relation in ("prep", "agent", "dative") and child.pos_ == "ADP":
            for noun in child.rights:
                if noun.dep_ == "pobj":
                    yield _prepositional_label(child, noun), noun
        elif relation in _LABELS:
            relative = child.tag_ in ("WP", "WDT") and head.dep_ == "relcl"
            yield _LABELS[relation], head.head if relative else child
        elif relation == "poss" or (relation == "compound" and head.lower_ in en.MISTAKEN_PASTS):
            yield "agent", child
        elif relation == "npadvmod" and child.ent_type_ in ("DATE", "TIME"):
            yield "time", child
    if not has_subject and head.pos_ == "VERB":
        yield from _understood_subject(head)


def _understood_subject(verb: Token) -> Iterator[tuple[str, Token]]:
    """In "Ann rose and left", Ann left; in "told Bob to go", Bob goes."""
    passive = verb.tag_ == "VBN" and (
        verb.dep_ in ("acl", "amod") or any(c.dep_ == "auxpass" for c in verb.lefts)
    )
    label = "patient" if passive else "agent"
    while verb.dep_ in ("conj", "xcomp", "advcl"):
        if verb.dep_ == "xcomp" and verb.tag_ == "VB" and not verb.n_lefts:
            return  # A quoted command, which its speaker does not carry out.
        wanted = ("dobj", *_SUBJECTS) if verb.dep_ == "xcomp" else tuple(_SUBJECTS)
        verb = verb.head
        if found := [child for child in verb.children if child.dep_ in wanted]:
            yield label, found[-1]
            return
    if verb.dep_ in ("acl", "amod", "relcl"):
        yield label, verb.head


def _prepositional_label(preposition: Token, noun: Token) -> str:
    word = preposition.lemma_.lower()
    if preposition.dep_ == "agent":
        return "agent"
    personal = noun.tag_ == "PRP" or noun.ent_type_ == "PERSON"
    if (word in en.TIME_PREPOSITIONS and not personal) or noun.ent_type_ in ("DATE", "TIME"):
        return "time"
    if preposition.dep_ == "dative" or (word == "to" and personal):
        return "recipient"
    if word == "of" and preposition.head.pos_ == "NOUN":
        return "patient"
    return "place" if word in en.PLACE_PREPOSITIONS and not personal else "other"


def phrase_of(noun: Token) -> tuple[int, int]:
    """Return the span of a noun with its modifiers, short of any clause that hangs on it."""
    first = last = noun
    waiting = [noun]
    while waiting:
        token = waiting.pop()
        first, last = (token if token.i < first.i else first), (token if token.i > last.i else last)
        waiting += [
            child
            for child in token.children
            if (child.dep_ in _PHRASE_PARTS or child.lower_ == "of")
            and not (child.dep_ == "conj" and child.pos_ in ("VERB", "AUX"))
        ]
    return first.idx, last.idx + len(last)
