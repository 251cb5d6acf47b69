"""The columns by which a network judges whether a time dates an event of its own sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from math import log1p

from spacy.tokens import Token

from storystitch.ingest.news.attribution import is_reporting
from storystitch.ingest.news.syntax import (
    auxiliaries_of,
    clause_of,
    has_not,
    is_appointed,
    marker_of,
    tense_of,
)
from storystitch.lang import en
from storystitch.model import EventClass, Time
from storystitch.times.calendar_reading import Use
from storystitch.times.comparing import ordinals

Columns = dict[str, float]

_DEEPEST = 30


@dataclass(frozen=True, slots=True, eq=False)
class Dated:
    """A date or clock time, in the `sentence`th passage of its article."""

    sentence: int
    time: Time
    root: Token
    use: Use

    @property
    def day(self) -> str | None:
        return self.time.value and self.time.value.partition("T")[0]


@dataclass(frozen=True, slots=True, eq=False)
class Told:
    """A mention of an event, in the `sentence`th passage of its article."""

    sentence: int
    head: Token
    event_class: EventClass


def sentence_columns(
    event: Told, dated: Dated, rivals: Sequence[Dated], published: str | None
) -> Columns:
    """Describe the path through the parse from the time up, and then down to the event."""
    head, root = event.head, dated.root
    up, top, down = _path(root, head)
    steps = len(up) + len(down)
    others = [_path(one.root, head) for one in rivals if one.day != dated.day]
    host = next((one for one in root.ancestors if one.pos_ != "ADP"), root)
    clause = clause_of(root)
    between = [one for one in (*up[1:], top, *down) if one != head]
    low, high = sorted((root.i, head.i))
    return {
        "steps": log1p(steps),
        "words_apart": log1p(high - low),
        "commas_between": min(sum(one.text == "," for one in head.doc[low:high]), 3),
        "event_follows": head.i > root.i,
        "hangs_on_event": host == head,
        "same_clause": clause == clause_of(head),
        "event_is_the_clause": clause == head,
        "event_above": not down,
        "rival_nearer": any(len(u) + len(d) < steps for u, _, d in others),
        "rival_in_own_clause": any(
            clause_of(one.root) == clause_of(head) != clause
            for one in rivals
            if one.day != dated.day
        ),
        "attributive": dated.use.attributive,
        "attributive_of_another": dated.use.attributive and host != head,
        "fronted": dated.use.fronted,
        "appointed": is_appointed(root),
        "appointing": is_appointed(root) and root.head.head == head,
        "appointee": is_appointed(root) and head.head == root.head.head and head.pos_ != "VERB",
        "same_tense": tense_of(head) == dated.use.tense,
        "time_of_saying": is_reporting(clause) and clause != head,
        "time_of_what_is_said": is_reporting(head) and clause != head,
        "event_in_a_phrase": head.dep_ in ("pcomp", "pobj"),
        "through_saying": any(map(is_reporting, between)),
        **_crossings("up", up[1:]),
        **_crossings("down", down),
        **event_columns(event),
        **tense_against(event, dated, published),
    }


def event_columns(event: Told) -> Columns:
    head = event.head
    clause, tense = clause_of(head), tense_of(head)
    auxiliaries = {one.lower_ for one in auxiliaries_of(clause)}
    perfect = clause.tag_ in ("VBN", "VBG")
    return {
        "verb": head.pos_ == "VERB",
        "simple_past": head.tag_ == "VBD" or (head == clause and bool(auxiliaries & en.PAST_OF_BE)),
        "present": tense == "present",
        "future": tense == "future",
        "pluperfect": perfect and bool(auxiliaries & en.PLUPERFECT_AUXILIARIES),
        "perfect": perfect and bool(auxiliaries & en.PERFECT_AUXILIARIES),
        "modal": any(left.tag_ == "MD" for left in clause.lefts),
        "infinitive": marker_of(clause) == "to",
        "negated": has_not(clause),
        "saying": event.event_class == "reporting",
        "state": event.event_class in ("state", "generic"),
        "earlier_word": any(child.lower_ in en.POINTS_BACK for child in head.children),
        "later_word": any(child.lower_ in en.POINTS_ON for child in head.children),
    }


def tense_against(event: Told, dated: Dated, published: str | None) -> Columns:
    """A past event cannot be on a day to come, nor a future one on a day gone by."""
    (first, last), (opens, closes) = ordinals(dated.day), ordinals(published)
    known, tense = bool(first and opens), tense_of(event.head)
    return {
        "past_at_a_later_time": known and tense == "past" and first > closes,
        "future_at_an_earlier_time": known and tense == "future" and last < opens,
        "present_at_an_earlier_time": known and tense == "present" and last < opens,
    }


def connective_of(token: Token) -> str:
    """Return the word that ties a clause or phrase to the one above it."""
    return token.lower_ if token.dep_ in ("prep", "agent") else marker_of(token)


def _crossings(way: str, tokens: Sequence[Token]) -> Columns:
    relations = {one.dep_ for one in tokens}
    words = {connective_of(one) for one in tokens}
    return {
        f"{way}_to_another_time": bool(words & en.ELSEWHEN),
        f"{way}_to_a_reason": bool(words & en.GIVES_A_REASON),
        f"{way}_meanwhile": bool(words & en.MEANWHILE),
        f"{way}_amid": bool(words & en.AT_THE_TIME),
        f"{way}_relative": bool(relations & {"relcl", "acl", "appos"}),
        f"{way}_infinitive": "to" in words,
        f"{way}_complement": "ccomp" in relations,
        f"{way}_conjunct": "conj" in relations,
        f"{way}_subject": bool(relations & {"nsubj", "nsubjpass"}),
        f"{way}_participle": any(
            one.dep_ == "advcl" and one.tag_ == "VBG" and not marker_of(one) for one in tokens
        ),
        f"{way}_verbs": min(sum(one.pos_ == "VERB" for one in tokens), 3),
    }


def _path(start: Token, end: Token) -> tuple[list[Token], Token, list[Token]]:
    """Return the words from `start` up to the lowest one over both, it, and those from `end`."""
    up, down = ([one, *islice(one.ancestors, _DEEPEST)] for one in (start, end))
    top = up[-1]
    while up and down and up[-1] == down[-1]:
        top, _ = up.pop(), down.pop()
    return up, top, down
