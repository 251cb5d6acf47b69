"""Fit the weights that make a news digest, or measure them on stories that they never saw.

python training/train_digest.py DEVELOPING TIMESET                   rewrite the shipped weights
python training/train_digest.py DEVELOPING TIMESET --cross-validate  print held-out figures as JSON
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from fitting import save
from narrative_examples import Examples
from narrative_fit import as_network, fit_linear
from sklearn.linear_model import LogisticRegression

from storystitch.app.model_choice import WEIGHTS, for_digest, for_news
from storystitch.app.planning import analyse_as
from storystitch.evaluate.news import digest_scores
from storystitch.evaluate.news.digest_scores import DevelopingStory, Line
from storystitch.evaluate.tally import Figures
from storystitch.graph.passages import by_content
from storystitch.ingest.files import read
from storystitch.learned import encoder
from storystitch.learned.network import Network, as_matrices
from storystitch.model import DigestLine, PassageRef, TimelineData
from storystitch.plot.digest.assertions import assertions
from storystitch.plot.digest.choosing import digest_of
from storystitch.plot.digest.desk import Desk
from storystitch.plot.digest.newsworthiness import step_features
from storystitch.plot.digest.threads import ThreadSettings
from storystitch.plot.storyline import NewsSettings, plan_news

_STEPS = Path(__file__).parent / "labels" / "steps.tsv"


class Stitched(NamedTuple):
    story: DevelopingStory
    timeline: TimelineData


def stitched(story: DevelopingStory) -> Stitched:
    articles = by_content(analyse_as(story.articles, "news"))
    plan = plan_news(articles, [], for_news(encoder.load()), NewsSettings())
    return Stitched(story, plan.timeline)


def fit_step(timeset: Path) -> Network:
    """Fit on labelled sentences of single articles, none of which is in a developing story."""
    table = [line.split("\t") for line in _STEPS.read_text(encoding="utf-8").splitlines()]
    labels = {PassageRef(article, passage): label == "step" for article, passage, label in table}
    articles = [
        replace(read(timeset / name / "fragments.jsonl")[0], name=name)
        for name in dict.fromkeys(ref.fragment for ref in labels)
    ]
    found = assertions(analyse_as(articles, "news"), (), {})
    rows = [row for row in found if row.quote.passage_ref in labels and row.quote.start == 0]
    meanings = np.stack([one.sentence for one in encoder.load().encode([x.text for x in rows])])
    features = step_features(rows, meanings)
    # Unit vectors are left as they are, so that their many columns weigh less than the signs.
    scale = np.repeat([0.3, 1], [len(features) - 1, meanings.shape[1]])
    model = LogisticRegression(C=2).fit(
        as_matrices(features)[0] * scale, [labels[row.quote.passage_ref] for row in rows]
    )
    return as_network(features, model.coef_[0] * scale, model.intercept_[0])


def fit_digest(stories: Sequence[Stitched], step: Network) -> dict[str, Network]:
    desks = [(one.story, Desk(one.timeline, encoder.load())) for one in stories]
    same = fit_linear([[pairs for story, desk in desks for pairs in _pairs(story, desk)]])
    worth = fit_linear([[_candidates(story, desk, same, step) for story, desk in desks]])
    return dict(zip(WEIGHTS["digest"], (same, step, worth), strict=True))


def held_out(
    stories: Sequence[Stitched], step: Network
) -> Iterator[tuple[DevelopingStory, Sequence[DigestLine]]]:
    for one in stories:
        weights = fit_digest([other for other in stories if other is not one], step)
        yield one.story, digest_of(one.timeline, for_digest(encoder.load(), weights.__getitem__))


def cross_validated(stories: Sequence[Stitched], step: Network) -> dict[str, dict[str, Figures]]:
    systems = {
        "storystitch": [
            (one, digest_scores.listed(lines)) for one, lines in held_out(stories, step)
        ],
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


def _candidates(story: DevelopingStory, desk: Desk, same: Network, step: Network) -> Examples:
    found = desk.candidates(same, ThreadSettings())
    lines = [Line(desk.rows[one.quoted].quote.passage, one.when.date) for one in found]
    # A line that could count for either of two developments takes the one that is left.
    order = np.argsort(
        [sum(x.passage in y.passages for y in story.developments) for x in lines], kind="stable"
    )
    label = np.zeros(len(lines), bool)
    for dated in False, True:
        label[order] |= digest_scores.hits(
            [lines[n] for n in order], story.developments, dated=dated
        )
    return Examples(desk.features(found, step), label, np.ones(len(found)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("developing", type=Path, help="stories with labelled developments")
    parser.add_argument("timeset", type=Path, help="the articles that labels/steps.tsv names")
    parser.add_argument("--cross-validate", action="store_true")
    arguments = parser.parse_args()
    stories = list(map(stitched, digest_scores.developing_stories(arguments.developing)))
    step = fit_step(arguments.timeset)
    if arguments.cross_validate:
        print(json.dumps(cross_validated(stories, step), indent=2))
    else:
        save(fit_digest(stories, step))


if __name__ == "__main__":
    main()
