"""What a count's own sentence says of its reach: whether it is a part, and where it was made."""

from spacy.tokens import Span, Token

from storystitch.ingest.news.attribution import is_reporting
from storystitch.lang import en

_IN_A_PLACE_NAME = {"det", "amod", "compound", "poss", "case", "nmod"}


def is_worded_as_part(number: Span, event: Token) -> bool:
    """Tell "another four" and "four of them" from "four".

    In "two died and four more were hurt", the four are more only than the dead.
    """
    text, before = number.doc.text, number.doc[: number.start]
    head, tail = text[: number.start_char], text[number.end_char :]
    if en.PART_BEFORE.search(head) or en.PART_AFTER.match(tail):
        return True
    outcomes = {en.TOLLS.get(word.lemma_.lower()) for word in before}
    contrasted = outcomes - {None, en.TOLLS.get(event.lemma_.lower())}
    return bool(en.ADDED_BEFORE.search(head) or en.ADDED_AFTER.match(tail)) and not contrasted


def area_of(event: Token, events: set[int], text: str) -> str | None:
    """Return the place that opens the sentence, or else the next one, a named place first."""
    places = [
        word
        for word in event.sent
        if _is_a_place(word, events) and (word.i > event.i or _is_fronted(word))
    ]
    named = (one for one in places if any(word.pos_ == "PROPN" for word in _phrase(one)))
    place = next(named, places[0] if places else None)
    if place is None:
        return None
    last = max(_phrase(place), key=lambda word: word.i)
    return text[place.head.idx].lower() + text[place.head.idx + 1 : last.idx + len(last)]


def _is_a_place(noun: Token, events: set[int]) -> bool:
    if noun.dep_ != "pobj" or noun.head.lower_ not in en.WITHIN or noun.i < noun.head.i:
        return False
    if noun.i in events or noun.pos_ not in ("NOUN", "PROPN") or noun.ent_type_ in ("DATE", "TIME"):
        return False
    verb = next((up for up in noun.ancestors if up.pos_ == "VERB"), noun)
    if verb.lemma_.lower() in en.BEFALLS_PEOPLE:
        return True
    # Not where the speaker works, nor where something in a clause of its own happened.
    return not is_reporting(verb) and verb.dep_ not in ("relcl", "acl")


def _is_fronted(noun: Token) -> bool:
    """As in "In a village in Orlen, one man died"."""
    top = noun.head
    while top.head.dep_ == "pobj":
        top = top.head.head
    return top.i == noun.sent.start


def _phrase(noun: Token) -> list[Token]:
    """The noun with its modifiers, and the name in "the town of Orlen"."""
    words = [noun]
    for child in noun.children:
        if child.dep_ in _IN_A_PLACE_NAME or child.lower_ == "of" or child.dep_ == "pobj":
            words += _phrase(child)
    return words
