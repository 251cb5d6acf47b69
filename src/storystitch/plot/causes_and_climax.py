"""From links between mentions to causes between events, the climax, and what has a place."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from storystitch.lang import en
from storystitch.model import MentionRef, PlotLink
from storystitch.plot.happenings import Happening
from storystitch.plot.mention_row import Row
from storystitch.plot.mention_table import MentionTable
from storystitch.plot.news_order import Step
from storystitch.plot.plot_links import LinkSettings
from storystitch.support.vectors import Indices


def step_of(link: PlotLink, event_of: Mapping[MentionRef, Happening]) -> Step:
    """Return the link's two events, the cause first."""
    source, target = event_of[link.source], event_of[link.target]
    return (source, target) if link.type == "rising" else (target, source)


def confident_steps(
    story: MentionTable,
    links: Sequence[PlotLink],
    event_of: Mapping[MentionRef, Happening],
    source_of: Indices,
    settings: LinkSettings = LinkSettings(),
) -> list[Step]:
    """Return the causes that one source is sure of or several suggest, the best supported first."""
    best: dict[Step, dict[int, float]] = defaultdict(dict)
    for link in links:
        source_row, target_row = story.ends_of(link)
        if target_row.sentence - source_row.sentence > 1:
            continue  # Far-apart mentions only repeat, by coreference, what near ones say.
        by_source = best[step_of(link, event_of)]
        source = int(source_of[source_row.article])
        by_source[source] = max(by_source.get(source, 0), link.confidence)
    support = {step: sum(by_source.values()) for step, by_source in best.items()}
    confident = [
        step
        for step, by_source in best.items()
        if max(by_source.values()) >= settings.confident
        or support[step] >= settings.corroborated + 2 * support.get((step[1], step[0]), 0)
    ]
    return sorted(confident, key=lambda step: (-support[step], step[0].members, step[1].members))


def is_told_as_fact(event: Happening) -> bool:
    """Mere speech, suppositions and standing facts are no part of what happened."""
    return event.mostly(*(row.eligible or row.is_public_act for row in event.rows)) and bool(
        event.date or not all(map(_is_timeless, event.rows))
    )


def with_a_place(events: Sequence[Happening], steps: Collection[Step]) -> list[Happening]:
    """Return the events that an article sets out to report, or that something ties to the story."""
    linked = {event for step in steps for event in step}
    return [
        event
        for event in events
        if is_told_as_fact(event)
        and (
            event.date
            or event.sources > 1
            or event in linked
            or event.figures
            or not event.rows[0].sentence
            or any(map(_is_main_report, event.rows))
        )
    ]


def article_climaxes(story: MentionTable) -> list[MentionRef]:
    """Return each article's first event: news opens with what matters most."""
    first = {row.article: row.ref for row in reversed(story.rows) if row.eligible}
    return [first[article] for article in sorted(first)]


def climax_of(
    events: Sequence[Happening], steps: Collection[Step], openings: Collection[MentionRef]
) -> Happening | None:
    """Return the event that most articles open with, or else that most of the plot turns on."""
    degrees: dict[Happening, int] = defaultdict(int)
    for cause, effect in steps:
        degrees[cause] += 2
        degrees[effect] += 1
    busiest = max(degrees.values(), default=1)

    def claim(event: Happening) -> tuple[int, float]:
        votes = min(sum(row.ref in openings for row in event.rows), event.sources)
        return votes if votes > 1 else 0, event.prominence * (2 + degrees[event] / busiest)

    return max(events, key=claim, default=None)


def _is_main_report(row: Row) -> bool:
    """The main verb of a sentence, telling of something that happened."""
    deed = row.report.event_class == "occurrence" or row.is_public_act
    happened = row.report.tense == "past" and deed
    return (
        happened
        and row.mention.form == "verb"
        and len(row.report.path) == 1
        and not row.mention.quoted
    )


def _is_timeless(row: Row) -> bool:
    lasting = row.mention.lemma in en.LASTING_VERBS or row.report.tag == "VBG"
    general = row.report.tense == "present" and row.sentence > 1 and not lasting
    return (general and not row.report.figures) or row.mention.mode == "supposed"
