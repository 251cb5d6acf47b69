"""Train the news networks: python training/news.py DIR, where DIR holds ESC and ECB+.

The test topics of ECB+ are left out of everything, so `storystitch eval events` and
`storystitch eval coreference` can score the very weights that are shipped.
"""

import argparse
from pathlib import Path

from storystitch.evaluate.news.coreference import train_coreference
from storystitch.evaluate.news.corpus import ECB, ECB_TEST, ESC, Corpora
from storystitch.evaluate.news.events import train_detector
from storystitch.evaluate.news.link_training import train_links
from storystitch.evaluate.news.plot_links import gold_topic
from storystitch.output import write_whole

WEIGHTS = Path(__file__).parents[1] / "src" / "storystitch" / "learned"


def train(corpora: Corpora, output: Path) -> None:
    articles = corpora.ecb(ECB - ECB_TEST)
    coreference = train_coreference(articles)
    links = train_links([gold_topic(corpora, one, coreference) for one in sorted(ESC - ECB_TEST)])
    networks = {
        "events": train_detector(articles),
        "coreference": coreference,
        "links-sentences": links.sentences,
        "links-events": links.events,
    }
    for name, network in networks.items():
        write_whole(output / f"{name}.npz", network.to_bytes())
        print(f"Wrote {output / name}.npz")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    train(Corpora(arguments.folder), arguments.output)
