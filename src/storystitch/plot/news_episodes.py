"""Cutting a news timeline into episodes."""

import math
from collections.abc import Collection, Mapping
from heapq import nlargest
from itertools import groupby, pairwise

from storystitch.plot.expected_order import Slot
from storystitch.plot.happenings import Happening
from storystitch.plot.mention_table import MentionTable
from storystitch.support.vectors import unit


def episode_starts(
    story: MentionTable,
    path: Mapping[Happening, Slot],
    background: Collection[Happening],
    detail: float,
) -> list[int]:
    """Cut where the day or the stage changes, before the runs of events that matter most.

    Background is cut only where it turns to another time that several sources recall. `detail`
    multiplies the number of episodes.
    """
    events = list(path)
    sentences = story.meanings.sentence
    topics = [unit(sentences[list(event.members)].sum(axis=0)) for event in events]
    # A change of subject is worth less than 1, and so is cut at only for extra detail.
    strengths = {at: (1 - float(a @ b)) / 3 for at, (a, b) in enumerate(pairwise(topics), 1)}
    runs = [list(run) for _, run in groupby(range(len(events)), lambda at: path[events[at]])]
    for before, run in pairwise(runs):
        last, first = events[before[-1]], events[run[0]]
        days = path[first].day - path[last].day
        weight = sum(events[at].prominence for at in run)
        if first not in background:
            strengths[run[0]] = (
                1 + weight * (2 if days else 1) + (math.inf if last in background else 0)
            )
        elif days and any(events[at].sources > 1 for at in run):
            strengths[run[0]] = 1 + weight * 2
    changes = sum(strength >= 1 for strength in strengths.values())
    usual = min(1 + changes, 7 + math.sqrt(len(events)) / 3)
    wanted = round(min(usual * detail, len(events)))
    return nlargest(max(wanted - 1, 0), strengths, key=strengths.__getitem__)
