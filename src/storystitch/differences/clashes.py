"""Judging couples of particulars: they clash if they fill one slot and exclude each other."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from storystitch.differences.excuses import explained_away, two_names_for_one
from storystitch.differences.particulars import Particular, settles
from storystitch.differences.slot_evidence import (
    contrast_features,
    entailment_features,
    slot_features,
    standing,
)
from storystitch.differences.slots import Alignment, Slot
from storystitch.learned.protocols import Classifier, Entailment
from storystitch.model import Kind, Span
from storystitch.support.vectors import Vectors

_WORTH_JUDGING = 0.15  # The least chance of being one slot.


@dataclass(frozen=True)
class DifferenceSettings:
    least_belief: float = 0.38
    least_agreement: float = 0.55
    least_attested: float = 0.7  # In testimony, whose parallels may only share a scene.
    caution: float = 2  # How much more a doubtful clash weighs against that than a doubtful match.


class DifferenceModels(NamedTuple):
    slots: Classifier
    contrasts: Classifier
    entailed_contrasts: Classifier
    entailment: Entailment | None


class Clash(NamedTuple):
    a: Particular
    b: Particular
    belief: float


class Verdicts(NamedTuple):
    """Each has a value for every unlike slot."""

    one_slot: Vectors
    contrast: Vectors
    """The chance that its fillers exclude each other, if it is one slot."""
    stands: np.ndarray
    """False where the rest of the story explains it away."""

    def clashes(self, slots: Sequence[Slot], settings: DifferenceSettings) -> Iterator[Clash]:
        """Each further passage that has one word for the other is further evidence: a noisy-or."""
        rows = np.flatnonzero(self.stands).tolist()
        seen: dict[Hashable, dict[Span, float]] = defaultdict(dict)
        for row in sorted(rows, key=self.one_slot.__getitem__):
            seen[_couple(slots[row])][slots[row].a.span] = self.one_slot[row]
        for row in rows:
            somewhere = 1 - np.prod([1 - one for one in seen[_couple(slots[row])].values()])
            if (belief := float(somewhere * self.contrast[row])) >= settings.least_belief:
                yield Clash(slots[row].a, slots[row].b, belief)


def judge(aligned: Alignment, kind: Kind, models: DifferenceModels) -> Verdicts:
    if not (slots := aligned.unlike):
        return Verdicts(np.zeros(0, np.float32), np.zeros(0, np.float32), np.zeros(0, bool))
    features = slot_features(aligned)
    one_slot = models.slots.probabilities(features)[:, 1]
    # Passages that only share a scene may give the times of two different things in it.
    merged = aligned.near.merged
    settled = [settles(a, b) and (a.sort != "time" or merged[pair]) for a, b, pair, _ in slots]
    one_slot = np.maximum(one_slot, features["matched"] * settled).astype(np.float32)
    contrast = (~two_names_for_one(aligned)).astype(np.float32)
    likely = one_slot >= _WORTH_JUDGING
    of_words = np.array([slot.of_words for slot in slots])
    if (rows := np.flatnonzero(likely & of_words)).size:
        contrast[rows] = models.contrasts.probabilities(contrast_features(features, rows))[:, 1]
    # In each other telling a thing has one counterpart, which may well be a synonym.
    stands = likely & (standing(slots, one_slot**2)[1].min(axis=0) > 0.75)
    rows = np.flatnonzero(stands)
    stands[rows] = ~explained_away(aligned, features, rows, kind)
    if models.entailment and (rows := np.flatnonzero(stands & of_words)).size:
        asked = contrast_features(features, rows) | entailment_features(
            aligned, rows, models.entailment
        )
        contrast[rows] = models.entailed_contrasts.probabilities(asked)[:, 1]
    return Verdicts(one_slot, contrast, stands)


def _couple(slot: Slot) -> Hashable:
    """Words count across tellings. Any two passages of a long story name different people."""
    lasting = slot.of_words and slot.a.sort != "verb"
    return frozenset((slot.a.value, slot.b.value) if lasting else (slot.a.span, slot.b.span))
