"""The motif table: episodes or the user's motifs down, tellings across, and what each has there."""

import re
from collections.abc import Iterator, Sequence

import networkx as nx

from storystitch.export.edition import Edition
from storystitch.export.excerpts import Excerpt
from storystitch.export.printed_table import ABSENT, UNSURE, Cell, Table, citing
from storystitch.export.synopsis import DOUBTFUL_BELOW, Section
from storystitch.model import Motif, Span, TimelineData
from storystitch.support.display import in_context, one_line, shorten

_MOST_PARTICULARS = 3
_QUOTED = 60
_AROUND = 24
_QUOTATION_MARKS = "\"'“”‘’"


def table(edition: Edition) -> Table:
    tellings = [fragment.name for fragment in edition.timeline.fragments]
    if edition.motifs is None:
        rows = [(one.heading, dict(_in_episode(edition, one))) for one in edition.episodes]
        key = (
            "A cell with no sign means that the telling has the scene, if not all that its title "
            "says. It gives the telling's side of a difference, or else quotes a few of its words."
        )
        signs = {
            UNSURE: "the passage may belong here, but no sure match bears that out.",
            ABSENT: "no passage of the telling was placed here.",
        }
    else:
        rows = [(one.text, dict(_sighted(edition.timeline, one))) for one in edition.motifs]
        key = "A passage that is quoted with no sign has all the words of the motif."
        signs = {
            UNSURE: "this passage comes nearest, and may tell something else. Read it to decide.",
            ABSENT: "no passage comes near. The telling may still have it in other words.",
        }
    lines = [
        [Cell(heading), *(cells.get(name, Cell(sign=ABSENT)) for name in tellings)]
        for heading, cells in rows
    ]
    corner = "Episode" if edition.motifs is None else "Motif"
    return Table("Motifs", [corner, *tellings], lines, key, signs)


def _sighted(timeline: TimelineData, motif: Motif) -> Iterator[tuple[str, Cell]]:
    for sighting in motif.sightings:
        at = sighting.at
        quoted = "".join(in_context(timeline.passage(at).text, at.start, at.end, _AROUND))
        sign = None if sighting.sure else UNSURE
        yield at.fragment, Cell(_in_quotes(quoted), citing(timeline, at), sign)


def _in_episode(edition: Edition, section: Section) -> Iterator[tuple[str, Cell]]:
    """A row is read as "each telling has what the title says", so cells stay near the title."""
    timeline, title = edition.timeline, _words(section.title)
    titular = max(section.excerpts, key=lambda one: (len(title & _words(one.text)), -len(one.text)))
    sure = nx.Graph(
        (a.telling, b.telling)
        for a, b, weight in section.links.edges(data="weight")
        if weight >= DOUBTFUL_BELOW
    )
    sure.add_node(titular.telling)
    present = nx.node_connected_component(sure, titular.telling)

    def nearness(one: Excerpt) -> tuple[bool, float, float, int]:
        links = {other: link["weight"] for other, link in section.links[one].items()}
        shared = len(title & _words(one.text))
        return one is titular, links.get(titular, 0), sum(links.values()), shared

    for telling in section.tellings:
        own = [one for one in section.excerpts if one.telling == telling]
        sign = None if telling in present else UNSURE
        if taken := _particulars(edition, own):
            cited = citing(timeline, *dict.fromkeys(span.passage_ref for span in taken.values()))
            yield telling, Cell("; ".join(taken), cited, sign, stressed=True)
        else:
            best = max(own, key=nearness)
            yield telling, Cell(_quoted(timeline, best, title), citing(timeline, best.ref), sign)
    echoes = (echo for row in section.rows for cell in row.echoes.values() for echo in cell)
    for echo in sorted(echoes, key=lambda echo: echo.parallel.confidence):  # The surest stays.
        if (home := echo.home).telling not in section.tellings:
            said = f"{_quoted(timeline, home, title)}, told elsewhere"
            yield home.telling, Cell(said, citing(timeline, home.ref), UNSURE)


def _particulars(edition: Edition, own: Sequence[Excerpt]) -> dict[str, Span]:
    """Return a telling's words in the weightiest differences that it has a side in here."""
    stands = {
        stand: span for one in own[::-1] for stand, span in edition.agreements.stands(one).items()
    }
    spans = (stands[stand] for stand in sorted(stands)[:_MOST_PARTICULARS])
    return {one_line(edition.timeline.words(span)): span for span in spans}


def _quoted(timeline: TimelineData, excerpt: Excerpt, title: set[str]) -> str:
    """Quote from the start of the clause that is most like the title."""

    def opening(ref: Span) -> int:
        """From its subject, so as not to lose who acts, or a "not"."""
        roles = timeline.mention(ref).roles
        subjects = [
            r.start for r in roles if r.label in ("agent", "patient") and r.end <= ref.start
        ]
        return max(max(subjects, default=0) - excerpt.start, 0)

    starts = sorted({0, *map(opening, excerpt.mentions)})
    quotes = ("…" * bool(start) + shorten(excerpt.text[start:], _QUOTED) for start in starts)
    return _in_quotes(max(quotes, key=lambda quote: len(title & _words(quote))))


def _in_quotes(text: str) -> str:
    return f"“{one_line(text).strip(_QUOTATION_MARKS)}”"


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
