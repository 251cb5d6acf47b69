"""What a storyline claims of whole events, on ESC: its causes and its climax."""

from collections.abc import Mapping, Sequence

from storystitch.evaluate.news.chain_measures import overlapping
from storystitch.evaluate.news.corpus import Article, Pair
from storystitch.evaluate.tally import Figures, Tally
from storystitch.model import MentionRef, PlotLink
from storystitch.plot import article_likeness, causes_and_climax
from storystitch.plot.explanations import explanations
from storystitch.plot.happenings import Happening, happening
from storystitch.plot.mention_table import MentionTable
from storystitch.plot.news_order import Step

_Groups = Sequence[Sequence[int]]


def causes(
    story: MentionTable,
    groups: _Groups,
    links: Sequence[PlotLink],
    mentions: Sequence[MentionRef],
    gold: Sequence[Pair],
) -> dict[str, Tally]:
    """A cause is right if the gold leads from any of its mentions to any of its effect's.

    It is judged only if some article tells both events in sentences that were annotated.
    """
    event_of, steps = _steps(story, groups, links)
    annotated = {ref.passage_ref for ref in mentions}
    judged = [ref for ref in story.index if ref.passage_ref in annotated]
    found = {partner: event_of[ref] for ref, partner in overlapping(judged, mentions).items()}
    wanted = {(found.get(a, a), found.get(b, b)) for a, b in gold}

    def articles(event: Happening) -> set[int]:
        return {row.article for row in event.rows if row.ref.passage_ref in annotated}

    why = explanations(story, steps, links, event_of)
    shown = {
        "shown as because": [step for step in steps if step[0] in why.causes[step[1]]],
        "shown as related": [step for step in steps if step[0] in why.related[step[1]]],
        "every link that orders events": steps,
    }
    return {
        name: Tally.of({(a, b) for a, b in own if articles(a) & articles(b)}, wanted)
        for name, own in shown.items()
    }


def pooled(topics: Sequence[Mapping[str, Tally]]) -> dict[str, Figures]:
    return {name: sum((one[name] for one in topics), Tally()).figures() for name in topics[0]}


def climax(
    articles: Sequence[Article],
    topics: Sequence[tuple[MentionTable, _Groups]],
    links: Sequence[Sequence[PlotLink]],
) -> dict[str, Figures]:
    """In each article that marks a climax, one mention is named, and is right if it is marked."""
    gold = {
        span
        for article in articles
        for span, markable in article.markables("ACTION")
        if markable.attributes.get("climaxEvent") == "TRUE"
    }
    each: dict[str, MentionRef] = {}
    whole: dict[str, MentionRef] = {}
    for (story, groups), own in zip(topics, links, strict=True):
        event_of, steps = _steps(story, groups, own)
        placed = causes_and_climax.with_a_place([*dict.fromkeys(event_of.values())], steps)
        openings = causes_and_climax.article_climaxes(story)
        each |= {ref.fragment: ref for ref in openings}
        chosen = causes_and_climax.climax_of(placed, steps, set(openings))
        for row in chosen.rows if chosen else ():
            whole.setdefault(row.ref.fragment, row.ref)
    marked = {span.fragment for span in gold}
    return {
        name: Tally.counted(
            len(gold & {*named.values()}), len(marked & named.keys()), len(marked)
        ).figures()
        for name, named in (("storystitch", whole), ("the article's first event", each))
    }


def _steps(
    story: MentionTable, groups: _Groups, links: Sequence[PlotLink]
) -> tuple[dict[MentionRef, Happening], list[Step]]:
    source_of = article_likeness.sources(story.articles)
    events = (happening(story, members, source_of) for members in groups)
    event_of = {row.ref: event for event in events for row in event.rows}
    return event_of, causes_and_climax.confident_steps(story, links, event_of, source_of)
