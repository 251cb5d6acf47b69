"""Cutting a news timeline into episodes."""

import math
from collections.abc import Collection, Mapping
from heapq import nlargest
from itertools import groupby, pairwise

from storystitch.encoder import unit
from storystitch.plot.happenings import Happening
from storystitch.plot.stages import Slot
from storystitch.plot.story import Story

_SLIGHT = 3  # Reports of events. A stage with fewer joins the one before.


def episode_starts(
    story: Story, path: Mapping[Happening, Slot], background: Collection[Happening], detail: float
) -> list[int]:
    """Cut where the day or the stage changes; `detail` multiplies the number of episodes.

    Background is cut only where it turns to another time that several sources recall.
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
        reports = [events[at].sources for at in run]
        if first in background:
            worth_a_cut = days > 0 and max(reports) > 1
        else:
            worth_a_cut = days > 0 or sum(reports) >= _SLIGHT
        if worth_a_cut:
            ends_background = last in background and first not in background
            strengths[run[0]] = 1 + 20 * ends_background + math.log1p(days) + 1 - 1 / sum(reports)
    usual = 1 + sum(strength >= 1 for strength in strengths.values())
    wanted = round(min(usual * detail, len(events)))
    return nlargest(max(wanted - 1, 0), strengths, key=strengths.__getitem__)
