"""TLINKs: which time contains an event, and how the event stands to the article's date."""

from collections.abc import Sequence
from typing import Literal

from spacy.tokens import Doc, Token

from storystitch.ingest.news.attribution import is_reporting
from storystitch.ingest.news.syntax import is_appointed, marker_of, tense_of
from storystitch.lang import en
from storystitch.lang.parsing import root_of
from storystitch.model import Time, TimeLink
from storystitch.times.comparing import days_of
from storystitch.times.qualifiers import bound_of

_SAME_CLAUSE = {"conj", "xcomp", "nsubj", "nsubjpass", "dobj", "agent", "pobj", "oprd", "acomp"}
_MODIFIERS = {"compound", "nummod", "nmod", "poss", "amod"}


def anchor_times(times: Sequence[Time], heads: Sequence[Token], doc: Doc) -> dict[int, Time]:
    """Return the time that contains each head word, by its index, where the sentence gives one.

    A time first dates the word it hangs on. From there it passes up, from "the 2004 flood" to
    what the flood did, and then down to the events told in the same breath.
    """
    events = {head.i for head in heads}
    dated: dict[int, Time] = {}
    for time in times:
        if time.type in ("DATE", "TIME") and (word := _dated_word(time, doc, events)) is not None:
            dated.setdefault(word.i, time)
    for index, time in list(dated.items()):
        token = doc[index]
        while (above := _passes_up_to(token, events)) is not None and above.i not in dated:
            dated[above.i], token = time, above
    found = {}
    for head in heads:
        token = head
        while token.i not in dated and _inherits(token, events):
            token = token.head
        if token.i in dated:
            found[head.i] = dated[token.i]
    return found


def time_links(
    head: Token, anchor: Time | None, passage: str, published: str | None
) -> tuple[TimeLink, ...]:
    links = [TimeLink(_relation(anchor), passage, anchor.start)] if anchor else []
    if published:
        links.append(TimeLink(_from_publication(head, anchor, published)))
    return tuple(links)


def _relation(time: Time) -> Literal["before", "after", "overlap", "contains"]:
    bound = bound_of(time.qualifier)
    if bound in ("before", "by", "after"):
        return "before" if bound == "after" else "after"
    return "overlap" if bound else "contains"


def _dated_word(time: Time, doc: Doc, events: set[int]) -> Token | None:
    root = root_of(doc, time.start, time.end)
    if is_appointed(root):
        what = (one for one in root.head.head.children if one.dep_ in ("nsubjpass", "dobj"))
        return next(what, None)
    if root.dep_ == "pobj" and root.head.lower_ in en.TIME_BOUNDS:
        verb = root.head.head
        return verb if bound_of(time.qualifier) and verb.pos_ == "VERB" else None
    if root.dep_ in _MODIFIERS and root.head.pos_ in ("NOUN", "PROPN"):
        noun = root.head.head if root.head.dep_ == "compound" else root.head
        return next((one for one in (noun, root.head) if one.i in events), None)
    return next((up for up in root.ancestors if up.i in events or up.pos_ in ("VERB", "AUX")), None)


def _passes_up_to(token: Token, events: set[int]) -> Token | None:
    above = token.head
    if token.dep_ in ("relcl", "acl", "compound", "amod"):
        return above if above.i in events and tense_of(token) == "past" else None
    if token.dep_ == "pobj" and (above.dep_ == "agent" or above.lower_ in ("in", "during", "by")):
        above = above.head
        return above if above.tag_ in ("VBD", "VBN") and not is_reporting(above) else None
    simultaneous = token.dep_ == "advcl" and marker_of(token) in en.MEANWHILE
    if simultaneous or token.dep_ in ("nsubj", "nsubjpass"):
        done = (
            above.pos_ == "VERB" and tense_of(above) == "past" and above.lemma_ not in en.PUTS_OFF
        )
        return above if done else None
    return None


def _inherits(token: Token, events: set[int]) -> bool:
    """Whether `token` happens when the word above it does."""
    relation, above = token.dep_, token.head
    if relation == "ROOT" or (tense_of(token) == "future") != (tense_of(above) == "future"):
        return False
    if is_reporting(above):
        return False
    if relation in ("relcl", "acl"):
        return above.i in events
    if relation in ("advcl", "ccomp"):
        earlier = any(left.lower_ == "had" for left in token.lefts)
        return not earlier and marker_of(token) not in en.ELSEWHEN | {"that"}
    if relation == "prep":
        return token.lower_ in en.AT_THE_TIME
    return relation in _SAME_CLAUSE or relation in _MODIFIERS


def _from_publication(
    head: Token, anchor: Time | None, published: str
) -> Literal["before", "after", "overlap", "contains"]:
    """Read as "the article's date is ... the event"."""
    tense = tense_of(head)
    if anchor and anchor.value:
        (first, last), (opens, closes) = days_of(anchor.value), days_of(published)
        if opens <= first and last <= closes and tense == "present":
            return "contains"
        if last < opens or first > closes:
            return "after" if last < opens else "before"
    if tense == "future" and head.pos_ == "VERB":
        return "before"
    progressive = head.tag_ == "VBG" and any(left.dep_ == "aux" for left in head.lefts)
    lasting = progressive or head.lemma_ in en.LASTING_VERBS
    return "overlap" if tense == "present" and lasting else "after"
