"""Plot links, causes and the climax, on ESC.

The shipped weights have seen most of these topics, so each figure comes from others, under
`weights/held-out`, which were fitted without the topics that they are scored on.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from storystitch.evaluate.news import link_baselines, story_scores
from storystitch.evaluate.news.chain_measures import Scores, averaged, overlapping
from storystitch.evaluate.news.corpus import ECB, ESC, ESC_TEST, ESC_TRAINING, Corpora, Pair
from storystitch.evaluate.tally import Figures, Tally
from storystitch.ingest.news.event_detection import EventDetector
from storystitch.learned import encoder
from storystitch.learned.network import shipped
from storystitch.learned.protocols import Classifier
from storystitch.model import MentionRef, PlotLink
from storystitch.plot.coreference import resolve
from storystitch.plot.mention_table import MentionTable
from storystitch.plot.plot_links import LinkClassifiers, plot_links

TYPES = {"PRECONDITION": "rising", "FALLING_ACTION": "falling"}
FOLDED = sorted(ESC - {37, 41})  # Those two are for tuning.
FOLDS = [FOLDED[start : start + 4] for start in range(0, len(FOLDED), 4)]
_OURS = "storystitch"

_Typed = Mapping[Pair, str | None]


class Topic(NamedTuple):
    """One story, with its rows grouped by event and its gold links."""

    story: MentionTable
    events: Sequence[Sequence[int]]
    links: Mapping[Pair, str]


def held_out_links(name: str) -> LinkClassifiers:
    return LinkClassifiers(*(shipped(f"held-out/{name}-{of}") for of in LinkClassifiers._fields))


def gold_topic(corpora: Corpora, number: int, network: Classifier | None = None) -> Topic:
    """Return a topic's gold mentions, grouped by the `network` or else by gold coreference."""
    story = MentionTable(
        [article.with_gold_mentions() for article in corpora.esc([number])], encoder.load()
    )
    links = _gold_links(corpora, [number])
    if network:
        return Topic(story, resolve(story, network), links)
    chains = {ref: name for one in corpora.ecb([number]) for ref, name in one.chains.items()}
    events = defaultdict(list)
    for index, row in enumerate(story.rows):
        events[chains.get(row.ref, row.ref)].append(index)
    return Topic(story, list(events.values()), links)


def score_paper_split(corpora: Corpora, networks: LinkClassifiers) -> Scores:
    """Score the paper's 16 test topics, with gold mentions and coreference."""
    topics = [gold_topic(corpora, number) for number in sorted(ESC_TEST)]
    links = [plot_links(topic.story, topic.events, networks) for topic in topics]
    found = [link for own in links for link in own]
    articles = corpora.esc(ESC_TEST)
    seeds = [(one, pair) for one in corpora.esc(ESC_TRAINING) for pair in corpora.plot_links(one)]
    ppmi = link_baselines.Ppmi(corpora.ecb(ECB), seeds)
    systems = {_OURS: _typed(found)} | {
        name: {pair: "rising" for article in articles for pair in baseline(article)}
        for name, baseline in (
            ("OP", link_baselines.order_of_presentation),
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
    scores["climax"] = story_scores.climax(articles, [(t.story, t.events) for t in topics], links)
    return scores


def score_without_gold(corpora: Corpora) -> dict[str, Scores]:
    """Score with gold mentions alone, and with nothing gold. ECB+ taught the rest."""
    coreference = shipped("held-out/coreference")
    folded: list[PlotLink] = []
    for number, fold in enumerate(FOLDS, 1):
        for topic in (gold_topic(corpora, one, coreference) for one in fold):
            folded += plot_links(topic.story, topic.events, held_out_links(f"fold-{number}"))

    detector = EventDetector(encoder.load(), shipped("held-out/events"))
    networks = held_out_links("raw-text")
    raw: dict[Pair, str | None] = {}
    shown = []
    for number in sorted(ESC_TEST):
        articles = corpora.esc([number])
        story = MentionTable([article.analysed(detector) for article in articles], encoder.load())
        gold = [ref for article in articles for ref in article.events]
        events = resolve(story, coreference)
        links = plot_links(story, events, networks)
        raw |= _judgeable(links, story, gold)
        if number in FOLDED:
            steps = _gold_steps(corpora, number)
            shown.append(story_scores.causes(story, events, links, gold, steps))
    return {
        "5 folds by topic; gold mentions": _beside_op(corpora, _typed(folded), FOLDED),
        "paper's split; raw text": _beside_op(corpora, raw, ESC_TEST)
        | {"links between events": story_scores.pooled(shown)},
    }


def _gold_steps(corpora: Corpora, topic: int) -> list[Pair]:
    """Return the links that have a type, each with its cause first."""
    links = _gold_links(corpora, [topic]).items()
    return [
        (a, b) if TYPES[kind] == "rising" else (b, a) for (a, b), kind in links if kind in TYPES
    ]


def _judgeable(
    links: Iterable[PlotLink], story: MentionTable, gold: Sequence[MentionRef]
) -> _Typed:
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
    pairs = (
        pair for one in corpora.esc(topics) for pair in link_baselines.order_of_presentation(one)
    )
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
    return Tally.of(*({pair for pair in links if counts(pair)} for links in (found, gold)))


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
