"""Copies of labelled tellings that are as partial, gappy and disordered as real ones."""

import random
from collections.abc import Sequence
from dataclasses import replace

from storystitch.model import Fragment, Passage

_CROP, _GAP, _MOVE, _SHUFFLE, _BACKWARDS = 0.6, 0.6, 0.5, 0.15, 0.3
_SHORT, _JUMBLED = 15, (3, 25)  # Passages.
_INTRUSION = "intrusion "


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


def jumbled(fragment: Fragment, chance: random.Random) -> Fragment:
    """Keep a few passages, shuffled or backwards."""
    size = len(fragment.passages)
    kept = chance.sample(range(size), min(size, chance.randint(*_JUMBLED)))
    if chance.random() < _BACKWARDS:
        kept.sort(reverse=True)
    return replace(fragment, passages=tuple(fragment.passages[n] for n in kept))


def with_intrusions(fragment: Fragment, stranger: Fragment, chance: random.Random) -> Fragment:
    """Put in a few passages of another story."""
    passages = list(fragment.passages)
    for number in range(1 + len(passages) // 10):
        intrusion = _intrusion(stranger, str(number), chance)
        passages.insert(chance.randint(0, len(passages)), intrusion)
    return replace(fragment, passages=tuple(passages))


def overwritten(fragment: Fragment, stranger: Fragment, chance: random.Random) -> Fragment:
    """Put another story in place of some stretches, so that position alone proves nothing."""
    passages = list(fragment.passages)
    for number in range(1 + len(passages) // 40):
        some = _stretch(passages, chance.randint(1, min(4, 1 + len(passages) // 4)), chance)
        passages[some] = [
            _intrusion(stranger, f"{fragment.name} {number} {n}", chance)
            for n in range(some.stop - some.start)
        ]
    return replace(fragment, passages=tuple(passages))


def is_intrusion(passage: str) -> bool:
    return passage.startswith(_INTRUSION)


def _intrusion(stranger: Fragment, name: str, chance: random.Random) -> Passage:
    return replace(chance.choice(stranger.passages), id=_INTRUSION + name)


def _stretch(passages: Sequence[Passage], length: float, chance: random.Random) -> slice:
    size = max(1, round(length))
    start = chance.randint(0, len(passages) - size)
    return slice(start, start + size)
