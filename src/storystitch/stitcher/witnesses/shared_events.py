"""Merging the mentions of what several witnesses tell."""

from collections.abc import Iterator, Sequence
from itertools import product

from storystitch.graph.event_graph import EventGraph
from storystitch.graph.matches import Match
from storystitch.graph.passages import Passages
from storystitch.lang import en
from storystitch.learned.protocols import Classifier
from storystitch.model import Mention, MentionRef, Merge, Passage
from storystitch.stitcher.matching.mention_pairs import Mentions, objection
from storystitch.stitcher.mention_merging import Proposal, join_whole, propose
from storystitch.stitcher.witnesses.own_acts import Witnesses
from storystitch.stitcher.witnesses.resemblance import say_the_same
from storystitch.times.story_clock import StoryClock

_STEM = 4  # Letters.


def merge_shared(
    graph: EventGraph[MentionRef],
    passages: Passages,
    matches: Sequence[Match],
    witnesses: Witnesses,
    clock: StoryClock,
    network: Classifier,
    threshold: float,
) -> list[Merge]:
    """Make every merge that the graph allows, the surest first, and return those made."""
    # Only in English is it known which acts are a witness's own.
    english = passages.english
    in_order = [m for m in matches if m.in_order and (m.confirmed or english[[m.a, m.b]].all())]
    mentions = Mentions(passages)
    proposals = [
        *(one for one in propose(mentions, in_order, network) if _named(passages, one)),
        *_affirmed(passages, in_order, witnesses),
        *_timed(passages, in_order, clock),
    ]
    wanted = [one for one in proposals if one.merge.confidence >= threshold and not one.objection]
    wanted.sort(key=lambda one: (not one.match.confirmed, -one.merge.confidence))
    made = [
        merge
        for merge, match, _, whole in wanted
        if not whole
        # Whole events are compared, or a third witness's "he ran" would join two who say "I ran".
        if (
            match.confirmed
            or not any(
                witnesses.objection(a, b)
                for a, b in product(graph.members(merge.a), graph.members(merge.b))
            )
        )
        and graph.merge(merge.a, merge.b)
    ]
    return [*made, *join_whole(graph, mentions, wanted)]


def _named(passages: Passages, proposal: Proposal) -> bool:
    """Passages that name no event may be near in time without telling the same thing."""
    a, b = proposal.match.a, proposal.match.b
    unnamed = any(passages.passages[row].mentions[0].form == "passage" for row in (a, b))
    return proposal.match.confirmed or not unnamed or say_the_same(passages, a, b)


def _affirmed(
    passages: Passages, matches: Sequence[Match], witnesses: Witnesses
) -> Iterator[Proposal]:
    """A bare yes tells of the event that its question names."""
    for match in matches:
        for answer, other in ((match.a, match.b), (match.b, match.a)):
            yes = passages.passages[answer]
            if witnesses.reply(passages.refs[answer]) and not en.DENIAL.search(yes.question or ""):
                asked = {word.lemma[:_STEM] for word in yes.words}
                for mention in passages.passages[other].mentions[::-1]:
                    if mention.form != "passage" and _is_asked(mention, asked):
                        # Only the parallel says that the question is about the same people.
                        both = {answer: yes.mentions[0], other: mention}
                        yield _proposal(passages, match, both, match.confidence**2)


def _is_asked(mention: Mention, asked: set[str]) -> bool:
    return not asked.isdisjoint((mention.lemma[:_STEM], mention.text.lower()[:_STEM]))


def _timed(passages: Passages, matches: Sequence[Match], clock: StoryClock) -> Iterator[Proposal]:
    """Two times are of one event if their passages are parallel, and a verb names no other.

    So it is with "at ten I felt a jolt" and "the crash occurred at five past".
    """
    timed = {
        passages.index[one.mention.passage_ref]: one
        for one in clock.readings
        if one.on_the_clock and not one.background
    }
    for match in matches:
        rows = match.a, match.b
        if all(row in timed for row in rows) and timed[match.a].near(timed[match.b]):
            both = {row: _at(passages.passages[row], timed[row].mention) for row in rows}
            if any(_names_no_event(passages.passages[row], both[row]) for row in rows):
                yield _proposal(passages, match, both, match.confidence)


def _names_no_event(passage: Passage, mention: Mention) -> bool:
    is_an_answer = mention.form == "passage" and passage.question is not None
    return is_an_answer or mention.lemma in en.OCCURRING_VERBS


def _at(passage: Passage, ref: MentionRef) -> Mention:
    return next(one for one in passage.mentions if (one.start, one.end) == (ref.start, ref.end))


def _proposal(
    passages: Passages, match: Match, both: dict[int, Mention], chance: float
) -> Proposal:
    a, b = (MentionRef(*passages.refs[row], m.start, m.end) for row, m in sorted(both.items()))
    return Proposal(Merge(a, b, round(chance, 3)), match, objection(*both.values()))
