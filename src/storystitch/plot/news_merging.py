"""Coreference as guarded merges, under a person's rulings."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from storystitch.graph.dated_by_ruling import keep_dates_apart
from storystitch.graph.event_graph import EventGraph
from storystitch.graph.matches import Match
from storystitch.graph.rulings import Rulings
from storystitch.learned.protocols import Classifier
from storystitch.model import MentionRef, Merge, Parallel, PassageRef, Selection
from storystitch.plot.coreference import CoreferenceSettings, resolve
from storystitch.plot.mention_table import MentionTable


def merge_events(
    story: MentionTable,
    graph: EventGraph[MentionRef],
    rulings: Rulings,
    network: Classifier,
    settings: CoreferenceSettings,
) -> list[Merge]:
    """Make the merges that the rulings ask for, and then those that the evidence supports."""
    merges = rulings.impose(graph)
    for a, b in rulings.pairs("link"):
        if not (a.mention and b.mention):
            merges += _merge_linked(story, graph, rulings.mentions(a), rulings.mentions(b))
    keep_dates_apart(graph, rulings)

    def merge(match: Match) -> bool:
        a, b = story.rows[match.a].ref, story.rows[match.b].ref
        if made := graph.merge(a, b):
            merges.append(Merge(a, b, round(match.confidence, 3)))
        return made

    groups = story.grouped(graph.events())
    resolve(story, network, settings, groups=groups, merge=merge)
    return merges


def parallels(
    story: MentionTable, merges: Sequence[Merge], rulings: Rulings, same_wording: float
) -> list[Parallel]:
    """Return the passages that a person linked, or that tell a shared event in like words."""
    sentences, unlinked = story.meanings.sentence, rulings.unlinked()
    found: dict[frozenset[PassageRef], Parallel] = {}
    for merge in sorted(merges, key=lambda one: (one.confirmed, one.confidence)):
        a, b = sorted((merge.a.passage_ref, merge.b.passage_ref))
        rows = story.index.get(merge.a), story.index.get(merge.b)
        if a.fragment == b.fragment or frozenset((a, b)) in unlinked or None in rows:
            continue
        if merge.confirmed or sentences[rows[0]] @ sentences[rows[1]] >= same_wording:
            found[frozenset((a, b))] = Parallel(a, b, merge.confidence, confirmed=merge.confirmed)
    for these, those in rulings.pairs("link"):
        for a, b in map(sorted, _abreast(these, those)):
            if a.fragment != b.fragment and frozenset((a, b)) not in unlinked:
                found[frozenset((a, b))] = Parallel(a, b, 1.0, confirmed=True)
    return list(found.values())


def _abreast(these: Selection, those: Selection) -> Iterator[tuple[PassageRef, PassageRef]]:
    """Pair each passage of the longer range with the one as far into the shorter."""
    shorter, longer = sorted((these.passages, those.passages), key=len)
    for at, passage in enumerate(longer):
        yield passage, shorter[at * len(shorter) // len(longer)]


def _merge_linked(
    story: MentionTable,
    graph: EventGraph[MentionRef],
    these: Sequence[MentionRef],
    those: Sequence[MentionRef],
) -> list[Merge]:
    """Merge the two most alike mentions of linked passages, reporting verbs last."""
    heads = story.meanings.head

    def likeness(pair: tuple[MentionRef, MentionRef]) -> tuple[bool, float]:
        a, b = (story.index[ref] for ref in pair)
        return story.rows[a].eligible and story.rows[b].eligible, float(np.dot(heads[a], heads[b]))

    pairs = [(a, b) for a, b in product(these, those) if a in story.index and b in story.index]
    for a, b in sorted(pairs, key=likeness, reverse=True):
        if graph.same(a, b):
            break
        if graph.merge(a, b):
            return [Merge(a, b, 1.0, confirmed=True)]
    return []
