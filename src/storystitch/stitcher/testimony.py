"""First-hand accounts: put each in the order it happened, then stitch them on one axis of time."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import NamedTuple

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
from storystitch.stitcher.episode_titles import Titles
from storystitch.stitcher.matching.candidates import Candidates, find_candidates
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
from storystitch.stitcher.witnesses.common_axis import Axis, AxisSettings, place_on_axis
from storystitch.stitcher.witnesses.departures import DepartureSettings, Step, departures
from storystitch.stitcher.witnesses.own_acts import Witnesses
from storystitch.stitcher.witnesses.reordering import as_happened, heeding
from storystitch.stitcher.witnesses.resemblance import Resemblance
from storystitch.stitcher.witnesses.same_moment import (
    MomentSettings,
    same_moment,
    side_by_side,
    twins_of,
)
from storystitch.stitcher.witnesses.shared_events import merge_shared
from storystitch.support.vectors import Vectors
from storystitch.times.story_clock import StoryClock, story_clock


@dataclass(frozen=True)
class WitnessSettings:
    narrative: NarrativeSettings = field(default_factory=NarrativeSettings)
    departures: DepartureSettings = DepartureSettings()
    axis: AxisSettings = AxisSettings()
    moments: MomentSettings = MomentSettings()
    slack: float = 0.1  # A stretch is out of order if it falls back by this share of the story.
    conflicts: ConflictSettings = ConflictSettings(sure=MomentSettings.sure)


class _Aligned(NamedTuple):
    passages: Passages
    found: Candidates
    belief: Vectors
    resemblance: Resemblance
    axis: Axis


def plan_testimony(
    fragments: Sequence[Fragment],
    given: Sequence[Ruling],
    models: NarrativeModels,
    settings: WitnessSettings,
) -> Plan:
    ruled = Rulings(fragments, "testimony", list(given))
    accounts = included(ruled)
    clock = story_clock(accounts, ruled_times(ruled))
    steps = departures(accounts, settings.departures)
    heard = {PassageRef(one.name, p.id): p for one in accounts for p in understood(one)}
    stitch = _Stitch(heard, steps, clock, list(back_references(accounts)), models, settings)

    # A link does not say which of its two sides is told out of order, so it moves neither.
    unruled = Rulings(fragments, "testimony", [])
    passages, found, belief, _, axis = stitch.align(accounts, unruled, steps)
    twins = twins_of(found.pairs, belief, settings.moments)
    retold, displaced = as_happened(
        fragments, passages, axis.position, twins, steps, settings.slack
    )
    retold, pointing = before_their_referents(retold, stitch.references)
    retold, timed = by_own_times(retold, clock)
    chosen, displaced = heeding(given, fragments, retold, displaced | pointing | timed)
    stitch = replace(stitch, displaced=displaced)
    return plan_with_moves(stitch, fragments, given, "testimony", chosen, displaced)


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

    def __call__(self, fragments: Sequence[Fragment], given: Sequence[Ruling]) -> Plan:
        models, settings, clock = self.models, self.settings.narrative, self.clock
        rulings = settle(fragments, given, "testimony")
        accounts, witnesses = included(rulings), Witnesses(rulings.passages)
        onward = {ref: Step(step.pace) for ref, step in self.steps.items()}
        passages, found, belief, resemblance, axis = self.align(accounts, rulings, onward)

        belief = same_moment(found.pairs, belief, resemblance, axis, clock, self.settings.moments)
        belief *= witnesses.may_be_parallel(found.pairs)
        ties = order_parallels(found, belief, rulings, settings.parallels)
        likely = over_threshold(found, ties, settings.parallels)
        matches = [
            one
            for one in sort_out_conflicts(passages, likely, self.settings.conflicts)
            # A witness makes no claim on the order of a passage that was placed by a guess.
            if not one.conflict
            or self.displaced.isdisjoint(passages.refs[n] for n in (one.a, one.b))
        ]
        position = beside_their_targets(axis.position, passages, rulings)

        place = dict(zip(passages.refs, position, strict=True))
        graph = unmerged(fragments, accounts, place, {merge.b for merge in self.references})
        merges = rulings.impose(graph)
        merges += [merge for merge in self.references if graph.merge(merge.a, merge.b)]
        least = min(settings.parallels.threshold)
        merges += merge_shared(graph, passages, matches, witnesses, clock, models.merges, least)
        order_by_time(graph, clock)

        reading = moments(graph, passages, position)
        order = np.array([row for moment in reading for row in moment.rows])
        together = side_by_side(axis, order, passages.telling)
        opening = opening_odds(passages, models.openings)
        gain = gains(affinity(passages, order, together, opening, models.scenes), settings.episodes)
        plan = assemble(
            graph,
            merges,
            rulings,
            path=[event for moment in reading for event in moment.events],
            starts=episode_starts(reading, gain, settings.episodes),
            title=Titles(Passages(list(map(witnesses.named, accounts)), models.encoder)),
            parallels=[as_parallel(passages, match) for match in matches],
            finish=witnesses.labelled,
        )
        return with_times(plan, clock, accounts)

    def align(
        self, accounts: Sequence[Fragment], rulings: Rulings, steps: Mapping[PassageRef, Step]
    ) -> _Aligned:
        understood_accounts = [
            replace(
                one, passages=tuple(self.heard[PassageRef(one.name, p.id)] for p in one.passages)
            )
            for one in accounts
        ]
        passages = Passages(understood_accounts, self.models.encoder)
        found = find_candidates(passages, self.models.aligner, self.settings.narrative.candidates)
        belief, resemblance = self.models.scorer(found), Resemblance.of(passages)
        upper = found.pairs.matrix(belief).tolil()
        for certainty, ruled in enumerate((rulings.pairs("unlink"), rulings.pairs("link"))):
            for a, b in ruled:
                ends = [passages.index.get(side.passages[0], -1) for side in (a, b)]
                if min(ends) >= 0:
                    upper[min(ends), max(ends)] = certainty
        evidence = (upper + upper.T).tocsr()
        axis = place_on_axis(passages, resemblance, evidence, steps, self.clock, self.settings.axis)
        return _Aligned(passages, found, belief, resemblance, axis)
