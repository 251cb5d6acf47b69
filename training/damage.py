"""Copies of labelled tellings that are as partial, gappy and disordered as real ones."""

import random
from collections.abc import Sequence
from dataclasses import replace

from storystitch.model import Fragment, Passage

_CROP, _GAP, _MOVE, _SHUFFLE = 0.6, 0.6, 0.5, 0.15
_SHORT = 15  # Passages.


def damaged(fragment: Fragment, chance: random.Random) -> Fragment:
    passages = list(fragment.passages)
    if chance.random() < _CROP:
        passages = passages[_stretch(passages, chance.uniform(0.2, 0.8) * len(passages), chance)]
    for _ in range(1 + len(passages) // 30):
        longest = min(12, len(passages) // 3)
        if longest and chance.random() < _GAP:
            del passages[_stretch(passages, chance.randint(1, longest), chance)]
        if longest and chance.random() < _MOVE:
            some = _stretch(passages, chance.choice([1, chance.randint(1, longest)]), chance)
            moved, passages[some] = passages[some], []
            place = chance.randint(0, len(passages))
            passages[place:place] = moved
    if len(passages) < _SHORT and chance.random() < _SHUFFLE:
        chance.shuffle(passages)
    return replace(fragment, passages=tuple(passages))


def with_intrusions(fragment: Fragment, stranger: Fragment, chance: random.Random) -> Fragment:
    """Put in a few passages of another story. They take ids that no label has."""
    passages = list(fragment.passages)
    for number in range(1 + len(passages) // 10):
        intrusion = replace(chance.choice(stranger.passages), id=f"intrusion {number}")
        passages.insert(chance.randint(0, len(passages)), intrusion)
    return replace(fragment, passages=tuple(passages))


def _stretch(passages: Sequence[Passage], length: float, chance: random.Random) -> slice:
    size = max(1, round(length))
    start = chance.randint(0, len(passages) - size)
    return slice(start, start + size)
