"""Names for "he" and "she", only where the text leaves one person they can be."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Token

from storystitch.ingest.content_words import is_place
from storystitch.ingest.quoted_speech import Spans, within
from storystitch.lang import en
from storystitch.model import Word

_NOT_PEOPLE = {"DATE", "TIME", "NORP", "LANGUAGE", "EVENT"}


class _Person(NamedTuple):
    words: str
    named: bool


_SOMEONE = _Person("someone", named=False)


def resolve_pronouns(docs: Sequence[Doc], speech: Sequence[Spans]) -> Iterator[list[Word]]:
    """Yield each passage's resolved pronouns.

    A pronoun of the narrator's may mean anyone met earlier in its passage or in the
    narrator's last passage. It is resolved when exactly one of those fits, and has a name.
    """
    genders: dict[_Person, str] = {}
    earlier: set[_Person] = set()
    for doc, quoted in zip(docs, speech, strict=True):
        met: dict[int, _Person] = {}
        resolved, unclear = [], False
        # People seldom name themselves, so whoever is named in a speech is not its speaker.
        spoken_of = {_Person(t.lemma_, True) for t in doc if quoted and within(quoted, t.idx)}
        for token in doc:
            if within(quoted, token.idx):
                continue
            if person := _person(token):
                met[token.i] = person
            elif gender := en.GENDERS.get(token.lower_):
                ruled_out = {met.get(subject.i) for subject in _subjects_acting_on(token)}
                if token.dep_ == "nsubj" and token.head.lemma_ in en.REPORTING_VERBS:
                    ruled_out |= spoken_of
                here = set(met.values()) - ruled_out
                # A passage's own subject outranks the people of the passage before.
                own_subject = any(doc[i].dep_ == "nsubj" and met[i] in here for i in met)
                pool = here if own_subject else (here | earlier) - ruled_out
                fitting = [one for one in pool if genders.get(one, gender) == gender]
                if len(fitting) != 1:
                    unclear = True
                    continue
                person = met[token.i] = fitting[0]
                genders[person] = gender
                if person.named:
                    resolved.append(
                        Word(token.idx, token.idx + len(token), person.words, "pronoun")
                    )
        if unclear:
            earlier |= {*met.values(), _SOMEONE}
        elif not all(within(quoted, token.idx) for token in doc):
            # After a speech, "he" is as likely to be whoever was spoken to.
            earlier = {*met.values(), _SOMEONE} if quoted else set(met.values())
        yield resolved


def _person(token: Token) -> _Person | None:
    if token.dep_ in ("compound", "appos", "attr", "amod") or token.doc[token.i - 1].lower_ == "o":
        return None
    if token.tag_ == "NNP" and token.text[0].isupper():
        if is_place(token) or token.ent_type_ in _NOT_PEOPLE:
            return None
        parts = [left for left in token.lefts if left.dep_ == "compound" and left.tag_ == "NNP"]
        return _Person(" ".join(part.lemma_ for part in (*parts, token)), named=True)
    if token.tag_ == "NN":
        speaks = token.dep_ == "nsubj" and token.head.lemma_ in en.REPORTING_VERBS
        if speaks or token.lemma_ in en.PEOPLE:
            name = next((r for r in token.rights if r.dep_ == "appos" and r.tag_ == "NNP"), None)
            return _Person((name or token).lemma_, named=name is not None)
    return None


def _subjects_acting_on(pronoun: Token) -> list[Token]:
    """In "Ann saw her", "her" is not Ann."""
    if pronoun.dep_ not in ("dobj", "dative", "pobj") or pronoun.lower_.endswith("self"):
        return []
    verb = pronoun.head.head if pronoun.dep_ == "pobj" else pronoun.head
    while not (subjects := [c for c in verb.lefts if c.dep_ == "nsubj"]) and verb.dep_ == "conj":
        verb = verb.head
    return subjects
