"""Counts and measures, each given to the event that it sizes."""

import re
from collections import defaultdict
from collections.abc import Sequence

from spacy.tokens import Doc, Token

from storystitch.lang import en
from storystitch.lang.parsing import root_of
from storystitch.model import Figure, Passage

_QUANTITY = re.compile(
    rf"(?<![\w.,:/-])(?:{en.ROUGHLY} )?(?P<currency>[$£€] ?)?(?P<number>{en.NUMBER})(?![\w:/])",
    re.IGNORECASE | re.ASCII,
)
_SIZED_BY = {"dobj", "nsubjpass", "nsubj", "attr"}


def find_figures(
    passage: Passage, heads: Sequence[Token], doc: Doc
) -> dict[int, tuple[Figure, ...]]:
    """Return the figures of each head word, by its index."""
    events = {head.i for head in heads}
    figures = defaultdict(list)
    taken = [(time.start, time.end) for time in passage.times]
    for match in (match for pattern in en.MAGNITUDES for match in pattern.finditer(doc.text)):
        taken.append(match.span())
        root = root_of(doc, *match.span())
        nouns = (up for up in (root, *root.ancestors) if up.i in events and up.pos_ != "VERB")
        if (event := next(nouns, None)) is not None:
            figures[event.i].append(_figure(passage, match, match.end(), "magnitude"))
    for match in _QUANTITY.finditer(doc.text):
        if any(start < match.end() and match.start("number") < end for start, end in taken):
            continue
        count = root_of(doc, *match.span("number"))
        counted = count.dep_ in ("nummod", "compound") and 0 < count.head.i - count.i < 5
        noun = count.head if counted else count
        event = _sized_event(noun, events)
        if event is not None and (unit := _unit(match, noun, event)):
            named = noun.pos_ == "NOUN" and noun.i != event.i and 0 < noun.i - count.i < 4
            end = max(match.end(), noun.idx + len(noun) if named else 0)
            figures[event.i].append(_figure(passage, match, end, unit))
    return {index: tuple(found) for index, found in figures.items()}


def _sized_event(noun: Token, events: set[int]) -> Token | None:
    """In "left 14 people trapped" it is "trapped"; in "killed 14", "killed"."""
    if noun.i in events:
        return noun
    for right in noun.rights:
        if right.i in events and right.i == noun.i + 1 and right.dep_ in ("acl", "amod"):
            return right
    while noun.dep_ == "conj" and noun.head.pos_ in ("NOUN", "NUM"):
        noun = noun.head
    above = noun.head
    if (toll := _toll_reaching(noun)) is not None:
        return toll if toll.i in events else None
    if noun.dep_ == "pobj" and above.lower_ == "of":
        return above.head if above.head.i in events else None
    if noun.dep_ not in _SIZED_BY:
        return None
    outcomes = (r for r in above.rights if r.dep_ in ("oprd", "acomp", "xcomp") and r.i in events)
    outcome = next((one for one in outcomes if one.lemma_.lower() in en.BEFALLS_PEOPLE), None)
    if outcome is not None:
        return outcome
    acts = noun.dep_ == "nsubj" and any(right.dep_ in ("dobj", "ccomp") for right in above.rights)
    return above if above.i in events and not acts else None


def _toll_reaching(noun: Token) -> Token | None:
    """Find the toll in "the toll rose to 22", "has reached 22" or "bringing the toll to 22"."""
    verb = noun.head.head if noun.dep_ == "pobj" and noun.head.lower_ in ("to", "at") else noun.head
    if noun.dep_ not in ("pobj", "dobj", "attr") or verb.pos_ == "ADP":
        return None
    near = (verb, *verb.children, *list(verb.ancestors)[:2])
    return next((word for word in near if word.lower_ == "toll" and word.i < noun.i), None)


def _unit(match: re.Match[str], noun: Token, event: Token) -> str | None:
    lemma = noun.lemma_.lower()
    if match["currency"]:
        return match["currency"].strip()
    if lemma in en.NO_UNITS and noun.idx >= match.end():
        return None
    if match["number"].lower() == "one" and event.lemma_.lower() not in en.BEFALLS_PEOPLE:
        return None  # As often an article as a count.
    if lemma in en.COUNTED_PEOPLE:
        return "people"
    if noun.pos_ == "NOUN" and not noun.like_num and lemma not in en.BEFALLS_PEOPLE:
        return "home" if lemma in en.HOMES else lemma
    counts_people = event.lemma_.lower() in en.BEFALLS_PEOPLE | {"death", "toll"}
    return "people" if counts_people else None


def _figure(passage: Passage, match: re.Match[str], end: int, unit: str) -> Figure:
    start = match.start()
    return Figure(start, end, passage.text[start:end], en.number_value(match["number"]), unit)
