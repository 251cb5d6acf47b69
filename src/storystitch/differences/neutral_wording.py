"""Titles and labels that take no side in a difference: "The girl went to the ball / church"."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from storystitch.differences.news_reports import is_revised
from storystitch.lang import en
from storystitch.model import Difference, Episode, Event, PassageRef, Span, TimelineData
from storystitch.support.display import shorten

_WORD = re.compile(r"\d+(?:[.,:]\d+)+|\w+(?:(?:-|['’](?!s\b))\w+)*")
_MOST_SIDES = 3
_LONGEST_SIDE = 32


class _Echo(NamedTuple):
    """Where a wording repeats disputed words. Of two, the greater is likelier to quote them."""

    same_neighbours: int
    length: int
    start: int
    end: int
    side: int


def neutral(timeline: TimelineData) -> TimelineData:
    """Return the timeline with all sides in each title or label that gave one."""
    reworded = rewording(timeline)

    def labelled(events: Iterable[Event]) -> tuple[Event, ...]:
        labels = ((event, reworded(event.label, [event])) for event in events)
        return tuple(one if new == one.label else replace(one, label=new) for one, new in labels)

    def titled(one: Episode) -> Episode:
        return replace(one, title=reworded(one.title, one.events), events=labelled(one.events))

    episodes = tuple(map(titled, timeline.episodes))
    return replace(timeline, episodes=episodes, unplaced=labelled(timeline.unplaced))


def rewording(timeline: TimelineData) -> Callable[[str, Sequence[Event]], str]:
    """Return a function that puts all sides into a text that stands for some events."""
    told_in: dict[PassageRef, set[int]] = defaultdict(set)
    for number, difference in enumerate(timeline.differences):
        if is_revised(difference, timeline):
            continue
        for span in (span for side in difference.variants for span in side):
            told_in[span.passage_ref].add(number)

    def reworded(text: str, events: Sequence[Event]) -> str:
        if not any(ref[:2] in told_in for event in events for ref in event.mentions):
            return text
        passages = {ref.passage_ref for event in events for ref in event.mentions}
        numbers = sorted({number for ref in passages for number in told_in.get(ref, ())})
        return _reworded(text, [timeline.differences[n] for n in numbers], passages, timeline)

    return reworded


def _reworded(
    text: str, differences: Sequence[Difference], passages: set[PassageRef], timeline: TimelineData
) -> str:
    others: dict[_Echo, list[str]] = {}
    denied = False
    for difference in differences:
        cores = _cores(difference, timeline)
        echo = max(_echoes(text, difference, cores, passages, timeline), default=None)
        sides = [_mid_sentence(side[0], timeline) for side in cores]
        if difference.kind == "negation":
            # A denial such as "no" or "never" cannot stand in for the words that it denies.
            denied |= bool(echo) or _tells_denied_event(text, difference, passages, timeline)
        elif echo:
            # Two disputes over the same words share one list of sides.
            place = next((o for o in others if o.start < echo.end and echo.start < o.end), echo)
            others.setdefault(place, []).extend(sides[: echo.side] + sides[echo.side + 1 :])
    for echo in sorted(others, key=lambda echo: echo.start, reverse=True):
        said = _alternatives([text[echo.start : echo.end], *sorted(others[echo])])
        text = text[: echo.start] + said + text[echo.end :]
    return text + " (affirmed and denied)" * denied


def _cores(difference: Difference, timeline: TimelineData) -> list[list[Span]]:
    """Trim from each side's words the articles, and what all sides say: "the [third] hour"."""
    first = (set(_folded(timeline.words(side[0]))) for side in difference.variants)
    shared = en.ARTICLES | set.intersection(*first)

    def core(span: Span) -> Span:
        words = _WORD.finditer(timeline.passage(span).text, span.start, span.end)
        own = [word for word in words if word[0].casefold() not in shared]
        return span._replace(start=own[0].start(), end=own[-1].end()) if own else span

    return [list(map(core, side)) for side in difference.variants]


def _echoes(
    text: str,
    difference: Difference,
    cores: Sequence[Sequence[Span]],
    passages: set[PassageRef],
    timeline: TimelineData,
) -> Iterator[_Echo]:
    places, wording = list(_WORD.finditer(text)), _folded(text)
    for side, spans in enumerate(cores):
        for span in (span for span in spans if span.passage_ref in passages):
            source = timeline.passage(span)
            before, words = _folded(source.text[: span.start]), _folded(timeline.words(span))
            after = _folded(source.text[span.end :])
            at, skipped, length = SequenceMatcher(None, wording, words).find_longest_match()
            left, right = before + words[:skipped], words[skipped + length :] + after
            neighbours = (wording[at - 1 : at], left[-1:]), (wording[at + length :][:1], right[:1])
            same = sum(bool(ours) and ours == theirs for ours, theirs in neighbours)
            content = {
                word
                for one in source.words
                if one.kind not in ("pronoun", "number")
                for word in _folded(source.text[one.start : one.end])
            }
            distinctive = difference.kind != "number" and content & {*wording[at : at + length]}
            # "Two", "he" or a piece of a phrase may be said of something else: it takes two signs.
            if length and sum(map(bool, (distinctive, 2 * length > len(words), same))) >= 2:
                yield _Echo(same, length, places[at].start(), places[at + length - 1].end(), side)


def _tells_denied_event(
    text: str, difference: Difference, passages: set[PassageRef], timeline: TimelineData
) -> bool:
    """Tell whether a wording has the verb nearest to the words of any side."""
    for span in (s for side in difference.variants for s in side if s.passage_ref in passages):
        mentions = timeline.passage(span).mentions
        nearest = min(mentions, key=lambda one: max(one.start - span.end, span.start - one.end))
        if set(_folded(nearest.text)[:1]) <= set(_folded(text)):
            return True
    return False


def _mid_sentence(span: Span, timeline: TimelineData) -> str:
    """Return the words without a capital that they have only for opening a sentence."""
    passage, words = timeline.passage(span), timeline.words(span)
    common = any(w.start == span.start and w.lemma.islower() for w in passage.words)
    opens = not _WORD.search(passage.text[: span.start])
    return shorten(words[:1].lower() + words[1:] if common and opens else words, _LONGEST_SIDE)


def _alternatives(sides: Sequence[str]) -> str:
    distinct: dict[str, str] = {}
    for side in sides:
        distinct.setdefault(side.casefold(), side)
    return " / ".join([*distinct.values()][:_MOST_SIDES] + ["…"] * (len(distinct) > _MOST_SIDES))


def _folded(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
