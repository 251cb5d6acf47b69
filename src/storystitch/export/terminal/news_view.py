"""News in the terminal: each episode's main events."""

from collections.abc import Sequence

from storystitch.export.edition import Edition, tellings
from storystitch.export.news_highlights import (
    Count,
    attribution,
    development,
    figures,
    main_events,
    witnesses,
)
from storystitch.export.terminal.blocks import GAP, Block, Blocks, Style, heading, line
from storystitch.export.terminal.frame import episode_heading
from storystitch.export.timing_wording import when
from storystitch.model import Event
from storystitch.support.display import count, listed

_PER_EPISODE = 5
_PER_BACKGROUND = 2
_MOST_TALLIES = 3


def story(edition: Edition) -> Blocks:
    for section in edition.episodes:
        yield GAP
        background = all(development(event).background for event in section.events)
        yield episode_heading(section, ("(background)" * background, "dim"))
        shown = main_events(section.events, _PER_BACKGROUND if background else _PER_EPISODE)
        for event in shown:
            yield _event(edition, event)
            if not background:
                yield from _details(edition, event)
        if minor := len(section.events) - len(shown):
            yield line((f"and {count(minor, 'lesser event')}", "dim"), indent=4)


def _event(edition: Edition, event: Event) -> Block:
    part = development(event)
    others = f" and {count(part.sources - 1, 'other source')}" if part.sources > 1 else ""
    said_by = attribution(edition.timeline, event)
    return line(
        (event.label, "bold" if part.climax else ""),
        ("★ climax" * part.climax, Style.DOUBT),
        (said_by and f"({said_by})", "italic"),
        ("✓" * event.confirmed, Style.CONFIRMED),
        (f"✓ {when(event)}, set by a person" if event.timing else "", Style.CONFIRMED),
        (f"[{edition.cite(witnesses(edition.timeline, event)[0])}{others}]", Style.SOURCE),
        indent=2,
        marker=("·", "dim"),
    )


def _details(edition: Edition, event: Event) -> Blocks:
    for tally in figures(event).values():
        if len(tally) > 1 or tally[0].text not in event.label:
            yield line(*_tally(tally), indent=6, marker=("#", "dim"))
    for relation, related in edition.relations(event).items():
        labels = list(dict.fromkeys(f"“{other.label}”" for other in related))
        yield line((f"{relation.lower()} {listed(labels, most=2)}", "dim"), indent=6)


def _tally(tally: Sequence[Count]) -> list[tuple[str, str]]:
    parts: list[tuple[str, str]] = []
    for value in tally:
        parts += [
            ("·" if parts else "", "dim"),
            (value.text, Style.CLASH),
            (f"[{value.source}]", Style.SOURCE),
        ]
    return parts


def gains(edition: Edition) -> Blocks:
    yield from heading("What no single article says")
    events = edition.timeline.events
    for fragment in edition.timeline.fragments:
        told = [event for event in events if fragment.name in tellings(event)]
        alone = main_events([event for event in told if len(tellings(event)) == 1], most=2)
        only = alone and f"It alone has {listed([f'“{event.label}”' for event in alone])}."
        share = f"reports {len(told)} of the {count(len(events), 'event')}."
        yield line((fragment.name, "bold"), share, only or "", indent=2)
    tallies = [tally for event in events for tally in figures(event).values() if len(tally) > 1]
    if tallies:
        yield GAP
        yield line("Figures that change from one report to the next:", indent=2)
    for tally in sorted(tallies, key=len, reverse=True)[:_MOST_TALLIES]:
        yield line(*_tally(tally), indent=4, marker=("#", "dim"))
