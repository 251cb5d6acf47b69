"""Merging mentions inside the parallels that are in order."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from storystitch.graph.event_graph import EventGraph
from storystitch.graph.matches import Match, ends_of
from storystitch.learned.protocols import Classifier
from storystitch.model import MentionRef, Merge
from storystitch.stitcher.matching.mention_pairs import Mentions, objection

_TELLS_EACH = 0.6  # A parallel this sure is taken to tell each event of its partner.


class Proposal(NamedTuple):
    merge: Merge
    match: Match
    objection: str | None
    whole: MentionRef | None = None
    """Set where a whole passage would join just one of the events of its parallel."""


def propose(
    mentions: Mentions, matches: Sequence[Match], network: Classifier
) -> Iterator[Proposal]:
    """Score the pairs of mentions in each parallel. A merge is right only if its parallel is."""
    pairs = mentions.pairs(*ends_of(matches))
    if not len(pairs.a):
        return
    given_parallel = network.probabilities(mentions.features(pairs))[:, 1].tolist()
    for number, a, b, chance in zip(
        *(rows.tolist() for rows in pairs), given_parallel, strict=True
    ):
        match, one, other = matches[number], mentions.mentions[a], mentions.mentions[b]
        ends = mentions.refs[a], mentions.refs[b]
        if one.form == other.form == "passage":
            yield Proposal(Merge(*ends, match.confidence), match, None)
        elif not (mentions.whole[a] or mentions.whole[b]):
            merge = Merge(*ends, round(match.confidence * chance, 3))
            yield Proposal(merge, match, objection(one, other))
        elif match.confidence >= _TELLS_EACH:
            whole = mentions.refs[a if mentions.whole[a] else b]
            yield Proposal(Merge(*ends, match.confidence), match, None, whole)


def merge_events(
    graph: EventGraph[MentionRef],
    mentions: Mentions,
    matches: Sequence[Match],
    network: Classifier,
    threshold: float,
) -> list[Merge]:
    """Make every merge that the graph allows, the surest first, and return those made."""
    wanted = [
        proposal
        for proposal in propose(mentions, [match for match in matches if match.in_order], network)
        if proposal.merge.confidence >= threshold and not proposal.objection
    ]
    wanted.sort(key=lambda proposal: (not proposal.match.confirmed, -proposal.merge.confidence))
    made = [one.merge for one in wanted if not one.whole and graph.merge(one.merge.a, one.merge.b)]
    return [*made, *join_whole(graph, mentions, wanted)]


def join_whole(
    graph: EventGraph[MentionRef], mentions: Mentions, wanted: Sequence[Proposal]
) -> Iterator[Merge]:
    """Join each passage to its parallel's best attested event: to one only, lest it tie two."""
    told = dict(zip(mentions.refs, mentions.mentions, strict=True))

    def worth(one: Proposal) -> tuple[bool, bool, int]:
        part = one.merge.b if one.whole == one.merge.a else one.merge.a
        happens = told[part].mode == "happens" and not told[part].negated
        return one.match.confirmed, happens, len(graph.members(part))

    for one in sorted((one for one in wanted if one.whole), key=worth, reverse=True):
        event = graph.members(one.whole or one.merge.a)
        is_free = all(ref in told and told[ref].form == "passage" for ref in event)
        if is_free and graph.merge(one.merge.a, one.merge.b):
            yield one.merge
