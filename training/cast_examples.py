"""Training examples for the cast: couples of groups, as clustering comes upon them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from narrative_examples import Examples

from storystitch.cast.affinity import Evidence
from storystitch.cast.characters import CastSettings, cluster
from storystitch.learned.features import stacked
from storystitch.learned.protocols import Classifier, Features
from storystitch.support.vectors import Indices, Vectors, dots, numbered

LABELS = Path(__file__).parent / "labels" / "cast.txt"
_BOLD = CastSettings(least_belief=0.1)  # So that the examples include what follows a wrong join.


def labelled_casts() -> dict[str, list[list[str]]]:
    """Return for each story the groups of names that stand for one part."""
    lines = (line.split(": ") for line in LABELS.read_text(encoding="utf-8").splitlines())
    return {name: [part.split(", ") for part in parts.split(" | ")] for name, parts in lines}


def cast_examples(
    evidence: Evidence, cast: Sequence[Sequence[str]], guide: Classifier | None
) -> Examples | None:
    """Cluster as `guide` does, or without one as the labels say, and label every couple met."""
    part_of = {name: names[0] for names in cast for name in names}
    parts = numbered(part_of.get(own[0].words, own[0].words) for own in evidence.uses.values())
    sizes = np.array([len(own) for own in evidence.uses.values()], np.float32)
    met: dict[tuple[bytes, bytes], tuple[Features, bool, float]] = {}

    def judge(group: Indices, a: Indices, b: Indices, features: Features) -> Vectors:
        uses = np.zeros((group.max() + 1, parts.max() + 1), np.float32)
        np.add.at(uses, (group, parts), np.sqrt(sizes))
        shares = uses / uses.sum(axis=1, keepdims=True)
        same, members = dots(shares, a, shares, b), np.bincount(group, sizes)
        keys = [np.flatnonzero(group == number).tobytes() for number in range(len(uses))]
        for row, (x, y) in enumerate(zip(a, b, strict=True)):
            one = {name: values[row : row + 1] for name, values in features.items()}
            met.setdefault(
                (keys[x], keys[y]), (one, same[row] > 0.5, (members[x] * members[y]) ** 0.25)
            )
        if guide:
            return guide.probabilities(features)[:, 1]
        return (same * (0.7 + 0.3 * features["meaning"])).astype(np.float32)

    cluster(evidence, judge, _BOLD)
    if not met:
        return None
    rows, label, weight = zip(*met.values(), strict=True)
    return Examples(stacked(rows), np.array(label), np.array(weight))
