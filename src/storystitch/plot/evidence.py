"""What speaks for two mentions being one event: action, participants, time, place and article."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.preprocessing import normalize

from storystitch.encoder import Vectors, unit
from storystitch.model import Word
from storystitch.plot import dating
from storystitch.plot.kinship import Likeness
from storystitch.plot.story import NAMES, Indices, Row, Story, bags

_NEARBY = 30.0  # Characters over which a word's bearing on a mention halves.
_PAIRS_A_ROUND = 4096


class Evidence:
    """Measures pairs of a story's rows. Every measure is the same both ways round."""

    def __init__(self, story: Story, articles: Likeness) -> None:
        rows = story.rows
        self._story = story
        self._articles = articles
        self._spans = np.array([dating.ordinals(row.date) for row in rows]).reshape(-1, 2)
        self._same = [
            story.lemma,
            story.column(row.mention.text.lower() for row in rows),
            story.column(row.lemma[:4] for row in rows),
            story.column(row.report.event_class for row in rows),
            story.column(row.report.tense for row in rows),
            story.column((row.article, row.sentence) for row in rows),
            story.article,
        ]
        self._bags = [bags(map(words, rows)) for words in _BAGS]
        self._usage = _Usage(story, articles.strand, self._bags)
        self._traits = np.column_stack(
            [
                np.array([_traits(row) for row in rows], np.float32).reshape(len(rows), -1),
                *(np.diff(bag.indptr) > 0 for bag in self._bags[-3:]),
                *self._usage.prominence(),
            ]
        ).astype(np.float32)

    def keys(self) -> Vectors:
        """Return vectors that lie close together for mentions worth comparing."""
        meanings = self._story.meanings
        return unit(meanings.lemma + meanings.head + 0.7 * meanings.sentence)

    def between(self, these: Indices, those: Indices) -> Vectors:
        rounds = (slice(at, at + _PAIRS_A_ROUND) for at in range(0, len(these), _PAIRS_A_ROUND))
        return np.vstack([self._measures(these[some], those[some]) for some in rounds])

    def _measures(self, a: Indices, b: Indices) -> Vectors:
        traits = self._traits[a], self._traits[b]
        columns = [*self._similarities(a, b), np.minimum(*traits), np.maximum(*traits)]
        return np.column_stack(columns).astype(np.float32)

    def _similarities(self, a: Indices, b: Indices) -> Iterator[ArrayLike]:
        meanings, articles = self._story.meanings, self._articles
        for column in self._same:
            yield column[a] == column[b]
        for vectors in (meanings.lemma, meanings.head, meanings.clause, meanings.sentence):
            yield _dots(vectors[a], vectors[b])
        agents, patients = meanings.agent, meanings.patient
        agent_a, agent_b, patient_a, patient_b = agents[a], agents[b], patients[a], patients[b]
        yield _dots(agent_a, agent_b)
        yield _dots(patient_a, patient_b)
        yield np.maximum(_dots(agent_a, patient_b), _dots(patient_a, agent_b))
        for bag in self._bags:
            yield bag[a].multiply(bag[b]).sum(axis=1)
        first, second = self._story.article[a], self._story.article[b]
        for table in (articles.circles, articles.joined):
            yield table[first, second] ** 3
        yield np.minimum(articles.words[first, second], 0.7)
        yield from self._usage.similarities(a, b)
        (start_a, end_a), (start_b, end_b) = self._spans[a].T, self._spans[b].T
        gap = np.maximum(start_a - end_b, start_b - end_a)
        dated = (start_a > 0) & (start_b > 0)
        yield dated & (gap <= 1)
        yield dated & (gap > 7)


class _Usage:
    """How a word is used throughout a story, which shows that its "ouster" is its "firing"."""

    def __init__(self, story: Story, strands: Indices, words: Sequence[sparse.csr_array]) -> None:
        self._story, self._strand = story, strands[story.article]
        self._use = story.column(zip(story.lemma.tolist(), self._strand.tolist(), strict=True))
        rows = np.arange(len(story.rows))
        members = sparse.csr_array((np.ones(len(rows), np.float32), (self._use, rows)))
        meanings = story.meanings
        parts = (meanings.head, meanings.clause, meanings.agent + meanings.patient)
        self._vectors = [unit(members @ part) for part in parts]
        sentences = story.column(row.ref.passage_ref for row in story.rows)
        self._articles, self._sentences = (
            sparse.csr_array((np.ones(len(rows), np.float32), (self._use, where)))
            for where in (story.article, sentences)
        )
        sums = [members @ words[1], members @ words[4], self._articles, self._sentences]
        self._bags = [sparse.csr_array(normalize(one)) for one in sums]
        self._strand_sizes = np.bincount(strands)

    def prominence(self) -> Iterator[ArrayLike]:
        """How often the mention's word recurs, in its own article and in the others."""
        articles = np.diff(self._articles.indptr)[self._use]
        yield np.sqrt(articles / (2 + self._strand_sizes[self._strand]))
        yield 1 / self._articles[self._use, self._story.article]

    def similarities(self, a: Indices, b: Indices) -> Iterator[ArrayLike]:
        count = len(self._vectors[0])
        pairs, back = np.unique(self._use[a] * count + self._use[b], return_inverse=True)
        these, those = np.divmod(pairs, count)
        for vectors in self._vectors:
            yield _dots(vectors[these], vectors[those])[back]
        for bag in self._bags:
            yield bag[these].multiply(bag[those]).sum(axis=1)[back]


def _dots(these: Vectors, those: Vectors) -> Vectors:
    dots: Vectors = np.einsum("ij,ij->i", these, those)
    return dots


def _traits(row: Row) -> list[float]:
    mention, report = row.mention, row.report
    labels = {role.label for role in mention.roles}
    return [
        mention.form == "noun",
        report.event_class == "reporting",
        report.event_class == "occurrence",
        report.tense == "future" or mention.mode != "happens",
        mention.negated,
        mention.quoted,
        "agent" in labels,
        "patient" in labels,
        1 / max(len(report.path), 1),
        1 / (1 + row.sentence),
    ]


def _lemmas(words: Iterable[Word], kinds: tuple[str, ...] = ()) -> dict[str, float]:
    return {word.lemma.lower(): 1.0 for word in words if not kinds or word.kind in kinds}


def _letters(row: Row) -> dict[str, float]:
    text = f" {row.mention.text.lower()} "
    return dict(Counter(text[at : at + 3] for at in range(len(text) - 2)))


def _nearby(row: Row) -> dict[str, float]:
    start, end = row.mention.start, row.mention.end
    return {
        word.lemma.lower(): 0.5 ** (distance / _NEARBY)
        for word in row.passage.words
        if 0 <= (distance := max(word.start - end, start - word.end)) < 4 * _NEARBY
    }


_BAGS = (
    _letters,
    _nearby,
    lambda row: _lemmas(row.passage.words),
    lambda row: _lemmas(row.passage.words, NAMES),
    lambda row: _lemmas(row.words_in()),
    lambda row: _lemmas(row.words_in("agent", "patient"), NAMES),
    lambda row: _lemmas(row.words_in(), ("place",)),
    lambda row: _lemmas(row.words_in(), ("number",)),
)
