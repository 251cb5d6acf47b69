"""Choosing the parallels, and telling those in order from those in conflict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from storystitch.graph.matches import Match, ends_of
from storystitch.graph.passages import Passages
from storystitch.graph.rulings import Rulings
from storystitch.model import Selection
from storystitch.stitcher.backbone import Backbone, lay_out
from storystitch.stitcher.conflicts import ConflictSettings, sort_out_conflicts
from storystitch.stitcher.crossings import crossed
from storystitch.stitcher.matching.candidates import Candidates, Pairs
from storystitch.support.vectors import Indices, Vectors


@dataclass(frozen=True)
class ParallelSettings:
    """Each pair of values runs from tellings that retell to tellings that copy.

    Where a telling has a near-copy, its parallels are close ones, and a doubtful match is mostly
    a passage that the other lacks.
    """

    closeness: tuple[float, float] = 0.5, 0.65
    threshold: tuple[float, float] = 0.25, 0.6
    outdone: tuple[float, float] = 4, 1.2  # By a rival with this many times its odds.
    faint: float = 0.1  # A pair under the threshold but over this still helps to place passages.
    copied: float = 0.6  # In tellings this close,
    unlike: float = 0.25  # a pair with under this share of that closeness has only its place.
    lead: str | None = None
    lead_advantage: float = 2  # On belief, which chains weigh by its square.
    company: int = 4  # Passages.
    conflicts: ConflictSettings = ConflictSettings()

    def between(
        self, values: tuple[float, float], found: Candidates, a: Indices, b: Indices
    ) -> NDArray[np.float64]:
        """Return for each two passages the value that suits their tellings."""
        closest = found.closest[found.pairs.passages.telling]
        suited: NDArray[np.float64] = np.interp(
            np.maximum(closest[a], closest[b]), self.closeness, values
        )
        return suited


def order_parallels(
    found: Candidates, belief: Vectors, rulings: Rulings, settings: ParallelSettings
) -> list[Match]:
    """Return the likely pairs, the best supported first, and which of them fit in one order."""
    pairs, passages = found.pairs, found.pairs.passages
    belief = belief * _permitted(pairs, rulings)
    best, factor = pairs.best(belief), settings.between(settings.outdone, found, pairs.a, pairs.b)
    # A pair is outdone if each of its passages has a clearly better one in the same telling.
    kept = (factor * belief * (1 - best) >= best * (1 - belief)).any(axis=0)
    kept &= belief >= min(settings.faint, *settings.threshold)
    pairs, belief = Pairs(passages, pairs.a[kept], pairs.b[kept]), belief[kept]
    matches = _fit_in_order(pairs, belief, _support(pairs, belief, settings.company), rulings)
    leading = np.array([ref.fragment == settings.lead for ref in passages.refs])
    if leading.any() and any(
        m.conflict and m.confidence >= settings.conflicts.sure for m in matches
    ):
        early = _told_early(pairs, matches, leading)
        weight = (belief * np.where(early, settings.lead_advantage, 1)).astype(np.float32)
        support = _support(pairs, weight, settings.company)
        # The lead's own alignments are settled first, and the other tellings fit around them.
        first = (leading[pairs.a] | leading[pairs.b]) & (crossed(pairs, weight) < 1e-6)
        matches = _fit_in_order(pairs, belief, support + first * support.max(), rulings)
    return matches


def over_threshold(
    found: Candidates, matches: Sequence[Match], settings: ParallelSettings
) -> list[Match]:
    needed = settings.between(settings.threshold, found, *ends_of(matches))
    return [one for one, least in zip(matches, needed, strict=True) if one.confidence >= least]


def worth_listing(
    found: Candidates, likely: Sequence[Match], scene: Indices, settings: ParallelSettings
) -> list[Match]:
    """Only a sure match joins passages scenes apart, and near-copies never match by place alone."""
    pairs, features = found.pairs, found.features
    if not likely or not len(pairs):
        return list(likely)
    bare = (features["closeness"] > settings.copied) & (features["as_close"] < settings.unlike)
    by_place = set(zip(pairs.a[bare].tolist(), pairs.b[bare].tolist(), strict=True))
    listed = [
        one
        for one in likely
        if (one.confirmed or (one.a, one.b) not in by_place)
        and (one.confidence >= settings.conflicts.sure or abs(scene[one.a] - scene[one.b]) <= 1)
    ]
    return sort_out_conflicts(pairs.passages, listed, settings.conflicts)


def _permitted(pairs: Pairs, rulings: Rulings) -> np.ndarray:
    index, size = pairs.passages.index, len(pairs.passages)
    unlinked = [sorted(index[ref] for ref in pair) for pair in rulings.unlinked()]
    permitted: np.ndarray = ~np.isin(pairs.a * size + pairs.b, [a * size + b for a, b in unlinked])
    return permitted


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

    for earlier, later in rulings.ordered:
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


def _told_early(pairs: Pairs, matches: list[Match], leading: NDArray[np.bool_]) -> np.ndarray:
    """Find the conflicts in which a reader would meet an event before the lead reaches it."""
    passages = pairs.passages
    kept = ends_of([match for match in matches if match.in_order])
    position = lay_out(passages, kept[0], kept[1], np.ones(kept.shape[1]))
    conflicts = {(match.a, match.b) for match in matches if match.conflict}
    return np.array(
        [
            (a, b) in conflicts and leading[a if position[a] > position[b] else b]
            for a, b in zip(pairs.a.tolist(), pairs.b.tolist(), strict=True)
        ]
    )
