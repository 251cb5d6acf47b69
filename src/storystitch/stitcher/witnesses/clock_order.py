"""Putting an account in the order of the times that it states."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from storystitch.lang import en
from storystitch.model import Fragment, Passage, PassageRef
from storystitch.stitcher.witnesses.reordering import heaviest_run
from storystitch.times.story_clock import Reading, StoryClock

_Stretch = tuple[Reading | None, list[Passage]]


def by_own_times(
    accounts: Sequence[Fragment], clock: StoryClock
) -> tuple[list[Fragment], set[PassageRef]]:
    """Return the accounts with no time before a surely earlier one, and the passages moved.

    The most passages that agree with the clock stay, and each other stretch goes to its time.
    """
    readings = [one for one in reversed(clock.readings) if not one.background]
    days = {one.mention.passage_ref: one for one in readings if not one.period}
    ordered, displaced = _by_times(accounts, days)
    # A month or a year compares only with times whose year is stated, so it has its own pass.
    names = {one.mention.fragment for one in readings if one.period}
    years = {
        one.mention.passage_ref: one if one.year_stated else None
        for one in readings
        if one.mention.fragment in names
    }
    ordered, moved = _by_times(ordered, years)
    return ordered, displaced | moved


def _by_times(
    accounts: Sequence[Fragment], timed: Mapping[PassageRef, Reading | None]
) -> tuple[list[Fragment], set[PassageRef]]:
    ordered, displaced = [], set()
    for account in accounts:
        stretches = _stretches(account, timed)
        strays = _strays(stretches)
        kept = [stretch for n, stretch in enumerate(stretches) if n not in strays]
        for n, reading in strays.items():
            later = (at for at, (one, _) in enumerate(kept) if one and reading.surely_before(one))
            kept.insert(next(later, len(kept)), stretches[n])
            displaced |= {PassageRef(account.name, passage.id) for passage in stretches[n][1]}
        ordered.append(replace(account, passages=tuple(p for _, some in kept for p in some)))
    return ordered, displaced


def _stretches(account: Fragment, timed: Mapping[PassageRef, Reading | None]) -> list[_Stretch]:
    """A time holds until the next time or question. An aside's or a correction's holds alone."""
    stretches: list[_Stretch] = []
    closed, asked = True, None
    for passage in account.passages:
        ref = PassageRef(account.name, passage.id)
        reading = timed.get(ref)
        if ref in timed or closed or passage.question not in (None, asked):
            stretches.append((reading, []))
        stretches[-1][1].append(passage)
        closed = bool(reading and (reading.corrected or en.LOOKS_BACK.search(passage.text)))
        asked = passage.question or asked
    return stretches


def _strays(stretches: Sequence[_Stretch]) -> dict[int, Reading]:
    """Return the timed stretches that are not in the heaviest run of rising times."""
    timed = {n: reading for n, (reading, _) in enumerate(stretches) if reading}
    first = np.array([reading.latest for reading in timed.values()], float)
    last = np.array([reading.earliest for reading in timed.values()], float)
    weight = np.array([len(stretches[n][1]) for n in timed], float)
    run = set(heaviest_run(first, last, weight, 0)) if timed else set()
    return {n: reading for at, (n, reading) in enumerate(timed.items()) if at not in run}
