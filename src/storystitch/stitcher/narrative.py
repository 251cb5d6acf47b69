"""The default method: parallels, then the events inside them, then order and episodes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from storystitch.encoder import Encoder
from storystitch.errors import InputError
from storystitch.model import Fragment, MentionRef, Options, Parallel, PassageRef, Plan, Ruling
from storystitch.stitcher.assembly import assemble
from storystitch.stitcher.episodes import cut_into_scenes
from storystitch.stitcher.graph import EventGraph, chain_steps
from storystitch.stitcher.matches import Match
from storystitch.stitcher.matching.candidates import find_candidates
from storystitch.stitcher.matching.mentions import Mentions
from storystitch.stitcher.matching.openings import opening_odds
from storystitch.stitcher.matching.passages import Passages
from storystitch.stitcher.matching.scoring import score
from storystitch.stitcher.matching.weights import Weights, shipped_weights
from storystitch.stitcher.merging import merge_events
from storystitch.stitcher.ordering import moments
from storystitch.stitcher.parallels import choose_parallels
from storystitch.stitcher.placing import positions
from storystitch.stitcher.rulings import settle
from storystitch.stitcher.titles import title

THRESHOLD = 0.25


def plan_story(
    fragments: Sequence[Fragment],
    given: Sequence[Ruling],
    options: Options,
    encoder: Encoder,
    weights: Weights | None = None,
) -> Plan:
    weights = weights or shipped_weights()
    threshold = options.threshold or THRESHOLD
    rulings = settle(fragments, given, "narrative")
    tellings = without(fragments, rulings.excluded)
    passages = Passages(tellings, encoder)
    lead = next((n for n, telling in enumerate(tellings) if telling.name == options.lead), None)

    pairs = find_candidates(passages)
    belief = score(pairs, weights.parallels)
    matches = choose_parallels(pairs, belief, rulings, threshold=threshold, lead=lead)

    opening = opening_odds(passages, weights.openings)
    position = positions(passages, matches, opening)
    graph = _unmerged(fragments, tellings, dict(zip(passages.refs, position, strict=True)))
    merges = rulings.impose(graph)
    merges += merge_events(graph, Mentions(passages), matches, weights.merges, threshold=threshold)

    reading = moments(graph, passages, position)
    in_order = [(match.a, match.b) for match in matches if match.in_order]
    scenes = cut_into_scenes(
        passages, [one.rows for one in reading], in_order, opening, options.detail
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


def without(fragments: Sequence[Fragment], excluded: set[PassageRef]) -> list[Fragment]:
    """Return the fragments that still have passages once the excluded ones are taken out."""
    left = [
        replace(fragment, passages=kept)
        for fragment in fragments
        if (kept := tuple(p for p in fragment.passages if (fragment.name, p.id) not in excluded))
    ]
    if not left:
        raise InputError("No passage is left to stitch. Undo an exclusion, or add a fragment.")
    return left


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
