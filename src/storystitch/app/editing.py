"""Changing a story from a view of it that may be out of date, and taking the change back."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from storystitch.app import aliasing, correction_lists
from storystitch.app.database import Database
from storystitch.app.planning import plan
from storystitch.app.public_timeline import Timeline
from storystitch.app.restitching import read_sources, restitch
from storystitch.corrections import References, adopt, make, resolve
from storystitch.cypher import story_node
from storystitch.errors import CorrectionError
from storystitch.learned import memory
from storystitch.model import (
    Correction,
    Fragment,
    Kind,
    Options,
    PassageRef,
    Ruling,
    TimelineData,
    content_id,
)
from storystitch.model.correction import ON_CHARACTERS, ON_DIFFERENCES


class Overtaken(CorrectionError):
    """Another writer has changed what a change was about."""

    def __init__(self, message: str, rivals: Sequence[Correction] = ()) -> None:
        super().__init__(message)
        self.rivals = rivals


@dataclass(frozen=True)
class Seen:
    """What a view showed."""

    text: str
    corrections: tuple[str, ...]

    @classmethod
    def of(cls, timeline: TimelineData) -> Self:
        return cls(_text_id(timeline.fragments), tuple(one.id for one in timeline.corrections))


@dataclass(frozen=True)
class Change:
    add: tuple[Correction, ...] = ()
    drop: tuple[str, ...] = ()
    """Ids."""
    reinstate: tuple[tuple[int, Correction], ...] = ()
    """Each with the place that it had, since of two corrections the later wins."""


class Revision(NamedTuple):
    id: str
    timeline: Timeline


class Editor(Database):
    def revision(self, story: str) -> str:
        """Return an id that changes whenever the story does."""
        return _revision(self._header(story))

    def current(self, story: str) -> Revision:
        # The id is read first. At worst it is the older of the two, and the story is read again.
        return Revision(self.revision(story), self.timeline(story))

    def add(self, story: str, fragments: Sequence[Fragment], kind: Kind | None) -> None:
        """Ingest fragments, unless one would replace another of its name."""
        story_node.require_name(story)
        aliasing.ingest(self._store, story, fragments, kind, {}, replacing=False)

    def change(self, story: str, change: Change, seen: Seen) -> tuple[Revision, Change]:
        """Make a change, and return the story with the change that takes just that one back.

        What others ruled meanwhile is kept. Raises Overtaken rather than overrule it unseen.
        """
        header, before = self._header(story), list[Correction]()
        returning = [one for _, one in change.reinstate]

        def amend(stored: Sequence[Correction], references: References) -> list[Correction]:
            if _text_id(references.fragments) != seen.text:
                raise Overtaken("The tellings were changed elsewhere, so nothing was saved.")
            kept = [one for one in stored if one.id not in change.drop]
            if unseen := [one for one in kept if one.id not in seen.corrections]:
                _refuse_overruling([*change.add, *returning], unseen, self.timeline(story))
            for place, one in change.reinstate:
                kept.insert(place, one)
            before[:] = adopt(stored, references)
            added.update(one.id for one in adopt(change.add, references))
            return correction_lists.add(change.add, True, kept, references)

        added = {one.id for one in returning}
        timeline = restitch(self._store, story, amend=amend, returning=returning)
        after = {one.id for one in timeline.corrections} - added
        displaced = tuple((n, one) for n, one in enumerate(before) if one.id not in after)
        revision = _revision(replace(header, corrections=timeline.corrections))
        return Revision(revision, timeline), Change(drop=tuple(sorted(added)), reinstate=displaced)

    @memory.remembering()
    def rehearse(self, story: str) -> None:
        """Plan a correction and store nothing, so that the first real one finds all loaded."""
        header, fragments = self._store.locked(story, read_sources)
        # The same passage each time would find its plan kept on disk, and load nothing.
        passage = random.choice([PassageRef(f.name, p.id) for f in fragments for p in f.passages])
        trial = [*header.corrections, make("exclude", passage, fragments=fragments)]
        plan(fragments, kind=header.kind, options=header.options or Options(), corrections=trial)

    def _header(self, story: str) -> story_node.Header:
        return self._store.locked(story, lambda _, header: header)


def _revision(header: story_node.Header) -> str:
    return content_id(repr(header.inputs), header.stale)


def _text_id(fragments: Sequence[Fragment]) -> str:
    return content_id(sorted((f.name, [(p.id, p.text) for p in f.passages]) for f in fragments))


def _refuse_overruling(
    mine: Sequence[Correction], unseen: Sequence[Correction], timeline: TimelineData
) -> None:
    ours, theirs = (resolve(some, timeline.fragments)[0] for some in (mine, unseen))
    at_stake = {subject for one in ours for subject in _subjects(one, timeline)}
    if rivals := [one.correction for one in theirs if at_stake & {*_subjects(one, timeline)}]:
        raise Overtaken("This was ruled on elsewhere meanwhile, so nothing was saved.", rivals)


def _subjects(ruling: Ruling, timeline: TimelineData) -> Iterator[object]:
    """Yield the things on which a later ruling would silently win. Other clashes are refused."""
    kind = ruling.correction.kind
    passages = {*ruling.a.passages, *(ruling.b.passages if ruling.b else ())}
    if kind in ("rename", "split", "join"):
        for episode in timeline.episodes:
            if any(m.passage_ref in passages for event in episode.events for m in event.mentions):
                yield episode.id
    elif kind in ON_CHARACTERS:
        for character in timeline.characters:
            if any(one.at.overlap(span) for one in character.appearances for span in ruling.spans):
                yield character.id
    elif kind in ON_DIFFERENCES:
        yield frozenset(ruling.spans)
    elif kind in ("date", "move"):
        yield from ruling.a.passages
