"""Training examples for differences: whether two particulars fill one slot, and clash there."""

import csv
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal

import numpy as np
from narrative_examples import Examples

from storystitch.differences.slot_evidence import (
    contrast_features,
    entailment_features,
    slot_features,
)
from storystitch.differences.slots import Alignment, Slot
from storystitch.learned.protocols import Entailment, Features
from storystitch.model import Span

LABELS = Path(__file__).parent / "labels" / "differences.tsv"

Label = Literal["apart", "clash", "same", "same if one slot", "unknown"]
Labeller = Callable[[Slot], Label]


def labelled_slots() -> dict[str, Labeller]:
    """Return a labeller for each story in the file."""
    labels: dict[str, dict[frozenset[tuple[str, int]], Label]] = defaultdict(dict)
    with LABELS.open(encoding="utf-8", newline="") as file:
        for story, a, a_end, b, b_end, label in csv.reader(file, delimiter="\t"):
            labels[story][frozenset([(a, int(a_end)), (b, int(b_end))])] = label

    def labeller(own: Mapping[frozenset[tuple[str, int]], Label]) -> Labeller:
        return lambda slot: own.get(
            frozenset((one.span.passage, one.span.end) for one in (slot.a, slot.b)), "unknown"
        )

    return {story: labeller(own) for story, own in labels.items()}


def by_marks(sides: Mapping[Span, tuple[str, str]]) -> Labeller:
    """Every difference of a variant story is marked, so unmarked words never clash."""

    def label(slot: Slot) -> Label:
        a, b = (
            next((side for span, side in sides.items() if span.overlap(one.span)), None)
            for one in (slot.a, slot.b)
        )
        if a and b and a[0] == b[0]:
            return "same" if a == b else "clash"
        return "apart" if a or b else "same if one slot"

    return label


class LabelledSlots:
    def __init__(self, aligned: Alignment, labeller: Labeller) -> None:
        self._aligned, self._slots = aligned, aligned.unlike
        self._features: Features = slot_features(aligned)
        self._labels = np.array(list(map(labeller, self._slots)))

    def slot_examples(self) -> Examples:
        known = np.isin(self._labels, ("apart", "clash", "same"))
        return Examples(self._features, self._labels != "apart", known.astype(float))

    def contrast_examples(self, entailment: Entailment | None) -> Examples:
        known = np.isin(self._labels, ("clash", "same"))
        known |= (self._labels == "same if one slot") & (self._features["matched"] > 0.3)
        rows = np.flatnonzero(known & [slot.of_words for slot in self._slots])
        features = contrast_features(self._features, rows)
        if entailment:
            features |= entailment_features(self._aligned, rows, entailment)
        return Examples(features, self._labels[rows] == "clash", np.ones(len(rows)))
