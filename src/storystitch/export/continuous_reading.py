"""The story as one continuous reading, in the tellings' own words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from storystitch.export.agreements import Agreements
from storystitch.export.excerpts import Excerpt
from storystitch.export.news_highlights import main_events, witnesses
from storystitch.export.synopsis import DOUBTFUL_BELOW, Echo, Section, citations
from storystitch.export.whole_sentences import Sentence, Sentences
from storystitch.model import MentionRef, PassageRef, TimelineData
from storystitch.support.display import listed

ASIDE = "What the other tellings add"
_FEW_INTERRUPTIONS = 6
_READABLE_STRETCH = 200  # Characters.
_LOYALTY = 2  # Among loose retellings, another must be this much fuller to take over the story.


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
    """It is not from the telling that leads the episode."""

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


@dataclass(frozen=True, slots=True)
class Reading:
    """An episode. It has no paragraph if all its text is in sentences that a neighbour reads."""

    section: Section
    paragraphs: list[Paragraph]
    asides: Sequence[Paragraph] = ()
    """What the others add, telling by telling, where weaving it in would shuffle the story."""
    sentences: Sequence[Sentence] = ()
    """All that a narrative's paragraphs were chosen from, in story order."""

    @property
    def elsewhere(self) -> str:
        """What to say in place of any paragraph."""
        if self.paragraphs:
            return ""
        return f"Told within {listed(self.section.citations)}, which another episode has whole."


def readings(
    timeline: TimelineData, sections: Sequence[Section], agreements: Agreements
) -> list[Reading]:
    """Tell each episode from one telling, with what the others add or dispute."""
    if timeline.kind == "news":
        by_episode = ((one, _news_lines(timeline, one, agreements)) for one in sections)
        return [
            Reading(one, _paragraphs(([line] for line in lines), None)) for one, lines in by_episode
        ]
    narrator = _Narrator(timeline, sections, agreements)
    woven = list(narrator.tell(apart=False))
    # Witnesses do add to one another, however little they share, and two voices are no shuffle.
    retold = timeline.kind == "narrative" and len(timeline.fragments) > 2 and _shuffled(woven)
    return list(narrator.tell(apart=True)) if retold else woven


def _paragraphs(sentences: Iterable[list[Line]], lead: str | None) -> list[Paragraph]:
    runs: list[list[Line]] = []
    open_to = None
    for lines in sentences:
        # A disputed sentence stands alone, or its neighbours' support would seem to be its own.
        telling, disputed = lines[0].excerpt.telling, any(line.against for line in lines)
        if telling != open_to or lines[0].guessed or disputed:
            runs.append([])
        runs[-1] += lines
        open_to = None if disputed else telling
    return [Paragraph(tuple(run), lead not in (None, run[0].excerpt.telling)) for run in runs]


class _Narrator:
    """Reads episodes in turn, remembering what it has read."""

    def __init__(
        self, timeline: TimelineData, sections: Sequence[Section], agreements: Agreements
    ) -> None:
        self._agreements = agreements
        self._sections, self._sentences = sections, Sentences(timeline, sections)
        whole = self._sentences.whole
        self._partners: dict[Excerpt, dict[Excerpt, float]] = defaultdict(dict)
        self._conflicts: dict[PassageRef, list[Echo]] = defaultdict(list)
        for section in sections:
            for a, b, weight in section.links.to_directed(as_view=True).edges(data="weight"):
                known = self._partners[whole[a]]
                known[whole[b]] = max(weight, known.get(whole[b], 0))
            for echo in (e for row in section.rows for cell in row.echoes.values() for e in cell):
                if (parallel := echo.parallel).conflict:
                    here = parallel.b if echo.home.ref == parallel.a else parallel.a
                    self._conflicts[here].append(echo)
        self._read: set[Excerpt] = set()

    def tell(self, *, apart: bool) -> Iterator[Reading]:
        """Weave in what the others add, or else set it `apart` and keep to one voice."""
        self._read.clear()
        lead = None
        for section in self._sections:
            sentences = list(self._sentences.of(section))
            rank = _ranks(sentences, favoured=lead if apart else None)
            lead = next(iter(rank), lead)
            by_rank = sorted(sentences, key=lambda one: rank[one.telling])
            for one in by_rank:
                if one.telling == lead or any(map(self._adds, one.passages)):
                    self._read.update(one.passages)
            paragraphs = _paragraphs(
                (
                    [
                        self._line(passage, rank, guessed=one.guessed and n == 0 and not apart)
                        for n, passage in enumerate(one.passages)
                    ]
                    for one in (by_rank if apart else sentences)
                    if one.passages[0] in self._read
                ),
                lead,
            )
            main = [one for one in paragraphs if not (apart and one.added)]
            yield Reading(section, main, paragraphs[len(main) :], sentences)

    def _sure_partners(self, one: Excerpt) -> set[Excerpt]:
        """A doubtful match must not take a passage out of the reading."""
        return {other for other, weight in self._partners[one].items() if weight >= DOUBTFUL_BELOW}

    def _adds(self, one: Excerpt) -> bool:
        partners, stands = self._sure_partners(one) & self._read, self._agreements.stands
        unheard = set(stands(one)).difference(*map(stands, partners))
        return bool(unheard) or not _says_as_much(partners, one)

    def _line(self, one: Excerpt, rank: dict[str, int], *, guessed: bool) -> Line:
        linked = sorted(
            self._partners[one], key=lambda e: (rank.get(e.telling, len(rank)), e.index, e.start)
        )
        against = tuple(self._agreements.opponents(one, linked))
        unread = self._sure_partners(one).difference(against) - self._read
        verdicts = {e: self._agreements.between(one.ref, e.ref) for e in linked if e in unread}
        also = tuple(e for e, verdict in verdicts.items() if verdict == "agrees")
        related = tuple(e for e in verdicts if e not in also)
        return Line(one, also, related, against, guessed, tuple(self._conflicts[one.ref]))


def _ranks(sentences: Iterable[Sentence], favoured: str | None) -> dict[str, int]:
    size: Counter[str] = Counter()
    for one in (passage for sentence in sentences for passage in sentence.passages):
        size[one.telling] += len(one.text) * (_LOYALTY if one.telling == favoured else 1)
    return {telling: n for n, (telling, _) in enumerate(size.most_common())}


def _shuffled(woven: Sequence[Reading]) -> bool:
    """Tell whether the leading voice seldom gets far, in the episodes where it has company."""
    shared = (one for one in woven if len(one.section.tellings) > 1)
    paragraphs = [paragraph for one in shared for paragraph in one.paragraphs]
    interruptions = sum(one.added for one in paragraphs)
    led = sum(len(line.excerpt.text) for one in paragraphs if not one.added for line in one.lines)
    return interruptions > max(_FEW_INTERRUPTIONS, led / _READABLE_STRETCH)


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
