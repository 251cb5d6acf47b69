"""How likely two mentions in parallel passages are to name one event."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from storystitch.graph.passages import Passages
from storystitch.learned import memory
from storystitch.learned.protocols import Features
from storystitch.model import Mention, MentionRef, Passage
from storystitch.model.fragments import ENGLISH
from storystitch.support.term_matrices import term_matrix, tfidf
from storystitch.support.vectors import Indices, Vectors, dots, highest, numbered, unit

_CLAUSE = (15, 45)  # Characters before and after a mention.
_SPOKEN_OF = ("foretold", "ordered", "recalled")
_TRANSLATED = (0.5, 0.95)  # The cosines of two lemmas that surely are not, and surely are.
_MOST_PAIRS = 2_500


class Mentions:
    """The mentions that may merge, as rows, passage after passage."""

    def __init__(self, passages: Passages) -> None:
        chosen = [[m for m in passage.mentions if not m.reporting] for passage in passages.passages]
        counts = np.array([len(some) for some in chosen])
        self.mentions = [mention for some in chosen for mention in some]
        self.passage: Indices = np.repeat(np.arange(len(passages)), counts)
        self.refs = [
            MentionRef(*passages.refs[row], mention.start, mention.end)
            for row, mention in zip(self.passage, self.mentions, strict=True)
        ]
        is_passage = np.array([mention.form == "passage" for mention in self.mentions], bool)
        self.whole = is_passage & ~passages.english[self.passage]
        """Those that stand for all that a passage tells, since its events could not be found."""
        self._passages, self._counts, self._starts = passages, counts, np.cumsum(counts) - counts
        vectors = np.concatenate(
            [
                encoded.spans([span for mention in some for span in _spans(mention)])
                for encoded, some in zip(passages.encoded, chosen, strict=True)
            ]
        )
        self.word, self.clause = vectors[::2], vectors[1::2]

    @classmethod
    def of(cls, passages: Passages) -> "Mentions":
        return memory.held("mentions", passages.key, lambda: cls(passages))

    def pairs(self, a: Indices, b: Indices) -> "MentionPairs":
        """Pair up the mentions of passages `a[n]` and `b[n]`, for each n."""
        found = [np.empty((3, 0), np.intp)]
        for number, (one, other) in enumerate(zip(a, b, strict=True)):
            these, those = self._rows(one), self._rows(other)
            if len(these) * len(those) > _MOST_PAIRS:
                x, y = self._likest(these, those)
            else:
                x, y = np.repeat(these, len(those)), np.tile(those, len(these))
            found.append(np.stack([np.full(len(x), number), x, y]))
        return MentionPairs(*np.concatenate(found, axis=1))

    def features(self, pairs: "MentionPairs") -> Features:
        a, b = pairs.a, pairs.b
        word, clause = dots(self.word, a, self.word, b), dots(self.clause, a, self.clause, b)
        same_lemma = self._same_lemma(pairs)
        likeness = word + (clause + same_lemma) / 2
        place = np.arange(len(self.refs)) - self._starts[self.passage] + 0.5
        progress = place / self._counts[self.passage]
        behind = [
            highest(likeness, numbered(zip(pairs.parallel, x, strict=True))) - likeness
            for x in (a, b)
        ]
        return {
            "word": word,
            "clause": clause,
            "same_lemma": same_lemma,
            "first_choice": (behind[0] + behind[1] == 0).astype(np.float32),
            "cast": dots(self._casts, a, self._casts, b),
            "behind_best": behind[0] + behind[1],
            "progress_gap": np.abs(progress[a] - progress[b]),
            "same_form": _agree(self._codes["form"], pairs),
            "same_mode": _agree(self._codes["mode"], pairs),
        }

    def _same_lemma(self, pairs: "MentionPairs") -> Vectors:
        """Across languages, compare lemmas read alone: in a sentence, all its verbs are alike."""
        passages, same = self._passages, _agree(self._codes["lemma"], pairs)
        spoken = numbered(telling.language or ENGLISH for telling in passages.tellings)
        if (across := _agree(spoken[passages.telling[self.passage]], pairs) == 0).any():
            lemmas = [mention.lemma for mention in self.mentions]
            alone = np.stack([one.sentence for one in passages.encoder.encode(lemmas)])
            cosines = dots(alone, pairs.a[across], alone, pairs.b[across])
            same[across] = np.interp(cosines, _TRANSLATED, (0, 1))
        return same

    @cached_property
    def _casts(self) -> sparse.csr_array:
        owners = [self._passages.passages[row] for row in self.passage]
        return tfidf(term_matrix(map(_cast, self.mentions, owners)))

    @cached_property
    def _codes(self) -> dict[str, Indices]:
        names = "lemma", "form", "mode"
        return {name: numbered(getattr(one, name) for one in self.mentions) for name in names}

    def _rows(self, passage: int) -> Indices:
        return np.arange(self._starts[passage], self._starts[passage] + self._counts[passage])

    def _likest(self, these: Indices, those: Indices) -> tuple[Indices, Indices]:
        """In very long passages, pair each mention only with the few most like it."""
        likeness = unit(self.word[these] + self.clause[these]) @ (self.word + self.clause)[those].T
        nearest = np.argsort(-likeness, axis=1, kind="stable")[:, :3]
        return np.repeat(these, nearest.shape[1]), those[nearest.ravel()]


class MentionPairs(NamedTuple):
    parallel: Indices
    a: Indices
    b: Indices


def objection(a: Mention, b: Mention) -> str | None:
    """Say why two mentions cannot be one event, however alike their words."""
    if a.reporting or b.reporting:
        return "verbs that only report speech are not merged"
    if a.negated != b.negated:
        return "one is negated and the other is not"
    for told, other in ((a, b), (b, a)):
        narrated = told.mode == "happens" and told.form == "verb" and not told.quoted
        if narrated and other.mode in _SPOKEN_OF:
            return f"one happens, while the other is only {other.mode}"
    return None


def _spans(mention: Mention) -> list[tuple[int, int]]:
    return [(mention.start, mention.end), (mention.start - _CLAUSE[0], mention.end + _CLAUSE[1])]


def _cast(mention: Mention, passage: Passage) -> Iterator[str]:
    for role in mention.roles:
        yield from (w.lemma.lower() for w in passage.words if role.start <= w.start < role.end)


def _agree(codes: Indices, pairs: MentionPairs) -> Vectors:
    agree: Vectors = (codes[pairs.a] == codes[pairs.b]).astype(np.float32)
    return agree
