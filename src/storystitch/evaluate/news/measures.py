"""Precision, recall and F1 for links, spans and coreference."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy.optimize import linear_sum_assignment

from storystitch.model import MentionRef

Item = TypeVar("Item", bound=Hashable)
Figures = dict[str, float]
Scores = dict[str, dict[str, Figures]]
"""By measure, and then by system."""


@dataclass(frozen=True, slots=True)
class Tally:
    """Counts that pool by addition."""

    right: float = 0
    found: int = 0
    wanted: int = 0

    @classmethod
    def of(cls, found: Set[Item], wanted: Set[Item]) -> "Tally":
        return cls(len(found & wanted), len(found), len(wanted))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.right + other.right, self.found + other.found, self.wanted + other.wanted)

    def figures(self) -> Figures:
        """
        >>> Tally.of({1, 2}, {2, 3, 4, 5}).figures()
        {'precision': 0.5, 'recall': 0.25, 'f1': 0.3333333333333333}
        """
        return _figures(_share(self.right, self.found), _share(self.right, self.wanted))


def averaged(tallies: Iterable[Tally]) -> Figures:
    """Return the mean of each figure, in place of the figures of the pooled counts."""
    rows = [tally.figures() for tally in tallies]
    return {name: sum(row[name] for row in rows) / len(rows) for name in rows[0]}


def overlapping(
    found: Iterable[MentionRef], wanted: Iterable[MentionRef]
) -> dict[MentionRef, MentionRef]:
    """Pair found spans with wanted ones that they overlap, using neither more than once."""
    free = sorted(wanted)
    partners = {}
    for span in sorted(found):
        for other in free:
            if span[:2] == other[:2] and span.start < other.end and other.start < span.end:
                partners[span] = other
                free.remove(other)
                break
    return partners


def coreference(
    key: Collection[Collection[Item]], response: Collection[Collection[Item]]
) -> dict[str, Figures]:
    """Return MUC, B-cubed, CEAF-e and their mean, the CoNLL score."""
    scores = {
        "muc": _figures(_muc(response, key), _muc(key, response)),
        "b_cubed": _figures(_b_cubed(response, key), _b_cubed(key, response)),
        "ceaf_e": Tally(_aligned(key, response), len(response), len(key)).figures(),
    }
    conll = {name: sum(one[name] for one in scores.values()) / 3 for name in scores["muc"]}
    return {"conll": conll, **scores}


def _shares(
    these: Iterable[Collection[Item]], those: Iterable[Collection[Item]]
) -> Iterator[tuple[int, Mapping[int, int]]]:
    """Yield the size of each of `these` chains, and how much of it each of `those` holds."""
    chain_of = {item: number for number, chain in enumerate(those) for item in chain}
    for chain in these:
        yield len(chain), Counter(chain_of[item] for item in chain if item in chain_of)


def _muc(these: Collection[Collection[Item]], those: Collection[Collection[Item]]) -> float:
    kept = sum(sum(parts.values()) - len(parts) for _, parts in _shares(these, those))
    return _share(kept, sum(len(chain) - 1 for chain in these))


def _b_cubed(these: Collection[Collection[Item]], those: Collection[Collection[Item]]) -> float:
    total = sum(sum(n * n for n in parts.values()) / size for size, parts in _shares(these, those))
    return _share(total, sum(map(len, these)))


def _aligned(key: Collection[Collection[Item]], response: Collection[Collection[Item]]) -> float:
    sizes = [len(chain) for chain in response]
    similarity = np.zeros((len(key), len(response)))
    for row, (size, parts) in enumerate(_shares(key, response)):
        for column, shared in parts.items():
            similarity[row, column] = 2 * shared / (size + sizes[column])
    return float(similarity[linear_sum_assignment(similarity, maximize=True)].sum())


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _figures(precision: float, recall: float) -> Figures:
    f1 = _share(2 * precision * recall, precision + recall)
    return {"precision": precision, "recall": recall, "f1": f1}
