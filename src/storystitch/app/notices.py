"""Plain explanations for a timeline in which tellings did not meet."""

from itertools import pairwise

import networkx as nx

from storystitch.model import TimelineData


def notices(timeline: TimelineData) -> list[str]:
    names = [fragment.name for fragment in timeline.fragments]
    if len(names) == 1:
        return [
            f"{names[0]} is the only fragment, so there was nothing to stitch it to. "
            "Add another telling of the same story."
        ]
    meetings = nx.empty_graph(names)
    meetings.add_edges_from((one.a.fragment, one.b.fragment) for one in timeline.parallels)
    for event in (*timeline.events, *timeline.unplaced):
        meetings.add_edges_from(pairwise(ref.fragment for ref in event.mentions))
    groups = sorted(map(sorted, nx.connected_components(meetings)), key=lambda g: (-len(g), g))
    if len(groups) == len(names):
        return [
            "No two fragments were found to share an event, so none were merged. If they do tell "
            "one story, lower the threshold, or link two passages yourself."
        ]
    return [
        f"{' and '.join(group)} {'shares' if len(group) == 1 else 'share'} no event with the other "
        "fragments, so nothing they tell fixes the order between them."
        for group in groups[1:]
    ]
