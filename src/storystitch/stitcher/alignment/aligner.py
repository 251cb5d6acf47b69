"""Two tellings, walked both ways: the pairs of passages worth judging, with their features."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.ndimage import gaussian_filter, gaussian_filter1d
from scipy.special import logit

from storystitch.learned.features import stacked
from storystitch.learned.protocols import Classifier, Features
from storystitch.stitcher.alignment.beads import BeadSettings, as_translations
from storystitch.stitcher.alignment.likeness import Likeness
from storystitch.stitcher.alignment.profiles import Profile
from storystitch.stitcher.alignment.tiles import tiles
from storystitch.stitcher.alignment.walk import Walk, WalkSettings, walk
from storystitch.support.vectors import Indices, Vectors

_NEGLIGIBLE = 0.02


class Alignment(NamedTuple):
    a: Indices
    b: Indices
    shared: Features
    """What holds for a pair whichever passage is named first."""
    from_a: Features
    """What holds as `a` sees it, walking through the other telling."""
    from_b: Features
    scenes: sparse.coo_array
    """For every `a` and `b`, near 1 if the walks pass by there, whatever their words."""


@dataclass(frozen=True)
class Aligner:
    words: Classifier
    """Gives the odds of a match from a pair's own words."""
    settings: WalkSettings = WalkSettings()
    beads: BeadSettings | None = None
    """With these, the two are also aligned as translations."""

    def __call__(self, a: Profile, b: Profile) -> Alignment:
        cut = list(tiles(a, b))
        parts = [self._whole(a.only(these), b.only(those)) for these, those in cut]

        def placed(side: int, rows: list[Indices]) -> Indices:
            return np.concatenate([tile[side][some] for tile, some in zip(cut, rows, strict=True)])

        *ends, shared, from_a, from_b, scenes = map(list, zip(*parts, strict=True))
        cells = tuple(placed(side, [one.coords[side] for one in scenes]) for side in (0, 1))
        return Alignment(
            placed(0, ends[0]),
            placed(1, ends[1]),
            stacked(shared),
            stacked(from_a),
            stacked(from_b),
            sparse.coo_array((np.concatenate([s.data for s in scenes]), cells), (len(a), len(b))),
        )

    def _whole(self, a: Profile, b: Profile) -> Alignment:
        likeness = Likeness.of(a, b)
        turned, alike = likeness.turned(), likeness.overall
        forth, back = self._walk(likeness), self._walk(turned)
        both = np.sqrt(forth.matched * back.matched.T)
        beads = as_translations(a, b, likeness, both, self.beads) if self.beads else {}
        walked = _worth_judging(forth, alike) | _worth_judging(back, alike.T).T
        i, j = np.nonzero(walked | (beads.get("bead", 0) > _NEGLIGIBLE))
        around = np.pad(both, 1)
        scenes = gaussian_filter((forth.at + back.at.T) / 2, 1.5, mode="constant") * 5
        mutual = (alike == alike.max(axis=0)) & (alike == alike.max(axis=1, keepdims=True))
        closeness = alike[mutual].mean()
        shared = {
            "topic": likeness.topic[i, j],
            "meaning": likeness.meaning[i, j],
            "best_part": likeness.best_part[i, j],
            "spelling": likeness.spelling[i, j],
            "speech_gap": np.abs(a.speech[i] - b.speech[j]),
            "both_ways": both[i, j],
            "neighbours": around[i, j] + around[i + 2, j + 2],
            "scene": np.sqrt(scenes[i, j]),
            # Copyists agree closely where they agree at all; people who retell never do.
            "closeness": np.full(len(i), closeness),
            "as_close": alike[i, j] / max(closeness, 0.15),
            **{name: cells[i, j] for name, cells in beads.items()},
        }
        sides = _seen_by(a, likeness, forth, i, j), _seen_by(b, turned, back, j, i)
        return Alignment(i, j, shared, *sides, sparse.coo_array(scenes * (scenes > _NEGLIGIBLE)))

    def _walk(self, likeness: Likeness) -> Walk:
        no, yes = np.log(self.words.probabilities(likeness.features()) + 1e-30).T
        return walk((yes - no).reshape(likeness.topic.shape), self.settings)


def _worth_judging(walked: Walk, alike: Vectors) -> np.ndarray:
    likest: np.ndarray = alike.argmax(axis=1, keepdims=True) == np.arange(alike.shape[1])
    likest |= (walked.matched > _NEGLIGIBLE) | (walked.unordered > 5 * _NEGLIGIBLE)
    return likest


def _seen_by(walker: Profile, likeness: Likeness, walked: Walk, i: Indices, j: Indices) -> Features:
    matched = walked.matched[i, j]
    return {
        "matched": matched,
        "matched_odds": logit(matched.clip(1e-3, 1 - 1e-3)),
        "of_best": matched / (walked.matched.max(axis=1)[i] + 1e-6),
        "unordered_odds": logit(walked.unordered[i, j].clip(1e-3, 1 - 1e-3)),
        "near": np.sqrt(gaussian_filter1d(walked.at, 1.5, axis=1, mode="constant")[i, j]),
        "covered": likeness.covered[i, j],
        "behind_best": likeness.overall.max(axis=1)[i] - likeness.overall[i, j],
        "length": walker.length[i] - walker.length.mean(),
        "evidence": np.full(len(i), np.tanh(walked.evidence)),
    }
