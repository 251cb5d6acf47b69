"""What all kinds of story print: the title, the outline, the list of events, and the caveats."""

from collections.abc import Iterable, Sequence

from storystitch.export.date_wording import period
from storystitch.export.disputes import Dispute
from storystitch.export.edition import Edition
from storystitch.export.synopsis import Section
from storystitch.export.terminal.blocks import GAP, Block, Blocks, Style, heading, line
from storystitch.export.timing_wording import when
from storystitch.model import Event, MentionRef
from storystitch.support.citations import cite, side_by_side
from storystitch.support.display import count, listed, percent, shorten

GUESSED = "?", Style.DOUBT
_MOST_LISTED = 10
_MOST_SIDES = 5


def opening(edition: Edition, summary: str | None = None) -> Blocks:
    yield line((edition.title, "bold"))
    yield line((summary or edition.summary, "dim"))
    for warning in edition.warnings:
        yield line((warning, Style.DOUBT), marker=("!", Style.DOUBT))


def episode_heading(section: Section, *after: tuple[str, str]) -> Block:
    days = period(section.events)
    return line(
        (days and f"{days}:", Style.SOURCE),
        (section.title, "bold"),
        ("? order guessed" * section.guessed, Style.DOUBT),
        ("✓" * section.confirmed, Style.CONFIRMED),
        *after,
        marker=(f"{section.number:>2}.", "bold"),
    )


def outline(edition: Edition) -> Blocks:
    yield GAP
    for section in edition.episodes:
        sources = section.tellings if edition.news else section.citations
        yield episode_heading(section, (f"[{listed(sources)}]", Style.SOURCE))


def events(edition: Edition) -> Blocks:
    for section in edition.episodes:
        yield GAP
        yield episode_heading(section)
        yield from (_event(edition, event) for event in section.events)
    if edition.timeline.unplaced:
        yield from heading("Not on the timeline")
        yield from (_event(edition, event) for event in edition.timeline.unplaced)


def _event(edition: Edition, event: Event) -> Block:
    told = (_mention(edition, ref) for ref in side_by_side(edition.timeline, event.mentions))
    return line(
        (when(event), Style.SOURCE),
        event.label,
        (f"[{'; '.join(told)}]", Style.SOURCE),
        ("" if event.confidence is None else percent(event.confidence), "dim"),
        ("✓" * event.confirmed, Style.CONFIRMED),
        ("≠" * (event.id in edition.disputed), Style.CLASH),
        indent=2,
        marker=GUESSED if event.guessed else ("·", "dim"),
    )


def _mention(edition: Edition, ref: MentionRef) -> str:
    """A locator may cover several sentences, so the id is given too, for corrections."""
    locator = edition.timeline.passage(ref).locator
    address = f"{cite(ref)}@{ref.start}" + (
        f" ({locator})" if locator not in (None, ref.passage) else ""
    )
    return f"{address} “{shorten(edition.timeline.mention(ref).text, 30)}”"


def closing(edition: Edition) -> Blocks:
    yield from _list("Where the tellings differ", [_difference(d) for d in edition.differences])
    conflicts = [[line(said, indent=2, marker=("⇅", Style.CLASH))] for said in edition.conflicts]
    yield from _list("Where they disagree on order", conflicts)
    if left_out := _left_out(edition):
        yield GAP
        yield line((left_out, "dim"))
    if any(row.guessed for section in edition.episodes for row in section.rows):
        yield GAP
        yield line(("marks a guess: the sources leave that order open.", "dim"), marker=GUESSED)


def _list(title: str, items: Sequence[Iterable[Block]]) -> Blocks:
    if items:
        yield from heading(title)
    for item in items[:_MOST_LISTED]:
        yield from item
    if len(items) > _MOST_LISTED:
        rest = f"and {len(items) - _MOST_LISTED:,} more, which the page and the JSON list"
        yield line((rest, "dim"), indent=4)


def _difference(dispute: Dispute) -> Blocks:
    sure = ("✓", Style.CONFIRMED) if dispute.difference.confirmed else (dispute.sure, "dim")
    yield line(dispute.heading, sure, indent=2, marker=("≠", Style.CLASH))
    for side in dispute.sides[:_MOST_SIDES]:
        yield line((side.quoted, "dim"), (f"[{side.sources}]", Style.SOURCE), indent=6)
    if rest := dispute.sides[_MOST_SIDES:]:
        yield line((f"and {count(len(rest), 'more side')}", "dim"), indent=6)


def _left_out(edition: Edition) -> str:
    passages = sum(len(section.excerpts) for section in edition.sections if not section.number)
    unplaced = len(edition.timeline.unplaced)
    if not passages and not unplaced:
        return ""
    return (
        f"Not on the timeline: {count(unplaced, 'event')}, and {count(passages, 'whole passage')}. "
        "The events come last in `--view events`."
    )
