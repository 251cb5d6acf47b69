"""Merging mentions inside the parallels that are in order."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from storystitch.graph.event_graph import EventGraph
from storystitch.graph.matches import Match, ends_of
from storystitch.learned.protocols import Classifier
from storystitch.model import MentionRef, Merge
from storystitch.stitcher.matching.mention_pairs import Mentions, objection


class Proposal(NamedTuple):
    merge: Merge
    match: Match
    objection: str | None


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
        if one.form == other.form == "passage":
            chance = 1.0  # Each stands for its whole passage.
        merge = Merge(mentions.refs[a], mentions.refs[b], round(match.confidence * chance, 3))
        yield Proposal(merge, match, objection(one, other))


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
    return [one.merge for one in wanted if graph.merge(one.merge.a, one.merge.b)]
