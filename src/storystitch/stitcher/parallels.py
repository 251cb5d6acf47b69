"""Choosing the parallels, and telling those in order from those in conflict."""

from collections.abc import Iterator

import numpy as np

from storystitch.encoder import Vectors
from storystitch.model import Selection
from storystitch.stitcher.backbone import Backbone, families, lay_out
from storystitch.stitcher.matches import NEAR_BEST, SURE, Match, ends_of, sort_out_conflicts
from storystitch.stitcher.matching.candidates import Pairs
from storystitch.stitcher.matching.context import crossed
from storystitch.stitcher.matching.passages import Passages
from storystitch.stitcher.rulings import Rulings

_ANCHOR = 0.7
_OUTDONE = 0.75  # Of a rival's belief. Neighbours of a strong match borrow about this much.
# Distances, in passages.
_COMPANY = 4
_STRAY = 16
_LEAD_ADVANTAGE = 2.0  # On belief, which chains weigh by its square: four times the support.


def choose_parallels(
    pairs: Pairs, belief: Vectors, rulings: Rulings, *, threshold: float, lead: int | None
) -> list[Match]:
    """Return the parallels, the best supported first. `lead` is a telling's number."""
    passages = pairs.passages
    belief = belief * _permitted(pairs, rulings)
    listed = np.flatnonzero(_worth_listing(pairs, belief, threshold))
    pairs, belief = Pairs(passages, pairs.a[listed], pairs.b[listed]), belief[listed]
    matches = _fit_in_order(pairs, belief, _support(pairs, belief), rulings)
    if lead is not None and any(match.conflict for match in matches):
        weight = belief * np.where(_told_early(pairs, matches, lead), _LEAD_ADVANTAGE, 1)
        of_lead = (passages.telling[pairs.a] == lead) | (passages.telling[pairs.b] == lead)
        support = _support(pairs, weight.astype(np.float32))
        # The lead's own alignments are settled first, and the other tellings fit around them.
        first = of_lead & (crossed(pairs, weight.astype(np.float32)) < 1e-6)
        matches = _fit_in_order(pairs, belief, support + first * support.max(), rulings)
    return sort_out_conflicts(passages, _without_strays(passages, matches))


def _without_strays(passages: Passages, matches: list[Match]) -> list[Match]:
    """Drop doubtful matches far from where the sure ones put them: each would move a scene."""
    a, b = ends_of([m for m in matches if m.in_order and m.confidence >= _ANCHOR])
    position, family = lay_out(passages, a, b, np.ones(len(a))), families(passages, a, b)
    return [
        m
        for m in matches
        if m.confidence >= _ANCHOR
        or not m.in_order
        or family[m.a] != family[m.b]
        or abs(position[m.a] - position[m.b]) <= _STRAY * m.confidence
    ]


def _permitted(pairs: Pairs, rulings: Rulings) -> np.ndarray:
    index, size = pairs.passages.index, len(pairs.passages)
    unlinked = [sorted(index[ref] for ref in pair) for pair in rulings.unlinked()]
    permitted: np.ndarray = ~np.isin(pairs.a * size + pairs.b, [a * size + b for a, b in unlinked])
    return permitted


def _worth_listing(pairs: Pairs, belief: Vectors, threshold: float) -> np.ndarray:
    """A match is listed only if one of its passages has nothing clearly better.

    For a sure match, only rivals in the same two tellings count.
    """
    outdone = (belief < _OUTDONE * pairs.best(belief)).all(axis=0)
    best = np.zeros(len(pairs.passages), np.float32)
    for side in (pairs.a, pairs.b):
        np.maximum.at(best, side, belief)
    needed = np.minimum(NEAR_BEST * np.minimum(best[pairs.a], best[pairs.b]), SURE)
    worth: np.ndarray = (belief >= np.maximum(needed, threshold)) & ~outdone
    return worth


def _support(pairs: Pairs, belief: Vectors) -> Vectors:
    """Weigh each pair by its belief, its rivals, its company, and the matches it would cross."""
    if not len(pairs):
        return belief
    around = pairs.passages.neighbours(dict.fromkeys(range(-_COMPANY, _COMPANY + 1), 1.0))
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
