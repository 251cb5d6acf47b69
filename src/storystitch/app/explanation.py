"""Why two passages or mentions were, or were not, merged."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from storystitch.app import model_choice
from storystitch.app.planning import references_of
from storystitch.corrections import resolve
from storystitch.errors import InputError
from storystitch.graph.event_labels import path_lines, quote
from storystitch.graph.rulings import Rulings
from storystitch.learned import memory
from storystitch.model import Event, MentionRef, PassageRef, Selection, TimelineData
from storystitch.stitcher.matching.mention_pairs import objection
from storystitch.stitcher.narrative import NarrativeModels
from storystitch.stitcher.parallels import ParallelSettings
from storystitch.stitcher.rescoring import beliefs, has_beliefs, rescore, scored_passages
from storystitch.support.citations import cite_in
from storystitch.support.display import shorten

PathBetween = Callable[[Sequence[MentionRef], Sequence[MentionRef]], Sequence[Sequence[MentionRef]]]

_MOST_PASSAGES = 20


@dataclass(frozen=True)
class Explanation:
    """`str()` gives it all as text."""

    texts: tuple[str, ...]
    verdict: str
    reasons: tuple[str, ...]
    scores: dict[str, float]
    path: tuple[tuple[str, ...], ...]
    """The events, in the tellings' words, that lie from one to the other and so keep them apart."""

    def __str__(self) -> str:
        parts = ["\n".join(self.texts), "\n".join((self.verdict, *self.reasons))]
        if self.path:
            parts.append(
                f"Merging them would close a cycle along this path:\n{path_lines(self.path)}"
            )
        if self.scores:
            lines = (f"  {value:5.2f}  {name}" for name, value in self.scores.items())
            parts.append("\n".join(("Scores:", *lines)))
        return "\n\n".join(parts)


@memory.remembering()
def explain(timeline: TimelineData, a: str, b: str, path_between: PathBetween) -> Explanation:
    """Explain the references `a` and `b`. `path_between` finds NEXT paths in the stored graph."""
    case = _Case(timeline, a, b)
    scores = rescore(timeline, case.a, case.b, _rulings(timeline).excluded, _models(timeline))
    path = [] if case.shared else case.blocking_path(path_between)
    return Explanation(
        texts=tuple(case.texts()),
        verdict=case.verdict(),
        reasons=tuple(case.reasons(scores)),
        scores=scores,
        path=tuple(tuple(map(case.quote, event)) for event in path),
    )


class Partner(NamedTuple):
    passage: PassageRef
    chance: float | None
    """That the two are parallel, before any correction. Only a narrative has one."""
    meaning: float
    """The cosine of their sentence vectors."""


def likeliest_partners(timeline: TimelineData, passage: PassageRef, most: int = 5) -> list[Partner]:
    """Return the likeliest passages of other tellings that are not yet its parallels, best first.

    Those that a person has excluded, or unlinked from it, are left out.
    """
    with memory.remembering():
        rulings, models = _rulings(timeline), _models(timeline)
        if passage in rulings.excluded:
            return []
        passages = scored_passages(timeline, rulings.excluded, models.encoder)
        row, chance = passages.index[passage], np.zeros(len(passages))
        if learned := has_beliefs(timeline):
            upper = beliefs(passages, models)
            chance = (upper + upper.T)[[row]].toarray()[0]
    meaning = passages.meaning @ passages.meaning[row]
    pairs = (*rulings.unlinked(), *((one.a, one.b) for one in timeline.parallels))
    settled = [passages.index.get(ref, row) for pair in pairs if passage in pair for ref in pair]
    rows = np.lexsort((-meaning, -chance.round(3)))
    rows = rows[(passages.telling[rows] != passages.telling[row]) & ~np.isin(rows, settled)]
    return [
        Partner(
            passages.refs[one],
            round(float(chance[one]), 3) if learned else None,
            round(float(meaning[one]), 3),
        )
        for one in rows[:most]
    ]


def _models(timeline: TimelineData) -> NarrativeModels:
    chosen = model_choice.encoder_for(timeline.fragments, timeline.settings["encoder"])
    return model_choice.for_narrative(chosen)


def _rulings(timeline: TimelineData) -> Rulings:
    found, _ = resolve(timeline.corrections, references_of(timeline.fragments))
    return Rulings(timeline.fragments, timeline.kind, found)


class _Case:
    def __init__(self, timeline: TimelineData, a: str, b: str) -> None:
        self._timeline = timeline
        self._references = references = references_of(timeline.fragments)
        self.a, self.b = references.select(a), references.select(b)
        if max(len(self.a.passages), len(self.b.passages)) > _MOST_PASSAGES:
            raise InputError(f"Only ranges of up to {_MOST_PASSAGES} passages can be explained.")
        self._these, self._those = (one.mentions(timeline.passage) for one in (self.a, self.b))
        if self.a == self.b or not set(self._these).isdisjoint(self._those):
            raise InputError(f"{a} and {b} are the same, or overlap. Name two separate ones.")
        self.shared = [
            event
            for event in (*timeline.events, *timeline.unplaced)
            if not any(set(side).isdisjoint(event.mentions) for side in (self._these, self._those))
        ]
        pairs = {frozenset(pair) for pair in product(self.a.passages, self.b.passages)}
        self._parallels = [one for one in timeline.parallels if frozenset((one.a, one.b)) in pairs]

    def quote(self, ref: MentionRef) -> str:
        return quote(ref, self._timeline.passage(ref))

    def texts(self) -> Iterator[str]:
        for side in (self.a, self.b):
            for ref in side.passages:
                text = self._timeline.passage(ref).text
                if mention := side.mention:
                    start, end = mention.start, mention.end
                    text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
                yield f"{cite_in(self._timeline, ref)}: {shorten(text, 400)}"

    def verdict(self) -> str:
        if self.shared:
            return "Merged."
        if not self._parallels:
            return "Not merged, and not parallel."
        if all(parallel.conflict for parallel in self._parallels):
            return "Not merged: the passages are parallel, but the tellings disagree on order."
        return "Not merged, though the passages are parallel."

    def reasons(self, scores: dict[str, float]) -> Iterator[str]:
        for event in self.shared:
            how = "confirmed" if self._linked(event) else f"confidence {event.confidence:.2f}"
            yield f"  {' = '.join(map(self.quote, event.mentions))}, {how}"
        for one in self._parallels:
            how = "confirmed" if one.confirmed else f"confidence {one.confidence:.2f}"
            a, b = (cite_in(self._timeline, ref) for ref in (one.a, one.b))
            yield f"  {a} is parallel to {b}, {how}."
        yield from (corrections := list(self._corrections()))
        if not self.shared and not corrections:
            yield from self._obstacles(scores)

    def blocking_path(self, path_between: PathBetween) -> Sequence[Sequence[MentionRef]]:
        """Find a path that puts all of one side before all of the other."""
        sides = [(self._these, self._those), (self._those, self._these)]
        if self._timeline.kind != "news":
            sides = [(earlier[-1:], later[:1]) for earlier, later in sides]
        return path_between(*sides[0]) or path_between(*sides[1])

    def _linked(self, event: Event) -> bool:
        """Tell whether a person joined these two sides, and not just some others in the event."""
        return any(
            merge.confirmed
            and merge.a in event.mentions
            and all({merge.a, merge.b} & set(side) for side in (self._these, self._those))
            for merge in self._timeline.merges
        )

    def _corrections(self) -> Iterator[str]:
        suspended = {one.correction for one in self._timeline.suspended}
        for ruling in resolve(self._timeline.corrections, self._references)[0]:
            made, named = ruling.correction, (ruling.a, ruling.b)
            concerns = [[_meet(one, side) for one in named] for side in (self.a, self.b)]
            bears = all(map(any, concerns)) or (made.kind == "exclude" and any(map(any, concerns)))
            if (
                bears
                and made not in suspended
                and made.kind in ("link", "parallel", "unlink", "before", "exclude", "move")
            ):
                yield f"  Correction {made.id} rules: {made}"

    def _obstacles(self, scores: dict[str, float]) -> Iterator[str]:
        settings = self._timeline.settings
        if (settings["kind"], settings["method"]) != ("narrative", "default"):
            return
        if self.a.passages[0].fragment == self.b.passages[0].fragment:
            yield "  They are in one telling, whose own order keeps them apart."
            return
        mentions = product(
            *(map(self._timeline.mention, side) for side in (self._these, self._those))
        )
        objections = {objection(*pair) for pair in mentions}
        if None not in objections:
            yield f"  They cannot be one event: {'; '.join(sorted(map(str, objections)))}."
            return
        threshold = settings["threshold"] or min(ParallelSettings.threshold)
        name = "merge" if self._parallels else "parallel"
        if name in scores and scores[name] < threshold:
            yield f"  The {name} scores {scores[name]:.2f}, under the threshold of {threshold:.2f}."
        elif name in scores:
            yield "  The score is enough, but better-supported matches came first."


def _meet(one: Selection | None, other: Selection) -> bool:
    return (
        one is not None
        and not set(one.passages).isdisjoint(other.passages)
        and (None in (one.mention, other.mention) or one.mention == other.mention)
    )
