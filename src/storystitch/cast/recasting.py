"""A person's rulings on who is who, applied to the characters that were found."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import networkx as nx

from storystitch.model import (
    Appearance,
    Character,
    Ruling,
    Span,
    Suspended,
    TimelineData,
    content_id,
)
from storystitch.model.correction import ON_CHARACTERS
from storystitch.support.citations import cite
from storystitch.support.folding import folded

_Usage = tuple[str, str]
"""A telling, and something that it calls a character."""


def rule_on_cast(timeline: TimelineData, rulings: Iterable[Ruling]) -> TimelineData:
    """Unite, part and name characters, oldest ruling first, so that the newest wins."""
    bearing = [one for one in rulings if one.correction.kind in ON_CHARACTERS]
    if not bearing:
        return timeline
    cast, suspended, titles = _Cast(timeline), [], []
    for ruling in bearing:
        if reason := cast.objection(ruling.spans):
            suspended.append(Suspended(ruling.correction, reason))
        elif ruling.correction.kind == "name":
            titles.append(ruling)
        elif ruling.correction.kind == "unite":
            cast.unite(*ruling.spans)
        else:
            cast.part(*ruling.spans)
    for ruling in titles:  # Last, so that a name stays with the words that it was given to.
        cast.name(ruling.spans[0], ruling.correction.title)
    characters = sorted(cast.characters, key=lambda one: -len(one.appearances))
    return replace(
        timeline, characters=tuple(characters), suspended=(*timeline.suspended, *suspended)
    )


class _Cast:
    def __init__(self, timeline: TimelineData) -> None:
        self.characters = list(timeline.characters)
        self._timeline = timeline
        self._united = nx.Graph()
        self._place = {
            (f.name, p.id): (f.name, n)
            for f in timeline.fragments
            for n, p in enumerate(f.passages)
        }

    def objection(self, spans: Sequence[Span]) -> str | None:
        for span in spans:
            if not any(span.overlap(one.at) for c in self.characters for one in c.appearances):
                source = cite(span, self._timeline.passage(span).locator)
                return (
                    f"“{self._timeline.words(span)}” in {source} stands for no character. "
                    "`storystitch cast` shows those that there are."
                )
        if len({self._find(span)[1].at for span in spans}) < len(spans):
            return "Both references are to the same words. Name two places in the story."
        return None

    def name(self, span: Span, title: str) -> None:
        character, _ = self._find(span)
        self._swap([character], replace(character, name=title))

    def unite(self, a: Span, b: Span) -> None:
        (first, this), (second, that) = self._find(a), self._find(b)
        self._united.add_edge(_usage(this), _usage(that))
        both = [first] if first is second else [first, second]
        doubts = [one.confidence for one in both if one.confidence is not None]
        larger = max(both, key=lambda one: len(one.appearances))
        whole = replace(larger, confidence=min(doubts, default=1.0))
        self._swap(both, self._with(whole, [seen for one in both for seen in one.appearances]))

    def part(self, a: Span, b: Span) -> None:
        (character, this), (other, that) = self._find(a), self._find(b)
        if character is not other:
            self._swap([character, other], character, other)
            return
        if _usage(this) == _usage(that):  # Namesakes, or a pronoun that was misread.
            staying = [one for one in character.appearances if one != that]
            leaving = [replace(that, called=self._timeline.words(that.at))]
        else:
            going = self._going(character, _usage(this), _usage(that))
            staying = [one for one in character.appearances if _usage(one) not in going]
            leaving = [one for one in character.appearances if _usage(one) in going]
        if folded(character.name) not in {folded(one.called) for one in staying}:
            other = replace(character, name=_commonest(staying))
        new = replace(character, id=content_id(character.id, *b), name=_commonest(leaving))
        self._swap([character], self._with(other, staying), self._with(new, leaving))

    def _going(self, character: Character, a: _Usage, b: _Usage) -> set[_Usage]:
        """Return what goes with `b`: its name, and all else in tellings that have only that one."""
        usages = set(map(_usage, character.appearances))
        stay = {telling for telling, called in usages if called == a[1]}
        go = {telling for telling, called in usages if called == b[1]} - stay
        go |= {b[0]} - {a[0]} if a[1] == b[1] else set()
        going = {one for one in usages if one[0] in go or one[1] == b[1] != a[1]}
        self._united.add_nodes_from([a, b])
        while nx.has_path(self._united, a, b):  # The newer ruling wins.
            self._united.remove_edge(*nx.shortest_path(self._united, a, b)[-2:])
        with_a, with_b = (set(nx.node_connected_component(self._united, one)) for one in (a, b))
        return (going | with_b) - with_a

    def _find(self, span: Span) -> tuple[Character, Appearance]:
        everyone = ((c, one) for c in self.characters for one in c.appearances)
        return max(everyone, key=lambda found: span.overlap(found[1].at))

    def _with(self, character: Character, appearances: Sequence[Appearance]) -> Character:
        ordered = sorted(appearances, key=lambda one: (self._place[one.at[:2]], one.at))
        shared = ordered[0].at.fragment != ordered[-1].at.fragment
        confidence = character.confidence if shared else None
        return replace(character, appearances=tuple(ordered), confidence=confidence)

    def _swap(self, old: Sequence[Character], *new: Character) -> None:
        at = min(map(self.characters.index, old))
        self.characters = [one for one in self.characters if one not in old]
        self.characters[at:at] = [replace(one, confirmed=True) for one in new]


def _usage(appearance: Appearance) -> _Usage:
    return appearance.at.fragment, folded(appearance.called)


def _commonest(appearances: Iterable[Appearance]) -> str:
    return Counter(one.called for one in appearances).most_common(1)[0][0]
