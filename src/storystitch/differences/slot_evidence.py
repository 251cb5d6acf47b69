"""What the classifiers are told of two particulars: whether they fill one slot, and clash there."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

import numpy as np
from scipy.special import logit

from storystitch.differences.particulars import SEXES, Particular
from storystitch.differences.slots import Alignment, Slot
from storystitch.lang import en
from storystitch.learned.features import both_ways, by_column, chosen
from storystitch.learned.protocols import Encoder, Entailment, Features
from storystitch.learned.word_probe import likeness, word_vectors
from storystitch.model import Term
from storystitch.support.display import in_context
from storystitch.support.vectors import Indices, Vectors, dots, numbered

_UNRELATED = 0.4  # The cosine, or the share of letters, of any two words.
_OF_THE_WORDS = ("meaning", "spelling", "tangible_low", "beings", "adjectives", "verbs")
_CONTEXT = 50  # Characters.
_SURE = 3  # A logit. The model grants near-synonyms this much contradiction.


def slot_features(aligned: Alignment) -> Features:
    near, slots = aligned.near, aligned.unlike
    passages, pair = near.passages, np.array([slot.pair for slot in slots])
    a, b = near.a[pair], near.b[pair]

    def term(one: Particular, row: int) -> Term:
        return (passages.passages[row].terms or ())[one.term]

    terms = [(term(one.a, x), term(one.b, y)) for one, x, y in zip(slots, a, b, strict=True)]
    rows = [slot.measures | _sorts(slot) for slot in slots]
    features = by_column(rows[0], [list(row.values()) for row in rows]) | {
        "matched": near.matched[pair],
        "in_step": near.in_step[pair],
        "passage_meaning": dots(passages.meaning, a, passages.meaning, b),
        "other_episode": near.episode[a] != near.episode[b],
        **both_ways("quoted", np.array([(x.quoted, y.quoted) for x, y in terms]).T),
        "other_part": np.array([(x.part, x.plural) != (y.part, y.plural) for x, y in terms]),
    }
    closeness = 0.3 + features["matched"] + np.maximum(features["passage_meaning"], 0)
    support = np.maximum(features["fit"] - 0.4, 0) ** 2 * closeness
    total, lead = standing(slots, support)
    features |= {"support": np.sqrt(total), **both_ways("lead", lead)}
    return features | _words(slots, passages.encoder) | _habits(aligned)


def contrast_features(features: Features, rows: Indices) -> Features:
    return chosen({name: features[name] for name in _OF_THE_WORDS}, rows)


def entailment_features(aligned: Alignment, rows: Indices, entailment: Entailment) -> Features:
    slots = [aligned.unlike[row] for row in rows]
    near, passages = aligned.near, aligned.near.passages.passages
    asked = [
        _question(s.a, s.b, passages[near.a[s.pair]].text, passages[near.b[s.pair]].text)
        for s in slots
    ]
    asked += [
        _question(s.b, s.a, passages[near.b[s.pair]].text, passages[near.a[s.pair]].text)
        for s in slots
    ]
    contradicts, entails = logit(np.clip(entailment.verdicts(asked), 0.001, 0.999)).T.reshape(
        2, 2, -1
    )
    is_verb = np.array([slot.a.sort == "verb" for slot in slots], bool)
    return {
        **both_ways("contradicts", contradicts),
        "entails": entails.max(axis=0),
        "surely_contradicts": np.maximum(contradicts.min(axis=0) - _SURE, 0),
        "verb_contradicts": is_verb * contradicts.mean(axis=0),
    }


def standing(slots: Sequence[Slot], support: Vectors) -> tuple[np.ndarray, np.ndarray]:
    """Add up each couple's support through the story, and compare it with each side's best.

    A telling that has cake wherever the other has custard means it.
    """
    couples = numbered((slot.a.claim, slot.b.claim) for slot in slots)
    totals = np.bincount(couples, support)[couples]
    ends = [(slot.a, slot.b) for slot in slots] + [(slot.b, slot.a) for slot in slots]
    sides = numbered((one.claim, other.span.fragment) for one, other in ends).reshape(2, -1)
    best = np.full(sides.max() + 1, 1e-6)
    np.maximum.at(best, sides.ravel(), np.tile(totals, 2))
    return totals, totals / best[sides]


def spelt_alike(a: Particular, b: Particular) -> float:
    spelt = (
        " ".join(sorted(p.value - SEXES)) if isinstance(p.value, frozenset) else p.word
        for p in (a, b)
    )
    return _shared_letters(*sorted(sorted(spelt), key=len))


@lru_cache(maxsize=65_536)
def _shared_letters(one: str, other: str) -> float:
    return 0 if one == other else SequenceMatcher(None, one, other[: len(one) + 2]).ratio()


def _sorts(slot: Slot) -> dict[str, float]:
    a, b = slot.a, slot.b
    sorts = {a.sort, b.sort}
    return {
        "numbers": "number" in sorts,
        "times": "time" in sorts,
        "names": a.rivals == "name",
        "beings": sorts == {"being"},
        "adjectives": "adjective" in sorts,
        "verbs": "verb" in sorts and slot.of_words,
        "denial": "answer" in sorts or a.negated != b.negated,
        "one_character": a.character is not None and a.character is b.character,
    }


def _words(slots: Sequence[Slot], encoder: Encoder) -> Features:
    """What the two words are like, out of context."""
    words = sorted({one.word for slot in slots for one in (slot.a, slot.b)})
    vectors = dict(zip(words, word_vectors(words, encoder), strict=True))
    tangible = likeness(words, en.TANGIBLES | en.ANIMALS, en.ABSTRACTIONS, encoder)
    couples = [(slot.a.word, slot.b.word) for slot in slots]
    is_noun = np.array([slot.a.rivals == "word" for slot in slots])
    solid = np.array([(tangible[a], tangible[b]) for a, b in couples]).T
    return {
        "meaning": np.array(
            [(a != b) * (vectors[a] @ vectors[b] - _UNRELATED) for a, b in couples]
        ),
        "spelling": np.maximum([spelt_alike(slot.a, slot.b) - _UNRELATED for slot in slots], 0),
        **both_ways("tangible", is_noun * (solid - 0.5)),
    }


def _habits(aligned: Alignment) -> Features:
    """How much each telling uses its own word, and the other's."""
    uses = Counter((one.span.fragment, one.word) for own in aligned.particulars for one in own)

    def counts(one: Particular, other: Particular) -> tuple[int, int]:
        return uses[one.span.fragment, one.word] - 1, uses[other.span.fragment, one.word]

    table = np.array([(counts(slot.a, slot.b), counts(slot.b, slot.a)) for slot in aligned.unlike])
    again, by_other = np.log1p(table).T * [slot.of_words for slot in aligned.unlike]
    return both_ways("used_again", again) | both_ways("used_by_other", by_other)


def _question(a: Particular, b: Particular, here: str, there: str) -> tuple[str, str]:
    """A verb means little alone, so the other is put in its place. Nouns are asked about alone,
    so that one verdict serves wherever they meet."""
    if a.sort == "verb":
        before, own, after = in_context(here, a.span.start, a.span.end, _CONTEXT)
        return before + own + after, before + there[b.span.start : b.span.end] + after
    frame = en.ABOUT_AN_ADJECTIVE if "adjective" in (a.sort, b.sort) else en.ABOUT_A_NOUN
    return frame.format(a.word), frame.format(b.word)
