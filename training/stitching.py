"""Fit the default stitcher's weights, or measure them on stories that they have not seen.

python training/stitching.py STORIES_DIR                   rewrite the shipped weights
python training/stitching.py STORIES_DIR --cross-validate  print held-out figures as JSON
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
from stitching_examples import Example, examples
from stitching_fit import fit
from stitching_stories import own_stories

from storystitch import encoder, learned
from storystitch.evaluate.stitching.comparison import Report
from storystitch.evaluate.stitching.gold import GoldStory, read_gold
from storystitch.ingest.analysis import analyse
from storystitch.model import Options
from storystitch.output import write_whole
from storystitch.stitcher.matching.passages import by_content
from storystitch.stitcher.matching.weights import FILES
from storystitch.stitcher.narrative import plan_story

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
        weights = fit([one for one in training if fold[content(one.story)] != held_out])
        for story in stories:
            if fold[content(story)] == held_out:
                plan = plan_story(story.fragments, [], Options(), encoder.load(), weights)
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
        merges, openings, parallels = fit(training)
        for name, network in zip(FILES, (merges, openings, *parallels), strict=True):
            write_whole(Path(learned.__file__).with_name(f"{name}.npz"), network.to_bytes())


if __name__ == "__main__":
    main()
