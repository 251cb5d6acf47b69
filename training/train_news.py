"""Train the news networks: python training/train_news.py DIR, where DIR holds ESC and ECB+.

The test topics of ECB+ are left out of everything, so `storystitch eval events` and
`storystitch eval coreference` can score the very weights that are shipped. `eval plot-links` scores
others, made here in the same way.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from fitting import WEIGHTS, save
from news_fit import train_coreference, train_detector, train_links

from storystitch.evaluate.news.corpus import ECB, ECB_TEST, ESC, ESC_TRAINING, Corpora
from storystitch.evaluate.news.plot_link_scores import FOLDED, FOLDS, Topic, gold_topic
from storystitch.learned.network import Network


def for_users(corpora: Corpora) -> dict[str, Network]:
    articles = corpora.ecb(ECB - ECB_TEST)
    coreference = train_coreference(articles)
    topics = [gold_topic(corpora, one, coreference) for one in sorted(ESC - ECB_TEST)]
    return {"events": train_detector(articles), "coreference": coreference} | _links(
        "links", topics
    )


def held_out(corpora: Corpora) -> dict[str, Network]:
    outside = corpora.ecb(ECB - ESC)
    coreference = train_coreference(outside)
    topics = {number: gold_topic(corpora, number, coreference) for number in sorted(ESC)}
    networks = {"events": train_detector(outside), "coreference": coreference}
    networks |= _links("paper-split", [gold_topic(corpora, one) for one in sorted(ESC_TRAINING)])
    networks |= _links("raw-text", [topics[one] for one in sorted(ESC_TRAINING)])
    for number, fold in enumerate(FOLDS, 1):
        networks |= _links(f"fold-{number}", [topics[one] for one in FOLDED if one not in fold])
    return networks


def _links(name: str, topics: Sequence[Topic]) -> dict[str, Network]:
    return dict(zip((f"{name}-sentences", f"{name}-events"), train_links(topics), strict=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    corpora = Corpora(arguments.folder)
    save(for_users(corpora), arguments.output)
    save(held_out(corpora), arguments.output / "held-out")
