"""First-hand accounts: put each in the order it happened, then stitch them on one axis of time."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from storystitch.graph.assembly import assemble
from storystitch.graph.event_times import order_by_time, ruled_times, with_times
from storystitch.graph.impossible_corrections import settle
from storystitch.graph.moves import beside_their_targets, plan_with_moves
from storystitch.graph.passages import Passages
from storystitch.graph.rulings import Rulings
from storystitch.model import Fragment, Merge, Passage, PassageRef, Plan, Ruling
from storystitch.stitcher.conflicts import ConflictSettings, sort_out_conflicts
from storystitch.stitcher.episode_cuts import episode_starts, gains
from storystitch.stitcher.episode_titles import titles
from storystitch.stitcher.matching.candidates import Candidates
from storystitch.stitcher.matching.scoring import score
from storystitch.stitcher.narrative import (
    NarrativeModels,
    NarrativeSettings,
    as_parallel,
    included,
    unmerged,
)
from storystitch.stitcher.parallels import order_parallels, over_threshold
from storystitch.stitcher.reading_order import moments
from storystitch.stitcher.scene_affinity import affinity
from storystitch.stitcher.scene_openings import opening_odds
from storystitch.stitcher.witnesses.answers import understood
from storystitch.stitcher.witnesses.back_references import back_references, before_their_referents
from storystitch.stitcher.witnesses.clock_order import by_own_times
from storystitch.stitcher.witnesses.common_axis import AxisSettings, place_on_axis
from storystitch.stitcher.witnesses.delays import delayed
from storystitch.stitcher.witnesses.departures import DepartureSettings, Step, departures
from storystitch.stitcher.witnesses.own_acts import Witnesses
from storystitch.stitcher.witnesses.reordering import as_happened, heeding
from storystitch.stitcher.witnesses.resemblance import Resemblance
from storystitch.stitcher.witnesses.same_moment import (
    Evidence,
    MomentSettings,
    same_moment,
    same_scene,
    twins_of,
)
from storystitch.stitcher.witnesses.shared_events import merge_shared
from storystitch.stitcher.witnesses.stated_order import counted_order
from storystitch.times.story_clock import StoryClock, story_clock
from storystitch.times.unread_dates import unread_dates


@dataclass(frozen=True)
class WitnessSettings:
    narrative: NarrativeSettings = field(default_factory=NarrativeSettings)
    departures: DepartureSettings = DepartureSettings()
    axis: AxisSettings = AxisSettings()
    moments: MomentSettings = MomentSettings()
    slack: float = 0.1  # A stretch is out of order if it falls back by this share of the story.
    merge: float = 0.6  # A shared event says that a witness attests it, so it must be likely.
    conflicts: ConflictSettings = ConflictSettings(sure=MomentSettings.sure)


def plan_testimony(
    fragments: Sequence[Fragment],
    given: Sequence[Ruling],
    models: NarrativeModels,
    settings: WitnessSettings,
) -> Plan:
    ruled = Rulings(fragments, "testimony", list(given))
    stitch = _Stitch.of(ruled, models, settings)
    # A link does not say which of its two sides is told out of order, so it moves neither.
    _, (passages, belief, _, axis) = stitch.align(included(ruled), stitch.steps)
    twins = twins_of(belief, settings.moments)
    retold, displaced = as_happened(
        fragments, passages, axis.position, twins, stitch.steps, settings.slack
    )
    retold, pointing = before_their_referents(retold, stitch.references)
    retold, timed = by_own_times(retold, stitch.clock)
    chosen, displaced = heeding(given, fragments, retold, displaced | pointing | timed)
    stitch = replace(stitch, displaced=displaced)
    return plan_with_moves(stitch, fragments, given, "testimony", chosen, displaced)


def first_alignment(
    accounts: Sequence[Fragment], models: NarrativeModels, settings: WitnessSettings
) -> Evidence:
    """Return what is known of the accounts in their text order, for fitting."""
    stitch = _Stitch.of(Rulings(accounts, "testimony", []), models, settings)
    return stitch.align(accounts, stitch.steps)[1]


@dataclass(frozen=True)
class _Stitch:
    """Plans accounts whose passages stand in the order in which they happened."""

    heard: Mapping[PassageRef, Passage]
    steps: Mapping[PassageRef, Step]
    clock: StoryClock
    references: Sequence[Merge]
    models: NarrativeModels
    settings: WitnessSettings
    displaced: Set[PassageRef] = frozenset()

    @classmethod
    def of(cls, rulings: Rulings, models: NarrativeModels, settings: WitnessSettings) -> Self:
        accounts = included(rulings)
        return cls(
            {PassageRef(one.name, p.id): p for one in accounts for p in understood(one)},
            departures(accounts, settings.departures),
            story_clock(accounts, ruled_times(rulings)),
            list(back_references(accounts)),
            models,
            settings,
        )

    def __call__(self, fragments: Sequence[Fragment], given: Sequence[Ruling]) -> Plan:
        models, settings, clock = self.models, self.settings.narrative, self.clock
        rulings = settle(fragments, given, "testimony")
        accounts, witnesses = included(rulings), Witnesses(fragments)
        onward = {ref: Step(step.pace) for ref, step in self.steps.items()}
        found, evidence = self.align(accounts, onward, rulings)
        passages = evidence.passages

        belief = same_moment(found.pairs, evidence, clock, self.settings.moments)
        belief *= witnesses.may_be_parallel(found.pairs)
        twins = twins_of(evidence.belief, self.settings.moments)
        position = delayed(evidence.axis.position, passages, clock, twins)
        delay = position - evidence.axis.position
        # A match owes much to place, so it does not outlast a delay of one side.
        belief *= np.abs(delay[found.pairs.a] - delay[found.pairs.b]) <= self.settings.slack
        ties = order_parallels(found, belief, rulings, settings.parallels)
        likely = over_threshold(found, ties, settings.parallels)
        # A witness makes no claim on the order of a look back, or of a point cleared up later.
        aside = [ref in self.displaced or self.steps[ref].pace < 1 for ref in passages.refs]
        matches = [
            replace(one, conflict=False) if aside[one.a] or aside[one.b] else one
            for one in sort_out_conflicts(passages, likely, self.settings.conflicts)
        ]
        position = beside_their_targets(position, passages, rulings)
        order, opening = (
            np.argsort(position, kind="stable"),
            opening_odds(passages, models.openings),
        )
        near = affinity(passages, order, found.scenes, opening, models.scenes)
        gain = gains(same_scene(near, evidence, self.settings.moments), settings.episodes)

        place = dict(zip(passages.refs, position, strict=True))
        graph = unmerged(fragments, accounts, place, {merge.b for merge in self.references})
        merges = rulings.impose(graph)
        merges += [merge for merge in self.references if graph.merge(merge.a, merge.b)]
        least = max(self.settings.merge, min(settings.parallels.threshold))
        merges += merge_shared(graph, passages, matches, witnesses, clock, models.merges, least)
        order_by_time(graph, clock)

        reading = moments(graph, passages, position)
        named = Passages.of(list(map(witnesses.named, accounts)), models.encoder)
        with titles(named, settings.parallels.lead) as title:
            plan = assemble(
                graph,
                merges,
                rulings,
                path=[event for moment in reading for event in moment.events],
                starts=episode_starts(reading, gain, settings.episodes),
                title=title,
                parallels=[as_parallel(passages, match) for match in matches],
                finish=witnesses.labelled,
            )
        notices = (*plan.timeline.notices, *unread_dates(accounts, clock))
        plan = replace(plan, timeline=replace(plan.timeline, notices=notices))
        return with_times(plan, clock, accounts)

    def align(
        self,
        accounts: Sequence[Fragment],
        steps: Mapping[PassageRef, Step],
        rulings: Rulings | None = None,
    ) -> tuple[Candidates, Evidence]:
        understood_accounts = [
            replace(
                one, passages=tuple(self.heard[PassageRef(one.name, p.id)] for p in one.passages)
            )
            for one in accounts
        ]
        passages = Passages.of(understood_accounts, self.models.encoder)
        found, scores = score(
            passages, self.models.aligner, self.models.scorer, self.settings.narrative.candidates
        )
        upper = found.pairs.matrix(scores).tolil()
        # "The first shot" is much like "the third shot", and would be matched with it.
        for rows in map(sorted, counted_order(passages)):
            upper[*rows] = 0
        ruled = (rulings.pairs("unlink"), rulings.pairs("link")) if rulings else ()
        for certainty, pairs in enumerate(ruled):
            for a, b in pairs:
                ends = [passages.index.get(side.passages[0], -1) for side in (a, b)]
                if min(ends) >= 0:
                    upper[min(ends), max(ends)] = certainty
        belief, resemblance = (upper + upper.T).tocsr(), Resemblance.of(passages)
        axis = place_on_axis(passages, resemblance, belief, steps, self.clock, self.settings.axis)
        return found, Evidence(passages, belief, resemblance, axis)
