"""From a stitched news story to its digest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from storystitch.graph.passages import by_content
from storystitch.graph.rulings import Rulings
from storystitch.learned.protocols import Classifier, Encoder, Features
from storystitch.model import DigestLine, PassageRef, Ruling, TimelineData
from storystitch.plot.digest.assertion_table import AssertionTable
from storystitch.plot.digest.assertions import Assertion, assertions
from storystitch.plot.digest.newsworthiness import Candidate, share_of_sources, worth_features
from storystitch.plot.digest.quoting import date_of, quoted_row
from storystitch.plot.digest.threads import ThreadSettings, threads
from storystitch.support.vectors import Vectors, numbered
from storystitch.times import comparing


class DigestModels(NamedTuple):
    encoder: Encoder
    same: Classifier
    worth: Classifier


@dataclass(frozen=True)
class DigestSettings:
    threads: ThreadSettings = ThreadSettings()
    worthy: float = 0.35
    longest: int = 12  # Lines, when no length is asked for.
    kept: int = 100


class Desk:
    """A story laid out for choosing from."""

    def __init__(
        self, timeline: TimelineData, encoder: Encoder, rulings: Sequence[Ruling] = ()
    ) -> None:
        articles = by_content(timeline.fragments)
        self._rulings = Rulings(articles, "news", list(rulings))
        events = (*timeline.events, *timeline.unplaced)
        self.event_of = {ref: event for event in events for ref in event.mentions}
        self.rows = assertions(articles, self._rulings.excluded, self.event_of)
        self._encoder = encoder
        original = {name: group[0] for group in timeline.copies for name in group}
        self._source_of = numbered(original.get(one.name, one.name) for one in articles)

    @cached_property
    def table(self) -> AssertionTable:
        return AssertionTable(self.rows, self.event_of, self._encoder)

    def candidates(self, same: Classifier, settings: ThreadSettings) -> list[Candidate]:
        """Return each development that some source states whole."""
        found = []
        for thread in threads(self.table, self._rulings, same, settings) if self.rows else ():
            quoted = quoted_row(self.table, thread, self.event_of)
            if quoted is not None:
                found.append(Candidate(thread, quoted, date_of(self.table, thread, quoted)))
        return found

    def features(self, candidates: Sequence[Candidate]) -> Features:
        return worth_features(self.table, candidates, self._source_of)

    def worth(self, candidates: Sequence[Candidate], network: Classifier) -> Vectors:
        """Return the chance that an editor would list each. One that a person dated comes first."""
        chances = network.probabilities(self.features(candidates))[:, 1]
        shares = [share_of_sources(self.table, one, self._source_of) for one in candidates]
        ruled = [one.when.dating == "corrected" for one in candidates]
        worth: Vectors = chances * np.sqrt(shares) + ruled
        return worth

    def line(self, candidate: Candidate, rank: int, *, listed: bool) -> DigestLine:
        quoted = self.rows[candidate.quoted]
        others = sorted((self.rows[row] for row in candidate.thread), key=_first_told)
        tellings: dict[int, PassageRef] = {}
        for row in (quoted, *others):
            tellings.setdefault(row.article, row.quote.passage_ref)
        events = (self.event_of[quoted.ref(one)].id for one in (quoted.main, *quoted.mentions))
        return DigestLine(
            quoted.quote,
            *candidate.when,
            tuple(dict.fromkeys(events)),
            tuple(tellings.values()),
            rank,
            listed,
            quoted.prospective,
        )


def digest_of(
    timeline: TimelineData,
    models: DigestModels,
    rulings: Sequence[Ruling] = (),
    settings: DigestSettings = DigestSettings(),
) -> tuple[DigestLine, ...]:
    """Return the story's developments in date order, the undated last."""
    desk = Desk(timeline, models.encoder, rulings)
    candidates = desk.candidates(models.same, settings.threads)
    if not candidates:
        return ()
    worth = desk.worth(candidates, models.worth)
    listed = np.clip((worth >= settings.worthy).sum(), 1, settings.longest)
    lines = [
        desk.line(candidates[number], rank, listed=bool(rank <= listed))
        for rank, number in enumerate(np.argsort(-worth, kind="stable")[: settings.kept], 1)
    ]
    position = {event.id: at for at, event in enumerate(timeline.events)}
    return tuple(sorted(lines, key=lambda line: _when(line, position)))


def _first_told(row: Assertion) -> tuple[str, int]:
    return row.published or "~", row.place


def _when(line: DigestLine, position: Mapping[str, int]) -> tuple[bool, tuple[int, int], bool, int]:
    """Within a day, what is known to be of that day comes first, in the storyline's order."""
    return (
        line.date is None,
        comparing.ordinals(line.date),
        line.dating == "reported",
        position.get(line.events[0], len(position)),
    )
