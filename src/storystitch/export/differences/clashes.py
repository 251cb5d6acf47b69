"""Finding pairs of particulars that contradict each other."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise, product
from typing import NamedTuple

from storystitch.export.differences.particulars import Particular, Span, particulars
from storystitch.model import Event, Mention, MentionRef, PassageRef, Timeline

_MOST_PAIRED = 12
_DENIAL = re.compile(
    r"\b(?:not|never|no|nor|neither|none|nobody|nothing|cannot|without)\b|n['’]t\b", re.IGNORECASE
)

_Slots = dict[Hashable, list[Particular]]
_Partners = list[tuple[MentionRef, MentionRef]]


class Clash(NamedTuple):
    a: Particular
    b: Particular


def clashes(timeline: Timeline) -> Iterator[Clash]:
    comparison = _Comparison(timeline)
    for (a, b), partners in _passage_pairs(timeline).items():
        yield from comparison.between(a, b, partners)
    for event in (*timeline.events, *timeline.unplaced):
        if event.development and len(event.mentions) > 1:
            yield from _reported_figures(event)
            yield from _reported_times(timeline, event)


def _passage_pairs(timeline: Timeline) -> dict[tuple[PassageRef, PassageRef], _Partners]:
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

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._fragments = {fragment.name: fragment for fragment in timeline.fragments}
        self._particulars = cache(lambda ref: particulars(ref.fragment, timeline.passage(ref)))
        self._slots = cache(lambda ref: _by_slot(self._particulars(ref)))
        self._vocabulary = cache(self._words_in)

    def between(self, a: PassageRef, b: PassageRef, partners: _Partners) -> Iterator[Clash]:
        facing = [(self._roles(x), self._roles(y)) for x, y in partners]
        if self._timeline.kind == "narrative":
            facing.append((self._slots(a), self._slots(b)))
        for slots_a, slots_b in facing:
            for slot, fillers in slots_a.items():
                for clash in _contradictions(fillers, slots_b.get(slot, ())):
                    if clash.a.kind not in ("name", "place") or self._other_names(clash):
                        yield clash
        yield from self._negations(a, b, partners)

    def _roles(self, ref: MentionRef) -> _Slots:
        names = [p for p in self._particulars(ref.passage_ref) if p.kind in ("name", "place")]
        slots: _Slots = {}
        for role in self._timeline.mention(ref).roles if names else ():
            if inside := [name for name in names if role.start <= name.span.start < role.end]:
                core = role.label in ("agent", "patient")
                slots.setdefault(role.label if core else inside[0].preposition, []).extend(inside)
        return slots

    def _other_names(self, clash: Clash) -> bool:
        """Names that both passages have, only in different slots, are a matter of phrasing."""
        absent = (
            own.values.isdisjoint(self._context(other.span)) for own, other in (clash, clash[::-1])
        )
        return all(absent) if self._timeline.kind == "news" else any(absent)

    def _context(self, span: Span) -> set[str]:
        # An article says "Aceh" in one sentence and "Indonesia" in the next, of the same place.
        return self._vocabulary(
            span.fragment, None if self._timeline.kind == "news" else span.passage
        )

    def _words_in(self, fragment: str, passage: str | None) -> set[str]:
        passages = (
            self._fragments[fragment].passages
            if passage is None
            else [self._timeline.passage(PassageRef(fragment, passage))]
        )
        said = " ".join(p.text + " ".join(["", *(w.lemma for w in p.words)]) for p in passages)
        return set(re.findall(r"\w+", said.casefold()))

    def _negations(self, a: PassageRef, b: PassageRef, partners: _Partners) -> Iterator[Clash]:
        """An event never merges with its own denial, so look for the same verb as well."""
        mention = self._timeline.mention
        passages = self._timeline.passage(a), self._timeline.passage(b)
        opposed = [(mention(x), mention(y)) for x, y in partners]
        if any(m.negated for passage in passages for m in passage.mentions):
            told_a, told_b = ({(m.lemma, m.negated) for m in p.mentions} for p in passages)
            opposed += [
                (x, y)
                for x, y in product(*(passage.mentions for passage in passages))
                if x.lemma == y.lemma
                and x.mode == y.mode
                and (x.lemma, x.negated) not in told_b
                and (y.lemma, y.negated) not in told_a
            ]
        for x, y in opposed:
            if x.negated != y.negated:
                yield Clash(_polarity(a, passages[0].text, x), _polarity(b, passages[1].text, y))


def _by_slot(found: Iterable[Particular]) -> _Slots:
    slots: _Slots = {}
    for particular in found:
        for slot in particular.slots:
            slots.setdefault(slot, []).append(particular)
    return slots


def _contradictions(a: Sequence[Particular], b: Sequence[Particular]) -> Iterator[Clash]:
    """Pair off, in text order, what each side has in a slot and the other lacks."""
    only_a = (x for x in a if all(x.values.isdisjoint(y.values) for y in b))
    only_b = (y for y in b if all(x.values.isdisjoint(y.values) for x in a))
    return map(Clash, only_a, only_b)


def _polarity(ref: PassageRef, text: str, mention: Mention) -> Particular:
    """Mark a denied event together with the word that denies it, if that is near."""
    start, end = mention.start, mention.end
    if mention.negated:
        denials = _DENIAL.finditer(text, max(start - 40, 0), end + 20)
        if nearest := min(denials, key=lambda d: abs(d.start() - mention.start), default=None):
            word_start = text.rfind(" ", 0, nearest.start() + 1) + 1
            start, end = min(start, word_start), max(end, nearest.end())
    return Particular("negation", Span(*ref, start, end), frozenset([mention.negated]))


def _reported_figures(event: Event) -> Iterator[Clash]:
    by_unit = defaultdict(list)
    for reported in event.development.figures if event.development else ():
        figure = reported.figure
        span = Span(*reported.mention.passage_ref, figure.start, figure.end)
        by_unit[figure.unit].append(Particular("number", span, frozenset([figure.value])))
    for figures in by_unit.values():
        yield from _across_reports(figures)


def _reported_times(timeline: Timeline, event: Event) -> Iterator[Clash]:
    days = []
    for ref in event.mentions:
        report = timeline.mention(ref).report
        for link in report.time_links if report else ():
            if link.type == "contains" and link.passage is not None:
                for time in timeline.passage(PassageRef(ref.fragment, link.passage)).times:
                    if time.start == link.start and (
                        day := re.match(r"\d{4}-\d\d-\d\d", time.value or "")
                    ):
                        span = Span(ref.fragment, link.passage, time.start, time.end)
                        days.append(Particular("time", span, frozenset([day[0]])))
    return _across_reports(days)


def _across_reports(given: Sequence[Particular]) -> Iterator[Clash]:
    """Tie all the values into one difference, if the reports do not all give the same ones."""
    by_report = defaultdict(set)
    for particular in given:
        by_report[particular.span.fragment].add(particular.values)
    if len({frozenset(values) for values in by_report.values()}) > 1:
        yield from (Clash(given[0], other) for other in given[1:])
