"""Finding pairs of particulars that contradict each other."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise, product

from storystitch.differences.negation import negations
from storystitch.differences.news_reports import reported_clashes
from storystitch.differences.particulars import Clash, Particular, particulars
from storystitch.model import MentionRef, Passage, PassageRef, TimelineData

_MOST_PAIRED = 12
_NAMES = ("name", "place")

_Slots = dict[Hashable, list[Particular]]
_Partners = list[tuple[MentionRef, MentionRef]]


def clashes(timeline: TimelineData) -> Iterator[Clash]:
    comparison = _Comparison(timeline)
    for (a, b), partners in _passage_pairs(timeline).items():
        yield from comparison.between(a, b, partners)
    for event in (*timeline.events, *timeline.unplaced):
        if event.development and len(event.mentions) > 1:
            yield from reported_clashes(timeline, event)


def _passage_pairs(timeline: TimelineData) -> dict[tuple[PassageRef, PassageRef], _Partners]:
    """Return the passages that tell the same thing, with their mentions of the same events."""
    pairs: dict[tuple[PassageRef, PassageRef], _Partners] = defaultdict(list)
    for parallel in timeline.parallels:
        pairs[parallel.a, parallel.b] = []
    for event in (*timeline.events, *timeline.unplaced):
        few = len(event.mentions) <= _MOST_PAIRED
        for a, b in combinations(event.mentions, 2) if few else pairwise(event.mentions):
            if a.fragment != b.fragment:
                pairs[a.passage_ref, b.passage_ref].append((a, b))
    return pairs


class _Comparison:
    """Compares passages, reading each of them only once."""

    def __init__(self, timeline: TimelineData) -> None:
        self._timeline = timeline
        self._news = timeline.kind == "news"
        passages = {fragment.name: fragment.passages for fragment in timeline.fragments}
        self._particulars = cache(lambda ref: particulars(ref.fragment, timeline.passage(ref)))
        self._slots = cache(lambda ref: _by_slot(self._particulars(ref)))
        self._article_words = cache(lambda name: _words_in(passages[name]))

    def between(self, a: PassageRef, b: PassageRef, partners: _Partners) -> Iterator[Clash]:
        timeline = self._timeline
        merged = ((timeline.mention(x), timeline.mention(y)) for x, y in partners)
        tellings = a.fragment, b.fragment
        yield from negations(tellings, timeline.passage(a), timeline.passage(b), merged)
        if not self._particulars(a) or not self._particulars(b):
            return
        found = [clash for x, y in partners for clash in self._in_roles(x, y)]
        if not self._news:
            for slot, fillers in self._slots(a).items():
                found += _contradictions(fillers, self._slots(b).get(slot, ()))
            found += (clash for x, y in partners for clash in self._counts_in_roles(x, y))
            found += _loose_numbers(self._particulars(a), self._particulars(b))
        yield from (clash for clash in found if self._stands(clash, a, b))

    def _in_roles(self, x: MentionRef, y: MentionRef) -> Iterator[Clash]:
        """A list of names that overlaps the other's is fuller or shorter, and no contradiction."""
        roles_y = self._roles(y)
        for role, names in self._roles(x).items():
            others = roles_y.get(role, [])
            if not any(name.agrees_with(other) for name, other in product(names, others)):
                yield from map(Clash, names, others)

    def _counts_in_roles(self, x: MentionRef, y: MentionRef) -> Iterator[Clash]:
        """Nine men slain contradict twelve people killed, unless the other side has men too."""
        for label in "agent", "patient":
            for clash in _contradictions(self._counts(x, label), self._counts(y, label)):
                nouns_x, nouns_y = (_words_in([self._timeline.passage(ref)]) for ref in (x, y))
                if clash.a.counts not in nouns_y and clash.b.counts not in nouns_x:
                    yield clash

    def _counts(self, ref: MentionRef, label: str) -> list[Particular]:
        roles = [role for role in self._timeline.mention(ref).roles if role.label == label]
        return [
            number
            for number in self._particulars(ref.passage_ref)
            if number.amount > 1 and any(r.start <= number.span.start < r.end for r in roles)
        ]

    def _roles(self, ref: MentionRef) -> _Slots:
        names = [p for p in self._particulars(ref.passage_ref) if p.kind in _NAMES]
        slots: _Slots = {}
        for role in self._timeline.mention(ref).roles:
            inside = [name for name in names if role.start <= name.span.start < role.end]
            if inside:
                core = role.label in ("agent", "patient")
                slots.setdefault(role.label if core else inside[0].lead_in, []).extend(inside)
        return slots

    def _stands(self, clash: Clash, a: PassageRef, b: PassageRef) -> bool:
        """What the other passage also says, in another slot, is a matter of phrasing."""
        absent = self._absent(clash.a, b), self._absent(clash.b, a)
        # Sent to Annas, the father-in-law of Caiaphas, is still not sent to Caiaphas.
        one_will_do = clash.a.kind in _NAMES and clash.a.lead_in != "of" and not self._news
        return any(absent) if one_will_do else all(absent)

    def _absent(self, particular: Particular, other: PassageRef) -> bool:
        if particular.kind not in _NAMES:
            return not any(map(particular.agrees_with, self._particulars(other)))
        if self._news:  # An article names one place by its town here and its country there.
            return particular.values.isdisjoint(self._article_words(other.fragment))
        return not particular.values <= _words_in([self._timeline.passage(other)])


def _words_in(passages: Iterable[Passage]) -> set[str]:
    said = (text for p in passages for text in (p.text, *(word.lemma for word in p.words)))
    return set(re.findall(r"\w+", " ".join(said).casefold()))


def _by_slot(found: Iterable[Particular]) -> _Slots:
    slots: _Slots = {}
    for particular in found:
        for slot in particular.slots:
            slots.setdefault(slot, []).append(particular)
    return slots


def _unanswered(own: Sequence[Particular], other: Sequence[Particular]) -> list[Particular]:
    return [x for x in own if not any(map(x.answers, other))]


def _contradictions(a: Sequence[Particular], b: Sequence[Particular]) -> Iterator[Clash]:
    """Pair off, in text order, what each side has in a slot and the other lacks."""
    return map(Clash, _unanswered(a, b), _unanswered(b, a))


def _loose_numbers(a: Sequence[Particular], b: Sequence[Particular]) -> Iterator[Clash]:
    """A number with no noun after it contradicts an unanswered one of about its size."""
    amounts_a, amounts_b = ([p for p in side if p.amount > 2] for side in (a, b))
    for x, y in product(_unanswered(amounts_a, b), _unanswered(amounts_b, a)):
        if not (x.counts and y.counts) and max(x.amount, y.amount) < 2.5 * min(x.amount, y.amount):
            yield Clash(x, y)
