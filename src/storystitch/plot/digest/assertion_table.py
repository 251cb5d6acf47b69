"""A story's assertions as rows of arrays, and the signs that two tell one development."""

from collections.abc import Mapping, Sequence
from datetime import date

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from storystitch.learned.protocols import Encoder, Features
from storystitch.model import Event, MentionRef, Selection
from storystitch.plot.digest.assertions import Assertion
from storystitch.support.term_matrices import bags, term_matrix, tfidf
from storystitch.support.vectors import Indices, Vectors, unit
from storystitch.times import comparing

FRESH = 7
"""Days before publication, within which an article's own news happened."""

_MONTH = 31
_SYNONYMOUS = 0.5
_ONE_WORD = 0.7
_ALIKE = 0.4
_CENTRING_DOUBT = 20  # The mean of a few sentences is mostly their own content.


class AssertionTable:
    def __init__(
        self, rows: Sequence[Assertion], event_of: Mapping[MentionRef, Event], encoder: Encoder
    ) -> None:
        self.rows, self._encoder = rows, encoder
        self.article = np.array([row.article for row in rows], np.intp)
        self.place = np.array([row.place for row in rows], np.intp)
        self.published = np.array([comparing.ordinals(row.published)[1] for row in rows])
        self.first, self.last = np.array([_possible_days(row) for row in rows]).T
        self.raw = _vectors(encoder, [row.text for row in rows])
        self.meaning = unit(self.raw - self.raw.sum(axis=0) / (len(rows) + _CENTRING_DOUBT))
        self._verb = _vectors(encoder, [row.main.lemma for row in rows])
        led = {row.article for row in rows if row.form == "sentence" and row.place == 0}
        self.headline = np.array([row.form == "headline" and row.article in led for row in rows])
        """One with no lead below it stands for the lead."""
        self._words = tfidf(term_matrix(map(_content_words, rows)))
        self._told = [{event_of[row.ref(one)].id for one in row.mentions} for row in rows]
        self.main_event = np.array([event_of[row.ref(row.main)].id for row in rows])
        self._events = bags(map(sorted, self._told))

    def days_apart(self, seed: int) -> Indices:
        """Return the days between each row's possible dates and this one's: 0 if they meet."""
        apart: Indices = np.maximum(self.first - self.last[seed], self.first[seed] - self.last)
        return apart.clip(0)

    def same_verb(self, seed: int) -> NDArray[np.bool_]:
        """Tell which rows turn on the same event as this one, or on a verb of like meaning."""
        alike = self._verb @ self._verb[seed] >= _SYNONYMOUS
        same: NDArray[np.bool_] = alike | (self.main_event == self.main_event[seed])
        return same

    def names(self, row: int, other: int) -> bool:
        """Tell whether a row speaks, if only in passing, of what another chiefly asserts."""
        lemmas = _vectors(self._encoder, [one.lemma for one in self.rows[row].mentions])
        reworded = bool((lemmas @ self._verb[other]).max() >= _ONE_WORD)
        return reworded or self.main_event[other] in self._told[row]

    def retells(self, seed: int) -> NDArray[np.bool_]:
        """Tell which rows could be cited for this one: they name its event, or read like it."""
        names_it = np.array([self.main_event[seed] in events for events in self._told])
        alike = self.meaning @ self.meaning[seed] >= _ALIKE
        retelling: NDArray[np.bool_] = names_it | alike | self.same_verb(seed)
        return retelling

    def pair_features(self, seed: int, others: Indices) -> Features:
        own = self.article[others] == self.article[seed]
        pinned = self.last - self.first < _MONTH
        return {
            "meaning": self.meaning[others] @ self.meaning[seed],
            "plain_meaning": self.raw[others] @ self.raw[seed],
            "words": _products(self._words, seed, others),
            "events": _products(self._events, seed, others),
            "verb": ~own * (self._verb[others] @ self._verb[seed]),
            "same_time": ~own
            & pinned[others]
            & pinned[seed]
            & (self.days_apart(seed)[others] == 0),
            "same_article": own,
            "nearness": own / (1 + np.abs(self.place[others] - self.place[seed])),
        }

    def within(self, selection: Selection) -> list[int]:
        mention = selection.mention
        return [
            index
            for index, row in enumerate(self.rows)
            if row.quote.passage_ref in selection.passages
            and (mention is None or mention.overlap(row.quote))
        ]


def _possible_days(row: Assertion) -> tuple[int, int]:
    if row.date:
        return comparing.ordinals(row.date)
    if not row.known_by:
        return 0, date.max.toordinal()
    first, last = comparing.ordinals(row.known_by)
    return 0 if row.place else first - FRESH, last


def _vectors(encoder: Encoder, texts: Sequence[str]) -> Vectors:
    return np.stack([one.sentence for one in encoder.encode(texts)])


def _content_words(row: Assertion) -> list[str]:
    words = row.passage.words
    return [word.lemma.lower() for word in words if row.quote.start <= word.start < row.quote.end]


def _products(rows: sparse.csr_array, seed: int, others: Indices) -> Vectors:
    products: Vectors = (rows @ rows[[seed]].toarray()[0])[others]
    return products
