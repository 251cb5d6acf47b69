"""A person's rulings on where tellings disagree, applied to the differences that were found."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from storystitch.lang import en
from storystitch.model import (
    Difference,
    DifferenceKind,
    Mention,
    Parallel,
    PassageRef,
    Ruling,
    Span,
    Suspended,
    TimelineData,
)
from storystitch.model.correction import ON_DIFFERENCES
from storystitch.support.folding import folded

_NOT_LISTED = (
    "Those words are not on two sides of a difference. "
    "`storystitch differences` lists those that there are."
)


def rule_on_differences(timeline: TimelineData, rulings: Iterable[Ruling]) -> TimelineData:
    """Confirm and dismiss differences, and let a parallel differ only where one lies across it."""
    bearing = [one for one in rulings if one.correction.kind in ON_DIFFERENCES]
    newest = {frozenset(one.spans): one for one in bearing}
    listed, suspended = list(timeline.differences), []
    for ruling in bearing:
        a, b = ruling.spans
        is_listed = any(_sides(one, a, b) for one in listed)
        if ruling.correction.kind == "confirm":
            listed += [] if is_listed else [_added(timeline, a, b)]
            listed = [
                replace(one, confidence=1.0, confirmed=True) if _sides(one, a, b) else one
                for one in listed
            ]
        elif newest[frozenset((a, b))] is not ruling:
            continue
        elif is_listed:
            listed = [left for one in listed if (left := _dismissed(one, a, b)).variants[1:]]
        else:
            suspended.append(Suspended(ruling.correction, _NOT_LISTED))
    return replace(
        timeline,
        differences=tuple(sorted(listed, key=lambda one: not one.confirmed)),
        parallels=_agreeing_with(listed, timeline.parallels),
        suspended=(*timeline.suspended, *suspended),
    )


def _sides(difference: Difference, a: Span, b: Span) -> list[int]:
    """Return the two sides that the words are on, in order, or nothing if they are not on two."""
    found = set()
    for span in a, b:
        shares = [max(map(span.overlap, side)) for side in difference.variants]
        if any(shares):
            found.add(shares.index(max(shares)))
    return sorted(found) if len(found) == 2 else []


def _dismissed(difference: Difference, a: Span, b: Span) -> Difference:
    """Make one side of the two, since a third telling may still disagree with both."""
    variants = list(difference.variants)
    if sides := _sides(difference, a, b):
        variants[sides[0]] += variants.pop(sides[1])
    return replace(difference, variants=tuple(variants))


def events_of(timeline: TimelineData, spans: Iterable[Span]) -> tuple[str, ...]:
    """Return the ids of the events that the words belong to, in story order."""
    owners = {Span(*span[:2], m.start, m.end) for span in spans for m in _owners(timeline, span)}
    events = timeline.events + timeline.unplaced
    return tuple(one.id for one in events if not owners.isdisjoint(one.mentions))


def _added(timeline: TimelineData, a: Span, b: Span) -> Difference:
    kinds = _kind(timeline, a), _kind(timeline, b)
    kind = "negation" if "negation" in kinds else kinds[kinds[0] == "thing"]
    return Difference(kind, ((a,), (b,)), events_of(timeline, (a, b)), 1.0)


def _owners(timeline: TimelineData, span: Span) -> list[Mention]:
    """Return the mentions that the words are, or else fill a role of, or else stand nearest to."""
    mentions = timeline.passage(span).mentions
    return (
        [m for m in mentions if _meets(span, m.start, m.end)]
        or [m for m in mentions if any(_meets(span, role.start, role.end) for role in m.roles)]
        or sorted(mentions, key=lambda m: abs(m.start - span.start))[:1]
    )


def _kind(timeline: TimelineData, span: Span) -> DifferenceKind:
    passage = timeline.passage(span)
    if en.NEGATIONS.intersection(folded(timeline.words(span)).replace("n't", " not").split()):
        return "negation"
    for word in passage.words:
        if word.kind != "word" and word.kind != "pronoun" and _meets(span, word.start, word.end):
            return word.kind
    if any(m.form != "passage" and _meets(span, m.start, m.end) for m in passage.mentions):
        return "outcome"
    agents = (role for m in passage.mentions for role in m.roles if role.label == "agent")
    return "agent" if any(_meets(span, role.start, role.end) for role in agents) else "thing"


def _meets(span: Span, start: int, end: int) -> bool:
    return span.start < end and start < span.end


def _agreeing_with(
    differences: Sequence[Difference], parallels: Iterable[Parallel]
) -> tuple[Parallel, ...]:
    stances: defaultdict[PassageRef, set[tuple[int, int]]] = defaultdict(set)
    for number, difference in enumerate(differences):
        for side, spans in enumerate(difference.variants):
            for span in spans:
                stances[span.passage_ref].add((number, side))

    def judged(one: Parallel) -> Parallel:
        if any(n == m and s != t for n, s in stances[one.a] for m, t in stances[one.b]):
            return replace(one, agreement="differs")
        return replace(one, agreement="related") if one.agreement == "differs" else one

    return tuple(map(judged, parallels))
