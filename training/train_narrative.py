"""Fit the default stitcher's weights, or measure them on stories that they have not seen.

python training/train_narrative.py STORIES_DIR                   rewrite the shipped weights
python training/train_narrative.py STORIES_DIR --cross-validate  print held-out figures as JSON
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
from fitting import save
from narrative_examples import Example, examples
from narrative_fit import fit
from own_stories import own_stories

from storystitch.app.model_choice import WEIGHTS
from storystitch.evaluate.narrative.comparison import Report
from storystitch.evaluate.narrative.gold import GoldStory, read_gold
from storystitch.graph.passages import by_content
from storystitch.ingest.analysis import analyse
from storystitch.learned import encoder
from storystitch.stitcher.matching.scoring import LearnedScorer
from storystitch.stitcher.narrative import NarrativeModels, NarrativeSettings, plan_narrative

FOLDS = 5


def content(story: GoldStory) -> str:
    """Name what a story tells, so that stories with the same content are held out together."""
    if story.set == "recall":  # Paths through one branching story.
        return story.set
    return f"{story.set}/{story.folder.name.partition('_')[0][:6]}"


def cross_validate(stories: Sequence[GoldStory], training: Sequence[Example]) -> Report:
    fold = {name: n % FOLDS for n, name in enumerate(sorted(set(map(content, stories))))}
    stitched = []
    for held_out in range(FOLDS):
        merges, openings, *rounds = fit(
            [one for one in training if fold[content(one.story)] != held_out]
        )
        models = NarrativeModels(encoder.load(), LearnedScorer(rounds), merges, openings)
        for story in stories:
            if fold[content(story)] == held_out:
                plan = plan_narrative(story.fragments, [], models, NarrativeSettings())
                stitched.append((story, plan.timeline))
    report = Report()
    report.add("default", stitched)
    report.add_details(stitched)
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="labelled stories, as `eval stitching` reads")
    parser.add_argument("--cross-validate", action="store_true")
    arguments = parser.parse_args()
    stories = [
        replace(story, fragments=by_content(analyse(story.fragments)))
        for story in (*read_gold(arguments.folder), *own_stories())
    ]
    training = examples(stories)
    if arguments.cross_validate:
        print(msgspec.json.format(msgspec.json.encode(cross_validate(stories, training)).decode()))
    else:
        save(dict(zip(WEIGHTS["narrative"], fit(training), strict=True)))


if __name__ == "__main__":
    main()
