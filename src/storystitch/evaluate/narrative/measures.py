"""How well a timeline agrees with a story's labels. docs/results.md defines each measure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from statistics import median_low

from storystitch.evaluate.narrative.awareness import awareness
from storystitch.evaluate.narrative.gold import GoldStory
from storystitch.evaluate.tally import Tally
from storystitch.model import MentionRef, TimelineData

Pair = frozenset[str]


@dataclass(frozen=True, slots=True)
class GroupScore:
    """A row of the paper's per-event table: a gold group against the episode most like it."""

    label: str
    fragments: int
    passages: int
    f1: float


@dataclass
class Scores:
    """Pooled over the stories added."""

    tallies: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    faults: Counter[str] = field(default_factory=Counter)

    def add(self, timeline: TimelineData, story: GoldStory) -> None:
        compared = Comparison(timeline, story)
        for name, tally in compared.tallies():
            self.tallies[name] += tally
        self.faults.update(compared.faults())

    def figures(self) -> dict[str, float]:
        shares = {name: round(tally.f1, 3) for name, tally in self.tallies.items() if tally.wanted}
        return shares | self.faults


class Comparison:
    def __init__(self, timeline: TimelineData, story: GoldStory) -> None:
        self._timeline, self._story = timeline, story
        self._event = {ref: n for n, event in enumerate(timeline.events) for ref in event.mentions}
        self._mentions: dict[str, list[MentionRef]] = defaultdict(list)
        for ref in self._event:
            self._mentions[ref.passage].append(ref)
        # A passage sits where its middle mention does.
        self._place = {
            passage: median_low(self._event[ref] for ref in refs)
            for passage, refs in self._mentions.items()
        }
        labelled = [passage for passage in story.telling if story.is_labelled(passage)]
        self._judged = self._across(combinations(labelled, 2))
        self._gold = {pair for pair in self._judged if story.matches(*pair)}
        self._matchable = {passage for pair in self._gold for passage in pair}
        episode_of = [n for n, episode in enumerate(timeline.episodes) for _ in episode.events]
        episodes = defaultdict(set)
        for passage in self._place.keys() & labelled:
            episodes[episode_of[self._place[passage]]].add(passage)
        self._episodes = [episodes[number] for number in sorted(episodes)]

    def tallies(self) -> Iterator[tuple[str, Tally]]:
        labels, links = self._story.labels, self._links()
        if labels.grain == "event":
            yield "link", Tally.of(links, self._gold)
        else:
            right = links & self._gold
            reached = {passage for pair in right for passage in pair}
            yield "anchor", Tally(len(right), len(links), len(reached), len(self._matchable))
        yield "mention", self._word_pairs()
        if labels.grain == "episode":
            together = self._across(p for some in self._episodes for p in combinations(some, 2))
            yield "episode", Tally.of(together, self._gold)
            yield "awareness", awareness(self._episodes, [g.passages for g in labels.groups])
        if labels.ordered:
            yield "order", self._order()

    def faults(self) -> dict[str, int]:
        timeline = self._timeline
        told = [[ref for ref, _ in fragment.mentions()] for fragment in timeline.fragments]
        positions = [[self._event[ref] for ref in refs if ref in self._event] for refs in told]
        placed = sum(len(event.mentions) for event in timeline.events)
        misquoted = sum(
            timeline.passage(ref).text[ref.start : ref.end] != timeline.mention(ref).text
            for ref in self._event
        )
        return {
            "missing": len(self._story.telling) - len(self._place),
            "backward": sum(a > b for some in positions for a, b in pairwise(some)),
            "invalid": placed - len(self._event) + misquoted,
        }

    def groups(self) -> list[GroupScore]:
        return [
            GroupScore(
                group.label,
                len({self._story.telling[passage] for passage in group.passages}),
                len(group.passages),
                round(
                    max([0.0, *(Tally.of(e, set(group.passages)).f1 for e in self._episodes)]), 3
                ),
            )
            for group in self._story.labels.groups
        ]

    def _across(self, pairs: Iterable[tuple[str, str]]) -> set[Pair]:
        telling = self._story.telling
        return {frozenset((a, b)) for a, b in pairs if telling[a] != telling[b]}

    def _links(self) -> set[Pair]:
        pairs = [(parallel.a.passage, parallel.b.passage) for parallel in self._timeline.parallels]
        for event in self._timeline.events:
            pairs += combinations((ref.passage for ref in event.mentions), 2)
        return self._across(pairs) & self._judged

    def _order(self) -> Tally:
        story, place = self._story, self._place
        anchored = {story.telling[passage] for passage in self._matchable}
        pairs = [
            sorted(pair, key=story.group.__getitem__)
            for pair in self._judged - self._gold
            if all(story.telling[passage] in anchored for passage in pair)
        ]
        right = sum(a in place and b in place and place[a] < place[b] for a, b in pairs)
        return Tally(right, len(pairs), right, len(pairs))

    def _word_pairs(self) -> Tally:
        words = [
            (self._story.telling[passage], gold, self._event_at(passage, offset))
            for gold, event in enumerate(self._story.events)
            for passage, offset, _ in event
        ]
        pairs = list(enumerate((a, b) for a, b in combinations(words, 2) if a[0] != b[0]))
        found = {n for n, (a, b) in pairs if a[2] is not None and a[2] == b[2]}
        return Tally.of(found, {n for n, (a, b) in pairs if a[1] == b[1]})

    def _event_at(self, passage: str, offset: int) -> int | None:
        covering = [ref for ref in self._mentions.get(passage, ()) if ref.start <= offset < ref.end]
        return self._event[min(covering, key=lambda r: r.end - r.start)] if covering else None
