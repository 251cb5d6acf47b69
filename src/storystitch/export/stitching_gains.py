"""What stitching gains: what only one telling has, and orders that no telling gives alone."""

from collections import defaultdict
from dataclasses import dataclass

from storystitch.export.edition import Edition
from storystitch.export.excerpts import Excerpt


@dataclass(frozen=True, slots=True)
class Inference:
    """One telling puts `first` before an event that another puts before `last`."""

    first: Excerpt
    between: tuple[Excerpt, Excerpt]
    last: Excerpt


def sole_witness(edition: Edition) -> dict[str, list[Excerpt]]:
    """Return, for each telling, the passages that answer to nothing in any other."""
    timeline = edition.timeline
    matched = {ref for parallel in timeline.parallels for ref in (parallel.a, parallel.b)}
    held = [(section, excerpt) for section in edition.episodes for excerpt in section.excerpts]
    matched.update(excerpt.ref for section, excerpt in held if section.links[excerpt])
    alone: dict[str, list[Excerpt]] = {fragment.name: [] for fragment in timeline.fragments}
    for _, excerpt in held:
        if excerpt.ref not in matched:
            alone[excerpt.telling].append(excerpt)
    return alone


def inferences(edition: Edition) -> list[Inference]:
    """Return, once for each pair of tellings, an order that needs both of them.

    The two ends are passages that only one telling has, as near as can be to an event that both
    tell, so the order is certain and yet is written nowhere.
    """
    alone = sole_witness(edition)
    at_position: dict[int, list[Excerpt]] = defaultdict(list)
    for section in edition.episodes:
        for excerpt in section.excerpts:
            for position in excerpt.positions:
                at_position[position].append(excerpt)

    nearest: dict[tuple[str, str], tuple[int, Inference]] = {}
    for _, sharing in sorted(at_position.items()):
        before = {a: e for a in sharing for e in alone[a.telling] if e.index < a.index}
        after = {b: e for b in sharing for e in alone[b.telling][::-1] if e.index > b.index}
        for a, first in before.items():
            for b, last in after.items():
                reach = a.index - first.index + last.index - b.index
                pair = min(a.telling, b.telling), max(a.telling, b.telling)
                if a.telling != b.telling and (pair not in nearest or reach < nearest[pair][0]):
                    nearest[pair] = reach, Inference(first, (a, b), last)
    return sorted((found for _, found in nearest.values()), key=lambda i: i.between[0].middle)
