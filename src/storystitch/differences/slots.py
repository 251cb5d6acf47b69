"""Aligning the particulars of two passages, to find one slot with two different fillers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from storystitch.differences.particulars import (
    Particular,
    could_clash,
    particulars,
    say_the_same,
    settles,
)
from storystitch.graph.counterparts import Counterparts
from storystitch.graph.passages import Passages
from storystitch.lang import en
from storystitch.learned import memory
from storystitch.model import Character
from storystitch.support.vectors import Indices, Vectors

_ONE_CHARACTER = 0.85  # How alike two words for one character count as.
_ONE_WORD = 0.9
_LEAST_FIT = 0.95  # Less what the passages have in common, up to `_MOST_ALLOWED`.
_MOST_ALLOWED = 0.4


class Slot(NamedTuple):
    """Two particulars in like places, and how like."""

    a: Particular
    b: Particular
    pair: int
    """Which of the counterparts they are in."""
    measures: dict[str, float]

    @property
    def of_words(self) -> bool:
        """Two different words may still say the same. Two different values cannot."""
        return self.a.word != self.b.word


class Alignment(NamedTuple):
    near: Counterparts
    particulars: list[list[Particular]]
    """Those of each passage."""
    unlike: list[Slot]
    """Their fillers may differ."""
    alike: list[Slot]
    """Their fillers say the same."""


_Fit = tuple[int, int, dict[str, float]]
"""The positions of two particulars in their passages, and their measures."""
_Question = tuple[int, int, float, tuple[tuple[int, int], ...]]
"""All that two passages' fits depend on: their rows, the least fit, and who is who in them."""


class _Reading:
    """The arrays have a row for each term, and a last one that stands for no term."""

    def __init__(
        self, passages: Passages, row: int, found: list[Particular], vocabulary: Counter[str]
    ) -> None:
        terms = passages.passages[row].terms or ()
        content = (one.part != "pronoun" and one.lemma not in en.HELPING_VERBS for one in terms)
        self.particulars = found
        self.vocabulary = vocabulary
        """How often its whole telling uses each lemma."""
        self.vectors = passages.encoded[row].spans([*((t.start, t.end) for t in terms), (0, 0)])
        self.lemmas = np.array([*(one.lemma for one in terms), f" {row}"])
        self.relations = np.array([*(_relation(one.relation) for one in terms), ""])
        self.governors: Indices = np.array([*(one.governor for one in terms), -1])
        self.content = np.array([*content, False])
        self.terms = np.array([one.term for one in found])
        self.is_noun = np.array([one.rivals in ("word", "name") for one in found])
        self.below, self.beside = _kin(self.governors)
        self.subjects, self.acts_alone = _subjects(self), _acts_alone(self)


def align_particulars(near: Counterparts, cast: Sequence[Character]) -> Alignment:
    passages = near.passages
    playing: list[dict[int, Character]] = [{} for _ in passages.refs]
    for character in cast:
        for appearance in character.appearances:
            playing[passages.index[appearance.at.passage_ref]][appearance.at.end] = character
    inputs = passages.key, list(map(sorted, playing))
    found = _particulars(passages, playing, inputs)
    parts = [
        [(n, own[term.end].id) for n, term in enumerate(passage.terms or ()) if term.end in own]
        for passage, own in zip(passages.passages, playing, strict=True)
    ]
    vocabulary = memory.held("vocabulary", passages.key, lambda: _vocabularies(passages))

    @cache
    def read(row: int) -> _Reading:
        return _Reading(passages, row, found[row], vocabulary[passages.telling[row]])

    aligned, meaning = Alignment(near, found, [], []), passages.meaning
    with memory.table("slots", inputs, dict[_Question, list[_Fit]]) as known:
        for pair, (a, b) in enumerate(zip(near.a.tolist(), near.b.tolist(), strict=True)):
            if not found[a] or not found[b]:
                continue
            matched = near.matched[pair]
            allowed = meaning[a] @ meaning[b] + matched / 2 + near.in_step[pair] / 3
            least_fit = float(_LEAST_FIT - min(allowed, _MOST_ALLOWED))
            same = tuple((x, y) for x, one in parts[a] for y, other in parts[b] if one == other)
            if (fits := known.get(asked := (a, b, least_fit, same))) is None:
                fits = known[asked] = list(_align(read(a), read(b), least_fit, same))
            for x, y, measures in fits:
                if measures or matched:
                    slots = aligned.unlike if measures else aligned.alike
                    slots.append(Slot(found[a][x], found[b][y], pair, measures))
    return aligned


def _particulars(
    passages: Passages, playing: Sequence[Mapping[int, Character]], inputs: object
) -> list[list[Particular]]:
    """They depend on which words are characters, and not on who those are, which is filled in."""
    names = (ref.fragment for ref in passages.refs)
    found = memory.held(
        "particulars", inputs, lambda: list(map(particulars, names, passages.passages, playing))
    )
    return [
        [p._replace(character=cast[p.span.end]) if p.character else p for p in own]
        for own, cast in zip(found, playing, strict=True)
    ]


def _vocabularies(passages: Passages) -> list[Counter[str]]:
    return [
        Counter(term.lemma for passage in telling.passages for term in passage.terms or ())
        for telling in passages.tellings
    ]


def _relation(label: str) -> str:
    """Give one name to a slot however it is worded: "by Ann" for "Ann", "of gold" for "golden"."""
    same = {"by": "nsubj", "nsubjpass": "dobj", "of": "amod", "compound": "amod", "attr": "acomp"}
    return same.get(label) or en.SAME_PREPOSITION.get(label, label)


def _align(
    one: _Reading, other: _Reading, least_fit: float, same_part: Sequence[tuple[int, int]]
) -> Iterator[_Fit]:
    """Yield the mutual best fits. Those that say the same have no measures."""
    these, those = one.particulars, other.particulars
    same_lemma = np.equal.outer(one.lemmas, other.lemmas)
    cosine = one.vectors @ other.vectors.T
    one_character = np.zeros(cosine.shape, bool)
    for cell in same_part:
        one_character[cell] = True
    alike = np.maximum(np.maximum(cosine, same_lemma), _ONE_CHARACTER * one_character)
    around = _surroundings(one, other, alike)
    around["same_governor"] = same_lemma[one.governors[:, None], other.governors]
    in_parse = cosine + around["governor"] + (around["dependent"] + around["sibling"]) / 2
    x, y = one.terms, other.terms
    cells = x[:, None], y
    fit = (in_parse / 2 + (around["before"] + around["after"]) / 8 + around["relation"] / 6)[cells]

    same = np.array([[say_the_same(p, q) for q in those] for p in these])
    settled = np.array([[settles(p, q) for q in those] for p in these])
    for i, j in _where(_mutual_best((fit + 1) * same) & (settled | (fit > least_fit))):
        yield i, j, {}

    said_too = np.logical_or.outer(
        same.any(axis=1) | one.is_noun & same_lemma.any(axis=1)[x],
        same.any(axis=0) | other.is_noun & same_lemma.any(axis=0)[y],
    )
    # Two passages may name the same people, and still disagree on which of them acts.
    both_act = around["same_governor"] & np.outer(one.acts_alone, other.acts_alone)
    unanswered = ~said_too | (both_act[cells] & ~same)
    rivals = np.array([[could_clash(p, q) for q in those] for p in these])
    rivals &= _about_the_same(one, other, same_lemma, alike)[cells]
    standing = fit * rivals * (unanswered | same)
    fitting = _mutual_best(fit * rivals * unanswered) & (fit > least_fit)
    props = np.outer(_own_props(one, other), _own_props(other, one)) & rivals & unanswered
    settled &= rivals & unanswered
    for i, j in _where(fitting | _mutual_best((fit + 1) * (props | settled))):
        cell = x[i], y[j]
        overlap = _overlap(one, alike, x[i]), _overlap(other, alike.T, y[j])
        likest = max(np.delete(alike[x[i]], y[j]).max(), np.delete(alike[:, y[j]], x[i]).max())
        measures = {
            "fit": fit[i, j],
            "outfitted": max(standing[i].max(), standing[:, j].max()) - fit[i, j],
            "cosine": cosine[cell],
            "liker_word": likest - cosine[cell],
            "overlap_low": min(overlap),
            "overlap_high": max(overlap),
            "length": np.log(one.content.sum() + other.content.sum() + 2),
        }
        measures = {name: values[cell] for name, values in around.items()} | measures
        yield i, j, {name: float(value) for name, value in measures.items()}


def _about_the_same(
    one: _Reading, other: _Reading, same_lemma: np.ndarray, alike: Vectors
) -> np.ndarray:
    """Five sheep do not answer two dogs, nor does "Ann spoke" answer "the judge did not speak"."""
    counts = np.outer(one.relations == "nummod", other.relations == "nummod")
    counted_elsewhere: np.ndarray = np.logical_or.outer(
        same_lemma.max(axis=1)[one.governors], same_lemma.max(axis=0)[other.governors]
    )
    other_things = counts & counted_elsewhere & ~same_lemma[one.governors[:, None], other.governors]
    these, those = one.subjects, other.subjects
    other_agents = np.outer(these >= 0, those >= 0) & (alike[these[:, None], those] < _ONE_WORD)
    same: np.ndarray = ~(other_things | (same_lemma & other_agents))
    return same


def _subjects(own: _Reading) -> Indices:
    """Return each term's subject, or -1 if it has none or a pronoun."""
    found = np.full(len(own.governors), -1)
    subjects = np.flatnonzero((own.relations == "nsubj") & own.content)
    found[own.governors[subjects]] = subjects
    return found


def _overlap(own: _Reading, alike: Vectors, but: int) -> float:
    """Return how well the other passage has the rest of this one's content words."""
    found = np.delete(alike.max(axis=1) * own.content, but).sum()
    return float((found + 0.4) / max(own.content.sum(), 1))


def _own_props(one: _Reading, other: _Reading) -> list[bool]:
    """Find the things that run through one telling and are never in the other, however placed."""
    return [
        p.sort in ("noun", "being") and one.vocabulary[p.word] > 1 and not other.vocabulary[p.word]
        for p in one.particulars
    ]


def _acts_alone(own: _Reading) -> np.ndarray:
    subjects = own.relations == "nsubj"
    on_its_verb = np.equal.outer(own.governors, own.governors) @ subjects.astype(int)
    alone: np.ndarray = subjects & (on_its_verb == 1)
    return alone


def _where(chosen: np.ndarray) -> Iterator[tuple[int, int]]:
    rows, columns = chosen.nonzero()
    return zip(rows.tolist(), columns.tolist(), strict=True)


def _mutual_best(scores: np.ndarray) -> np.ndarray:
    likest = (scores == scores.max(axis=0)) & (scores == scores.max(axis=1)[:, None])
    best: np.ndarray = likest & (scores > 0)
    return best


def _surroundings(one: _Reading, other: _Reading, alike: Vectors) -> dict[str, np.ndarray]:
    """Return, for every two terms, how alike their neighbours are in the parse and in the text."""
    relation = np.equal.outer(one.relations, other.relations)
    in_like_slots = alike * (0.7 + 0.3 * relation)
    rows, columns = (np.arange(size) for size in alike.shape)

    def likest(these: np.ndarray, those: np.ndarray) -> np.ndarray:
        return _highest(those, _highest(these, in_like_slots).T).T

    return {
        "governor": alike[one.governors[:, None], other.governors],
        "dependent": likest(one.below, other.below),
        "sibling": likest(one.beside, other.beside),
        "before": alike[rows[:, None] - 1, columns - 1],
        "after": alike[rows[:, None] + 1 - len(rows), columns + 1 - len(columns)],
        "relation": relation,
    }


def _highest(kin: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Return for each term the highest of its kin's rows, and at least 0."""
    each = np.broadcast_to(values, (len(kin), *values.shape))
    highest: np.ndarray = each.max(axis=1, where=kin[:, :, None], initial=0)
    return highest


def _kin(governors: Indices) -> tuple[np.ndarray, np.ndarray]:
    """Return for each term which others hang on it, and which hang where it does."""
    siblings = np.equal.outer(governors, governors) & (governors >= 0)
    np.fill_diagonal(siblings, False)
    return np.equal.outer(np.arange(len(governors)), governors), siblings
