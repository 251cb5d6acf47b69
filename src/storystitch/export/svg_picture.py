"""The whole story in one picture: a line for each telling, joining and parting from the others.

A long story wraps like a musical score, into systems that each repeat the tellings' names.
"""

import math
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

import networkx as nx
from rich.cells import cell_len

from storystitch.export.edition import Edition
from storystitch.export.synopsis import Section
from storystitch.export.templating import environment
from storystitch.model import PassageRef, Span
from storystitch.support.display import one_line

COLOURS = (
    *("#2f6fae", "#c2562b", "#2f8a5b", "#8f56b0", "#a97d10", "#1c8b9c"),
    *("#c0447c", "#6c8524", "#6563c9", "#96664a", "#63798a", "#cc3f3f"),
)
WIDTH = 1100
_LONGEST_NAME = 24
_MOST_LINES = 24
_MOST_COLUMNS = 150
_CHARACTER_WIDTH = 6.6
_CAPTION_LINE = 14
_STRAND_GAP = 4.5
_ROOM_TO_CURVE = 60

_Sides = Sequence[Sequence[PassageRef | Span]]


@dataclass(frozen=True, slots=True)
class Column:
    section: Section
    x: float
    numbered: bool
    caption: list[str]
    conflicts: list[_Sides]
    disputes: list[_Sides]


@dataclass(frozen=True, slots=True)
class Strand:
    telling: str
    lane: float
    path: str


@dataclass(frozen=True, slots=True)
class System:
    top: float
    height: float
    columns: list[Column]
    strands: list[Strand]


@dataclass(frozen=True, slots=True)
class Picture:
    systems: list[System]
    left: float
    column_width: float
    height: float
    undrawn: int
    """How many tellings were too slight to get one of the lines."""
    width: int = WIDTH
    longest_name: int = _LONGEST_NAME


def render(edition: Edition) -> bytes:
    template = environment().get_template("picture.svg")
    numbers = edition.timeline.columns
    return template.render(
        edition=edition, picture=draw(edition), numbers=numbers, colours=COLOURS
    ).encode()


def draw(edition: Edition) -> Picture:
    sections = edition.episodes
    reach = Counter(telling for section in sections for telling in section.tellings)
    widest = dict(reach.most_common(_MOST_LINES))
    # Tellings that enter together tend to stay together, so this order makes few crossings.
    drawn = [telling for telling in reach if telling in widest]
    name_length = max((cell_len(one_line(telling)) for telling in drawn), default=0)
    left = min(name_length, _LONGEST_NAME) * _CHARACTER_WIDTH * 1.1 + 18
    episodes = max(len(sections), 1)
    per_system = math.ceil(episodes / math.ceil(episodes / _MOST_COLUMNS))
    column_width = (WIDTH - left - 12) / per_system
    lane_gap = 28 if len(drawn) <= 7 and per_system == episodes else 17

    systems = []
    top = 0.0
    for first in range(0, len(sections), per_system):
        columns = list(_columns(edition, sections[first : first + per_system], left, column_width))
        systems.append(_system(columns, column_width, drawn, lane_gap, top))
        top += systems[-1].height + 8
    return Picture(systems, left, column_width, top, len(reach) - len(drawn))


def _columns(
    edition: Edition, sections: Sequence[Section], left: float, width: float
) -> Iterator[Column]:
    step = 1 if width >= 19 else 5 if width >= 9 else 10
    letters = int((width - 8) / _CHARACTER_WIDTH * 1.1)
    for n, section in enumerate(sections):
        title = one_line(section.title)
        room = letters * len(title) // (cell_len(title) or 1)  # A Chinese character takes two.
        caption = textwrap.wrap(title, room, max_lines=3, placeholder="…") if letters > 10 else []
        echoes = (echo for row in section.rows for cell in row.echoes.values() for echo in cell)
        crossing = dict.fromkeys(echo.parallel for echo in echoes if echo.parallel.conflict)
        conflicts: list[_Sides] = [([one.a], [one.b]) for one in crossing]
        taken = {number for one in section.excerpts for number, _ in edition.agreements.stands(one)}
        disputes: list[_Sides] = [edition.timeline.differences[k].variants for k in sorted(taken)]
        numbered = (section.number or 0) % step == 0
        yield Column(section, left + n * width, numbered, caption, conflicts, disputes)


def _system(
    columns: list[Column], width: float, drawn: Sequence[str], lane_gap: float, top: float
) -> System:
    present = {telling for column in columns for telling in column.section.tellings}
    tellings = [telling for telling in drawn if telling in present]
    head = 34 + _CAPTION_LINE * max(len(column.caption) for column in columns)
    lanes = {telling: head + n * lane_gap for n, telling in enumerate(tellings)}
    heights = [_heights(column.section, lanes, lane_gap) for column in columns]
    strands = [
        Strand(telling, lane, _path([at.get(telling) for at in heights], lane, columns[0].x, width))
        for telling, lane in lanes.items()
    ]
    lowest = max([head, *lanes.values(), *(y for at in heights for y in at.values())])
    return System(top, lowest + 22, columns, strands)


def _heights(section: Section, lanes: Mapping[str, float], lane_gap: float) -> dict[str, float]:
    """Bundle the tellings that share something here, midway between their lanes."""
    meeting: nx.Graph[str] = nx.Graph((a.telling, b.telling) for a, b in section.links.edges)
    meeting.add_nodes_from(section.tellings)
    bundles = [
        sorted(members, key=lanes.__getitem__)
        for component in nx.connected_components(meeting)
        if (members := component & lanes.keys())
    ]
    heights: dict[str, float] = {}
    free_from = -math.inf
    for middle, bundle in sorted((fmean(lanes[t] for t in bundle), bundle) for bundle in bundles):
        first = max(middle - (len(bundle) - 1) * _STRAND_GAP / 2, free_from)
        heights |= {telling: first + n * _STRAND_GAP for n, telling in enumerate(bundle)}
        free_from = heights[bundle[-1]] + lane_gap * 0.7
    return heights


def _path(heights: Sequence[float | None], lane: float, left: float, width: float) -> str:
    """Run level through each column, bend between them, and break where the telling is silent."""
    bend = min(width * 0.35, 34)
    steps = []
    for told, run in groupby(enumerate(heights), lambda column: column[1] is not None):
        if not told:
            continue
        levels = [(left + n * width, y) for n, y in run if y is not None]
        # In narrow columns, curving out of the lane and back would be a tangle of hooks.
        first, last = (lane, lane) if width >= _ROOM_TO_CURVE else (levels[0][1], levels[-1][1])
        x, y = levels[0][0] + 2, first
        steps.append(f"M{x:.1f} {y:.1f}")
        for start, level in levels:
            steps.append(_bend(x, y, start + bend, level))
            x, y = start + width - bend, level
            steps.append(f"H{x:.1f}")
        steps.append(_bend(x, y, x + bend - 2, last))
    return "".join(steps)


def _bend(x0: float, y0: float, x1: float, y1: float) -> str:
    halfway = (x0 + x1) / 2
    return f"C{halfway:.1f} {y0:.1f} {halfway:.1f} {y1:.1f} {x1:.1f} {y1:.1f}"
