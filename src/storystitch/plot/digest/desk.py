"""A story's developments, each with its quote, its date and its worth."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from storystitch.graph.passages import by_content
from storystitch.graph.rulings import Rulings
from storystitch.learned.protocols import Classifier, Encoder, Features
from storystitch.model import DigestLine, PassageRef, Ruling, TimelineData
from storystitch.plot.digest.assertion_table import AssertionTable
from storystitch.plot.digest.assertions import Assertion, assertions
from storystitch.plot.digest.latest_toll import latest_toll
from storystitch.plot.digest.newsworthiness import Candidate, share_of_sources, worth_features
from storystitch.plot.digest.quoting import Dated, date_of, is_outdated, quoted_row
from storystitch.plot.digest.threads import (
    Partners,
    Thread,
    ThreadSettings,
    threads,
    ties,
    with_tied,
)
from storystitch.support.vectors import Vectors, numbered
from storystitch.times import comparing

_WORTH_OF_A_TOLL = 0.5


class Desk:
    """A story laid out for choosing from."""

    def __init__(
        self, timeline: TimelineData, encoder: Encoder, rulings: Sequence[Ruling] = ()
    ) -> None:
        articles = by_content(timeline.fragments)
        self._rulings = Rulings(articles, "news", list(rulings))
        events = (*timeline.events, *timeline.unplaced)
        self.event_of = {ref: event for event in events for ref in event.mentions}
        self._position = {event.id: at for at, event in enumerate(events)}
        corrected = {
            ref: event.timing.date
            for ref, event in self.event_of.items()
            if event.timing and event.timing.date and event.timing.basis == "corrected"
        }
        self.rows = assertions(articles, self._rulings.excluded, corrected)
        self._encoder = encoder
        original = {name: group[0] for group in timeline.copies for name in group}
        self._source_of = numbered(original.get(one.name, one.name) for one in articles)

    @cached_property
    def table(self) -> AssertionTable:
        return AssertionTable(self.rows, self.event_of, self._encoder)

    @cached_property
    def _ties(self) -> tuple[Partners, Partners]:
        return ties(self.table, self._rulings)

    @cached_property
    def _toll(self) -> list[int]:
        return latest_toll(self.rows, self.event_of)

    def candidates(self, same: Classifier, settings: ThreadSettings) -> list[Candidate]:
        """Return each development that some source states whole."""
        if not self.rows:
            return []
        tied, parted = self._ties
        found: list[Candidate] = []
        for thread in threads(self.table, tied, parted, same, settings):
            if (new := self._candidate(thread)) is None:
                continue
            if self.table.headline[new.quoted] and any(self._echoes(new, old) for old in found):
                new = self._candidate([at for at in thread if at != new.quoted]) or new
            ruled_out = set().union(*(parted[row] for row in thread))
            for at, old in enumerate(found):
                if self._repeats(new, old, settings) and ruled_out.isdisjoint(old.thread):
                    found[at] = self._candidate(old.thread + thread) or old
                    break
            else:
                found.append(new)
        return found + self._for_the_toll(found)

    def features(self, candidates: Sequence[Candidate], step: Classifier) -> Features:
        return worth_features(self.table, candidates, self._source_of, step)

    def worth(
        self, candidates: Sequence[Candidate], step: Classifier, network: Classifier
    ) -> Vectors:
        """Return the chance that an editor would list each. One that a person dated comes first."""
        chances = network.probabilities(self.features(candidates, step))[:, 1]
        shares = [share_of_sources(self.table, one, self._source_of) for one in candidates]
        ruled = [one.when.dating == "corrected" for one in candidates]
        worth: Vectors = chances * np.sqrt(shares) + ruled
        tolls = [at for at, one in enumerate(candidates) if one.quoted in self._toll]
        if tolls:
            best = tolls[int(worth[tolls].argmax())]
            worth[best] = max(worth[best], _WORTH_OF_A_TOLL)
        return worth

    def when(self, candidate: Candidate) -> tuple[bool, tuple[int, int], bool, bool, bool, int]:
        """Within a day, lines go in the storyline's order, and reports end on the latest figure."""
        row, (date, dating) = self.rows[candidate.quoted], candidate.when
        return (
            date is None,
            comparing.ordinals(date),
            dating == "reported",
            not row.looks_back,
            dating == "reported" and not is_outdated(row, self.event_of),
            self._position[self.event_of[row.ref(row.main)].id],
        )

    def _candidate(self, thread: Thread) -> Candidate | None:
        quoted = quoted_row(self.table, thread, self.event_of)
        if quoted is None:
            return None
        return Candidate(thread, quoted, date_of(self.table, thread, quoted))

    def _for_the_toll(self, found: Sequence[Candidate]) -> list[Candidate]:
        if not self._toll or any(one.quoted in self._toll for one in found):
            return []
        quoted = quoted_row(self.table, self._toll, self.event_of)
        if quoted is None:
            return []
        return [Candidate(self._toll, quoted, Dated(self.rows[quoted].published, "reported"))]

    def _echoes(self, new: Candidate, old: Candidate) -> bool:
        """A later headline often gives the old news, and leaves the new to the lead below it."""
        return bool(self.table.main_event[new.quoted] == self.table.main_event[old.quoted])

    def _repeats(self, new: Candidate, old: Candidate, settings: ThreadSettings) -> bool:
        """Two lines would read alike, and the new one is not another day's headline news."""
        table = self.table
        if table.place[new.quoted] == 0:
            return new.when.date in (old.when.date, None) and bool(
                table.meaning[old.quoted] @ table.meaning[new.quoted] >= settings.like_lines
                or table.same_verb(new.quoted)[old.quoted]
            )
        if new.when == old.when and table.names(old.quoted, new.quoted):
            return True
        apart = table.days_apart(new.thread[0])[old.thread[0]]
        # An opening speaks of much beside its own news, so only the quoted one counts.
        rows = [old.quoted, *(row for row in old.thread if table.place[row] and not apart)]
        alike = table.meaning[rows] @ table.meaning[new.quoted] >= settings.like_lines
        return bool(apart <= settings.slack and alike.any())

    def line(self, candidate: Candidate, rank: int, *, listed: bool) -> DigestLine:
        quoted = self.rows[candidate.quoted]
        tells = self.table.retells(candidate.quoted)
        tells[with_tied(candidate.quoted, self._ties[0])] = True
        others = sorted((self.rows[at] for at in candidate.thread if tells[at]), key=_first_told)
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


def _first_told(row: Assertion) -> tuple[str, int]:
    return row.published or "~", row.place
