"""Story fragment stitching as published: Algorithm 1, over single event mentions."""

from collections.abc import Sequence
from dataclasses import replace

from storystitch.errors import InputError
from storystitch.graph.assembly import assemble
from storystitch.graph.event_graph import EventGraph, chain_steps
from storystitch.graph.rulings import Rulings
from storystitch.model import Fragment, Mention, Merge, Options, Plan, Ruling, Suspended
from storystitch.stitcher.paper.algorithm import best_path, merge_most_similar
from storystitch.stitcher.paper.bert import BERT
from storystitch.stitcher.paper.event_vectors import Terms, inner_products

__all__ = ["BERT", "plan_story"]

_MOST_MENTIONS = 20_000
_NO_CORRECTIONS = "The paper method runs as published, without corrections. Use the default method."


def plan_story(fragments: Sequence[Fragment], given: Sequence[Ruling], options: Options) -> Plan:
    branches = [[ref for ref, m in fragment.mentions() if is_plot(m)] for fragment in fragments]
    nodes = [ref for branch in branches for ref in branch]
    if not 0 < len(nodes) <= _MOST_MENTIONS:
        raise InputError(
            f"The paper method compares every two mentions, and takes from 1 to {_MOST_MENTIONS:,}."
            f" This story has {len(nodes):,}. Use the default method."
        )
    terms = Terms(fragments)
    threshold = options.threshold or terms.threshold()
    everything = [ref for fragment in fragments for ref, _ in fragment.mentions()]
    graph = EventGraph(everything, chain_steps(branches))
    products = inner_products(fragments, nodes, terms, options)
    merges = [
        Merge(a, b, round(min(similarity, 1), 3))
        for a, b, similarity in merge_most_similar(graph, nodes, products, threshold)
    ]
    path = best_path(graph, nodes)
    suspended = [Suspended(ruling.correction, _NO_CORRECTIONS) for ruling in given]
    plan = assemble(
        graph,
        merges,
        Rulings(fragments, "narrative", suspended=suspended),
        path=path,
        starts=range(len(path)),
        title=lambda events: events[0].label,
    )
    placed = sum(len(graph.members(ref)) for ref in path)
    notice = (
        f"The paper method merged at a similarity of {threshold:.2f} or more, and keeps one path: "
        f"{placed} of {len(everything)} mentions."
    )
    return replace(plan, timeline=replace(plan.timeline, notices=(notice,)))


def is_plot(mention: Mention) -> bool:
    """The paper leaves out verbs that only report speech, and has no node for a whole passage."""
    return not mention.reporting and mention.form != "passage"
