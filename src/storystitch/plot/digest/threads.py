"""Gathering the assertions that tell one development, in its first report and in every recap."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product

import numpy as np
from numpy.typing import NDArray

from storystitch.graph.rulings import Rulings
from storystitch.learned.protocols import Classifier
from storystitch.plot.digest.assertion_table import AssertionTable

Partners = dict[int, set[int]]

Thread = list[int]
"""The rows that tell one development, beginning with the one that the others were found like."""


@dataclass(frozen=True)
class ThreadSettings:
    same: float = 0.4
    slack: int = 1  # Days by which time zones part two dates for one happening.
    like_sentences: float = 0.75
    like_lines: float = 0.5
    most: int = 500


def threads(
    table: AssertionTable,
    tied: Partners,
    parted: Partners,
    network: Classifier,
    settings: ThreadSettings,
) -> Iterator[Thread]:
    """Leader clustering. Leads go first, then what is dated, then the rest from the top down."""
    free = np.ones(len(table.rows), bool)
    seeds = sorted(range(len(free)), key=lambda row: _urgency(table, row))
    for seed in islice((row for row in seeds if free[row]), settings.most):
        others = np.flatnonzero(free & _could_join(table, seed, settings))
        chances = network.probabilities(table.pair_features(seed, others))[:, 1]
        likely = others[np.argsort(-chances, kind="stable")[: (chances >= settings.same).sum()]]
        thread: Thread = []
        for row in [seed, *likely.tolist()]:
            together = with_tied(row, tied)
            if free[row] and not any(parted[one].intersection(thread) for one in together):
                thread += together
                free[together] = False
        yield thread


def _could_join(table: AssertionTable, seed: int, settings: ThreadSettings) -> NDArray[np.bool_]:
    """What opens a later paper, or has a day of its own, is news unless it says much the same."""
    elsewhere = table.article != table.article[seed]
    later = (table.place == 0) & (table.published > table.published[seed])
    own_day = (elsewhere | ~table.retells(seed)) & (table.place > 0) & (table.first == table.last)
    reworded = table.raw @ table.raw[seed] >= settings.like_sentences
    news = ~table.same_verb(seed) & (later | (own_day & ~reworded))
    near = table.days_apart(seed) <= settings.slack
    could: NDArray[np.bool_] = near & ~news & ~table.headline  # A headline follows its lead.
    return could


def _urgency(table: AssertionTable, at: int) -> tuple[bool, int, int, str]:
    row = table.rows[at]
    leads = row.place == 0 and not table.headline[at]
    vagueness = int(table.last[at] - table.first[at]) if row.date else sys.maxsize
    return not leads, vagueness, row.place, row.published or "~"


def ties(table: AssertionTable, rulings: Rulings) -> tuple[Partners, Partners]:
    """Return the rows that must share a thread, and those that must not."""
    linked, unlinked = (
        [pair for a, b in rulings.pairs(kind) for pair in product(table.within(a), table.within(b))]
        for kind in ("link", "unlink")
    )
    top = {table.rows[at].article: at for at in reversed(np.flatnonzero(table.headline).tolist())}
    opening = np.flatnonzero(table.place == 0).tolist()
    headed = [(top[table.article[at]], at) for at in opening if table.article[at] in top]
    return _partners([*linked, *headed]), _partners(unlinked)


def _partners(pairs: Iterable[tuple[int, int]]) -> Partners:
    partners = defaultdict(set)
    for one, other in pairs:
        partners[one].add(other)
        partners[other].add(one)
    return partners


def with_tied(row: int, tied: Partners) -> list[int]:
    found = [row]
    for one in found:
        found += sorted(tied[one].difference(found))
    return found
