"""Plot links, cause flags and the climax, on ESC.

The shipped weights have seen most of these topics, so each figure comes from networks that are
trained here, without the topics that they are scored on.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from storystitch.evaluate.news import baselines
from storystitch.evaluate.news.coreference import train_coreference
from storystitch.evaluate.news.corpus import ECB, ESC, ESC_TEST, ESC_TRAINING, Corpora, Pair
from storystitch.evaluate.news.events import train_detector
from storystitch.evaluate.news.link_training import TYPES, Topic, train_links
from storystitch.evaluate.news.measures import Figures, Scores, Tally, averaged, overlapping
from storystitch.learned import Network
from storystitch.model import MentionRef, PlotLink
from storystitch.plot import arc, kinship
from storystitch.plot.coreference import resolve
from storystitch.plot.happenings import happening
from storystitch.plot.links import plot_links
from storystitch.plot.story import Story

_TUNING = frozenset({37, 41})
_FOLDS = 5
_OURS = "storystitch"

_Typed = Mapping[Pair, str | None]


def gold_topic(corpora: Corpora, number: int, network: Network | None = None) -> Topic:
    """Return a topic's gold mentions, grouped by the `network` or else by gold coreference."""
    story = Story([article.with_gold_mentions() for article in corpora.esc([number])])
    links = _gold_links(corpora, [number])
    if network:
        return Topic(story, resolve(story, network), links)
    chains = {ref: name for one in corpora.ecb([number]) for ref, name in one.chains.items()}
    events = defaultdict(list)
    for index, row in enumerate(story.rows):
        events[chains.get(row.ref, row.ref)].append(index)
    return Topic(story, list(events.values()), links)


def score_paper_split(corpora: Corpora) -> Scores:
    """Train on the paper's 6 topics and score its 16, with gold mentions and coreference."""
    networks = train_links([gold_topic(corpora, number) for number in sorted(ESC_TRAINING)])
    topics = [gold_topic(corpora, number) for number in sorted(ESC_TEST)]
    links = [plot_links(topic.story, topic.events, networks) for topic in topics]
    found = [link for own in links for link in own]
    articles = corpora.esc(ESC_TEST)
    seeds = [(one, pair) for one in corpora.esc(ESC_TRAINING) for pair in corpora.plot_links(one)]
    ppmi = baselines.Ppmi(corpora.ecb(ECB), seeds)
    systems = {_OURS: _typed(found)} | {
        name: {pair: "rising" for article in articles for pair in baseline(article)}
        for name, baseline in (
            ("OP", baselines.order_of_presentation),
            ("PPMI1", ppmi.links),
            ("PPMI-CONTAINS", ppmi.contained_links),
        )
    }
    scores = _compared(systems, _gold_links(corpora, ESC_TEST))
    scores["detection, mean over topics"] = {
        name: averaged(_detection(typed, topic.links, _is_in(topic)) for topic in topics)
        for name, typed in systems.items()
    }
    scores["explicit causes"] = _explicit_causes(corpora, found)
    scores["climax"] = _climax(corpora, topics, links)
    return scores


def score_without_gold(corpora: Corpora) -> dict[str, Scores]:
    """Score with gold mentions alone, and with nothing gold. ECB+'s other topics teach the rest."""
    outside = corpora.ecb(ECB - ESC)
    coreference = train_coreference(outside)
    topics = {number: gold_topic(corpora, number, coreference) for number in sorted(ESC)}
    scored, size = sorted(ESC - _TUNING), len(ESC - _TUNING) // _FOLDS
    folded: list[PlotLink] = []
    for fold in (scored[start : start + size] for start in range(0, len(scored), size)):
        networks = train_links([topics[number] for number in scored if number not in fold])
        for number in fold:
            folded += plot_links(topics[number].story, topics[number].events, networks)

    detector, networks = (
        train_detector(outside),
        train_links([topics[n] for n in sorted(ESC_TRAINING)]),
    )
    raw: dict[Pair, str | None] = {}
    for number in sorted(ESC_TEST):
        articles = corpora.esc([number])
        story = Story([article.analysed(detector) for article in articles])
        gold = [ref for article in articles for ref in article.events]
        raw |= _judgeable(plot_links(story, resolve(story, coreference), networks), story, gold)
    return {
        "5 folds by topic; gold mentions": _beside_op(corpora, _typed(folded), scored),
        "paper's split; raw text": _beside_op(corpora, raw, ESC_TEST),
    }


def _judgeable(links: Iterable[PlotLink], story: Story, gold: Sequence[MentionRef]) -> _Typed:
    """Keep the links between annotated sentences, with each end as the gold span it overlaps."""
    annotated = {ref.passage_ref for ref in gold}
    partners = overlapping((ref for ref in story.index if ref.passage_ref in annotated), gold)
    return {
        (partners.get(source, source), partners.get(target, target)): kind
        for (source, target), kind in _typed(links).items()
        if source.passage_ref in annotated and target.passage_ref in annotated
    }


def _gold_links(corpora: Corpora, topics: Collection[int]) -> dict[Pair, str]:
    return {
        pair: kind for one in corpora.esc(topics) for pair, kind in corpora.plot_links(one).items()
    }


def _typed(links: Iterable[PlotLink]) -> _Typed:
    return {(link.source, link.target): link.type for link in links}


def _beside_op(corpora: Corpora, found: _Typed, topics: Collection[int]) -> Scores:
    pairs = (pair for one in corpora.esc(topics) for pair in baselines.order_of_presentation(one))
    systems = {_OURS: found, "OP on gold mentions": dict.fromkeys(pairs, "rising")}
    return _compared(systems, _gold_links(corpora, topics))


def _compared(systems: Mapping[str, _Typed], gold: Mapping[Pair, str]) -> Scores:
    typed = {(pair, TYPES.get(kind)) for pair, kind in gold.items()}
    scores: Scores = defaultdict(dict)
    for name, found in systems.items():
        tallies = {
            "detection": _detection(found, gold, lambda _: True),
            "classification": Tally.of(set(found.items()), typed),
            "detection within sentences": _detection(found, gold, _is_within),
            "detection across sentences": _detection(found, gold, lambda one: not _is_within(one)),
        }
        for task, tally in tallies.items():
            scores[task][name] = tally.figures()
    return dict(scores)


def _detection(found: _Typed, gold: Mapping[Pair, str], counts: Callable[[Pair], bool]) -> Tally:
    return Tally.of(set(filter(counts, found)), set(filter(counts, gold)))


def _is_within(pair: Pair) -> bool:
    return pair[0].passage == pair[1].passage


def _is_in(topic: Topic) -> Callable[[Pair], bool]:
    return lambda pair: pair[0] in topic.story.index


def _explicit_causes(corpora: Corpora, links: Sequence[PlotLink]) -> dict[str, Figures]:
    gold = {
        frozenset((source.span, target.span))
        for article in corpora.esc(ESC_TEST)
        for source, target, attributes in article.links("PLOT_LINK")
        if "TRUE" in (attributes.get("CAUSES"), attributes.get("CAUSED_BY"))
    }
    flagged = {
        _OURS: [link for link in links if link.explicit],
        "every link in one sentence": [
            one for one in links if _is_within((one.source, one.target))
        ],
    }
    return {
        name: Tally.of({frozenset((one.source, one.target)) for one in own}, gold).figures()
        for name, own in flagged.items()
    }


def _climax(
    corpora: Corpora, topics: Sequence[Topic], links: Sequence[Sequence[PlotLink]]
) -> dict[str, Figures]:
    """In each article that marks a climax, one mention is named, and is right if it is marked."""
    gold = {
        span
        for article in corpora.esc(ESC_TEST)
        for span, markable in article.markables("ACTION")
        if markable.attributes.get("climaxEvent") == "TRUE"
    }
    ours: dict[str, MentionRef] = {}
    first: dict[str, MentionRef] = {}
    for topic, own in zip(topics, links, strict=True):
        story, source_of = topic.story, kinship.sources(topic.story.articles)
        events = [happening(story, members, source_of) for members in topic.events]
        event_of = {row.ref: event for event in events for row in event.rows}
        steps = arc.confident_steps(story, own, event_of, source_of)
        climax = arc.climax_of(arc.with_a_place(events, steps), steps)
        for row in climax.rows if climax else ():
            ours.setdefault(row.ref.fragment, row.ref)
        for row in (row for row in story.rows if row.eligible):
            first.setdefault(row.ref.fragment, row.ref)
    marked = {span.fragment for span in gold}
    return {
        name: Tally(
            len(gold & {*named.values()}), len(marked & named.keys()), len(marked)
        ).figures()
        for name, named in ((_OURS, ours), ("the article's first event", first))
    }
