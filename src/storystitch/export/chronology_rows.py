"""The rows of a chronology: each happening, with who tells it and who says otherwise.

Agreement is known only between two passages, and does not carry over to a third. So a happening is
one passage with its best direct partner in each other telling, never a whole chain of matches.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from storystitch.export.agreements import Agreements, chief_words
from storystitch.export.disputes import Dispute
from storystitch.export.excerpts import asked
from storystitch.export.timing_wording import when
from storystitch.model import Event, Passage, PassageRef, Span, TimelineData
from storystitch.support.citations import cite, side_by_side
from storystitch.support.display import one_line, shorten

_MOST_PAIRED = 50
_LIKELY = 0.5
_LONGEST_TIME = 50
_CURT = 10
"""In words. An answer no longer than this leans on its question."""
_QUOTES = '"“”'
_FIRMNESS = {"corrected": 3, "stated": 2, "reckoned": 1, "carried": 0}


@dataclass(frozen=True, slots=True)
class Statement:
    """A passage, as one witness's word for a happening."""

    ref: PassageRef
    passage: Passage
    confidence: float = 1.0
    """That it tells the same moment as the happening's own passage."""

    @property
    def citation(self) -> str:
        return cite(self.ref, self.passage.locator)

    def quoted(self, width: int | None = None) -> str:
        """Its words, after any question that they answer."""
        text, question = self.passage.text, self.passage.question
        words = _unquoted(one_line(text))
        words = shorten(words, width) if width else words
        if not question:
            return f"“{words}”"
        return f"{asked(question, width) if width else asked(question)} “{words}”"


@dataclass(frozen=True, slots=True)
class Challenge:
    """A difference, as it bears on one happening."""

    dispute: Dispute
    held: Span
    against: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Happening:
    told: Statement
    event: Event
    """The one of its events that gives it its place and time."""
    episode: int
    """An index into the timeline's episodes."""
    guessed: bool
    out_of_order: bool
    agreeing: tuple[Statement, ...]
    related: tuple[Statement, ...]
    """They tell the same moment, and are not known to agree."""
    differing: tuple[Statement, ...]
    challenges: tuple[Challenge, ...]
    reordered: tuple[Statement, ...]
    """They tell it at another point in the story."""

    @property
    def statements(self) -> list[Statement]:
        return [self.told, *self.agreeing, *self.related, *self.differing]

    @property
    def witnesses(self) -> list[str]:
        return list(dict.fromkeys(one.ref.fragment for one in self.statements))

    @property
    def firmness(self) -> int:
        return firmness(self.event)

    @property
    def own_challenges(self) -> list[Challenge]:
        """Those to the words of its own passage, and not of a partner."""
        return [one for one in self.challenges if one.held.passage_ref == self.told.ref]

    @property
    def time_disputed(self) -> bool:
        return any(one.dispute.difference.kind == "time" for one in self.own_challenges)

    @property
    def when(self) -> str:
        timing, said = self.event.timing, list(dict.fromkeys(self.stated_times.values()))
        disagree = timing and timing.basis == "stated" and self.time_disputed and len(said) > 1
        return when(self.event, said if disagree else ())

    @property
    def stated_times(self) -> dict[PassageRef, str]:
        """The words in which each of its passages gives the time, from the first to the last."""
        sources = self.event.timing.sources if self.event.timing and self.firmness else ()
        said = {}
        for one in self.statements:
            if spans := [span for span in sources if span.passage_ref == one.ref]:
                words = one.passage.text[min(spans).start : max(span.end for span in spans)]
                said[one.ref] = shorten(words, _LONGEST_TIME)
        return said


def _unquoted(text: str) -> str:
    """Drop the marks that only set a witness's own words off, and keep those of a quotation.

    >>> _unquoted('"I ran.'), _unquoted('He said, "Run."'), _unquoted('"Run," he said.')
    ('I ran.', 'He said, "Run."', '"Run," he said.')
    """
    bare = text.strip(_QUOTES)
    return text if sum(map(bare.count, _QUOTES)) % 2 else bare


def firmness(event: Event) -> int:
    """Rank how directly an event's time is known. It is 0 for one that is only carried, or none."""
    return _FIRMNESS[event.timing.basis] if event.timing else 0


def happenings(
    timeline: TimelineData, agreements: Agreements, disputes: Sequence[Dispute]
) -> list[Happening]:
    """Return them in story order. Every passage on the timeline is in exactly one."""
    return _Finder(timeline, agreements, disputes).happenings()


def _mutual_best(
    matches: Mapping[PassageRef, Mapping[PassageRef, float]],
) -> dict[PassageRef, dict[PassageRef, float]]:
    """Pair the passages of each two tellings one to one, the surest first."""
    best: dict[PassageRef, dict[PassageRef, float]] = defaultdict(dict)
    paired = set[tuple[PassageRef, str]]()
    pairs = ((-sure, a, b) for a, others in matches.items() for b, sure in others.items() if a < b)
    for _, a, b in sorted(pairs):
        ends = (a, b.fragment), (b, a.fragment)
        if paired.isdisjoint(ends):
            paired.update(ends)
            best[a][b] = best[b][a] = matches[a][b]
    return best


class _Finder:
    def __init__(
        self, timeline: TimelineData, agreements: Agreements, disputes: Sequence[Dispute]
    ) -> None:
        self._timeline, self._between, self._disputes = timeline, agreements.between, disputes
        self._positions: dict[PassageRef, list[int]] = defaultdict(list)
        for position, event in enumerate(timeline.events):
            for ref in event.mentions:
                self._positions[ref.passage_ref].append(position)
        self._partners, self._reordered = self._matches()
        self._stands: dict[PassageRef, list[tuple[int, int, Span]]] = defaultdict(list)
        for number, difference in enumerate(timeline.differences):
            for side, spans in enumerate(difference.variants):
                for span in spans:
                    self._stands[span.passage_ref].append((number, side, span))

    def _matches(self) -> list[dict[PassageRef, dict[PassageRef, float]]]:
        """Return each passage's partners in the same place, and those in another order."""
        timeline = self._timeline
        pairs = {
            (min(a, b).passage_ref, max(a, b).passage_ref): (event.confidence or 0, False)
            for event in timeline.events
            for a, b in combinations(event.mentions[:_MOST_PAIRED], 2)
        }
        for one in timeline.parallels:
            pairs[min(one.a, one.b), max(one.a, one.b)] = one.confidence, one.conflict
        found: list[dict[PassageRef, dict[PassageRef, float]]] = [defaultdict(dict) for _ in "ab"]
        for (a, b), (confidence, conflict) in pairs.items():
            placed = a.fragment != b.fragment and a in self._positions and b in self._positions
            if placed and (conflict or confidence >= _LIKELY or self._between(a, b) != "related"):
                found[conflict][a][b] = found[conflict][b][a] = confidence
        return [_mutual_best(found[0]), found[1]]

    def happenings(self) -> list[Happening]:
        groups, taken = [], set[PassageRef]()
        for lead in sorted(self._positions, key=self._claim, reverse=True):
            if lead not in taken:
                free = {ref: sure for ref, sure in self._partners[lead].items() if ref not in taken}
                taken.update([lead, *free])
                groups.append((self._position(lead, free), lead, free))
        groups.sort(key=lambda group: (group[0], self._positions[group[1]], group[1]))
        episode_at = [n for n, one in enumerate(self._timeline.episodes) for _ in one.events]
        out_of_order = set(self._timeline.out_of_order)
        found: list[Happening] = []
        above = -1
        for position, lead, free in groups:
            partners = self._statements(free)
            agreeing, related, differing = (
                tuple(one for one in partners if self._between(lead, one.ref) == verdict)
                for verdict in ("agrees", "related", "differs")
            )
            # A witness who tells both this and the row above has put them in order.
            ordered = found and {r.fragment for r in (lead, *free)} & {*found[-1].witnesses}
            since = self._timeline.events[above + 1 : position + 1]
            found.append(
                Happening(
                    self._statement(lead),
                    self._timeline.events[position],
                    episode_at[position],
                    not ordered and any(event.guessed for event in since),
                    lead in out_of_order,
                    agreeing,
                    related,
                    differing,
                    tuple(self._challenges([lead, *(one.ref for one in partners)])),
                    self._statements(self._reordered[lead]),
                )
            )
            above = position
        return found

    def _claim(self, ref: PassageRef) -> tuple[bool, int, int, int, bool, float]:
        """The passage that most witnesses bear out speaks for its partners, unless it is curt."""
        partners = self._partners[ref]
        agreeing = {one.fragment for one in partners if self._between(ref, one) == "agrees"}
        timings = (self._timeline.events[n].timing for n in self._positions[ref])
        timed = any(span.passage_ref == ref for one in timings if one for span in one.sources)
        passage = self._timeline.passage(ref)
        stands_alone = passage.question is None
        full = stands_alone or passage.text.count(" ") >= _CURT
        witnesses = len({one.fragment for one in partners})
        return full, witnesses, len(agreeing), timed, stands_alone, sum(partners.values())

    def _position(self, lead: PassageRef, partners: Mapping[PassageRef, float]) -> int:
        def weight(position: int) -> tuple[int, int]:
            event = self._timeline.events[position]
            return firmness(event), sum(ref.passage_ref in partners for ref in event.mentions)

        return max(self._positions[lead], key=weight)

    def _statement(self, ref: PassageRef, confidence: float = 1.0) -> Statement:
        return Statement(ref, self._timeline.passage(ref), confidence)

    def _statements(self, confidences: Mapping[PassageRef, float]) -> tuple[Statement, ...]:
        refs = side_by_side(self._timeline, sorted(confidences))
        return tuple(self._statement(ref, confidences[ref]) for ref in refs)

    def _challenges(self, members: Sequence[PassageRef]) -> Iterator[Challenge]:
        """A dispute may run all through two tellings, so only its chief words reach other rows."""
        held: dict[int, tuple[int, Span]] = {}
        for ref in members:
            for number, side, span in self._stands.get(ref, ()):
                held.setdefault(number, (side, span))
        for number, (side, span) in held.items():
            dispute = self._disputes[number]
            others = [one for n, one in enumerate(dispute.sides) if n != side]
            here = [s for one in others for s in one.spans if s.passage_ref in members]
            chief = any(s.passage_ref in members for s in dispute.sides[side].chief)
            elsewhere = [s for one in others for s in one.chief] if chief else []
            if against := chief_words([*here, *elsewhere]):
                yield Challenge(dispute, span, tuple(against.values()))
