"""The story as one continuous reading, in the tellings' own words."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from storystitch.export.excerpts import Excerpt
from storystitch.export.storyline import main_events, witnesses
from storystitch.export.synopsis import Echo, Section, citations
from storystitch.model import MentionRef, Timeline


@dataclass(frozen=True, slots=True)
class Line:
    excerpt: Excerpt
    also: tuple[Excerpt, ...] = ()
    """What it stands for in the other tellings, fullest first."""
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
    def conflicts(self) -> list[str]:
        return citations(echo.home for line in self.lines for echo in line.conflicts)


def reading(timeline: Timeline, section: Section) -> list[Paragraph]:
    """Tell an episode from its fullest telling, adding what only the others have."""
    size: Counter[str] = Counter()
    for excerpt in section.excerpts:
        size[excerpt.telling] += len(excerpt.text)
    rank = {telling: n for n, (telling, _) in enumerate(size.most_common())}
    if timeline.kind == "news":
        lines = _news_lines(timeline, section)
    else:
        lines = _narrative_lines(section, rank)

    runs: list[list[Line]] = []
    for _, from_one_telling in groupby(lines, lambda line: line.excerpt.telling):
        for n, line in enumerate(from_one_telling):
            if n == 0 or line.guessed:
                runs.append([])
            runs[-1].append(line)
    has_base = timeline.kind == "narrative"
    return [Paragraph(tuple(run), has_base and rank[run[0].excerpt.telling] > 0) for run in runs]


def _narrative_lines(section: Section, rank: dict[str, int]) -> list[Line]:
    lines = []
    for row in section.rows:
        chosen: set[Excerpt] = set()
        for excerpt in sorted(row.excerpts, key=lambda excerpt: rank[excerpt.telling]):
            if not _says_as_much(chosen.intersection(section.links[excerpt]), excerpt):
                chosen.add(excerpt)
        conflicts = [e for cell in row.echoes.values() for e in cell if e.parallel.conflict]
        for n, excerpt in enumerate(sorted(chosen, key=_story_order)):
            partners = section.links[excerpt].keys() - chosen
            others = sorted(partners, key=lambda e: (rank[e.telling], e.index, e.start))
            own = (e for e in conflicts if excerpt.ref in (e.parallel.a, e.parallel.b))
            lines.append(Line(excerpt, tuple(others), row.guessed and n == 0, tuple(own)))
    return lines


def _says_as_much(partners: Iterable[Excerpt], excerpt: Excerpt) -> bool:
    """A passage over twice as long as its partners has matter of its own, so it is read too."""
    return 2 * sum(len(partner.text) for partner in partners) > len(excerpt.text)


def _news_lines(timeline: Timeline, section: Section) -> list[Line]:
    """Give each main event one sentence that tells it, and no sentence twice in an episode."""
    telling: dict[MentionRef, Excerpt] = {m: e for e in section.excerpts for m in e.mentions}
    lines: list[Line] = []
    told: set[Excerpt] = set()
    for event in main_events(section.events):
        reports = list(dict.fromkeys(telling[ref] for ref in witnesses(timeline, event)))
        if told.isdisjoint(reports):
            best = reports[0]
            told.add(best)
            others = tuple(report for report in reports if report.telling != best.telling)
            lines.append(Line(best, others, section.guessed and not lines))
    return lines


def _story_order(excerpt: Excerpt) -> tuple[int, str, int]:
    return excerpt.middle, excerpt.telling, excerpt.index
