"""Whether confidences mean what they say: how often matches of each confidence are right."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean

from storystitch.evaluate.narrative.gold import GoldStory
from storystitch.model import TimelineData

_BOUNDS = (0.0, 0.4, 0.6, 0.8, 0.9, 1.0)

Verdict = tuple[float, bool]


@dataclass(frozen=True, slots=True)
class Band:
    low: float
    high: float
    matches: int
    confidence: float
    right: float


def parallel_verdicts(timeline: TimelineData, story: GoldStory) -> Iterator[Verdict]:
    for parallel in timeline.parallels:
        a, b = parallel.a.passage, parallel.b.passage
        if story.is_labelled(a) and story.is_labelled(b):
            yield parallel.confidence, story.matches(a, b)


def merge_verdicts(timeline: TimelineData, story: GoldStory) -> Iterator[Verdict]:
    """Judge each merge of two words, one of them labelled: right if the other is the same."""
    event = {(id, offset): n for n, words in enumerate(story.events) for id, offset, _ in words}
    for merge in timeline.merges:
        a, b = (event.get((ref.passage, ref.start)) for ref in (merge.a, merge.b))
        has_words = all(timeline.mention(ref).form != "passage" for ref in (merge.a, merge.b))
        if has_words and (a, b) != (None, None):
            yield merge.confidence, a == b


def bands(verdicts: Iterable[Verdict]) -> list[Band]:
    sorted_into: dict[int, list[Verdict]] = {}
    for verdict in verdicts:
        sorted_into.setdefault(bisect_right(_BOUNDS[:-1], verdict[0]), []).append(verdict)
    return [
        Band(
            _BOUNDS[band - 1],
            _BOUNDS[band],
            len(some),
            round(fmean(confidence for confidence, _ in some), 2),
            round(fmean(right for _, right in some), 2),
        )
        for band, some in sorted(sorted_into.items())
    ]
