"""The lines of a digest in words: when, what, and on whose report."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from storystitch.corrections import References
from storystitch.export.date_wording import date_in_words
from storystitch.model import DigestLine, Fragment, PassageRef, Span, TimelineData
from storystitch.support.display import count, one_line
from storystitch.support.outlets import link_to, outlet_of

# A digest is for print, so it spells out what the denser views cut short.
_MONTHS = {
    name[:3]: name
    for name in (
        *("January", "February", "March", "April", "May", "June", "July"),
        *("August", "September", "October", "November", "December"),
    )
}


class Source(NamedTuple):
    """An article that tells a development."""

    told: PassageRef
    outlet: str
    issue: str
    """What tells it from the outlet's other articles in the story, if there are any."""
    url: str | None


class Run(NamedTuple):
    """Some words, which are a link if they have an address."""

    text: str
    url: str | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    line: DigestLine
    statement: str
    reference: str
    """The quoted passage, as a correction takes it."""
    sources: Sequence[Source]
    """The quoted article first."""
    locator: str | None = None
    """Of the quoted passage, unless that is its id."""

    @property
    def citation(self) -> str:
        return self.reference + (f" ({self.locator})" if self.locator else "")

    @property
    def when(self) -> str:
        words = " ".join(_MONTHS.get(word, word) for word in date_in_words(self.line.date).split())
        return f"by {words}" if words and self.line.dating == "reported" else words or "undated"

    @property
    def note(self) -> str:
        marks = {
            "plan or forecast": self.line.prospective,
            "date set by a person": self.line.dating == "corrected",
        }
        return "; ".join(mark for mark, holds in marks.items() if holds)

    @property
    def credit(self) -> list[Run]:
        """Each outlet once, as in "Gull (2 Jun 2009, 5 Jun 2009); Herald"."""
        return list(_joined((runs for _, runs in self.credits), "; "))

    @property
    def credits(self) -> list[tuple[list[Source], list[Run]]]:
        by_outlet = defaultdict(list)
        for source in self.sources:
            by_outlet[source.outlet].append(source)
        return [(sources, list(_credit(sources))) for sources in by_outlet.values()]


def entries(timeline: TimelineData, top: int | None = None) -> list[Entry]:
    """Return the lines that are listed, or else the `top` that matter most, in date order."""
    if not timeline.digest:
        return []
    references, imprints = References(timeline.fragments), _imprints(timeline.fragments)
    return [
        Entry(
            line,
            _statement(timeline, line.quote),
            references.write(line.quote.passage_ref),
            [Source(ref, *imprints[ref.fragment]) for ref in line.tellings],
            None if quoted.locator == quoted.id else quoted.locator,
        )
        for line, quoted in ((one, timeline.passage(one.quote)) for one in timeline.digest)
        if (line.listed if top is None else line.rank <= top)
    ]


def summary(timeline: TimelineData, shown: Sequence[Entry]) -> str:
    articles = count(len(timeline.fragments), "article")
    if not shown:
        return f"No development was found to list in {articles}."
    developments = count(len(shown), "development")
    said = f"{developments} from {articles}. The outlet named first is quoted."
    if any(one.line.date and one.line.dating == "reported" for one in shown):
        said += " “By” marks the date of the report, where no source gives the day."
    return said


def _statement(timeline: TimelineData, quote: Span) -> str:
    """An ellipsis shows where a sentence was cut."""
    cut_short = quote.end < len(timeline.passage(quote.passage_ref).text)
    return "…" * bool(quote.start) + one_line(timeline.words(quote)) + "…" * cut_short


def _imprints(fragments: Sequence[Fragment]) -> dict[str, tuple[str, str, str | None]]:
    """Return each article's outlet, issue and address, by its name."""
    outlets = {fragment.name: one_line(outlet_of(fragment)) for fragment in fragments}
    articles = Counter(outlets.values())
    that_day = Counter((outlets[fragment.name], fragment.date) for fragment in fragments)
    seen: Counter[tuple[str, str | None]] = Counter()
    imprints = {}
    for fragment in fragments:
        outlet = outlets[fragment.name]
        seen[key := (outlet, fragment.date)] += 1
        issue = (date_in_words(fragment.date) or "undated") if articles[outlet] > 1 else ""
        number = f" no. {seen[key]}" if that_day[key] > 1 else ""
        imprints[fragment.name] = outlet, issue + number, link_to(fragment)
    return imprints


def _credit(articles: Sequence[Source]) -> list[Run]:
    first = articles[0]
    if len(articles) == 1:
        return [Run(first.outlet + (first.issue and f" ({first.issue})"), first.url)]
    issues = _joined(([Run(one.issue, one.url)] for one in articles), ", ")
    return [Run(f"{first.outlet} ("), *issues, Run(")")]


def _joined(groups: Iterable[Sequence[Run]], separator: str) -> Iterator[Run]:
    for n, group in enumerate(groups):
        if n:
            yield Run(separator)
        yield from group
