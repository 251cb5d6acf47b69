"""Plot links: which mention of an article explains which.

One network reads each sentence alone. A second weighs a pair of mentions by all that the first
found for their two events, in this article and in the others. Nothing is inferred by transitivity.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from storystitch.learned.protocols import Classifier
from storystitch.model import PlotLink
from storystitch.plot import link_wording
from storystitch.plot.link_evidence import Batch, Weigher
from storystitch.plot.mention_table import MentionTable
from storystitch.support.vectors import Indices, Vectors, batches, highest

_PAIRS_A_ROUND = 8192

_Signals = Mapping[tuple[int, int], link_wording.Signal]


@dataclass(frozen=True)
class LinkSettings:
    threshold: float = 0.22
    # An article's own threshold is the geometric mean of that and the confidence that would give
    # it this many links a mention, or of that and `faint`.
    per_mention: float = 1.5
    faint: float = 0.05
    confident: float = 0.5  # A link this sure extends to all the article's mentions of its events.
    stated: float = 0.8  # The least confidence of a link that a sentence states outright.
    corroborated: float = 0.75  # Doubtful links, one a source, that sum to this are a cause too.


class LinkClassifiers(NamedTuple):
    sentences: Classifier
    events: Classifier


class _Weighed(NamedTuple):
    these: Indices
    those: Indices
    leads: Vectors
    """For each pair, the confidence that the first leads to the second, and the reverse."""
    sure: NDArray[np.bool_]
    """The same, for whether any pair of the two events' mentions is confident."""


def plot_links(
    story: MentionTable,
    events: Sequence[Sequence[int]],
    networks: LinkClassifiers,
    settings: LinkSettings = LinkSettings(),
) -> list[PlotLink]:
    """Return the links between the mentions of each article, given the rows of each event."""
    rows, pairs = story.rows, link_wording.sentence_pairs(story)
    if not rows:
        return []
    rounds = (pairs[some] for some in batches(len(pairs), _PAIRS_A_ROUND))
    readings = [
        networks.sentences.probabilities(link_wording.features(story, some)) for some in rounds
    ]
    weigher = Weigher(story, events, np.vstack([np.zeros((0, 3), np.float32), *readings]))
    signals = {(a, b): cue for a, b in pairs if (cue := link_wording.signal(rows[a], rows[b]))}
    eligible = Counter(row.article for row in rows if row.eligible)
    links: list[PlotLink] = []
    for article, own in groupby(weigher.batches(), lambda batch: rows[batch.these[0]].article):
        weighed = [_weighed(batch, networks.events, signals, settings) for batch in own]
        threshold = _threshold(weighed, eligible[article], settings)
        links += (link for some in weighed for link in _links(story, some, signals, threshold))
    return sorted(links, key=lambda link: (link.source, link.target))


def _weighed(
    batch: Batch, network: Classifier, signals: _Signals, settings: LinkSettings
) -> _Weighed:
    forward, backward = network.probabilities(batch.forward), network.probabilities(batch.backward)
    leads = (forward[:, 1:] + backward[:, :0:-1]) / 2
    for at, (a, b) in enumerate(zip(batch.these.tolist(), batch.those.tolist(), strict=True)):
        if cue := signals.get((min(a, b), max(a, b))):
            side = 0 if cue.rising == (a < b) else 1
            leads[at, side], leads[at, 1 - side] = max(leads[at, side], settings.stated), 0
    sure = highest(leads, batch.group) >= settings.confident
    return _Weighed(batch.these, batch.those, leads, sure)


def _threshold(article: Sequence[_Weighed], mentions: int, settings: LinkSettings) -> float:
    """Confidences run low throughout a long article, and high throughout a short one."""
    ranked = np.sort(np.concatenate([some.leads.max(axis=1) for some in article]))[::-1]
    last = ranked[min(int(settings.per_mention * mentions), len(ranked) - 1)]
    return math.sqrt(settings.threshold * max(float(last), settings.faint))


def _links(
    story: MentionTable, batch: _Weighed, signals: _Signals, threshold: float
) -> Iterator[PlotLink]:
    leads = np.maximum(batch.leads, batch.sure * np.float32(threshold))
    for at in np.flatnonzero(leads.max(axis=1) >= np.float32(threshold)):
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
