"""A timeline prepared for reading: what the page, the documents and the terminal all draw on."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from storystitch.export import digest_entries
from storystitch.export.agreements import Agreements
from storystitch.export.chronology_rows import Happening, happenings
from storystitch.export.continuous_reading import Reading, readings
from storystitch.export.date_wording import date_as_told
from storystitch.export.disputes import Dispute, disputes
from storystitch.export.marking import Mark
from storystitch.export.news_highlights import (
    attribution,
    development,
    figures,
    main_events,
    weight,
)
from storystitch.export.ruling_notes import RulingNote, ruling_notes
from storystitch.export.synopsis import Row, Section, synopsis
from storystitch.export.writing import Writing
from storystitch.model import (
    Agreement,
    Event,
    MentionRef,
    Motif,
    Parallel,
    PassageRef,
    PlotLink,
    TimelineData,
)
from storystitch.support.citations import cite_in, side_by_side
from storystitch.support.display import count, listed, one_line, shorten, some_of

_VERDICTS: dict[Agreement, str] = {
    "differs": "Differ",
    "agrees": "Agree",
    "related": "Only related",
}
_MOST_PAIRS = 6


@dataclass(frozen=True)
class Edition:
    timeline: TimelineData
    name: str | None = None
    """The story's name, where it has one."""
    motifs: Sequence[Motif] | None = None
    """The user's own rows for the motif table, in place of the episodes."""
    top: int | None = None
    """How many lines the digest is to have, in place of those that are listed."""

    @property
    def title(self) -> str:
        tellings = [fragment.name for fragment in self.timeline.fragments]
        return self.name or f"The story in {listed(tellings, most=3)}"

    def cite(self, ref: PassageRef | MentionRef) -> str:
        return cite_in(self.timeline, ref)

    def ends(self, parallel: Parallel) -> list[PassageRef]:
        return side_by_side(self.timeline, (parallel.a, parallel.b))

    @property
    def news(self) -> bool:
        return self.timeline.kind == "news"

    @property
    def testimony(self) -> bool:
        return self.timeline.kind == "testimony"

    @property
    def summary(self) -> str:
        timeline = self.timeline
        shared = sum(len(tellings(event)) > 1 for event in timeline.events)
        return (
            f"{count(len(timeline.fragments), 'article' if self.news else 'telling')}, "
            f"{count(len(timeline.episodes), 'episode')}, {count(len(timeline.events), 'event')}, "
            f"{shared:,} of them {'told by' if self.news else 'matched in'} more than one."
        ) + _tally(timeline.parallels)

    @property
    def provenance(self) -> str:
        applied = len(self.timeline.corrections) - len(self.timeline.suspended)
        return provenance(self.timeline.settings, applied)

    @property
    def warnings(self) -> list[str]:
        """The timeline's notices, and the corrections that no longer apply."""
        return [
            *self.timeline.notices,
            *(
                f"The correction “{s.correction}” is suspended: {s.reason}"
                for s in self.timeline.suspended
            ),
        ]

    @cached_property
    def writing(self) -> dict[str, Writing]:
        return {fragment.name: Writing.of(fragment) for fragment in self.timeline.fragments}

    @cached_property
    def digest(self) -> list[digest_entries.Entry]:
        return digest_entries.entries(self.timeline, self.top)

    @property
    def digest_summary(self) -> str:
        return digest_entries.summary(self.timeline, self.digest)

    @cached_property
    def sections(self) -> list[Section]:
        return synopsis(self.timeline)

    @cached_property
    def episodes(self) -> list[Section]:
        """The sections that are on the timeline."""
        return self.sections[: len(self.timeline.episodes)]

    @cached_property
    def reading(self) -> list[Reading]:
        return readings(self.timeline, self.episodes, self.agreements)

    @cached_property
    def rulings(self) -> list[RulingNote]:
        return ruling_notes(self.timeline)

    @cached_property
    def agreements(self) -> Agreements:
        return Agreements(self.timeline, (e for section in self.sections for e in section.excerpts))

    @cached_property
    def happenings(self) -> list[Happening]:
        return happenings(self.timeline, self.agreements, self.differences)

    @cached_property
    def differences(self) -> list[Dispute]:
        return disputes(self.timeline)

    @cached_property
    def disputed(self) -> set[str]:
        """The ids of the events on which the tellings differ."""
        return {id for difference in self.timeline.differences for id in difference.events}

    @cached_property
    def conflicts(self) -> list[str]:
        """Each disagreement on order, in a sentence."""
        timeline = self.timeline
        said = [
            f"{self.cite(a)} and {self.cite(b)} tell the same moment in different places: "
            f"“{shorten(timeline.passage(a).text, 60)}”"
            for a, b in (
                self.ends(parallel) for parallel in timeline.parallels if parallel.conflict
            )
        ]
        return said + [self.plot_conflict(link) for link in timeline.plot_links if link.conflict]

    @cached_property
    def differing(self) -> dict[PassageRef, list[Mark]]:
        """The words to mark in each passage, numbered as in `differences`."""
        marks: dict[PassageRef, list[Mark]] = {}
        for number, difference in enumerate(self.timeline.differences):
            for span in (span for variant in difference.variants for span in variant):
                marks.setdefault(span.passage_ref, []).append(Mark(span.start, span.end, number))
        return marks

    @property
    def apparatus(self) -> dict[str, list[str]]:
        """The notes that close a document, by heading."""
        unplaced = [f"{e.label} [{self.cite(e.mentions[0])}]" for e in self.timeline.unplaced]
        notes = {
            "Where the tellings differ": list(map(str, self.differences)),
            "Where they disagree on order": self.conflicts,
            "Events not on the timeline": unplaced,
            "Corrections": [one.in_words(self.timeline) for one in self.rulings],
        }
        return {title: items for title, items in notes.items() if items}

    def notes(self, row: Row) -> list[str]:
        """What a row of a printed synopsis cannot show by its layout."""
        notes = ["Order guessed."] * row.guessed
        for verdict, pairs in self.verdicts(row).items():
            notes.append(f"{_VERDICTS[verdict]}: {some_of(pairs, _MOST_PAIRS)}.")
        for echo in (echo for cell in row.echoes.values() for echo in cell):
            relation = "Out of order" if echo.parallel.conflict else "Parallel elsewhere"
            where = f"{echo.home.citation} ({echo.parallel.agreement})"
            notes.append(f"{relation}: {where} “{one_line(echo.home.text)}”")
        return notes

    def verdicts(self, row: Row) -> dict[Agreement, list[str]]:
        """A row's parallels, by their agreement: side by side is not yet support."""
        pairs: dict[Agreement, list[str]] = {verdict: [] for verdict in _VERDICTS}
        for one in row.parallels:
            pairs[one.agreement].append(" with ".join(map(self.cite, self.ends(one))))
        return {verdict: cited for verdict, cited in pairs.items() if cited}

    def developments(self, section: Section) -> list[str]:
        """The main events of a news episode, in words."""
        if not self.news or section.number is None:
            return []
        return [self.event_in_words(event) for event in main_events(section.events)]

    def event_in_words(self, event: Event) -> str:
        part = development(event)
        facts = [
            date_as_told(part),
            "climax" * part.climax,
            "background" * part.background,
            attribution(self.timeline, event),
            count(part.sources, "source"),
        ]
        sentences = [f"{event.label} ({'; '.join(filter(None, facts))})."]
        for tally in figures(event).values():
            sentences.append(f"Figures: {'; '.join(f'{t.text} ({t.source})' for t in tally)}.")
        for relation, related in self.relations(event).items():
            sentences.append(f"{relation}: {listed([f'“{e.label}”' for e in related], most=3)}.")
        return " ".join(sentences)

    def relations(self, event: Event) -> dict[str, list[Event]]:
        """An event's causes, consequences and related events, weightiest first, by name."""
        part = development(event)
        return {
            relation: sorted((self.events[id] for id in ids), key=weight, reverse=True)
            for relation, ids in (
                ("Because of", part.causes),
                ("Led to", part.consequences),
                ("Related to", part.related),
            )
            if ids
        }

    def plot_conflict(self, link: PlotLink) -> str:
        cause, effect = (link.source, link.target)[:: 1 if link.type == "rising" else -1]
        return (
            f"{self.cite(cause)} has “{self.timeline.mention(cause).text}” lead to "
            f"“{self.timeline.mention(effect).text}”, but dates or other reports reverse them."
        )

    @cached_property
    def events(self) -> dict[str, Event]:
        """Placed or not, by id."""
        return {event.id: event for event in (*self.timeline.events, *self.timeline.unplaced)}


def provenance(settings: Mapping[str, object], corrections: int) -> str:
    said = {name: _setting(value) for name, value in sorted(settings.items())}
    product = f"storystitch {said.pop('version', '')}".rstrip()
    listing = "; ".join(f"{name}: {value}" for name, value in said.items())
    return f"Made with {product} and {count(corrections, 'correction')}. Settings: {listing}."


def tellings(event: Event) -> list[str]:
    return list(dict.fromkeys(ref.fragment for ref in event.mentions))


def _tally(parallels: Sequence[Parallel]) -> str:
    found = Counter(parallel.agreement for parallel in parallels)
    said = (f"{found[verdict]:,} {name.lower()}" for verdict, name in _VERDICTS.items())
    return f" Parallel passages: {', '.join(said)}." if parallels else ""


def _setting(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {_setting(item)}" for name, item in sorted(value.items()))
    if value is None:
        return "unset"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
