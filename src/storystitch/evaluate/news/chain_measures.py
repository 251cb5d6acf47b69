"""Precision, recall and F1 for links, spans and coreference."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping

import numpy as np
from scipy.optimize import linear_sum_assignment

from storystitch.evaluate.tally import Figures, Tally
from storystitch.model import MentionRef

Chains = Collection[Collection[Hashable]]
Scores = dict[str, dict[str, Figures]]
"""By measure, and then by system."""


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


def coreference(key: Chains, response: Chains) -> dict[str, Figures]:
    """Return MUC, B-cubed, CEAF-e and their mean, the CoNLL score."""
    scores = {
        "muc": Tally(*_muc(response, key), *_muc(key, response)).figures(),
        "b_cubed": Tally(*_b_cubed(response, key), *_b_cubed(key, response)).figures(),
        "ceaf_e": Tally.counted(_aligned(key, response), len(response), len(key)).figures(),
    }
    conll = {name: sum(one[name] for one in scores.values()) / 3 for name in scores["muc"]}
    return {"conll": conll, **scores}


def _shares(these: Chains, those: Chains) -> Iterator[tuple[int, Mapping[int, int]]]:
    """Yield the size of each of `these` chains, and how much of it each of `those` holds."""
    chain_of = {item: number for number, chain in enumerate(those) for item in chain}
    for chain in these:
        yield len(chain), Counter(chain_of[item] for item in chain if item in chain_of)


def _muc(these: Chains, those: Chains) -> tuple[float, int]:
    kept = sum(sum(parts.values()) - len(parts) for _, parts in _shares(these, those))
    return kept, sum(len(chain) - 1 for chain in these)


def _b_cubed(these: Chains, those: Chains) -> tuple[float, int]:
    total = sum(sum(n * n for n in parts.values()) / size for size, parts in _shares(these, those))
    return total, sum(map(len, these))


def _aligned(key: Chains, response: Chains) -> float:
    sizes = [len(chain) for chain in response]
    similarity = np.zeros((len(key), len(response)))
    for row, (size, parts) in enumerate(_shares(key, response)):
        for column, shared in parts.items():
            similarity[row, column] = 2 * shared / (size + sizes[column])
    return float(similarity[linear_sum_assignment(similarity, maximize=True)].sum())
