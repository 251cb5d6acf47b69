"""Event coreference, on ECB+."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from storystitch.evaluate.news import chain_measures
from storystitch.evaluate.news.corpus import Article
from storystitch.learned import encoder
from storystitch.learned.protocols import Classifier
from storystitch.model import MentionRef
from storystitch.plot.coreference import resolve
from storystitch.plot.mention_row import Row
from storystitch.plot.mention_table import MentionTable

_Chains = list[list[MentionRef]]


def validated_story(articles: Iterable[Article]) -> MentionTable:
    """Return the gold mentions of the validated sentences, with the whole articles around them."""
    return MentionTable(
        [article.with_gold_mentions(only=article.validated) for article in articles], encoder.load()
    )


def score_coreference(
    articles: Sequence[Article], network: Classifier
) -> dict[str, chain_measures.Scores]:
    """Score all the articles as one story, with neither topics nor subtopics given."""
    story, chains = validated_story(articles), gold_chains(articles)
    topic = {article.gold.fragment.name: article.topic for article in articles}
    key = _grouped(chains, chains.__getitem__)
    rows = {row.ref: row for row in story.rows}

    def baseline(sameness: Callable[[Row], Hashable]) -> _Chains:
        return _grouped(rows, lambda ref: sameness(rows[ref]))

    responses = {
        "storystitch": [[story.rows[i].ref for i in group] for group in resolve(story, network)],
        "same lemma and topic": baseline(lambda row: (row.mention.lemma, topic[row.ref.fragment])),
        "no merging": baseline(lambda row: row.ref),
    }
    plural = {name: _plural(response) for name, response in responses.items()}
    return {
        "with singletons": _by_measure(key, responses),
        "without singletons": _by_measure(_plural(key), plural),
    }


def _by_measure(key: _Chains, responses: Mapping[str, _Chains]) -> chain_measures.Scores:
    scores: chain_measures.Scores = defaultdict(dict)
    for system, response in responses.items():
        for measure, figures in chain_measures.coreference(key, response).items():
            scores[measure][system] = figures
    return dict(scores)


def gold_chains(articles: Iterable[Article]) -> Mapping[MentionRef, str]:
    return {
        ref: chain
        for article in articles
        for ref, chain in article.chains.items()
        if ref.passage in article.validated
    }


def _grouped(refs: Iterable[MentionRef], key: Callable[[MentionRef], Hashable]) -> _Chains:
    groups = defaultdict(list)
    for ref in refs:
        groups[key(ref)].append(ref)
    return list(groups.values())


def _plural(chains: Iterable[list[MentionRef]]) -> _Chains:
    return [chain for chain in chains if len(chain) > 1]
