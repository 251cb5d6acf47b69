"""Stitching tellings in the order in which things happened, where that is not their text order."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from storystitch.graph.impossible_corrections import settle
from storystitch.graph.passages import Passages
from storystitch.graph.rulings import Rulings
from storystitch.model import Fragment, Kind, PassageRef, Plan, Ruling, Suspended, TimelineData

Stitch = Callable[[Sequence[Fragment], Sequence[Ruling]], Plan]
"""Plans tellings whose passages stand in the order in which they happened."""

_Places = dict[PassageRef, tuple[float, float]]
"""The positions on the story path of each passage's first and last event."""


def plan_with_moves(
    stitch: Stitch,
    fragments: Sequence[Fragment],
    given: Sequence[Ruling],
    kind: Kind,
    reordered: Sequence[Fragment] | None = None,
    displaced: Collection[PassageRef] = (),
) -> Plan:
    """Carry out each `move`, stitch, and give the timeline its tellings back in text order.

    `reordered` holds the same tellings with the `displaced` passages already where they happened.
    """
    tellings, moved = list(reordered or fragments), set(displaced)
    kept: list[Ruling] = []
    refused: list[Suspended] = []
    unmoved = tellings, [one for one in given if one.correction.kind != "move"]
    places = cache(lambda: _places(stitch(*unmoved).timeline))
    for ruling in given:
        if ruling.correction.kind != "move":
            kept.append(ruling)
            continue
        earlier = [one for one in kept if (one.correction.kind, one.a) != ("move", ruling.a)]
        tried = _move(tellings, ruling, places)
        waiting = {one.correction for one in settle(tellings, earlier, kind).suspended}
        broken = settle(tried, [*earlier, ruling], kind).suspended
        if fault := next((one for one in broken if one.correction not in waiting), None):
            blame = f"It rules out `{fault.correction}`. " * (fault.correction != ruling.correction)
            refused.append(
                replace(fault, correction=ruling.correction, reason=blame + fault.reason)
            )
        else:
            tellings, kept = tried, [*earlier, ruling]
            moved.update(ruling.a.passages)
    plan = stitch(tellings, kept)
    timeline = replace(
        plan.timeline,
        fragments=tuple(sorted(fragments, key=lambda one: one.name)),
        out_of_order=tuple(sorted(moved)),
        suspended=(*plan.timeline.suspended, *refused),
    )
    return replace(plan, timeline=timeline)


def beside_their_targets(
    position: NDArray[np.float64], passages: Passages, rulings: Rulings
) -> NDArray[np.float64]:
    """Put each moved passage level with the one that it was moved to. Steps order the two."""
    position = position.copy()
    for ruling in rulings.of("move"):
        if ruling.b:
            target = ruling.b.passages[0 if ruling.correction.title == "before" else -1]
            rows = [passages.index[ref] for ref in ruling.a.passages]
            position[rows] = position[passages.index[target]]
    return position


def _move(
    tellings: Sequence[Fragment], ruling: Ruling, places: Callable[[], _Places]
) -> list[Fragment]:
    name, before = ruling.a.passages[0].fragment, ruling.correction.title == "before"
    telling = next(one for one in tellings if one.name == name)
    by_ref = {PassageRef(name, passage.id): passage for passage in telling.passages}
    taken = set(ruling.a.passages)
    rest = [ref for ref in by_ref if ref not in taken]
    target = ruling.b.passages[0 if before else -1] if ruling.b else rest[0]
    if target.fragment == name:
        at = rest.index(target) + (not before)
    else:
        at = _level_with(target, rest, places(), before=before)
    order = [*rest[:at], *ruling.a.passages, *rest[at:]]
    retold = replace(telling, passages=tuple(by_ref[ref] for ref in order))
    return [retold if one is telling else one for one in tellings]


def _level_with(
    target: PassageRef, own: Sequence[PassageRef], places: _Places, *, before: bool
) -> int:
    """Return where, among a telling's passages, the story reaches a passage of another."""
    first, last = places.get(target, (np.inf, np.inf))
    earlier = [
        at + 1
        for at, ref in enumerate(own)
        if ref in places and (places[ref][1] < first if before else places[ref][0] <= last)
    ]
    return max(earlier, default=0)


def _places(timeline: TimelineData) -> _Places:
    places: _Places = {}
    for position, event in enumerate(timeline.events):
        for ref in (mention.passage_ref for mention in event.mentions):
            places[ref] = places.get(ref, (position,))[0], position
    return places
