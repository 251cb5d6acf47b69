"""Words that look like events, and are only part of a name or of a picture's credit."""

from collections.abc import Iterable

from spacy.tokens import Doc, Token

from storystitch.lang import en

Names = frozenset[tuple[str, str]]
"""Pairs of capitalised words that stand together."""


def names_in(docs: Iterable[Doc]) -> Names:
    """Learn an article's names from its sentences, since in a headline capitals say nothing."""
    return frozenset(
        (word.text, word.nbor().text)
        for doc in docs
        if not _is_in_title_case(doc)
        for word in doc[:-1]
        if _is_capitalised_by_choice(word) and word.nbor().is_title
    )


def is_in_a_name(token: Token, names: Names) -> bool:
    """As in "the Flood Relief Agency" or "death toll". "Hurricane Ada" is an event all the same."""
    if token.dep_ == "compound" and token.head.lower_ == "toll":
        return True
    before, after = (token.doc[at : at + 1].text for at in (max(token.i - 1, 0), token.i + 1))
    paired = (before, token.text) in names or (token.text, after) in names
    of_a_body = token.dep_ == "compound" and token.ent_type_ == "ORG" and token.head.is_title
    if of_a_body:
        return True
    if token.ent_type_ == "EVENT" or token.lower_.removesuffix("s") in en.NEWS_EVENT_NOUNS:
        return False
    return paired or (_is_capitalised_by_choice(token) and not _is_in_title_case(token.doc))


def is_worded_as_a_place(noun: Token) -> bool:
    named = any(left.dep_ == "compound" and left.pos_ == "PROPN" for left in noun.lefts)
    within = noun.dep_ == "pobj" and noun.head.lower_ in en.PLACE_PREPOSITIONS
    return named and (within or noun.dep_ == "dobj")


def is_in_a_credit(token: Token) -> bool:
    credits = en.CREDIT.finditer(token.doc.text)
    return any(credit.start() <= token.idx < credit.end() for credit in credits)


def _is_capitalised_by_choice(word: Token) -> bool:
    return word.is_title and word.i > 0 and (word.nbor(-1).is_alpha or word.nbor(-1).text == ",")


def _is_in_title_case(doc: Doc) -> bool:
    words = [word for word in doc if word.is_alpha and not word.is_stop]
    return sum(word.is_lower for word in words) <= len(words) / 8
