"""Fit the weights for the cast and the differences, or measure them on stories they never saw.

python training/train_collation.py DIR...                   rewrite the shipped weights
python training/train_collation.py DIR... --cross-validate  print held-out figures as JSON
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from collation_fit import fit_collation
from fitting import save
from narrative_fit import fit
from train_narrative import from_the_command_line, with_our_own
from variant_stories import variant_stories

from storystitch.app.collating import collate
from storystitch.app.model_choice import for_collation, for_narrative
from storystitch.evaluate.narrative.collation_scores import collation_figures
from storystitch.evaluate.narrative.gold import GoldStory
from storystitch.graph.passages import by_content
from storystitch.ingest.analysis import analyse
from storystitch.learned import encoder
from storystitch.learned.network import shipped
from storystitch.learned.protocols import Classifier
from storystitch.model import Fragment, TimelineData
from storystitch.stitcher.narrative import NarrativeSettings, plan_narrative


def name_of(story: GoldStory) -> str:
    return f"{story.set}/{story.folder.name}"


def stitch(fragments: Sequence[Fragment], weights: Callable[[str], Classifier]) -> TimelineData:
    models = for_narrative(encoder.load(), weights)
    return plan_narrative(fragments, [], models, NarrativeSettings()).timeline


def held_out(
    stories: Sequence[GoldStory], timelines: Mapping[str, TimelineData]
) -> Iterator[tuple[GoldStory, bool, TimelineData]]:
    """Leave out each story whose differences are labelled, from the stitcher's weights too."""
    for story in (one for one in stories if one.labels.differences):
        matching = fit([other for other in stories if other is not story], encoder.load())
        weights = fit_collation({n: one for n, one in timelines.items() if n != name_of(story)})
        timeline = stitch(story.fragments, matching.__getitem__)
        for entailed in True, False:
            models = for_collation(encoder.load(), entailed, weights.__getitem__)
            yield story, entailed, collate(timeline, models)


def main() -> None:
    given, measure = from_the_command_line(__doc__)
    stories = with_our_own(given)
    told = {name_of(one): one.fragments for one in stories if not one.labels.reference}
    told |= {one.name: by_content(analyse(one.fragments)) for one in variant_stories()}
    timelines = {name: stitch(fragments, shipped) for name, fragments in told.items()}
    if not measure:
        save(fit_collation(timelines))
        return
    results = defaultdict(list)
    for story, entailed, timeline in held_out(stories, timelines):
        results["default" if entailed else "no entailment"].append((story, timeline))
    print(json.dumps({name: collation_figures(some) for name, some in results.items()}, indent=2))


if __name__ == "__main__":
    main()
