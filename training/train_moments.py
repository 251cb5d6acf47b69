"""Fit the `Weights` by which testimony judges two passages to be of one time, and print them.

python training/train_moments.py DIR...    stories that are labelled by episode
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from storystitch.app.model_choice import for_narrative
from storystitch.app.planning import analyse_as
from storystitch.evaluate.narrative.gold import GoldStory, read_gold
from storystitch.graph.passages import by_content
from storystitch.learned import encoder
from storystitch.stitcher.testimony import WitnessSettings, first_alignment
from storystitch.stitcher.witnesses.same_moment import Weights

_NEAR = 0.25  # A share of the story. Pairs further apart are seldom asked about.


def examples(story: GoldStory) -> tuple[np.ndarray, np.ndarray]:
    accounts = by_content(analyse_as(story.fragments, "testimony"))
    evidence = first_alignment(accounts, for_narrative(encoder.load()), WitnessSettings())
    telling, position = evidence.passages.telling, evidence.axis.position
    group = np.array([story.group.get(ref.passage, -1) for ref in evidence.passages.refs])
    a, b = np.nonzero((telling[:, None] < telling) & (np.abs(position[:, None] - position) < _NEAR))
    known = (group[a] >= 0) & (group[b] >= 0)
    return evidence.columns(a[known], b[known]), (group[a] == group[b])[known]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", type=Path, nargs="+", help="stories labelled by episode")
    stories = [story for folder in parser.parse_args().folders for story in read_gold(folder)]
    columns, labels = map(np.concatenate, zip(*map(examples, stories), strict=True))
    model = LogisticRegression(fit_intercept=False, max_iter=1000).fit(columns, labels)
    print(Weights(*model.coef_[0].astype(float).round(2).tolist()))


if __name__ == "__main__":
    main()
