"""The story as one continuous reading, in the tellings' own words."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from storystitch.export.agreements import Agreements
from storystitch.export.excerpts import Excerpt
from storystitch.export.news_highlights import main_events, witnesses
from storystitch.export.synopsis import DOUBTFUL_BELOW, Echo, Section, citations
from storystitch.model import MentionRef, TimelineData


@dataclass(frozen=True, slots=True)
class Line:
    excerpt: Excerpt
    also: tuple[Excerpt, ...] = ()
    """What it stands for in the other tellings, which agree with it. Fullest first."""
    related: tuple[Excerpt, ...] = ()
    """Partners that are not read either, but are not known to agree: a reader must compare."""
    against: tuple[Excerpt, ...] = ()
    """What takes another side in one of its differences."""
    guessed: bool = False
    conflicts: tuple[Echo, ...] = ()


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Consecutive lines from one telling."""

    lines: tuple[Line, ...]
    added: bool
    """It is not from the episode's fullest telling."""

    @property
    def telling(self) -> str:
        return self.lines[0].excerpt.telling

    @property
    def guessed(self) -> bool:
        return self.lines[0].guessed

    @property
    def citations(self) -> list[str]:
        return citations(line.excerpt for line in self.lines)

    @property
    def also(self) -> list[str]:
        return citations(excerpt for line in self.lines for excerpt in line.also)

    @property
    def related(self) -> list[str]:
        return citations(excerpt for line in self.lines for excerpt in line.related)

    @property
    def against(self) -> list[str]:
        return citations(excerpt for line in self.lines for excerpt in line.against)

    @property
    def conflicts(self) -> list[str]:
        return citations(echo.home for line in self.lines for echo in line.conflicts)


def reading(timeline: TimelineData, section: Section, agreements: Agreements) -> list[Paragraph]:
    """Tell an episode from its fullest telling, adding what the others add or dispute."""
    size: Counter[str] = Counter()
    for excerpt in section.excerpts:
        size[excerpt.telling] += len(excerpt.text)
    rank = {telling: n for n, (telling, _) in enumerate(size.most_common())}
    if timeline.kind == "news":
        lines = _news_lines(timeline, section, agreements)
    else:
        lines = _narrative_lines(section, rank, agreements)

    runs: list[list[Line]] = []
    for _, from_one_telling in groupby(lines, lambda line: line.excerpt.telling):
        for n, line in enumerate(from_one_telling):
            # A disputed line stands alone, or its neighbours' support would seem to be its own.
            if n == 0 or line.guessed or line.against or runs[-1][-1].against:
                runs.append([])
            runs[-1].append(line)
    has_base = timeline.kind != "news"
    return [Paragraph(tuple(run), has_base and rank[run[0].excerpt.telling] > 0) for run in runs]


def _narrative_lines(section: Section, rank: dict[str, int], agreements: Agreements) -> list[Line]:
    lines = []
    for row in section.rows:
        chosen: set[Excerpt] = set()
        for excerpt in sorted(row.excerpts, key=lambda excerpt: rank[excerpt.telling]):
            partners = _sure_partners(section, excerpt) & chosen
            unheard = set(agreements.stands(excerpt)).difference(*map(agreements.stands, partners))
            if unheard or not _says_as_much(partners, excerpt):
                chosen.add(excerpt)
        conflicts = [e for cell in row.echoes.values() for e in cell if e.parallel.conflict]
        for n, excerpt in enumerate(sorted(chosen, key=_story_order)):
            linked = sorted(
                section.links[excerpt], key=lambda e: (rank[e.telling], e.index, e.start)
            )
            against = tuple(agreements.opponents(excerpt, linked))
            unread = _sure_partners(section, excerpt).difference(chosen, against)
            verdicts = {e: agreements.between(excerpt.ref, e.ref) for e in linked if e in unread}
            also = tuple(e for e, verdict in verdicts.items() if verdict == "agrees")
            related = tuple(e for e in verdicts if e not in also)
            own = (e for e in conflicts if excerpt.ref in (e.parallel.a, e.parallel.b))
            lines.append(Line(excerpt, also, related, against, row.guessed and n == 0, tuple(own)))
    return lines


def _sure_partners(section: Section, excerpt: Excerpt) -> set[Excerpt]:
    """A doubtful match must not take a passage out of the reading."""
    return {e for e, link in section.links[excerpt].items() if link["weight"] >= DOUBTFUL_BELOW}


def _says_as_much(partners: Iterable[Excerpt], excerpt: Excerpt) -> bool:
    """A passage over twice as long as its partners has matter of its own, so it is read too."""
    return 2 * sum(len(partner.text) for partner in partners) > len(excerpt.text)


def _news_lines(timeline: TimelineData, section: Section, agreements: Agreements) -> list[Line]:
    """Give each main event one sentence that tells it, and no sentence twice in an episode."""
    telling: dict[MentionRef, Excerpt] = {m: e for e in section.excerpts for m in e.mentions}
    lines: list[Line] = []
    told: set[Excerpt] = set()
    for event in main_events(section.events):
        reports = list(dict.fromkeys(telling[ref] for ref in witnesses(timeline, event)))
        if told.isdisjoint(reports):
            best = reports[0]
            told.add(best)
            others = [report for report in reports if report.telling != best.telling]
            against = tuple(agreements.opponents(best, others))
            dissenting = {report.telling for report in against}
            also = tuple(report for report in others if report.telling not in dissenting)
            lines.append(Line(best, also, (), against, section.guessed and not lines))
    return lines


def _story_order(excerpt: Excerpt) -> tuple[int, int, int]:
    return excerpt.middle, excerpt.column, excerpt.index
