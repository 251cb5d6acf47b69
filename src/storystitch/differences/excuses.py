"""Reasons why two unlike particulars in like places are no disagreement after all."""

from collections import Counter, defaultdict
from collections.abc import Container, Hashable, Mapping
from itertools import compress

import numpy as np

from storystitch.differences.particulars import Particular, say_the_same
from storystitch.differences.slot_evidence import spelt_alike
from storystitch.differences.slots import Alignment, Slot
from storystitch.differences.stances import ask_the_same
from storystitch.learned.protocols import Features
from storystitch.model import Kind, PassageRef, Span
from storystitch.support.vectors import Indices

_ONE_NAME = 0.7  # The share of letters from which two names are two spellings.
_ABSTRACT = -0.2
_NEARBY = 3  # Passages either way, in which the other telling may say the same after all.
_ALIKE = 0.55
_VERBATIM = 0.75


def two_names_for_one(aligned: Alignment) -> np.ndarray:
    """Find two spellings, or a character's names of which each telling keeps to its own."""
    uses = _uses(aligned)

    def is_one(slot: Slot) -> bool:
        a, b = slot.a, slot.b
        habitual = (a.character or b.character) and min(uses[a.claim], uses[b.claim]) > 1
        return bool(habitual and not _borrowed(slot, uses)) or spelt_alike(a, b) >= _ONE_NAME

    return np.array([slot.a.rivals == "name" and is_one(slot) for slot in aligned.unlike])


def explained_away(aligned: Alignment, features: Features, rows: Indices, kind: Kind) -> np.ndarray:
    slots, uses = [aligned.unlike[row] for row in rows], _uses(aligned)

    answered: dict[Span, dict[str, PassageRef]] = defaultdict(dict)
    for a, b, *_ in aligned.alike:
        answered[a.span][b.span.fragment] = b.span.passage_ref
        answered[b.span][a.span.fragment] = a.span.passage_ref
    passages = aligned.near.passages

    def is_excused(slot: Slot, tangible: float) -> bool:
        a, b = slot.a.span, slot.b.span
        if all(
            answered[x].get(y.fragment) not in (None, y.passage_ref) for x, y in ((a, b), (b, a))
        ):
            return True  # Each has its true partner in another passage.
        if slot.a.sort == "answer":
            return not ask_the_same(
                *(passages.passages[passages.index[x.passage_ref]] for x in (a, b))
            )
        is_agent = slot.a.sort == "being" or slot.a.rivals == "name"
        governor, sibling = slot.measures["governor"], slot.measures["sibling"]
        in_one_role = slot.measures["relation"] and (governor > _ALIKE or sibling > _VERBATIM)
        if (
            slot.a.rivals == "name" or slot.a.sort == slot.b.sort == "adjective"
        ) and not in_one_role:
            return True  # Any two passages name different people, and describe different things.
        if (
            kind == "testimony"
            and slot.a.sort in ("number", "time")
            and not aligned.near.matched[slot.pair]
        ):
            return True  # Witnesses count and time so much that only a parallel shows what.
        if _borrowed(slot, uses):
            return not (is_agent and in_one_role and slot.measures["overlap_low"] > _VERBATIM)
        # The models cannot tell "craftiness or wickedness" from "cake or custard".
        return tangible < _ABSTRACT and not is_agent

    # An article names one place by its town here and by its country there.
    reach = len(aligned.particulars) if kind == "news" else _NEARBY
    excused = np.array(list(map(is_excused, slots, features["tangible_low"][rows])), bool)
    excused[~excused] = _said_nearby(aligned, list(compress(slots, ~excused)), answered, reach)
    return excused


def _uses(aligned: Alignment) -> Counter[Hashable]:
    return Counter((one.span.fragment, one.value) for own in aligned.particulars for one in own)


def _borrowed(slot: Slot, uses: Counter[Hashable]) -> bool:
    """A telling that has the other's word elsewhere has mostly just varied its wording."""
    a, b = slot.a, slot.b
    is_word = slot.of_words or a.rivals == "name"
    return is_word and bool(uses[a.span.fragment, b.value] or uses[b.span.fragment, a.value])


def _said_nearby(
    aligned: Alignment, slots: list[Slot], answered: Mapping[Span, Container[str]], reach: int
) -> np.ndarray:
    """Tellings that both knock a second and a third time agree, however they are lined up."""
    near, passages = aligned.near, aligned.near.passages

    def has(one: Particular, row: int) -> bool:
        own = passages.rows(passages.telling[row])
        rows = range(max(row - reach, own.start), min(row + reach + 1, own.stop))
        said = (other for n in rows if n != row for other in aligned.particulars[n])
        return one.sort != "answer" and any(
            say_the_same(one, other) and one.span.fragment not in answered[other.span]
            for other in said
        )

    return np.array([has(s.a, near.b[s.pair]) or has(s.b, near.a[s.pair]) for s in slots], bool)
