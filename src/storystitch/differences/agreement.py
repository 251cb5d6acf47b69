"""Which parallels support each other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from storystitch.differences.clashes import DifferenceSettings, Verdicts
from storystitch.differences.slots import Alignment, Slot
from storystitch.differences.stances import ask_the_same, stances_differ
from storystitch.learned import memory
from storystitch.model import Parallel, Passage, PassageRef, TimelineData

_Opposed = dict[tuple[PassageRef, PassageRef], bool]


def with_agreement(
    timeline: TimelineData, aligned: Alignment, verdicts: Verdicts, settings: DifferenceSettings
) -> tuple[Parallel, ...]:
    """A parallel agrees if it is likely right and none of its slots is likely to clash.

    A clash too doubtful to be listed still counts here.
    """
    near, first_hand = aligned.near, timeline.kind == "testimony"
    sound = np.ones(len(near.a))
    pairs = np.array([slot.pair for slot in aligned.unlike], np.intp)
    np.multiply.at(sound, pairs, (1 - verdicts.one_slot * verdicts.contrast) ** settings.caution)
    refs = near.passages.refs
    ends = enumerate(zip(near.a, near.b, strict=True))
    pair_of = {frozenset((refs[a], refs[b])): pair for pair, (a, b) in ends}
    alike = defaultdict(list)
    for slot in aligned.alike:
        alike[slot.pair].append(slot)
    least = settings.least_attested if first_hand else settings.least_agreement

    def agrees(one: Parallel, opposed: _Opposed) -> bool:
        pair = pair_of[frozenset((one.a, one.b))]
        a, b = timeline.passage(one.a), timeline.passage(one.b)
        if one.confidence * sound[pair] < least:
            return False
        if (one.a, one.b) not in opposed:
            opposed[one.a, one.b] = stances_differ(a, b)
        return not opposed[one.a, one.b] and (not first_hand or _attest_the_same(a, b, alike[pair]))

    with memory.table("stances", near.passages.key, _Opposed) as known:
        return tuple(
            replace(one, agreement="agrees" if agrees(one, known) else "related")
            for one in timeline.parallels
        )


def _attest_the_same(a: Passage, b: Passage, alike: Sequence[Slot]) -> bool:
    """Answers may be parallel for their questions alone, and "my wife" is each witness's own."""
    if any(x.character and y.character and x.character is not y.character for x, y, *_ in alike):
        return False
    return any(slot.a.sort != "answer" or ask_the_same(a, b) for slot in alike)
