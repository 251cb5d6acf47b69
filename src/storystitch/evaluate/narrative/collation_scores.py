"""Scoring the cast, the differences and the agreements against labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, product

from storystitch.evaluate.narrative.gold import GoldStory
from storystitch.evaluate.tally import Figures, Tally
from storystitch.model import Span, TimelineData

_SLACK = 30  # Characters by which a span may be longer than the labelled words.


def collation_figures(stitched: Iterable[tuple[GoldStory, TimelineData]]) -> Figures:
    """Return those of the measures for which the stories have labels."""
    cast, outcomes = Tally(), defaultdict(list)
    for story, timeline in stitched:
        cast += _cast(story, timeline)
        for measure, outcome in _outcomes(story, timeline):
            outcomes[measure].append(outcome)
    shares = {measure: sum(some) / len(some) for measure, some in outcomes.items()}
    return ({"cast": cast.f1, "cast_precision": cast.precision} if cast.wanted else {}) | shares


def _cast(story: GoldStory, timeline: TimelineData) -> Tally:
    """Count the couples of names, from two tellings, that stand for one part."""
    names = [
        (telling, part, _bearer(timeline, telling, name))
        for part, one in enumerate(story.labels.cast)
        for telling, spellings in one.names.items()
        for name in spellings
    ]
    couples = list(enumerate((a, b) for a, b in combinations(names, 2) if a[0] != b[0]))
    found = {n for n, (a, b) in couples if a[2] and a[2] == b[2]}
    return Tally.of(found, {n for n, (a, b) in couples if a[1] == b[1]})


def _bearer(timeline: TimelineData, telling: str, name: str) -> str | None:
    ending = re.compile(rf"(?<!\w){re.escape(name)}(\Ws)?\W*$", re.IGNORECASE)
    uses = Counter(
        character.id
        for character in timeline.characters
        for one in character.appearances
        if one.at.fragment == telling and ending.search(timeline.words(one.at))
    )
    return max(uses, key=uses.__getitem__, default=None)


def _outcomes(story: GoldStory, timeline: TimelineData) -> Iterator[tuple[str, bool]]:
    listed: dict[frozenset[str], list[Span]] = defaultdict(list)
    for difference in timeline.differences:
        for sides in combinations(difference.variants, 2):
            for a, b in product(*sides):
                listed[frozenset((a.passage, b.passage))] += a, b
    agreeing = (one for one in timeline.parallels if one.agreement == "agrees")
    agreed = {frozenset((one.a.passage, one.b.passage)) for one in agreeing}

    def points_at(span: Span, words: str) -> bool:
        start = timeline.passage(span).text.find(words, max(span.start - len(words) + 1, 0))
        return 0 <= start < span.end <= span.start + len(words) + _SLACK

    for one in story.labels.differences:
        words = dict(zip((one.a, one.b), one.words, strict=True))
        yield "differences", any(points_at(s, words[s.passage]) for s in listed[frozenset(words)])
        yield "hidden", frozenset(words) in agreed
    for pair in map(frozenset, story.labels.agreements):
        yield "false_alarms", bool(listed[pair])
        yield "agreed", pair in agreed
