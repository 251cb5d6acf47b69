"""Train the networks that date events: python training/train_dating.py DIR, where DIR holds ESC.

Only the paper's training topics are used, so `storystitch eval times` scores what is shipped.
"""

import argparse
from pathlib import Path

from dating_fit import labelled_by_people, own_examples, train_dating
from fitting import WEIGHTS, save

from storystitch.app import model_choice
from storystitch.evaluate.news.corpus import ESC_TRAINING, Corpora

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    articles = Corpora(arguments.folder).esc(ESC_TRAINING)
    networks = train_dating([*map(labelled_by_people, articles), *own_examples()])
    save(dict(zip(model_choice.WEIGHTS["dating"], networks, strict=True)), arguments.output)
