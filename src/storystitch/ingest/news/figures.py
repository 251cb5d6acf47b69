"""Counts and measures, each given to the event that it sizes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from spacy.tokens import Doc, Token

from storystitch.ingest.negation_and_mode import is_negated
from storystitch.ingest.news.attribution import is_reporting
from storystitch.ingest.news.count_scope import area_of, is_worded_as_part
from storystitch.ingest.news.syntax import tense_of
from storystitch.lang import en
from storystitch.lang.parsing import root_of
from storystitch.model import Figure, Passage

_SIGN = r"[$£€] ?"
_QUANTITY = re.compile(
    rf"(?<![\w.,:/-])(?:{en.ROUGHLY} |(?P<range>{en.RANGE_OPENS} ))?"
    rf"(?P<currency>{_SIGN})?(?P<number>{en.NUMBER})"
    rf"(?(range) and (?:{_SIGN})?(?P<most>{en.NUMBER}))(?![\w:/]|-\d)",
    re.IGNORECASE | re.ASCII,
)
_SIZED_BY = {"dobj", "nsubjpass", "nsubj", "attr"}
_ANIMALS = en.ANIMALS | en.LIVESTOCK


def find_figures(
    passage: Passage, heads: Sequence[Token], doc: Doc
) -> dict[int, tuple[Figure, ...]]:
    """Return the figures of each head word, by its index."""
    events = {head.i for head in heads}
    figures = defaultdict(list)
    taken = [(time.start, time.end) for time in passage.times]
    for match in (match for pattern in en.MAGNITUDES for match in pattern.finditer(doc.text)):
        taken.append(match.span())
        if (event := _measured_event(root_of(doc, *match.span()), events)) is not None:
            figures[event.i].append(_figure(passage, match, match.end(), "magnitude"))
    for match in _QUANTITY.finditer(doc.text):
        if any(start < match.end() and match.start("number") < end for start, end in taken):
            continue
        count = root_of(doc, *match.span("number"))
        first = root_of(doc, match.start(), match.start() + 1)
        if not _is_a_count(match, first):
            continue
        noun = _counted(count)
        event = _outcome_beside(first, noun, events) or _sized_event(noun, events)
        if event is None or (_befalls(event) and _is_forecast(event)):
            continue
        if unit := _unit(match, noun, event):
            named = noun.pos_ == "NOUN" and noun.i != event.i and noun.i > count.i
            figure = _figure(passage, match, noun.idx + len(noun) if named else 0, unit)
            figures[event.i].append(
                replace(
                    figure,
                    partial=is_worded_as_part(doc[first.i : count.i + 1], event),
                    area=area_of(event, events, passage.text),
                )
            )
    return {index: tuple(found) for index, found in figures.items()}


def _measured_event(size: Token, events: set[int]) -> Token | None:
    nouns = (up for up in (size, *size.ancestors) if up.i in events and up.pos_ != "VERB")
    return next((noun for noun in nouns if noun.lower_ != "magnitude"), None)


def _is_a_count(match: re.Match[str], first: Token) -> bool:
    """Not the number in "Flight 587" or "no one"."""
    if not first.i or first.idx != match.start("number"):
        return True
    before = first.nbor(-1)
    in_a_name = before.pos_ == "PROPN" and first.is_digit and first.dep_ in ("nummod", "appos")
    return before.lower_ not in en.NEGATIONS and not (in_a_name and first.head.tag_ != "NNS")


def _counted(count: Token) -> Token:
    """Return the noun that a number counts, or else the number."""
    counts = count.dep_ in ("nummod", "compound") and 0 < count.head.i - count.i < 5
    between = count.doc[count.i : count.head.i]
    if not counts or any(word.text == "," for word in between):
        return count
    noun, doc = count.head, count.doc
    while noun.i + 2 < len(doc) and not noun.whitespace_ and noun.nbor().text == "-":
        noun = noun.nbor(2)  # The parser stops at the "co" of "two co-workers".
    return noun


def _outcome_beside(first: Token, noun: Token, events: set[int]) -> Token | None:
    """Read "killing 14" and "14 people were found dead" by word order, as headlines misparse."""
    doc = noun.doc
    before = doc[first.i - 1] if first.i else None
    if before is not None and before.i in events and _befalls(before) and _takes_an_object(before):
        return before
    for word in doc[max(noun.i, first.i) :]:
        if word.i in events and _befalls(word) and word.tag_ != "VBG":
            acts = any(one.dep_ == "dobj" for one in word.rights) and word.tag_ != "VBN"
            return None if acts else word
        linking = word.pos_ in ("ADV", "AUX") or word.lemma_.lower() in en.BEFORE_AN_OUTCOME
        if word.i != noun.i and not linking:
            break
    return None


def _befalls(word: Token) -> bool:
    return not {word.lemma_.lower(), word.lower_}.isdisjoint(en.BEFALLS_PEOPLE)


def _takes_an_object(word: Token) -> bool:
    """Not in "5 killed 20 hurt"."""
    return word.pos_ == "VERB" and not (word.i and word.nbor(-1).like_num)


def _sized_event(noun: Token, events: set[int]) -> Token | None:
    """In "left 14 people trapped" it is "trapped"; in "killed 14", "killed"."""
    if noun.i in events:
        return noun
    for right in noun.rights:
        if right.i in events and right.i == noun.i + 1 and right.dep_ in ("acl", "amod"):
            return right
    while noun.dep_ == "conj" and noun.head.pos_ in ("NOUN", "NUM"):
        noun = noun.head
    if noun.dep_ == "pobj" and noun.head.lower_ == en.RANGE_OPENS:
        above = noun.head.head
        return above if above.i in events and above.i + 1 == noun.head.i else None
    above = noun.head
    if (toll := _toll_reaching(noun)) is not None:
        return toll if toll.i in events else None
    if noun.dep_ == "pobj" and above.lower_ == "of":
        return above.head if above.head.i in events else None
    if noun.dep_ not in _SIZED_BY:
        return None
    outcomes = (r for r in above.rights if r.dep_ in ("oprd", "acomp", "xcomp") and r.i in events)
    busy = noun.dep_ == "nsubj" and above.tag_ == "VBG"  # "Two crews were treating injured."
    if not busy and (outcome := next(filter(_befalls, outcomes), None)) is not None:
        return outcome
    acts = noun.dep_ == "nsubj" and (
        any(right.dep_ in ("dobj", "ccomp", "xcomp") for right in above.rights)
        or (above.lemma_ in en.HARMING_VERBS and above.tag_ != "VBN")
        or is_reporting(above)
    )
    return above if above.i in events and not acts else None


def _toll_reaching(noun: Token) -> Token | None:
    """Find the toll in "the toll rose to 22", "has reached 22" or "bringing the toll to 22"."""
    verb = noun.head.head if noun.dep_ == "pobj" and noun.head.lower_ in ("to", "at") else noun.head
    if noun.dep_ not in ("pobj", "dobj", "attr") or verb.pos_ == "ADP":
        return None
    if _is_forecast(verb) or is_negated(verb):
        return None
    near = (verb, *verb.children, *list(verb.ancestors)[:2])
    return next((word for word in near if word.lower_ == "toll" and word.i < noun.i), None)


def _is_forecast(verb: Token) -> bool:
    """A storm that "could kill 100" has not. One that "may have killed 100" may have."""
    auxiliaries = [left for left in verb.lefts if left.dep_ == "aux"]
    modal = bool(auxiliaries) and auxiliaries[-1].tag_ == "MD"
    return modal or tense_of(verb) == "future"


def _unit(match: re.Match[str], noun: Token, event: Token) -> str | None:
    lemma, happens = noun.lemma_.lower(), event.lemma_.lower()
    if match["currency"]:
        return match["currency"].strip()
    if lemma in en.NO_UNITS and noun.idx >= match.end():
        return None
    one = en.number_value(match["number"]) == 1
    if match["number"].isalpha() and one:
        if not _befalls(event) or en.PART_AFTER.match(noun.doc.text, match.end()):
            return None  # As often an article as a count.
    elif not one and _is_graded(noun, event):
        return None
    if lemma in en.COUNTED_PEOPLE or (happens in en.TOLLS and lemma not in _ANIMALS):
        return "people"
    if noun.pos_ == "NOUN" and not noun.like_num and not _befalls(noun):
        return en.UNITS.get(lemma, lemma)
    return "people" if _befalls(event) else None


def _is_graded(noun: Token, event: Token) -> bool:
    """The number gives a make or a grade: "the 787 Dreamliner", "a category 5 storm"."""
    single = noun.tag_ == "NNP" or (noun.tag_ == "NN" and noun.i == event.i)
    return single and not (noun.like_num or _befalls(event))


def _figure(passage: Passage, match: re.Match[str], end: int, unit: str) -> Figure:
    start, end = match.start(), max(end, match.end())
    # Of a range, the upper end: in "between 2 and 3 million" only that has its scale.
    value = en.number_value(match.groupdict().get("most") or match["number"])
    return Figure(start, end, passage.text[start:end], value, unit)
