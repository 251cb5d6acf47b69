"""An episode's text in whole sentences, which passages and episodes may both cut across."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import regex

from storystitch.export.excerpts import Excerpt
from storystitch.export.synopsis import Section
from storystitch.model import PassageRef, TimelineData

_ENDED = regex.compile(r"[\p{Sentence_Terminal}…]\W*$")
_MOST_PASSAGES = 8  # A longer run is text without punctuation, and no sentence.


class Sentence(NamedTuple):
    passages: tuple[Excerpt, ...]
    guessed: bool

    @property
    def telling(self) -> str:
        return self.passages[0].telling


class Sentences:
    """Each sentence stands where its longest part does. The paper method keeps its clauses."""

    def __init__(self, timeline: TimelineData, sections: Sequence[Section]) -> None:
        parts = [excerpt for section in sections for excerpt in section.excerpts]
        by_clause = timeline.settings.get("method") == "paper"
        self.whole = {part: part for part in parts}
        """The passage of which an excerpt is a part."""
        self._standing_at: dict[Excerpt, tuple[Excerpt, ...]] = {}
        for held in ([part] for part in parts) if by_clause else _sentences(timeline, parts):
            if not by_clause:
                self.whole |= _made_whole(timeline, held)
            passages = dict.fromkeys(self.whole[part] for part in held)
            self._standing_at[_longest(held)] = tuple(passages)

    def of(self, section: Section) -> Iterator[Sentence]:
        for row in section.rows:
            here = sorted(filter(self._standing_at.__contains__, row.excerpts), key=_story_order)
            yield from (
                Sentence(self._standing_at[part], row.guessed and n == 0)
                for n, part in enumerate(here)
            )


def _sentences(timeline: TimelineData, parts: Iterable[Excerpt]) -> Iterator[list[Excerpt]]:
    by_passage = defaultdict(list)
    for part in sorted(parts, key=lambda part: (part.column, part.index, part.start)):
        by_passage[part.ref].append(part)
    runs: list[list[list[Excerpt]]] = []
    for held in by_passage.values():
        if not (runs and _runs_on(timeline, runs[-1][-1][-1], held[0])):
            runs.append([])
        runs[-1].append(held)
    for run in runs:
        yield from run if len(run) > _MOST_PASSAGES else [[part for held in run for part in held]]


def _runs_on(timeline: TimelineData, last: Excerpt, first: Excerpt) -> bool:
    follows = (last.column, last.index + 1) == (first.column, first.index)
    moved = not {last.ref, first.ref}.isdisjoint(timeline.out_of_order)
    unplaced = None in (last.episode, first.episode)
    return follows and not (moved or unplaced or first.question or _ENDED.search(last.text))


def _made_whole(timeline: TimelineData, held: Sequence[Excerpt]) -> dict[Excerpt, Excerpt]:
    whole: dict[PassageRef, Excerpt] = {}
    for part in held:
        passage = timeline.passage(part.ref)
        whole.setdefault(part.ref, replace(part, start=0, text=passage.text, whole=True))
    return {part: whole[part.ref] for part in held}


def _longest(parts: Iterable[Excerpt]) -> Excerpt:
    return max(parts, key=lambda part: len(part.text))


def _story_order(excerpt: Excerpt) -> tuple[int, int, int]:
    return excerpt.middle, excerpt.column, excerpt.index
