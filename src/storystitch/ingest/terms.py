"""What the cast and the differences need of a passage's parse, small enough to store."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from spacy.tokens import Doc, Span, Token

from storystitch.ingest.quoted_speech import Spans, within
from storystitch.lang import en
from storystitch.model import Term

_Part = Literal["name", "noun", "pronoun", "adjective", "number", "verb"]
_PARTS: dict[str, _Part] = {
    **dict.fromkeys(("NN", "NNS", "NNP", "NNPS"), "noun"),
    **dict.fromkeys(("PRP", "PRP$"), "pronoun"),
    **dict.fromkeys(("JJ", "JJR", "JJS"), "adjective"),
    **dict.fromkeys(("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"), "verb"),
    "CD": "number",
}
_MODIFIERS = {"amod", "compound", "nummod", "nmod", "poss"}


def find_terms(doc: Doc, speech: Spans) -> tuple[Term, ...]:
    """Return the passage's terms in text order."""
    words = [(word, part) for word in _words(doc) if (part := _part(word))]
    if not words and len(doc):  # A bare "Yes." stands for something, as a pronoun does.
        words = [(doc[:1], "pronoun")]
    number = {token.i: n for n, (word, _) in enumerate(words) for token in word}
    terms = []
    for n, (word, part) in enumerate(words):
        root = word.root
        holder = _holder(root)
        above = (number[one.i] for one in holder.ancestors if number.get(one.i, n) != n)
        modifiers = [one for one in root.lefts if one.dep_ in _MODIFIERS and one.tag_ != "PRP$"]
        opening = min((one.i for one in modifiers), default=word.start)
        hyphenated = words[number[opening]][0].start if opening in number else opening
        terms.append(
            Term(
                word.start_char,
                word.end_char,
                doc[min(hyphenated, word.start)].idx,
                _lemma(word, part),
                part,
                holder.head.lower_ if holder.dep_ == "pobj" else holder.dep_,
                next(above, -1),
                plural=any(one.tag_ in ("NNS", "NNPS") for one in (root, word[-1])),
                indefinite=any(one.lower_ in en.INDEFINITES for one in root.lefts),
                quoted=within(speech, word.start_char),
            )
        )
    return tuple(terms)


def _holder(token: Token) -> Token:
    """Return the word whose slot it shares: wine has that of cake in "cake and a drop of wine"."""
    while token.pos_ not in ("VERB", "AUX"):
        if token.dep_ == "conj" and token.head.pos_ not in ("VERB", "AUX"):
            token = token.head
        elif (
            token.dep_ == "pobj"
            and token.head.dep_ == "prep"
            and token.head.lower_ == "of"
            and token.head.head.lemma_ in en.PORTIONS
        ):
            token = token.head.head
        else:
            break
    return token


def _words(doc: Doc) -> Iterator[Span]:
    """Yield each token by itself, unless it is part of a compound or a name."""
    tied = {
        offset for found in en.WITHIN_A_WORD.finditer(doc.text) for offset in range(*found.span())
    }
    start = 0
    for token, following in pairwise(doc):
        one_name = _is_capitalised(token) and _is_capitalised(following)
        if not (one_name or following.idx - 1 in tied or following.idx in tied):
            yield doc[start : following.i]
            start = following.i
    if len(doc):
        yield doc[start:]


def _is_capitalised(token: Token) -> bool:
    """The first word of a sentence or a speech has its capital anyway, so the tagger decides."""
    if (
        not token.text[0].isupper()
        or (token.is_stop and token.pos_ != "ADJ")
        or token.pos_ in ("PRON", "INTJ")
    ):
        return False
    first = not token.i or token.nbor(-1).is_punct
    return token.pos_ == "PROPN" or (not first and token.pos_ in ("NOUN", "ADJ"))


def _part(word: Span) -> _Part | None:
    root = word.root
    is_portion = root.lemma_ in en.PORTIONS and any(one.lower_ == "of" for one in root.rights)
    if is_portion or root.dep_ in ("aux", "auxpass") or not any(map(str.isalnum, word.text)):
        return None
    if _is_capitalised(word[0]) and (len(word) > 1 or root.dep_ != "amod"):
        return "name"
    if root.dep_ == "amod":
        return "adjective"
    if root.pos_ == "ADV" and en.NUMERAL.fullmatch(word.text):
        return "number"
    return "noun" if len(word) > 1 and word[-1].pos_ == "NOUN" else _PARTS.get(root.tag_)


def _lemma(word: Span, part: _Part) -> str:
    if part in ("name", "pronoun", "adjective"):
        return word.text.lower()
    return (word[:-1].text_with_ws + word[-1].lemma_).lower()
