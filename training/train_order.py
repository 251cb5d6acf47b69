"""Train the networks for the order of news: python training/train_order.py TIMESET_DIR NEWS_DIR.

NEWS_DIR holds ESC. Those for users see every article of TimeSET. `storystitch eval order` scores
others, made here in the same way, each without one fold of the articles.
"""

import argparse
from pathlib import Path

from fitting import WEIGHTS, save
from order_fit import plot_examples, timeset_example, train_order

from storystitch.evaluate.news.corpus import ECB_TEST, ESC, Corpora
from storystitch.evaluate.news.order_scores import FOLDS, read_ordered

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("timeset", type=Path, metavar="TIMESET_DIR")
    parser.add_argument("news", type=Path, metavar="NEWS_DIR")
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    examples = [(one.fold, timeset_example(one)) for one in read_ordered(arguments.timeset)]
    plots = list(plot_examples(Corpora(arguments.news), ESC - ECB_TEST))
    for name, unseen in {"order": None, **{f"held-out/order-{n}": n for n in FOLDS}}.items():
        networks = train_order([one for fold, one in examples if fold != unseen] + plots)
        save({f"{name}-{of}": one for of, one in networks._asdict().items()}, arguments.output)
