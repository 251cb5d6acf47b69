"""Putting an account's stretches in the order in which they happened."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import isotonic_regression

from storystitch.graph.impossible_corrections import settle
from storystitch.graph.passages import Passages
from storystitch.model import Fragment, PassageRef, Ruling
from storystitch.stitcher.witnesses.departures import Step


def as_happened(
    accounts: Sequence[Fragment],
    passages: Passages,
    position: NDArray[np.float64],
    twins: Mapping[int, int],
    steps: Mapping[PassageRef, Step],
    slack: float,
) -> tuple[list[Fragment], set[PassageRef]]:
    """Return the accounts reordered, and the passages that had to leave their text order.

    An account's main line is its heaviest run of stretches that never falls back by more than
    `slack`, a share of the story. Those keep their order, and the others go to their positions,
    or to those of their `twins`: the rows that other witnesses word in nearly the same way.
    """
    place: dict[PassageRef, float] = {}
    displaced: set[PassageRef] = set()
    for rows in map(passages.rows, range(len(passages.sizes))):
        refs, own = passages.refs[rows], position[rows].copy()
        stretch = np.cumsum([bool(steps[ref].leave or steps[ref].resume) for ref in refs])
        starts = np.flatnonzero(np.diff(stretch, prepend=-1))
        ends = np.r_[starts[1:], len(refs)] - 1
        weight = np.add.reduceat([steps[ref].pace for ref in refs], starts)
        weight = weight * [_standing(steps[refs[start]]) for start in starts]
        main = np.isin(
            stretch, stretch[starts[heaviest_run(own[starts], own[ends], weight, slack)]]
        )
        own[main] = isotonic_regression(own[main]).x
        for start, end in zip(starts, ends + 1, strict=True):
            if not main[start]:
                whole = range(rows.start + start, rows.start + end)
                sure = [twins[row] for row in whole if row in twins]
                own[start:end] = position[sure or whole].mean()  # One position keeps it whole.
        place |= zip(refs, own.tolist(), strict=True)
        rank = np.argsort(np.argsort(own, kind="stable"))
        passed = np.cumsum(main[np.argsort(rank)])[rank] != np.cumsum(main)
        displaced.update(ref for ref, moved in zip(refs, passed & ~main, strict=True) if moved)
    return [_sorted(account, place) for account in accounts], displaced


def heeding(
    given: Sequence[Ruling],
    told: Sequence[Fragment],
    retold: Sequence[Fragment],
    displaced: set[PassageRef],
) -> tuple[Sequence[Fragment], set[PassageRef]]:
    """A correction outranks a guess at order: accounts return to text order if it needs that."""
    rulings = [one for one in given if one.correction.kind != "move"]
    for _ in rulings if displaced else ():
        refused = {one.correction for one in settle(retold, rulings, "testimony").suspended}
        refused -= {one.correction for one in settle(told, rulings, "testimony").suspended}
        named = {
            side.passages[0].fragment
            for one in rulings
            for side in (one.a, one.b)
            if side and one.correction in refused
        }
        if not refused:
            break
        named = named & {ref.fragment for ref in displaced} or {one.name for one in told}
        retold = [a if a.name in named else b for a, b in zip(told, retold, strict=True)]
        displaced = {ref for ref in displaced if ref.fragment not in named}
    return retold, displaced


def _standing(step: Step) -> float:
    """Of two stretches that cross, the one that says that it leaves the order should give way."""
    return 1 + step.leave / 2 * (1 if step.restart else -1)


def heaviest_run(
    first: NDArray[np.float64], last: NDArray[np.float64], weight: NDArray[np.float64], slack: float
) -> list[int]:
    """Return the heaviest subsequence in which no item starts before an earlier one ends."""
    total, before, front = weight.copy(), np.full(len(weight), -1), last.copy()
    for n in range(1, len(weight)):
        fitting = np.where(front[:n] <= first[n] + slack, total[:n], 0)
        if fitting.any():
            before[n] = fitting.argmax()
            total[n] += fitting.max()
            front[n] = max(front[n], front[before[n]])
    run = [int(total.argmax())]
    while before[run[-1]] >= 0:
        run.append(int(before[run[-1]]))
    return run


def _sorted(account: Fragment, place: Mapping[PassageRef, float]) -> Fragment:
    """An excluded passage has no place of its own, and stays behind the one before it."""
    keys = [-np.inf]
    for passage in account.passages:
        keys.append(place.get(PassageRef(account.name, passage.id), keys[-1]))
    order = np.argsort(keys[1:], kind="stable")
    return replace(account, passages=tuple(account.passages[n] for n in order))
