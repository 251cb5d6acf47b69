"""The default method: parallels, then the events inside them, then order and episodes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import NamedTuple, Self

from storystitch.errors import InputError
from storystitch.graph.assembly import assemble
from storystitch.graph.event_graph import EventGraph, chain_steps
from storystitch.graph.impossible_corrections import settle
from storystitch.graph.matches import Match
from storystitch.graph.passages import Passages, without
from storystitch.learned.protocols import Classifier, Encoder
from storystitch.model import Fragment, MentionRef, Options, Parallel, PassageRef, Plan, Ruling
from storystitch.stitcher.episode_cuts import EpisodeSettings, cut_into_scenes
from storystitch.stitcher.episode_titles import title
from storystitch.stitcher.matching.candidates import CandidateSettings, find_candidates
from storystitch.stitcher.matching.mention_pairs import Mentions
from storystitch.stitcher.matching.scoring import PairScorer
from storystitch.stitcher.mention_merging import merge_events
from storystitch.stitcher.parallels import ParallelSettings, choose_parallels
from storystitch.stitcher.placing import PlacingSettings, positions
from storystitch.stitcher.reading_order import moments
from storystitch.stitcher.scene_openings import opening_odds


class NarrativeModels(NamedTuple):
    encoder: Encoder
    scorer: PairScorer
    merges: Classifier
    openings: Classifier


@dataclass(frozen=True)
class NarrativeSettings:
    candidates: CandidateSettings = CandidateSettings()
    parallels: ParallelSettings = ParallelSettings()
    placing: PlacingSettings = PlacingSettings()
    episodes: EpisodeSettings = EpisodeSettings()

    @classmethod
    def of(cls, options: Options) -> Self:
        threshold = options.threshold or ParallelSettings.threshold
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
    rulings = settle(fragments, given, "narrative")
    tellings = [one for one in without(fragments, rulings.excluded) if one.passages]
    if not tellings:
        raise InputError("No passage is left to stitch. Undo an exclusion, or add a fragment.")
    passages = Passages(tellings, models.encoder)

    pairs = find_candidates(passages, settings.candidates)
    matches = choose_parallels(pairs, models.scorer(pairs), rulings, settings.parallels)
    opening = opening_odds(passages, models.openings)
    position = positions(passages, matches, opening, settings.placing)
    graph = _unmerged(fragments, tellings, dict(zip(passages.refs, position, strict=True)))
    merges = rulings.impose(graph)
    merges += merge_events(
        graph, Mentions(passages), matches, models.merges, settings.parallels.threshold
    )

    reading = moments(graph, passages, position)
    in_order = [(match.a, match.b) for match in matches if match.in_order]
    scenes = cut_into_scenes(
        passages, [one.rows for one in reading], in_order, opening, settings.episodes
    )
    offsets = [0, *accumulate(len(moment.events) for moment in reading)]
    return assemble(
        graph,
        merges,
        rulings,
        path=[event for moment in reading for event in moment.events],
        starts=[offsets[scene] for scene in scenes],
        title=partial(title, passages),
        parallels=[_parallel(passages, match) for match in matches],
    )


def _unmerged(
    fragments: Sequence[Fragment], tellings: Sequence[Fragment], position: dict[PassageRef, float]
) -> EventGraph[MentionRef]:
    """Return each telling as a chain of lone mentions. Excluded mentions are in no chain."""
    refs = [ref for fragment in fragments for ref, _ in fragment.mentions()]
    refs.sort(key=lambda ref: position.get(ref.passage_ref, 0))
    return EventGraph(refs, chain_steps((ref for ref, _ in one.mentions()) for one in tellings))


def _parallel(passages: Passages, match: Match) -> Parallel:
    a, b = sorted((passages.refs[match.a], passages.refs[match.b]))
    return Parallel(a, b, match.confidence, match.conflict, match.confirmed)
