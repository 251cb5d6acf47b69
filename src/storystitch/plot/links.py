"""Plot links: which mention of an article explains which.

One network reads each sentence alone. A second weighs a pair of mentions by all that the first
found for their two events, in this article and in the others. Nothing is inferred by transitivity.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from storystitch.encoder import Vectors
from storystitch.learned import Network
from storystitch.model import PlotLink
from storystitch.plot import wording
from storystitch.plot.story import Story
from storystitch.plot.weighing import Batch, Weigher

THRESHOLD = 0.22
CONFIDENT = 0.5
"""A link this sure extends to all the article's mentions of its two events."""

_STATED = 0.8  # The least confidence of a link that a sentence states outright.
_PAIRS_A_ROUND = 8192

_Signals = Mapping[tuple[int, int], wording.Signal]


class LinkNetworks(NamedTuple):
    sentences: Network
    events: Network


def plot_links(
    story: Story, events: Sequence[Sequence[int]], networks: LinkNetworks
) -> list[PlotLink]:
    """Return the links between the mentions of each article, given the rows of each event."""
    rows, pairs = story.rows, wording.sentence_pairs(story)
    if not rows:
        return []
    rounds = (pairs[at : at + _PAIRS_A_ROUND] for at in range(0, len(pairs), _PAIRS_A_ROUND))
    readings = [networks.sentences.probabilities(*wording.features(story, some)) for some in rounds]
    weigher = Weigher(story, events, np.vstack([np.zeros((0, 3), np.float32), *readings]))
    signals = {(a, b): cue for a, b in pairs if (cue := wording.signal(rows[a], rows[b]))}
    links = (
        link
        for batch in weigher.batches()
        for link in _links(story, batch, _leads(batch, networks.events, signals), signals)
    )
    return sorted(links, key=lambda link: (link.source, link.target))


def _leads(batch: Batch, network: Network, signals: _Signals) -> Vectors:
    """Return for each pair the confidence that the first leads to the second, and the reverse."""
    forward, backward = network.probabilities(batch.forward), network.probabilities(batch.backward)
    leads = (forward[:, 1:] + backward[:, :0:-1]) / 2
    for at, (a, b) in enumerate(zip(batch.these.tolist(), batch.those.tolist(), strict=True)):
        if cue := signals.get((min(a, b), max(a, b))):
            side = 0 if cue.rising == (a < b) else 1
            leads[at, side], leads[at, 1 - side] = max(leads[at, side], _STATED), 0
    surest = np.zeros((batch.group[-1] + 1, 2), np.float32)
    np.maximum.at(surest, batch.group, leads)
    extended: Vectors = np.maximum(
        leads, (surest >= CONFIDENT)[batch.group] * np.float32(THRESHOLD)
    )
    return extended


def _links(story: Story, batch: Batch, leads: Vectors, signals: _Signals) -> Iterator[PlotLink]:
    for at in np.flatnonzero(leads.max(axis=1) >= np.float32(THRESHOLD)):
        a, b, a_leads = int(batch.these[at]), int(batch.those[at]), leads[at, 0] >= leads[at, 1]
        source, target = min(a, b), max(a, b)
        cue = signals.get((source, target))
        yield PlotLink(
            story.rows[source].ref,
            story.rows[target].ref,
            "rising" if a_leads == (a < b) else "falling",
            round(float(leads[at].max()), 3),
            explicit=cue is not None,
            signal=cue.text if cue else None,
        )
