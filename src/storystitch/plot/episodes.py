"""Cutting a news timeline into episodes."""

import math
from collections.abc import Mapping
from heapq import nlargest
from itertools import groupby, pairwise

from storystitch.encoder import unit
from storystitch.plot.happenings import Happening
from storystitch.plot.stages import Slot
from storystitch.plot.story import Story

_SLIGHT = 3  # Reports of events. A run with fewer joins the one before, unless that is long past.
_LONG = 300  # Days.


def episode_starts(story: Story, path: Mapping[Happening, Slot], detail: float) -> list[int]:
    """Cut where the day or the stage changes; `detail` multiplies the number of episodes."""
    events = list(path)
    sentences = story.meanings.sentence
    topics = [unit(sentences[list(event.members)].sum(axis=0)) for event in events]
    # A change of subject is worth less than 1, and so is cut at only for extra detail.
    strengths = {at: (1 - float(a @ b)) / 3 for at, (a, b) in enumerate(pairwise(topics), 1)}
    runs = [list(run) for _, run in groupby(range(len(events)), lambda at: path[events[at]])]
    for before, run in pairwise(runs):
        days = path[events[run[0]]].day - path[events[before[0]]].day
        weight = sum(events[at].sources for at in run)
        if weight >= _SLIGHT or days >= _LONG:
            strengths[run[0]] = 1 + math.log1p(days) + weight / (weight + 10)
    usual = 1 + sum(strength >= 1 for strength in strengths.values())
    wanted = round(min(usual * detail, len(events)))
    return nlargest(max(wanted - 1, 0), strengths, key=strengths.__getitem__)
