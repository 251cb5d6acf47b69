"""Which parallels support each other."""

from dataclasses import replace

import numpy as np

from storystitch.differences.clashes import DifferenceSettings, Verdicts
from storystitch.differences.slots import Alignment
from storystitch.model import Parallel


def with_agreement(
    parallels: tuple[Parallel, ...],
    aligned: Alignment,
    verdicts: Verdicts,
    settings: DifferenceSettings,
) -> tuple[Parallel, ...]:
    """A parallel agrees if it is likely right and none of its slots is likely to clash.

    A clash too doubtful to be listed still counts here.
    """
    near = aligned.near
    sound = np.ones(len(near.a))
    pairs = np.array([slot.pair for slot in aligned.unlike], np.intp)
    np.multiply.at(sound, pairs, (1 - verdicts.one_slot * verdicts.contrast) ** settings.caution)
    refs = near.passages.refs
    ends = (frozenset((refs[a], refs[b])) for a, b in zip(near.a, near.b, strict=True))
    chance = dict(zip(ends, sound, strict=True))

    def agrees(one: Parallel) -> bool:
        return bool(one.confidence * chance[frozenset((one.a, one.b))] >= settings.least_agreement)

    return tuple(replace(p, agreement="agrees" if agrees(p) else "related") for p in parallels)
