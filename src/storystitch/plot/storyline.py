"""Articles in, one dated timeline out, with what led to what."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, Self

from storystitch.graph.assembly import assemble, event_id
from storystitch.graph.dated_by_ruling import passage_dates
from storystitch.graph.episode_rulings import Title
from storystitch.graph.event_graph import EventGraph
from storystitch.graph.impossible_corrections import settle
from storystitch.graph.rulings import Rulings
from storystitch.learned.protocols import Classifier, Encoder
from storystitch.model import (
    Development,
    Event,
    Fragment,
    MentionRef,
    Options,
    PassageRef,
    Plan,
    PlotLink,
    Ruling,
    Timing,
)
from storystitch.plot import article_likeness, causes_and_climax, news_merging
from storystitch.plot.article_likeness import CopySettings
from storystitch.plot.coreference import CoreferenceSettings
from storystitch.plot.expected_order import SlotSettings, expected_slots
from storystitch.plot.explanations import CauseSettings, explanations
from storystitch.plot.happenings import Happening, happening
from storystitch.plot.lateness import OrderClassifiers
from storystitch.plot.mention_table import MentionTable, boilerplate
from storystitch.plot.news_episodes import episode_starts
from storystitch.plot.news_order import Order, Step
from storystitch.plot.plot_links import LinkClassifiers, LinkSettings, plot_links
from storystitch.plot.ruled_events import given_a_place, with_ruled_dates
from storystitch.support.citations import cite
from storystitch.times import comparing
from storystitch.times.qualifiers import wording_of


class NewsModels(NamedTuple):
    encoder: Encoder
    coreference: Classifier
    links: LinkClassifiers
    order: OrderClassifiers


@dataclass(frozen=True)
class NewsSettings:
    coreference: CoreferenceSettings = CoreferenceSettings()
    copies: CopySettings = CopySettings()
    links: LinkSettings = LinkSettings()
    causes: CauseSettings = CauseSettings()
    slots: SlotSettings = SlotSettings()
    same_wording: float = 0.7  # Passages this alike that share an event are parallel.
    background: int = 30  # Days before the climax.
    detail: float = 1

    @classmethod
    def of(cls, options: Options) -> Self:
        threshold = options.threshold or CoreferenceSettings.threshold
        return cls(CoreferenceSettings(threshold), detail=options.detail)


def plan_news(
    fragments: Sequence[Fragment],
    rulings: Sequence[Ruling],
    models: NewsModels,
    settings: NewsSettings,
) -> Plan:
    settled = settle(fragments, rulings, "news")
    story = MentionTable(fragments, models.encoder, _left_out(settled))
    graph = EventGraph(ref for fragment in fragments for ref, _ in fragment.mentions())
    merges = news_merging.merge_events(
        story, graph, settled, models.coreference, settings.coreference
    )
    storyline = _Storyline(story, graph, settled, models, settings)
    headlines = tuple(storyline.headlines())
    plan = assemble(
        graph,
        merges,
        settled,
        path=[event.ref for event in storyline.path],
        starts=episode_starts(story, storyline.path, storyline.background, settings.detail),
        title=news_titles(headlines),
        parallels=news_merging.parallels(story, merges, settled, settings.same_wording),
        finish=storyline.finish,
    )
    timeline = replace(
        plan.timeline,
        plot_links=tuple(storyline.links),
        copies=storyline.copies(),
        notices=tuple(storyline.notices()),
    )
    return replace(plan, timeline=timeline, headlines=headlines)


def news_titles(headlines: Sequence[tuple[MentionRef, str]]) -> Title:
    """Return a function that names an episode for the event that it turns on."""
    rank = {ref: number for number, (ref, _) in enumerate(headlines)}

    def title(events: Sequence[Event]) -> str:
        return headlines[min(rank[m] for event in events for m in event.mentions if m in rank)][1]

    return title


def undated_news(plan: Plan) -> Plan:
    """Make news of articles that could only be stitched as a narrative."""

    def reported(events: Sequence[Event]) -> tuple[Event, ...]:
        return tuple(
            replace(one, development=Development(one.timing.date if one.timing else None))
            for one in events
        )

    told = plan.timeline
    episodes = tuple(replace(one, events=reported(one.events)) for one in told.episodes)
    news = replace(told, kind="news", episodes=episodes, unplaced=reported(told.unplaced))
    return replace(plan, timeline=news)


def _left_out(rulings: Rulings) -> set[PassageRef]:
    """Return what is excluded or not English, and boilerplate that no one marked or ruled on."""
    pairs = rulings.pairs("link") + rulings.pairs("before")
    named = {passage for pair in pairs for side in pair for passage in side.passages}
    named.update(passage for ruling in rulings.of("date") for passage in ruling.a.passages)
    marked = {ref for ref, passage in rulings.passages.items() if passage.marked}
    foreign = {one.name for one in rulings.fragments if not one.is_english}
    unread = {ref for ref in rulings.passages if ref.fragment in foreign}
    return rulings.excluded | unread | (boilerplate(rulings.fragments) - named - marked)


class _Storyline:
    """Links and orders the events of a merged graph, and adds the steps between them to it."""

    def __init__(
        self,
        story: MentionTable,
        graph: EventGraph[MentionRef],
        rulings: Rulings,
        models: NewsModels,
        settings: NewsSettings,
    ) -> None:
        self._story, self._graph, self._settings = story, graph, settings
        self._rulings = rulings
        self._source_of = article_likeness.sources(story.articles, settings.copies)
        groups = story.grouped(graph.events())
        events = [happening(story, members, self._source_of) for members in groups]
        events, self._corrected = with_ruled_dates(events, rulings)
        self._event_of = {row.ref: event for event in events for row in event.rows}
        links = plot_links(story, groups, models.links, settings.links)
        proposed = causes_and_climax.confident_steps(
            story, links, self._event_of, self._source_of, settings.links
        )

        wanted = set(causes_and_climax.with_a_place(events, proposed))
        wanted |= set(given_a_place(self._event_of, rulings, wanted))
        placed = [event for event in events if event in wanted]
        ruled = [(self._event_of[a], self._event_of[b]) for a, b in graph.steps]
        self._order = Order(placed, ruled, self._corrected)
        steps = [step for step in proposed if wanted.issuperset(step) and self._order.add(*step)]
        self._why = explanations(story, steps, links, self._event_of, settings.causes)
        self._openings = set(causes_and_climax.article_climaxes(story))
        self._establish(steps)
        self.links = list(self._judged(links, wanted))

        self._climax = causes_and_climax.climax_of(placed, steps, self._openings)
        self.path = self._order.path(
            expected_slots(story, events, self.links, models.order, settings.slots)
        )
        self.background = set(filter(self._is_background, placed))
        self._ids = {event: event_id(graph.members(event.ref)) for event in placed}

    def finish(self, event: Event) -> Event:
        own = self._event_of.get(event.mentions[0])
        if own is None:
            return replace(event, development=Development())
        times = [row.time for row in own.rows if row.time and own not in self._corrected]
        qualifier, zone = wording_of(own.date, times)
        inferred = own.is_dated_by_context and own not in self._corrected
        development = Development(
            date=own.date,
            qualifier=qualifier,
            zone=zone,
            inferred=inferred,
            sources=own.sources,
            figures=own.figures,
            causes=tuple(self._ids[cause] for cause in self._why.causes[own]),
            consequences=tuple(self._ids[effect] for effect in self._why.consequences[own]),
            related=tuple(self._ids[other] for other in self._why.related[own]),
            climax_of=tuple(row.ref.fragment for row in own.rows if row.ref in self._openings),
            climax=own is self._climax,
            background=own in self.background,
        )
        timing = Timing(own.date, "corrected") if own in self._corrected else None
        return replace(event, label=own.label, development=development, timing=timing)

    def headlines(self) -> Iterator[tuple[MentionRef, str]]:
        for one in sorted(self.path, key=lambda one: -one.prominence * one.fullness):
            yield one.ref, one.label[:1].upper() + one.label[1:]

    def copies(self) -> tuple[tuple[str, ...], ...]:
        groups = defaultdict(list)
        for article, source in zip(self._story.articles, self._source_of, strict=True):
            groups[source].append(article.name)
        return tuple(sorted(tuple(sorted(names)) for names in groups.values() if len(names) > 1))

    def notices(self) -> Iterator[str]:
        if not self.path:
            yield "No event was found that could be placed."
        elif not any(event.date for event in self.path):
            yield "No event has a date, so the order rests on plot links alone."
        for ref in passage_dates(self._rulings):
            if not self._rulings.passages[ref].mentions:
                yield f"{cite(ref)} names no event, so its date moves nothing on the timeline."
        for event in self._order.overruled:
            yield f"A correction puts “{event.label}” out of the order of its date, {event.date}."

    def _establish(self, causes: Sequence[Step]) -> None:
        """Add the NEXT edges: from each cause to its effect, and between dates."""
        for cause, effect in causes:
            self._graph.add_step(cause.ref, effect.ref)
        for earlier, later in self._order.date_steps():
            if not self._graph.reaches(earlier.ref, later.ref):
                self._graph.add_step(earlier.ref, later.ref)

    def _judged(self, links: Sequence[PlotLink], placed: set[Happening]) -> Iterator[PlotLink]:
        """Mark the links that run against the order where the sources themselves are at odds.

        Any other that does is put down to a wrong merge or a wrong link, and dropped.
        """
        contradicts = cache(self._order.contradicts)
        steps = [causes_and_climax.step_of(link, self._event_of) for link in links]
        stated = {step for step, link in zip(steps, links, strict=True) if link.explicit}
        for link, step in zip(links, steps, strict=True):
            ends = self._story.ends_of(link)
            if not (placed.issuperset(step) and contradicts(*step)):
                yield link
            elif link.explicit and (step[::-1] in stated or all(e.states_its_date for e in ends)):
                yield replace(link, conflict=True)

    def _is_background(self, event: Happening) -> bool:
        if self._climax is None:
            return False
        end = comparing.ordinals(event.date)[1] or self.path[event].day
        return end + self._settings.background < self.path[self._climax].day
