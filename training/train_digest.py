"""Fit the weights that make a news digest, or measure them on stories that they never saw.

python training/train_digest.py DIR                   rewrite the shipped weights
python training/train_digest.py DIR --cross-validate  print held-out figures as JSON
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fitting import save
from narrative_examples import Examples
from narrative_fit import fit_linear

from storystitch.app.model_choice import WEIGHTS, for_digest, for_news
from storystitch.app.planning import analyse_as
from storystitch.evaluate.news import digest_scores
from storystitch.evaluate.news.digest_scores import DevelopingStory, Line
from storystitch.evaluate.tally import Figures
from storystitch.graph.passages import by_content
from storystitch.learned import encoder
from storystitch.learned.network import Network
from storystitch.model import DigestLine, TimelineData
from storystitch.plot.digest.choosing import Desk, digest_of
from storystitch.plot.digest.threads import ThreadSettings
from storystitch.plot.storyline import NewsSettings, plan_news


class Stitched(NamedTuple):
    story: DevelopingStory
    timeline: TimelineData


def stitched(story: DevelopingStory) -> Stitched:
    articles = by_content(analyse_as(story.articles, "news"))
    plan = plan_news(articles, [], for_news(encoder.load()), NewsSettings())
    return Stitched(story, plan.timeline)


def fit_digest(stories: Sequence[Stitched]) -> dict[str, Network]:
    desks = [(one.story, Desk(one.timeline, encoder.load())) for one in stories]
    same = fit_linear([[pairs for story, desk in desks for pairs in _pairs(story, desk)]])
    worth = fit_linear([[_candidates(story, desk, same) for story, desk in desks]])
    return dict(zip(WEIGHTS["digest"], (same, worth), strict=True))


def held_out(stories: Sequence[Stitched]) -> Iterator[tuple[DevelopingStory, Sequence[DigestLine]]]:
    for one in stories:
        weights = fit_digest([other for other in stories if other is not one])
        yield one.story, digest_of(one.timeline, for_digest(encoder.load(), weights.__getitem__))


def cross_validated(stories: Sequence[Stitched]) -> dict[str, dict[str, Figures]]:
    systems = {
        "storystitch": [(one, digest_scores.listed(lines)) for one, lines in held_out(stories)],
        "headlines": [(one, digest_scores.headlines(one.articles)) for one, _ in stories],
    }
    return {
        system: {name: one.figures() for name, one in digest_scores.score_digests(lines).items()}
        for system, lines in systems.items()
    }


def _pairs(story: DevelopingStory, desk: Desk) -> Iterator[Examples]:
    """A passage that is labelled with two developments does not say which it chiefly tells."""
    told = [{x for x in story.developments if row.quote.passage in x.passages} for row in desk.rows]
    for seed, row in enumerate(desk.rows):
        if len(told[seed]) == 1 and (row.place == 0 or row.date):
            others = np.flatnonzero(desk.table.days_apart(seed) <= ThreadSettings.slack)
            yield Examples(
                desk.table.pair_features(seed, others),
                np.array([told[other] == told[seed] for other in others]),
                np.array([other != seed and len(told[other]) < 2 for other in others], float),
            )


def _candidates(story: DevelopingStory, desk: Desk, same: Network) -> Examples:
    found = desk.candidates(same, ThreadSettings())
    lines = [Line(desk.rows[one.quoted].quote.passage, one.when.date) for one in found]
    label = np.array(digest_scores.hits(lines, story.developments, dated=False))
    return Examples(desk.features(found), label, np.ones(len(found)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="stories with labelled developments")
    parser.add_argument("--cross-validate", action="store_true")
    arguments = parser.parse_args()
    stories = [stitched(story) for story in digest_scores.developing_stories(arguments.folder)]
    if arguments.cross_validate:
        print(json.dumps(cross_validated(stories), indent=2))
    else:
        save(fit_digest(stories))


if __name__ == "__main__":
    main()
