"""The three plot-link baselines of Caselli and Vossen (2017), which call every link rising.

Their seed pairs and Google bigram counts are not to be had. Here the seeds are the training
topics' links, and two words are counted together when a sentence of ECB+ holds both.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import mean, pstdev

from storystitch.evaluate.news.corpus import Article, Pair
from storystitch.model import MentionRef
from storystitch.model.reports import ELIGIBLE


def order_of_presentation(article: Article) -> set[Pair]:
    """OP: every pair of eligible mentions, in text order."""
    place = {passage.id: at for at, passage in enumerate(article.gold.fragment.passages)}
    eligible = [ref for ref, event_class in article.events.items() if event_class in ELIGIBLE]
    return set(combinations(sorted(eligible, key=lambda ref: (place[ref.passage], ref.start)), 2))


class Ppmi:
    """Links the pairs whose PPMI is within one standard deviation of the seed pairs' mean."""

    def __init__(self, counted: Iterable[Article], seeds: Sequence[tuple[Article, Pair]]) -> None:
        self._sentences = defaultdict(set)
        passages = [p for article in counted for p in article.gold.fragment.passages]
        for number, passage in enumerate(passages):
            for word in _words(passage.text):
                self._sentences[word].add(number)
        self._total = len(passages)
        scores = [score for seed in seeds if (score := self._score(*seed)) > 0]
        self._lowest, self._highest = mean(scores) - pstdev(scores), mean(scores) + pstdev(scores)

    def links(self, article: Article) -> set[Pair]:
        """PPMI1."""
        pairs = order_of_presentation(article)
        return {one for one in pairs if self._lowest <= self._score(article, one) <= self._highest}

    def contained_links(self, article: Article) -> set[Pair]:
        """PPMI-CONTAINS: those of PPMI1 whose two events one gold time contains."""
        times = defaultdict(set)
        for time, event, attributes in article.links("TLINK"):
            if attributes.get("relType") == "CONTAINS":
                times[event.span].add(time.attributes["m_id"])
        return {(a, b) for a, b in self.links(article) if times[a] & times[b]}

    def _score(self, article: Article, pair: Pair) -> float:
        these, those = (self._holding(article, ref) for ref in pair)
        both = len(these & those)
        return max(math.log(both * self._total / (len(these) * len(those))), 0) if both else 0.0

    def _holding(self, article: Article, ref: MentionRef) -> set[int]:
        """Return the sentences that hold the mention's longest word."""
        passage = next(one for one in article.gold.fragment.passages if one.id == ref.passage)
        return self._sentences[max(_words(passage.text[ref.start : ref.end]), key=len, default="")]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
