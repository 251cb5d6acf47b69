"""Aligning the particulars of two passages, to find one slot with two different fillers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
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
from storystitch.model import Character, PassageRef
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


@dataclass(frozen=True, eq=False)
class _Reading:
    """The arrays have a row for each term, and a last one that stands for no term."""

    particulars: list[Particular]
    vectors: Vectors
    lemmas: np.ndarray
    characters: np.ndarray
    relations: np.ndarray
    governors: Indices
    content: np.ndarray
    vocabulary: Counter[str]
    """How often its whole telling uses each lemma."""


def align_particulars(near: Counterparts, cast: Sequence[Character]) -> Alignment:
    read = list(_readings(near.passages, cast))
    aligned = Alignment(near, [one.particulars for one in read], [], [])
    for pair, (a, b) in enumerate(zip(near.a.tolist(), near.b.tolist(), strict=True)):
        cosine = near.passages.meaning[a] @ near.passages.meaning[b]
        allowed = min(cosine + near.matched[pair] / 2 + near.in_step[pair] / 3, _MOST_ALLOWED)
        for x, y, measures in _align(read[a], read[b], _LEAST_FIT - allowed):
            if measures:
                aligned.unlike.append(Slot(x, y, pair, measures))
            elif near.matched[pair]:
                aligned.alike.append(Slot(x, y, pair, measures))
    return aligned


def _readings(passages: Passages, cast: Sequence[Character]) -> Iterator[_Reading]:
    playing: dict[PassageRef, dict[int, Character]] = defaultdict(dict)
    for character in cast:
        for appearance in character.appearances:
            playing[appearance.at.passage_ref][appearance.at.end] = character
    vocabulary: dict[int, Counter[str]] = defaultdict(Counter)
    for telling, passage in zip(passages.telling, passages.passages, strict=True):
        vocabulary[telling].update(term.lemma for term in passage.terms or ())
    for row, ref in enumerate(passages.refs):
        yield _reading(passages, row, playing[ref], vocabulary[passages.telling[row]])


def _reading(
    passages: Passages, row: int, playing: Mapping[int, Character], vocabulary: Counter[str]
) -> _Reading:
    terms, unique = passages.passages[row].terms or (), f" {row}"
    content = (one.part != "pronoun" and one.lemma not in en.HELPING_VERBS for one in terms)
    parts = (playing[one.end].id if one.end in playing else unique for one in terms)
    return _Reading(
        particulars(passages.refs[row].fragment, passages.passages[row], playing),
        passages.encoded[row].spans([*((one.start, one.end) for one in terms), (0, 0)]),
        np.array([*(one.lemma for one in terms), unique]),
        np.array([*parts, unique]),
        np.array([*(_relation(one.relation) for one in terms), ""]),
        np.array([*(one.governor for one in terms), -1]),
        np.array([*content, False]),
        vocabulary,
    )


def _relation(label: str) -> str:
    """Give one name to a slot however it is worded: "by Ann" for "Ann", "of gold" for "golden"."""
    same = {"by": "nsubj", "nsubjpass": "dobj", "of": "amod", "compound": "amod", "attr": "acomp"}
    return same.get(label) or en.SAME_PREPOSITION.get(label, label)


def _align(
    one: _Reading, other: _Reading, least_fit: float
) -> Iterator[tuple[Particular, Particular, dict[str, float]]]:
    """Yield the mutual best fits. Those that say the same have no measures."""
    these, those = one.particulars, other.particulars
    if not these or not those:
        return
    same_lemma = np.equal.outer(one.lemmas, other.lemmas)
    cosine = one.vectors @ other.vectors.T
    one_character = np.equal.outer(one.characters, other.characters)
    alike = np.maximum(np.maximum(cosine, same_lemma), _ONE_CHARACTER * one_character)
    around = _surroundings(one, other, alike)
    around["same_governor"] = same_lemma[np.ix_(one.governors, other.governors)]
    in_parse = cosine + around["governor"] + (around["dependent"] + around["sibling"]) / 2
    x, y = np.array([p.term for p in these]), np.array([p.term for p in those])
    cells = np.ix_(x, y)
    fit = (in_parse / 2 + (around["before"] + around["after"]) / 8 + around["relation"] / 6)[cells]

    same = np.array([[say_the_same(p, q) for q in those] for p in these])
    settled = np.array([[settles(p, q) for q in those] for p in these])
    for i, j in np.argwhere(_mutual_best((fit + 1) * same) & (settled | (fit > least_fit))):
        yield these[i], those[j], {}

    said_too = np.logical_or.outer(
        same.any(axis=1) | _is_noun(these) & same_lemma.any(axis=1)[x],
        same.any(axis=0) | _is_noun(those) & same_lemma.any(axis=0)[y],
    )
    # Two passages may name the same people, and still disagree on which of them acts.
    both_act = around["same_governor"] & np.outer(_acts_alone(one), _acts_alone(other))
    unanswered = ~said_too | (both_act[cells] & ~same)
    rivals = np.array([[could_clash(p, q) for q in those] for p in these])
    rivals &= _about_the_same(one, other, same_lemma, alike)[cells]
    standing = fit * rivals * (unanswered | same)
    fitting = _mutual_best(fit * rivals * unanswered) & (fit > least_fit)
    props = np.outer(_own_props(one, other), _own_props(other, one)) & rivals & unanswered
    settled &= rivals & unanswered
    for i, j in np.argwhere(fitting | _mutual_best((fit + 1) * (props | settled))):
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
        yield these[i], those[j], {name: values[cell] for name, values in around.items()} | measures


def _about_the_same(
    one: _Reading, other: _Reading, same_lemma: np.ndarray, alike: Vectors
) -> np.ndarray:
    """Five sheep do not answer two dogs, nor does "Ann spoke" answer "the judge did not speak"."""
    counts = np.outer(one.relations == "nummod", other.relations == "nummod")
    counted_elsewhere: np.ndarray = np.logical_or.outer(
        same_lemma.max(axis=1)[one.governors], same_lemma.max(axis=0)[other.governors]
    )
    other_things = counts & counted_elsewhere & ~same_lemma[np.ix_(one.governors, other.governors)]
    these, those = _subjects(one), _subjects(other)
    other_agents = np.outer(these >= 0, those >= 0) & (alike[np.ix_(these, those)] < _ONE_WORD)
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


def _is_noun(own: Sequence[Particular]) -> np.ndarray:
    return np.array([p.rivals in ("word", "name") for p in own])


def _mutual_best(scores: np.ndarray) -> np.ndarray:
    likest = (scores == scores.max(axis=0)) & (scores == scores.max(axis=1)[:, None])
    best: np.ndarray = likest & (scores > 0)
    return best


def _surroundings(one: _Reading, other: _Reading, alike: Vectors) -> dict[str, np.ndarray]:
    """Return, for every two terms, how alike their neighbours are in the parse and in the text."""
    relation = np.equal.outer(one.relations, other.relations)
    in_like_slots = alike * (0.7 + 0.3 * relation)
    below, beside = zip(*(_kin(own.governors) for own in (one, other)), strict=True)

    def likest(these: np.ndarray, those: np.ndarray) -> np.ndarray:
        by_row = np.array([in_like_slots[kin].max(axis=0, initial=0) for kin in these])
        return np.array([by_row[:, kin].max(axis=1, initial=0) for kin in those]).T

    return {
        "governor": alike[np.ix_(one.governors, other.governors)],
        "dependent": likest(*below),
        "sibling": likest(*beside),
        "before": np.roll(alike, 1, axis=(0, 1)),
        "after": np.roll(alike, -1, axis=(0, 1)),
        "relation": relation,
    }


def _kin(governors: Indices) -> tuple[np.ndarray, np.ndarray]:
    """Return for each term which others hang on it, and which hang where it does."""
    siblings = np.equal.outer(governors, governors) & (governors >= 0)
    np.fill_diagonal(siblings, False)
    return np.equal.outer(np.arange(len(governors)), governors), siblings
