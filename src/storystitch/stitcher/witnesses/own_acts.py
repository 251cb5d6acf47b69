"""What a witness did is that witness's own event. What two witnesses saw or heard may be one."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from storystitch.graph.event_labels import label, phrase
from storystitch.lang import en
from storystitch.model import Event, Fragment, Mention, MentionRef, Passage, PassageRef, Role
from storystitch.stitcher.matching.candidates import Pairs
from storystitch.stitcher.witnesses.answers import reply
from storystitch.support.display import shorten
from storystitch.support.vectors import numbered

_LONGEST_QUESTION = 100


class Witnesses:
    def __init__(self, accounts: Sequence[Fragment]) -> None:
        self._passages = {PassageRef(f.name, p.id): p for f in accounts for p in f.passages}
        self._english = {one.name for one in accounts if one.is_english}

    def name(self, ref: PassageRef | MentionRef) -> str:
        return self._passages[PassageRef(*ref[:2])].speaker or ref.fragment

    def reply(self, ref: PassageRef) -> bool | None:
        return reply(self._passages[ref]) if ref.fragment in self._english else None

    def may_be_parallel(self, pairs: Pairs) -> NDArray[np.bool_]:
        """Two witnesses who each tell only of their own acts tell of different things."""
        refs = pairs.passages.refs
        who = numbered(map(self.name, refs))
        own = (
            np.array([_only_own_acts(self._passages[ref]) for ref in refs]) & pairs.passages.english
        )
        allowed: NDArray[np.bool_] = ~(own[pairs.a] & own[pairs.b]) | (who[pairs.a] == who[pairs.b])
        return allowed

    def objection(self, a: MentionRef, b: MentionRef) -> str | None:
        """Say why two witnesses' mentions cannot be one event, if it lies in who is speaking."""
        if False in (self.reply(ref.passage_ref) for ref in (a, b)):
            return "a bare denial tells of no event"
        if self._repeats(a) != self._repeats(b):
            return "only one tells of it as happening again"
        one, another = (_perceived(self._mention(ref)) for ref in (a, b))
        if one and another and one.isdisjoint(another):
            return "they saw or heard different things"
        if self.name(a) == self.name(b):
            return None
        for own, other in ((a, b), (b, a)):
            role, theirs = _own_part(self._mention(own)), self._mention(other)
            if role is None:
                continue
            if _own_part(theirs):
                return "each witness tells of their own act"
            players = [one for one in theirs.roles if one.label == role.label]
            if role.text.lower() in en.ONESELF and not any(
                _may_be(self.name(own), one) for one in players
            ):
                return "one witness's own act is not said to be theirs by the other"
        return None

    def named(self, account: Fragment) -> Fragment:
        """Return the account with the witness as the referent of each "I" and "me"."""
        if not account.is_english:
            return account
        passages = (
            replace(p, mentions=tuple(_as(p.speaker or account.name, m) for m in p.mentions))
            for p in account.passages
        )
        return replace(account, passages=tuple(passages))

    def labelled(self, event: Event) -> Event:
        """Name the witnesses for "I", and give a bare answer its question."""
        if not any(ref.fragment in self._english for ref in event.mentions):
            return event
        told = sorted(
            ((self._mention(ref), self._passages[ref.passage_ref], ref) for ref in event.mentions),
            key=lambda one: one[1].text,
        )
        if question := all(m.form == "passage" for m, *_ in told) and told[0][1].question:
            answer = phrase(told[0][0], told[0][1].text)
            return replace(event, label=f"{shorten(question, _LONGEST_QUESTION)} — {answer}")
        speakers = {self.name(ref) for mention, _, ref in told if _as("", mention) != mention}
        *others, last = sorted(speakers) or [""]
        who = f"{len(speakers)} witnesses" if others[1:] else " and ".join([*others, last])
        with_events = [one for one in told if one[0].form != "passage"] or told
        return replace(event, label=label((_as(who, m), p.text) for m, p, _ in with_events))

    def _repeats(self, ref: MentionRef) -> bool:
        return bool(en.HAPPENS_AGAIN.match(self._passages[ref.passage_ref].text, ref.end))

    def _mention(self, ref: MentionRef) -> Mention:
        mentions = self._passages[ref.passage_ref].mentions
        return next(one for one in mentions if (one.start, one.end) == (ref.start, ref.end))


def _as(name: str, mention: Mention) -> Mention:
    roles = (
        replace(role, referent=name) if role.text.lower() in en.ONESELF else role
        for role in mention.roles
    )
    return mention if mention.quoted else replace(mention, roles=tuple(roles))


def _own_part(mention: Mention) -> Role | None:
    """Return the speaker's role in what they did or underwent, as against what they perceived."""
    if mention.quoted or mention.lemma in en.PERCEIVING_VERBS:
        return None
    core = (role for role in mention.roles if role.label in ("agent", "patient"))
    return next((role for role in core if role.text.lower() in en.FIRST_PERSONS), None)


def _perceived(mention: Mention) -> set[str]:
    """Return the words for what was seen or heard, and nothing for "it"."""
    things = (r.referent or r.text for r in mention.roles if r.label == "patient")
    words = en.ASKED_WORD.findall(" ".join(things).lower())
    return {en.SERIES.get(w, w) for w in words if mention.lemma in en.PERCEIVING_VERBS}


def _only_own_acts(passage: Passage) -> bool:
    return all((role := _own_part(m)) and role.text.lower() in en.ONESELF for m in passage.mentions)


def _may_be(name: str, role: Role) -> bool:
    words = set(re.findall(r"\w+", (role.referent or role.text).lower())) - en.TITLES
    return bool(words & set(re.findall(r"\w{3,}", name.lower()))) or words <= en.GENDERS.keys()
