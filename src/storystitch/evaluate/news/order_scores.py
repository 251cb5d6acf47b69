"""The order of an article's events, on TimeSET."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import starmap
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from storystitch.app import model_choice
from storystitch.app.planning import analyse_as
from storystitch.errors import InputError
from storystitch.evaluate.news.chain_measures import Scores
from storystitch.ingest.files.reading import read
from storystitch.learned import encoder
from storystitch.learned.network import shipped
from storystitch.model import Fragment, Mention, MentionRef, content_id
from storystitch.plot.lateness import OrderClassifiers
from storystitch.plot.storyline import NewsSettings, plan_news

FOLDS = range(1, 6)


class Ordered(NamedTuple):
    """An article whose only mentions are the labelled ones, and pairs of them, earlier first."""

    name: str
    article: Fragment
    before: Sequence[tuple[MentionRef, MentionRef]]

    @property
    def fold(self) -> int:
        """By its headline, so that no subset or renaming of the corpus moves it."""
        return FOLDS[int(content_id(self.article.passages[0].text), 16) % len(FOLDS)]


def read_ordered(folder: Path) -> list[Ordered]:
    """Read each folder, at or under this one, that holds `fragments.jsonl` and `gold.json`."""
    found = [one for path in sorted(folder.rglob("gold.json")) if (one := _ordered(path))]
    if not found:
        raise InputError(
            f"Cannot find TimeSET in {folder}. It has a folder for each article, with "
            "fragments.jsonl and a gold.json that lists events and the pairs that are `before`."
        )
    return found


def held_out_order(fold: int) -> OrderClassifiers:
    names = (f"held-out/order-{fold}-{of}" for of in OrderClassifiers._fields)
    return OrderClassifiers(*map(shipped, names))


def score_order(
    articles: Sequence[Ordered],
    networks: Mapping[int, OrderClassifiers],
    settings: NewsSettings = NewsSettings(),
) -> Scores:
    """Stitch each article with the networks of its fold, beside leaving it in text order."""
    models = model_choice.for_news(encoder.load())
    shares = defaultdict(list)
    for one in articles:
        plan = plan_news([one.article], [], models._replace(order=networks[one.fold]), settings)
        ours = {ref: at for at, event in enumerate(plan.timeline.events) for ref in event.mentions}
        told = {ref: at for at, (ref, _) in enumerate(one.article.mentions())}
        shares["storystitch"].append(share_in_order(one.before, ours))
        shares["text order"].append(share_in_order(one.before, told))
    return {"before": {system: {"accuracy": fmean(own)} for system, own in shares.items()}}


def share_in_order(
    before: Sequence[tuple[MentionRef, MentionRef]], place: Mapping[MentionRef, int]
) -> float:
    """A pair is wrong if either is off the timeline, or the two are one event."""
    return fmean(a in place and b in place and place[a] < place[b] for a, b in before)


def _ordered(path: Path) -> Ordered | None:
    try:
        gold = json.loads(path.read_text(encoding="utf-8"))
        if "before" not in gold or not gold["before"]:
            return None
        [article] = read([path.with_name("fragments.jsonl")])
        refs, marked = {}, defaultdict(set)
        for name, (passage, start, words) in gold["events"].items():
            refs[name] = MentionRef(article.name, passage, start, start + len(words))
            marked[passage].add((start, start + len(words), words))
        before = [(refs[a], refs[b]) for a, b in gold["before"]]
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(
            f"{path} does not hold one article's events and order ({error})."
        ) from error
    passages = tuple(
        replace(p, marked=True, mentions=tuple(starmap(Mention, sorted(marked[p.id]))))
        for p in article.passages
    )
    [analysed] = analyse_as([replace(article, passages=passages)], "news")
    return Ordered(path.parent.name, analysed, before)
