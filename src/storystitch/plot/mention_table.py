"""A story's mentions laid out as rows, with their meanings."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from storystitch.graph.passages import Passages, without
from storystitch.learned.protocols import Encoded, Encoder
from storystitch.model import Fragment, MentionRef, PassageRef, PlotLink, Report, Time
from storystitch.plot.mention_row import Row
from storystitch.plot.tolls import scoped
from storystitch.support.vectors import Indices, Vectors, numbered

_FARTHEST = 12  # Mentions apart, so that a sentence without end costs no more than its length.


@dataclass(frozen=True, slots=True)
class Meanings:
    """Unit vectors, one a row. That of a role is zero where the mention has none."""

    lemma: Vectors
    head: Vectors
    agent: Vectors
    patient: Vectors
    clause: Vectors
    sentence: Vectors


class MentionTable:
    """The mentions that may go on the timeline, article by article and in text order."""

    def __init__(
        self, articles: Sequence[Fragment], encoder: Encoder, excluded: Collection[PassageRef] = ()
    ) -> None:
        bare = {PassageRef(a.name, p.id) for a in articles for p in a.passages if not p.mentions}
        self.articles, self.encoder = articles, encoder
        self._passages = Passages(without(articles, bare.union(excluded)), encoder)
        self._times: dict[tuple[int, str | None, int | None], Time] = {
            (number, passage.id, time.start): time
            for number, article in enumerate(articles)
            for passage in article.passages
            for time in passage.times
        }
        rows = (row for number in range(len(self._passages)) for row in self._rows(number))
        by_article = groupby(rows, lambda row: row.article)
        self.rows = [row for n, own in by_article for row in scoped([*own], articles[n])]
        self.article = np.array([row.article for row in self.rows], np.intp)
        self.index = {row.ref: index for index, row in enumerate(self.rows)}

    @cached_property
    def sentences(self) -> list[list[int]]:
        """The rows of each passage."""
        runs = groupby(range(len(self.rows)), lambda index: self.rows[index].ref.passage_ref)
        return [list(run) for _, run in runs]

    def neighbours(self) -> Iterator[tuple[int, int]]:
        """Yield the pairs of rows that share a sentence, the earlier first."""
        for sentence in self.sentences:
            for at, row in enumerate(sentence, 1):
                yield from ((row, other) for other in sentence[at : at + _FARTHEST])

    def ends_of(self, link: PlotLink) -> tuple[Row, Row]:
        return self.rows[self.index[link.source]], self.rows[self.index[link.target]]

    def grouped(self, events: Iterable[Iterable[MentionRef]]) -> list[list[int]]:
        """Return the rows of each event that has any, in order."""
        groups = (sorted(self.index[ref] for ref in refs if ref in self.index) for refs in events)
        return sorted(filter(None, groups))

    @cached_property
    def lemma(self) -> Indices:
        return numbered(row.lemma for row in self.rows)

    @cached_property
    def meanings(self) -> Meanings:
        lemmas = self.encoder.encode([*dict.fromkeys(row.lemma for row in self.rows)] or [""])
        vectors = np.zeros((6, len(self.rows), len(lemmas[0].sentence)), np.float32)
        vectors[0] = np.array([one.sentence for one in lemmas])[self.lemma]
        for sentence, encoded in zip(self.sentences, self._passages.encoded, strict=True):
            for index in sentence:
                vectors[1:5, index] = _in_context(self.rows[index], encoded)
                vectors[5, index] = encoded.sentence
        return Meanings(*vectors)

    def _rows(self, number: int) -> Iterator[Row]:
        table = self._passages
        passage, article = table.passages[number], int(table.telling[number])
        place, published = int(table.place[number]), self.articles[article].date
        for mention in passage.mentions:
            report = mention.report or Report()
            linked = (self._times.get((article, to.passage, to.start)) for to in report.time_links)
            ref = MentionRef(*table.refs[number], mention.start, mention.end)
            time = next((one for one in linked if one and one.value), None)
            date = time.value if time else None
            yield Row(ref, mention, report, passage, article, place, published, date, time)


def boilerplate(articles: Iterable[Fragment]) -> set[PassageRef]:
    return {PassageRef(one.name, p.id) for one in articles for p in one.passages if p.boilerplate}


def _in_context(row: Row, encoded: Encoded) -> Vectors:
    mention = row.mention
    start = row.report.path[0].start if row.report.path else mention.start
    head = next((w for w in row.passage.words if w.start == start), mention)
    roles = {role.label: (role.start, role.end) for role in mention.roles}
    core = [roles.get(label, (0, 0)) for label in ("agent", "patient")]
    ends = [mention.start, mention.end, *(end for role in roles.values() for end in role)]
    clause = (max(min(ends), mention.start - 60), min(max(ends), mention.end + 60))
    return encoded.spans([(head.start, head.end), *core, clause])
