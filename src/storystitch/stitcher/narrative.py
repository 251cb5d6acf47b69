"""The default method: parallels, then the events inside them, then order and episodes."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from storystitch.errors import InputError
from storystitch.graph.assembly import assemble
from storystitch.graph.event_graph import EventGraph, chain_steps
from storystitch.graph.event_times import ruled_times, with_times
from storystitch.graph.impossible_corrections import settle
from storystitch.graph.matches import Match
from storystitch.graph.moves import beside_their_targets, plan_with_moves
from storystitch.graph.passages import Passages, without
from storystitch.graph.rulings import Rulings
from storystitch.learned import memory
from storystitch.learned.protocols import Classifier, Encoder
from storystitch.model import (
    Fragment,
    MentionRef,
    Merge,
    Options,
    Parallel,
    PassageRef,
    Plan,
    Ruling,
)
from storystitch.stitcher.alignment.aligner import Aligner
from storystitch.stitcher.episode_cuts import (
    EpisodeSettings,
    episode_starts,
    gains,
    scene_numbers,
)
from storystitch.stitcher.episode_titles import titles
from storystitch.stitcher.matching.candidates import CandidateSettings
from storystitch.stitcher.matching.mention_pairs import Mentions
from storystitch.stitcher.matching.scoring import PairScorer, score
from storystitch.stitcher.mention_merging import merge_events
from storystitch.stitcher.parallels import (
    ParallelSettings,
    order_parallels,
    over_threshold,
    worth_listing,
)
from storystitch.stitcher.placing import PlacingSettings, positions
from storystitch.stitcher.reading_order import moments
from storystitch.stitcher.scene_affinity import affinity
from storystitch.stitcher.scene_openings import opening_odds
from storystitch.times.story_clock import story_clock

_LEAVE_THE_ORDER = ("date", "parallel")


class NarrativeModels(NamedTuple):
    encoder: Encoder
    aligner: Aligner
    scorer: PairScorer
    merges: Classifier
    openings: Classifier
    scenes: Classifier


@dataclass(frozen=True)
class NarrativeSettings:
    candidates: CandidateSettings = CandidateSettings()
    parallels: ParallelSettings = ParallelSettings()
    placing: PlacingSettings = PlacingSettings()
    episodes: EpisodeSettings = EpisodeSettings()

    @classmethod
    def of(cls, options: Options) -> Self:
        threshold = (options.threshold,) * 2 if options.threshold else ParallelSettings.threshold
        return cls(
            parallels=ParallelSettings(threshold=threshold, lead=options.lead),
            episodes=EpisodeSettings(detail=options.detail),
        )


def plan_narrative(
    fragments: Sequence[Fragment],
    given: Sequence[Ruling],
    models: NarrativeModels,
    settings: NarrativeSettings,
) -> Plan:
    return plan_with_moves(partial(_in_order, models, settings), fragments, given, "narrative")


def _in_order(
    models: NarrativeModels,
    settings: NarrativeSettings,
    fragments: Sequence[Fragment],
    given: Sequence[Ruling],
) -> Plan:
    rulings = settle(fragments, given, "narrative")
    tellings = included(rulings)
    passages = Passages.of(tellings, models.encoder)
    bearing = [one for one in rulings.holding if one.correction.kind not in _LEAVE_THE_ORDER]
    arranged = memory.held(
        "arrangement",
        (memory.content(fragments), passages.key, bearing, settings),
        partial(_arrange, passages, rulings, models, settings),
    )
    with titles(passages, settings.parallels.lead) as title:
        plan = assemble(
            arranged.graph,
            arranged.merges,
            rulings,
            path=arranged.path,
            starts=arranged.starts,
            title=title,
            lead=settings.parallels.lead,
            parallels=arranged.parallels,
        )
    return with_times(plan, story_clock(tellings, ruled_times(rulings), stated=False))


class _Arrangement(NamedTuple):
    graph: EventGraph[MentionRef]
    merges: list[Merge]
    path: list[MentionRef]
    starts: list[int]
    parallels: list[Parallel]


def _arrange(
    passages: Passages, rulings: Rulings, models: NarrativeModels, settings: NarrativeSettings
) -> _Arrangement:
    """Match, merge, order and cut."""
    found, belief = score(passages, models.aligner, models.scorer, settings.candidates)
    ties = order_parallels(found, belief, rulings, settings.parallels)
    likely = over_threshold(found, ties, settings.parallels)
    opening = memory.kept(
        "openings", passages.key, np.ndarray, partial(opening_odds, passages, models.openings)
    )
    position = positions(passages, ties, likely, opening, settings.placing)
    position = beside_their_targets(position, passages, rulings)

    order = np.argsort(position, kind="stable")
    gain = gains(affinity(passages, order, found.scenes, opening, models.scenes), settings.episodes)
    scene = scene_numbers(passages, gain, order, opening, settings.episodes)
    matches = worth_listing(found, likely, scene, settings.parallels)
    position += scene * (np.ptp(position) + 1)

    place = dict(zip(passages.refs, position, strict=True))
    graph = unmerged(rulings.fragments, passages.tellings, place)
    merges = rulings.impose(graph)
    merges += merge_events(
        graph, Mentions.of(passages), matches, models.merges, min(settings.parallels.threshold)
    )
    reading = moments(graph, passages, position)
    return _Arrangement(
        graph,
        merges,
        path=[event for moment in reading for event in moment.events],
        starts=episode_starts(reading, gain, settings.episodes),
        parallels=[as_parallel(passages, match) for match in matches],
    )


def included(rulings: Rulings) -> list[Fragment]:
    """Return the tellings without their excluded passages."""
    tellings = [one for one in without(rulings.fragments, rulings.excluded) if one.passages]
    if not tellings:
        raise InputError("No passage is left to stitch. Undo an exclusion, or add a fragment.")
    return tellings


def unmerged(
    fragments: Sequence[Fragment],
    tellings: Sequence[Fragment],
    position: Mapping[PassageRef, float],
    loose: Container[MentionRef] = (),
) -> EventGraph[MentionRef]:
    """Return each telling as a chain of lone mentions. Excluded and `loose` ones are in none."""
    refs = [ref for fragment in fragments for ref, _ in fragment.mentions()]
    refs.sort(key=lambda ref: position.get(ref.passage_ref, 0))
    chains = ((ref for ref, _ in one.mentions() if ref not in loose) for one in tellings)
    return EventGraph(refs, chain_steps(chains))


def as_parallel(passages: Passages, match: Match) -> Parallel:
    a, b = sorted((passages.refs[match.a], passages.refs[match.b]))
    return Parallel(a, b, match.confidence, match.conflict, match.confirmed)
