"""From a stitched news story to its digest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from storystitch.learned.protocols import Classifier, Encoder
from storystitch.model import DigestLine, Ruling, TimelineData
from storystitch.plot.digest.desk import Desk
from storystitch.plot.digest.threads import ThreadSettings


class DigestModels(NamedTuple):
    encoder: Encoder
    same: Classifier
    step: Classifier
    worth: Classifier


@dataclass(frozen=True)
class DigestSettings:
    threads: ThreadSettings = ThreadSettings()
    worthy: float = 0.35
    longest: int = 12  # Lines, when no length is asked for.
    kept: int = 100


def digest_of(
    timeline: TimelineData,
    models: DigestModels,
    rulings: Sequence[Ruling] = (),
    settings: DigestSettings = DigestSettings(),
) -> tuple[DigestLine, ...]:
    """Return the story's developments in date order, the undated last."""
    desk = Desk(timeline, models.encoder, rulings)
    candidates = desk.candidates(models.same, settings.threads)
    if not candidates:
        return ()
    worth = desk.worth(candidates, models.step, models.worth)
    listed = np.clip((worth >= settings.worthy).sum(), 1, settings.longest)
    ranked = [candidates[at] for at in np.argsort(-worth, kind="stable")[: settings.kept]]
    in_order = sorted(enumerate(ranked, 1), key=lambda entry: desk.when(entry[1]))
    return tuple(desk.line(one, rank, listed=bool(rank <= listed)) for rank, one in in_order)
