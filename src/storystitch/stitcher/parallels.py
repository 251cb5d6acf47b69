"""Choosing the parallels, and telling those in order from those in conflict."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from storystitch.graph.matches import Match, ends_of
from storystitch.graph.passages import Passages
from storystitch.graph.rulings import Rulings
from storystitch.model import Selection
from storystitch.stitcher.backbone import Backbone, families, lay_out
from storystitch.stitcher.conflicts import ConflictSettings, sort_out_conflicts
from storystitch.stitcher.matching.candidates import Pairs
from storystitch.stitcher.matching.pair_context import crossed
from storystitch.support.vectors import Vectors


@dataclass(frozen=True)
class ParallelSettings:
    threshold: float = 0.25
    lead: str | None = None
    lead_advantage: float = 2  # On belief, which chains weigh by its square.
    anchor: float = 0.7
    outdone: float = (
        0.75  # Of a rival's belief. Neighbours of a strong match borrow about this much.
    )
    company: int = 4  # Passages.
    stray: int = 16  # Passages.
    conflicts: ConflictSettings = ConflictSettings()


def choose_parallels(
    pairs: Pairs, belief: Vectors, rulings: Rulings, settings: ParallelSettings
) -> list[Match]:
    """Return the parallels, the best supported first."""
    passages = pairs.passages
    lead = next(
        (
            int(passages.telling[n])
            for n, ref in enumerate(passages.refs)
            if ref.fragment == settings.lead
        ),
        None,
    )
    belief = belief * _permitted(pairs, rulings)
    listed = np.flatnonzero(_worth_listing(pairs, belief, settings))
    pairs, belief = Pairs(passages, pairs.a[listed], pairs.b[listed]), belief[listed]
    matches = _fit_in_order(pairs, belief, _support(pairs, belief, settings.company), rulings)
    if lead is not None and any(match.conflict for match in matches):
        weight = belief * np.where(_told_early(pairs, matches, lead), settings.lead_advantage, 1)
        of_lead = (passages.telling[pairs.a] == lead) | (passages.telling[pairs.b] == lead)
        support = _support(pairs, weight.astype(np.float32), settings.company)
        # The lead's own alignments are settled first, and the other tellings fit around them.
        first = of_lead & (crossed(pairs, weight.astype(np.float32)) < 1e-6)
        matches = _fit_in_order(pairs, belief, support + first * support.max(), rulings)
    return sort_out_conflicts(
        passages, _without_strays(passages, matches, settings), settings.conflicts
    )


def _without_strays(
    passages: Passages, matches: list[Match], settings: ParallelSettings
) -> list[Match]:
    """Drop doubtful matches far from where the sure ones put them: each would move a scene."""
    a, b = ends_of([m for m in matches if m.in_order and m.confidence >= settings.anchor])
    position, family = lay_out(passages, a, b, np.ones(len(a))), families(passages, a, b)
    return [
        m
        for m in matches
        if m.confidence >= settings.anchor
        or not m.in_order
        or family[m.a] != family[m.b]
        or abs(position[m.a] - position[m.b]) <= settings.stray * m.confidence
    ]


def _permitted(pairs: Pairs, rulings: Rulings) -> np.ndarray:
    index, size = pairs.passages.index, len(pairs.passages)
    unlinked = [sorted(index[ref] for ref in pair) for pair in rulings.unlinked()]
    permitted: np.ndarray = ~np.isin(pairs.a * size + pairs.b, [a * size + b for a, b in unlinked])
    return permitted


def _worth_listing(pairs: Pairs, belief: Vectors, settings: ParallelSettings) -> np.ndarray:
    """A match is listed only if one of its passages has nothing clearly better.

    For a sure match, only rivals in the same two tellings count.
    """
    outdone = (belief < settings.outdone * pairs.best(belief)).all(axis=0)
    best = np.zeros(len(pairs.passages), np.float32)
    for side in (pairs.a, pairs.b):
        np.maximum.at(best, side, belief)
    needed = np.minimum(
        settings.conflicts.near_best * np.minimum(best[pairs.a], best[pairs.b]),
        settings.conflicts.sure,
    )
    worth: np.ndarray = (belief >= np.maximum(needed, settings.threshold)) & ~outdone
    return worth


def _support(pairs: Pairs, belief: Vectors, reach: int) -> Vectors:
    """Weigh each pair by its belief, its rivals, its company, and the matches it would cross."""
    if not len(pairs):
        return belief
    around = pairs.passages.neighbours(dict.fromkeys(range(-reach, reach + 1), 1.0))
    company = pairs.sample(around @ pairs.matrix(belief) @ around)
    first_choice = (belief / pairs.best(belief)).prod(axis=0)
    support: Vectors = belief * first_choice * np.sqrt(company) / (1 + crossed(pairs, belief))
    return support


def _fit_in_order(pairs: Pairs, belief: Vectors, support: Vectors, rulings: Rulings) -> list[Match]:
    passages = pairs.passages
    backbone = Backbone(passages, lay_out(passages, pairs.a, pairs.b, support**4))
    matches = {(m.a, m.b): m for m in _ruled(passages, backbone, rulings)}
    for number in np.argsort(-support, kind="stable"):
        a, b = int(pairs.a[number]), int(pairs.b[number])
        if (a, b) not in matches:
            fits = backbone.overlap(a, b)
            confidence = round(float(belief[number]), 3)
            matches[a, b] = Match(a, b, confidence, in_order=fits, conflict=not fits)
    return list(matches.values())


def _ruled(passages: Passages, backbone: Backbone, rulings: Rulings) -> Iterator[Match]:
    def rows(selection: Selection) -> list[int]:
        return [passages.index[ref] for ref in selection.passages]

    for earlier, later in rulings.pairs("before"):
        order = (
            backbone.start_before_end if earlier.mention or later.mention else backbone.put_before
        )
        order(rows(earlier)[-1], rows(later)[0])
    links = [(rows(a), rows(b)) for a, b in rulings.pairs("link")]
    for these, those in links:
        backbone.start_before_end(these[0], those[-1])
        backbone.start_before_end(those[0], these[-1])
    unlinked = rulings.unlinked()
    for these, those in sorted(links, key=lambda link: len(link[0]) * len(link[1])):
        for a, b in _pair_up(passages, these, those):
            if {passages.refs[a], passages.refs[b]} not in unlinked and backbone.overlap(a, b):
                yield Match(min(a, b), max(a, b), 1.0, confirmed=True)


def _pair_up(passages: Passages, these: list[int], those: list[int]) -> list[tuple[int, int]]:
    """Give every passage of two linked ranges its likest partner that keeps both in order."""
    cost = 1.001 - passages.meaning[these] @ passages.meaning[those].T
    total = np.full((len(these) + 1, len(those) + 1), np.inf)
    total[0, 0] = 0
    for i, j in np.ndindex(cost.shape):
        total[i + 1, j + 1] = cost[i, j] + min(total[i, j], total[i, j + 1], total[i + 1, j])
    path, (i, j) = [], cost.shape
    while i and j:
        path.append((these[i - 1], those[j - 1]))
        i, j = min([(i - 1, j - 1), (i - 1, j), (i, j - 1)], key=lambda cell: total[cell])
    return path


def _told_early(pairs: Pairs, matches: list[Match], lead: int) -> np.ndarray:
    """Find the conflicts in which a reader would meet an event before the lead reaches it."""
    passages = pairs.passages
    kept = ends_of([match for match in matches if match.in_order])
    position = lay_out(passages, kept[0], kept[1], np.ones(kept.shape[1]))
    conflicts = {(match.a, match.b) for match in matches if match.conflict}
    return np.array(
        [
            (a, b) in conflicts and passages.telling[a if position[a] > position[b] else b] == lead
            for a, b in zip(pairs.a.tolist(), pairs.b.tolist(), strict=True)
        ]
    )
