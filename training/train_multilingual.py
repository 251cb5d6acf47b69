"""Fit the weights for the multilingual encoder, or measure them on stories that they never saw.

python training/train_multilingual.py DIR...                   rewrite the shipped weights
python training/train_multilingual.py DIR... --cross-validate  print held-out figures as JSON

Labelled translations teach what a close parallel is. Loose retellings are labelled in English
only, so some of their tellings are read as if they were in another language.
"""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, product

from fitting import save
from narrative_fit import fit
from own_stories import translated_stories
from train_narrative import analysed, cross_validate, from_the_command_line, print_json

from storystitch.evaluate.narrative.gold import GoldStory, Labels
from storystitch.graph.passages import by_content
from storystitch.ingest.aliases import Aliases
from storystitch.ingest.analysis import analyse
from storystitch.ingest.other_languages import analyse_other
from storystitch.learned import encoder
from storystitch.model import Passage

FOLDS = 3
_PRIVATE = ("qaa", "qab", "qac")  # ISO 639 leaves these codes for local use.
_JOIN, _DROP, _LONGEST_RUN = 0.15, 0.03, 3


def is_english(story: GoldStory) -> bool:
    return all(one.is_english for one in story.fragments)


def disguised(story: GoldStory, chance: random.Random) -> GoldStory:
    """Leave half of the tellings English, and all whose verbs are labelled."""
    codes = _PRIVATE[:1] if chance.random() < 0.25 else _PRIVATE
    fragments = [
        analyse([one])[0]
        if chance.random() < 0.5 or story.events
        else analyse_other(replace(one, language=chance.choice(codes)), Aliases({}))
        for one in story.fragments
    ]
    return replace(story, fragments=by_content(fragments))


def recut(story: GoldStory, chance: random.Random) -> Iterator[GoldStory]:
    """Yield each two translations with some passages joined, as translators join sentences."""
    runs = {one.name: list(_runs(one.passages, chance)) for one in story.fragments}
    joined = analyse(
        replace(one, passages=tuple(map(_joined, runs[one.name]))) for one in story.fragments
    )
    for one, other in combinations(by_content(joined), 2):
        links = tuple(
            (these[0].id, those[0].id)
            for these, those in product(runs[one.name], runs[other.name])
            if any(story.matches(a.id, b.id) for a, b in product(these, those))
        )
        if links:
            name = f"{story.folder.name}+{one.name}+{other.name}"
            folder = story.folder.parent.with_name(f"{story.set}+recut") / name
            yield GoldStory(folder, [one, other], Labels("event", links=links), [])


def _runs(passages: Iterable[Passage], chance: random.Random) -> Iterator[list[Passage]]:
    run: list[Passage] = []
    for passage in passages:
        if chance.random() > _DROP:
            run.append(passage)
        if run and (chance.random() > _JOIN or len(run) == _LONGEST_RUN):
            yield run
            run = []


def _joined(run: list[Passage]) -> Passage:
    return Passage(run[0].id, " ".join(passage.text for passage in run))


def training_stories(given: list[GoldStory]) -> list[GoldStory]:
    chance = random.Random(0)
    translations = [story for story in given if not is_english(story)]
    couples = [couple for story in translations for couple in recut(story, chance)]
    compared = [  # A translation can be judged against its original too.
        replace(one, labels=replace(one.labels, reference=one.fragments[n % 2].name))
        for n, one in enumerate(couples)
    ]
    return [
        *map(analysed, (*translations, *translated_stories())),
        *couples,
        *compared,
        *(disguised(story, chance) for story in given if is_english(story)),
    ]


def main() -> None:
    given, measure = from_the_command_line(__doc__)
    stories, chosen = training_stories(given), encoder.load(encoder.MULTILINGUAL)
    if measure:
        print_json(cross_validate(stories, chosen, FOLDS))
    else:
        save(fit(stories, chosen))


if __name__ == "__main__":
    main()
