"""Which parallels support each other."""

from dataclasses import replace

import numpy as np

from storystitch.differences.clashes import DifferenceSettings, Verdicts
from storystitch.differences.slots import Alignment
from storystitch.model import Parallel, TimelineData

_SAME_QUESTION = 0.95


def with_agreement(
    timeline: TimelineData,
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
    if timeline.kind == "testimony":
        # Two answers may be parallel for their questions alone, and say quite different things.
        in_words = [slot.pair for slot in aligned.alike if slot.a.sort != "answer"]
        sound *= np.isin(np.arange(len(sound)), in_words) | (near.matched >= _SAME_QUESTION)
    refs = near.passages.refs
    ends = (frozenset((refs[a], refs[b])) for a, b in zip(near.a, near.b, strict=True))
    chance = dict(zip(ends, sound, strict=True))
    least = settings.least_attested if timeline.kind == "testimony" else settings.least_agreement

    def agrees(one: Parallel) -> bool:
        return bool(one.confidence * chance[frozenset((one.a, one.b))] >= least)

    return tuple(
        replace(p, agreement="agrees" if agrees(p) else "related") for p in timeline.parallels
    )
