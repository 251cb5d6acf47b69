"""What speaks for two mentions being one event: action, participants, time, place and article."""

from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np
from scipy import sparse

from storystitch.learned.features import prefixed
from storystitch.learned.protocols import Features
from storystitch.model import Word
from storystitch.plot.article_likeness import Likeness
from storystitch.plot.mention_row import NAMES, Row
from storystitch.plot.mention_table import MentionTable
from storystitch.support.term_matrices import bags, unit_rows
from storystitch.support.vectors import Indices, Vectors, dots, numbered, unit
from storystitch.times import comparing

_NEARBY = 30.0  # Characters over which a word's bearing on a mention halves.


class Evidence:
    """Measures pairs of a story's rows. Every measure is the same both ways round."""

    def __init__(self, story: MentionTable, articles: Likeness) -> None:
        rows = story.rows
        self._story = story
        self._articles = articles
        self._spans = np.array([comparing.ordinals(row.date) for row in rows]).reshape(-1, 2)
        self._same = {
            "lemma": story.lemma,
            "text": numbered(row.mention.text.lower() for row in rows),
            "stem": numbered(row.lemma[:4] for row in rows),
            "class": numbered(row.report.event_class for row in rows),
            "tense": numbered(row.report.tense for row in rows),
            "sentence": numbered((row.article, row.sentence) for row in rows),
            "article": story.article,
        }
        self._bags = {name: bags(map(words, rows)) for name, words in _BAGS.items()}
        self._usage = _Usage(story, articles.strand, self._bags)
        self._traits = {
            **{name: np.array([*map(trait, rows)], np.float32) for name, trait in _TRAITS.items()},
            **{f"has_{name}": np.diff(self._bags[name].indptr) > 0 for name in list(_BAGS)[-3:]},
            **self._usage.prominence(),
        }

    def keys(self) -> Vectors:
        """Return vectors that lie close together for mentions worth comparing."""
        meanings = self._story.meanings
        return unit(meanings.lemma + meanings.head + 0.7 * meanings.sentence)

    def between(self, a: Indices, b: Indices) -> Features:
        meanings, articles = self._story.meanings, self._articles
        vectors = {name: getattr(meanings, name) for name in _MEANINGS} | self._bags
        alike = {name: dots(rows, a, rows, b) for name, rows in vectors.items()}
        crossed = (dots(meanings.agent, x, meanings.patient, y) for x, y in ((a, b), (b, a)))
        couple = self._story.article[a], self._story.article[b]
        (start_a, end_a), (start_b, end_b) = self._spans[a].T, self._spans[b].T
        gap, dated = np.maximum(start_a - end_b, start_b - end_a), (start_a > 0) & (start_b > 0)
        return {
            **{f"same_{name}": column[a] == column[b] for name, column in self._same.items()},
            **{name: alike[name] for name in _MEANINGS},
            "roles_crossed": np.maximum(*crossed),
            **{name: alike[name] for name in _BAGS},
            "article_circles": articles.circles[couple] ** 3,
            "articles_joined": articles.joined[couple] ** 3,
            "article_words": np.minimum(articles.words[couple], 0.7),
            **prefixed("usage", self._usage.similarities(a, b)),
            "dates_close": dated & (gap <= 1),
            "dates_far": dated & (gap > 7),
            **{f"{name}_low": np.minimum(one[a], one[b]) for name, one in self._traits.items()},
            **{f"{name}_high": np.maximum(one[a], one[b]) for name, one in self._traits.items()},
        }


class _Usage:
    """How a word is used throughout a story, which shows that its "ouster" is its "firing"."""

    def __init__(self, story: MentionTable, strands: Indices, words: Features) -> None:
        self._story, self._strand = story, strands[story.article]
        self._use = numbered(zip(story.lemma.tolist(), self._strand.tolist(), strict=True))
        rows = np.arange(len(story.rows))
        members = sparse.csr_array((np.ones(len(rows), np.float32), (self._use, rows)))
        meanings = story.meanings
        roles = meanings.agent + meanings.patient
        parts = {"head": meanings.head, "clause": meanings.clause, "roles": roles}
        sentences = numbered(row.ref.passage_ref for row in story.rows)
        self._articles, self._sentences = (
            sparse.csr_array((np.ones(len(rows), np.float32), (self._use, where)))
            for where in (story.article, sentences)
        )
        sums = {name: members @ words[name] for name in ("nearby_words", "role_words")}
        sums |= {"articles": self._articles, "sentences": self._sentences}
        self._profiles: Features = {name: unit(members @ part) for name, part in parts.items()}
        self._profiles |= {name: unit_rows(one) for name, one in sums.items()}
        self._strand_sizes = np.bincount(strands)

    def prominence(self) -> Features:
        """How often the mention's word recurs, in its own article and in the others."""
        articles = np.diff(self._articles.indptr)[self._use]
        return {
            "spread": np.sqrt(articles / (2 + self._strand_sizes[self._strand])),
            "rarity": 1 / self._articles[self._use, self._story.article],
        }

    def similarities(self, a: Indices, b: Indices) -> Features:
        count = self._articles.shape[0]
        pairs, back = np.unique(self._use[a] * count + self._use[b], return_inverse=True)
        these, those = np.divmod(pairs, count)
        return {name: dots(one, these, one, those)[back] for name, one in self._profiles.items()}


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


_MEANINGS = ("lemma", "head", "clause", "sentence", "agent", "patient")
_BAGS: dict[str, Callable[[Row], dict[str, float]]] = {
    "letters": _letters,
    "nearby_words": _nearby,
    "sentence_words": lambda row: _lemmas(row.passage.words),
    "sentence_names": lambda row: _lemmas(row.passage.words, NAMES),
    "role_words": lambda row: _lemmas(row.words_in()),
    "role_names": lambda row: _lemmas(row.words_in("agent", "patient"), NAMES),
    "role_places": lambda row: _lemmas(row.words_in(), ("place",)),
    "role_numbers": lambda row: _lemmas(row.words_in(), ("number",)),
}
_TRAITS: dict[str, Callable[[Row], float]] = {
    "noun": lambda row: row.mention.form == "noun",
    "reporting": lambda row: row.report.event_class == "reporting",
    "occurrence": lambda row: row.report.event_class == "occurrence",
    "unreal": lambda row: row.report.tense == "future" or row.mention.mode != "happens",
    "negated": lambda row: row.mention.negated,
    "quoted": lambda row: row.mention.quoted,
    "has_agent": lambda row: any(role.label == "agent" for role in row.mention.roles),
    "has_patient": lambda row: any(role.label == "patient" for role in row.mention.roles),
    "shallow": lambda row: 1 / max(len(row.report.path), 1),
    "early": lambda row: 1 / (1 + row.sentence),
}
