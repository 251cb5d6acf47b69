"""A story's mentions laid out as rows, each with what its article says around it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize

from storystitch import encoder
from storystitch.encoder import Encoded, Vectors
from storystitch.model import Fragment, Mention, MentionRef, Passage, PassageRef, Report, Word
from storystitch.model.news import ELIGIBLE

Indices = NDArray[np.intp]

NAMES = ("name", "place", "pronoun")
"""The kinds of word whose lemma is a name."""

_PASSAGES_A_ROUND = 2048
_DIMENSIONS = 384
_FARTHEST = 12  # Mentions apart, so that a sentence without end costs no more than its length.
_TOLLS = {
    **dict.fromkeys(("dead", "death", "die", "fatality", "killing", "perish", "toll"), "kill"),
    **dict.fromkeys(("hurt", "injured", "injury", "wound", "wounded"), "injure"),
}


@dataclass(frozen=True, slots=True)
class Row:
    ref: MentionRef
    mention: Mention
    report: Report
    passage: Passage
    article: int
    sentence: int
    """Its passage's place among those of the article that hold mentions."""
    published: str | None
    date: str | None
    """The value of the time that contains it."""

    @property
    def eligible(self) -> bool:
        return self.report.event_class in ELIGIBLE

    @property
    def lemma(self) -> str:
        """The mention's own, but one word stands for all the ways to give a toll."""
        lemma = self.mention.lemma
        return _TOLLS.get(lemma, lemma) if self.report.figures else lemma

    def words_in(self, *labels: str) -> list[Word]:
        """Return the content words of the roles with these labels, or of all roles."""
        roles = [role for role in self.mention.roles if not labels or role.label in labels]
        return [w for w in self.passage.words if any(r.start <= w.start < r.end for r in roles)]


@dataclass(frozen=True, slots=True)
class Meanings:
    """Unit vectors, one a row. That of a role is zero where the mention has none."""

    lemma: Vectors
    head: Vectors
    agent: Vectors
    patient: Vectors
    clause: Vectors
    sentence: Vectors


class Story:
    """The mentions that may go on the timeline, article by article and in text order."""

    def __init__(self, articles: Sequence[Fragment], excluded: Collection[PassageRef] = ()) -> None:
        self.articles = articles
        self.rows = [
            row for number, one in enumerate(articles) for row in _rows(number, one, excluded)
        ]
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

    def grouped(self, events: Iterable[Iterable[MentionRef]]) -> list[list[int]]:
        """Return the rows of each event that has any, in order."""
        groups = (sorted(self.index[ref] for ref in refs if ref in self.index) for refs in events)
        return sorted(filter(None, groups))

    def column(self, values: Iterable[object]) -> Indices:
        """Number the rows' values, so that equal values get equal numbers."""
        numbers: dict[object, int] = {}
        return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.intp)

    @cached_property
    def lemma(self) -> Indices:
        return self.column(row.lemma for row in self.rows)

    @cached_property
    def meanings(self) -> Meanings:
        """Always from the default encoder: the networks were trained on its vectors."""
        encode = encoder.load().encode
        vectors = np.zeros((6, len(self.rows), _DIMENSIONS), np.float32)
        lemmas = list(dict.fromkeys(row.lemma for row in self.rows))
        if lemmas:
            vectors[0] = np.array([one.sentence for one in encode(lemmas)])[self.lemma]
        for start in range(0, len(self.rows), _PASSAGES_A_ROUND):
            rows = self.rows[start : start + _PASSAGES_A_ROUND]
            texts = encode([row.passage.text for row in rows])
            for index, (row, encoded) in enumerate(zip(rows, texts, strict=True), start):
                vectors[1:5, index] = _in_context(row, encoded)
                vectors[5, index] = encoded.sentence
        return Meanings(*vectors)


def boilerplate(articles: Iterable[Fragment]) -> set[PassageRef]:
    return {PassageRef(one.name, p.id) for one in articles for p in one.passages if p.boilerplate}


def bags(rows: Iterable[dict[str, float]]) -> sparse.csr_array:
    """Return weighted sets of words as unit rows, so that a dot product is a cosine."""
    # The empty word keeps the matrix from having no columns.
    matrix = DictVectorizer(dtype=np.float32).fit_transform([*rows, {"": 1.0}])
    return sparse.csr_array(normalize(matrix))[:-1]


def _rows(number: int, article: Fragment, excluded: Collection[PassageRef]) -> Iterable[Row]:
    passages = [
        passage
        for passage in article.passages
        if passage.mentions and PassageRef(article.name, passage.id) not in excluded
    ]
    for sentence, passage in enumerate(passages):
        values = {(passage.id, time.start): time.value for time in passage.times}
        for mention in passage.mentions:
            report = mention.report or Report()
            dates = (
                values.get((link.passage or "", link.start or 0)) for link in report.time_links
            )
            ref = MentionRef(article.name, passage.id, mention.start, mention.end)
            date = next(filter(None, dates), None)
            yield Row(ref, mention, report, passage, number, sentence, article.date, date)


def _in_context(row: Row, encoded: Encoded) -> Vectors:
    mention = row.mention
    start = row.report.path[0].start if row.report.path else mention.start
    head = next((w for w in row.passage.words if w.start == start), mention)
    roles = {role.label: (role.start, role.end) for role in mention.roles}
    core = [roles.get(label, (0, 0)) for label in ("agent", "patient")]
    ends = [mention.start, mention.end, *(end for role in roles.values() for end in role)]
    clause = (max(min(ends), mention.start - 60), min(max(ends), mention.end + 60))
    return encoded.spans([(head.start, head.end), *core, clause])
