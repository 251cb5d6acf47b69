"""Fit the weights of the stitcher and of `compare`, or measure them on stories that they never saw.

python training/train_narrative.py DIR...                   rewrite the shipped weights
python training/train_narrative.py DIR... --cross-validate  print held-out figures as JSON
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
from fitting import save
from narrative_fit import fit
from own_stories import own_stories

from storystitch.app.model_choice import for_narrative, for_retellings
from storystitch.evaluate.narrative import retelling_scores
from storystitch.evaluate.narrative.comparison import Report
from storystitch.evaluate.narrative.gold import GoldStory, read_gold
from storystitch.graph.passages import by_content
from storystitch.graph.rulings import Rulings
from storystitch.ingest.analysis import analyse
from storystitch.learned import encoder
from storystitch.learned.protocols import Encoder
from storystitch.stitcher.narrative import NarrativeSettings, plan_narrative
from storystitch.stitcher.retelling import RetellingSettings

FOLDS = 5


def content(story: GoldStory) -> str:
    """Name what a story tells, so that stories with the same content are held out together."""
    if story.set in ("recall", "adventure"):  # Paths through one branching story.
        return "adventure"
    name = story.folder.name
    if story.set == "translations":
        return f"stories/{name}"
    if "+" in story.set:  # Made from a story of another set.
        return f"{story.set.partition('+')[0]}/{name.partition('+')[0]}"
    if story.set in ("cutler", "sherlock"):  # One original, and several groups of people.
        name = name.partition("-")[0]
    return f"{story.set}/{name.partition('_')[0][:6] if story.set == 'aesop' else name}"


def cross_validate(
    stories: Sequence[GoldStory], chosen: Encoder, folds: int = FOLDS
) -> dict[str, object]:
    fold = {name: n % folds for n, name in enumerate(sorted(set(map(content, stories))))}
    stitched, judged = [], []
    for held_out in range(folds):
        others = [story for story in stories if fold[content(story)] != held_out]
        weights = fit(others, chosen).__getitem__
        for story in (story for story in stories if fold[content(story)] == held_out):
            if story.labels.reference:
                original, retellings = story.retold()
                judge = for_retellings(original, chosen, RetellingSettings(), weights)
                judged.append((story, [judge(one, Rulings([], "news")) for one in retellings]))
            else:
                models = for_narrative(chosen, weights)
                plan = plan_narrative(story.fragments, [], models, NarrativeSettings())
                stitched.append((story, plan.timeline))
    report = Report()
    report.add("default", stitched)
    report.add_details(stitched)
    return {"stitching": report, "retellings": retelling_scores.report(judged)}


def from_the_command_line(doc: str) -> tuple[list[GoldStory], bool]:
    """Return the labelled stories, and whether to cross-validate."""
    parser = argparse.ArgumentParser(description=doc.partition("\n")[0])
    parser.add_argument("folders", type=Path, nargs="+", help="labelled stories and retellings")
    parser.add_argument("--cross-validate", action="store_true")
    arguments = parser.parse_args()
    given = [story for folder in arguments.folders for story in read_gold(folder)]
    return given, arguments.cross_validate


def with_our_own(given: Sequence[GoldStory]) -> list[GoldStory]:
    return [analysed(story) for story in (*given, *own_stories())]


def analysed(story: GoldStory) -> GoldStory:
    return replace(story, fragments=by_content(analyse(story.fragments)))


def print_json(figures: object) -> None:
    print(msgspec.json.format(msgspec.json.encode(figures).decode()))


def main() -> None:
    given, measure = from_the_command_line(__doc__)
    if measure:
        print_json(cross_validate(with_our_own(given), encoder.load()))
    else:
        save(fit(with_our_own(given), encoder.load()))


if __name__ == "__main__":
    main()
