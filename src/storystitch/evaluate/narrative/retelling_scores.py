"""How well `compare` agrees with people's links from retellings to their original."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from storystitch.app.judging import compare
from storystitch.evaluate.narrative.baselines import level
from storystitch.evaluate.narrative.gold import GoldStory, read_gold
from storystitch.evaluate.narrative.reliability import Band, bands
from storystitch.evaluate.tally import Tally
from storystitch.model import Retelling


@dataclass
class RetellingReport:
    scores: dict[str, dict[str, dict[str, float]]]
    """By set, then method, then measure. Each is the mean over the set's labelled retellings."""
    reliability: dict[str, list[Band]]
    surely_added: dict[str, int]
    """How many passages were called so, and how many of them the labels link after all."""


def score_folder(folder: Path) -> RetellingReport:
    return report((story, compare(*story.retold()).retellings) for story in read_gold(folder))


def report(judged: Iterable[tuple[GoldStory, Sequence[Retelling]]]) -> RetellingReport:
    figures: dict[str, dict[str, list[tuple[float, float]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    verdicts, sure = [], []
    for story, retellings in judged:
        original, _ = story.retold()
        gold = {*story.labels.links, *((b, a) for a, b in story.labels.links)}
        for one in retellings:
            wanted = {
                (a, b)
                for a, b in gold
                if (story.telling[a], story.telling[b]) == (original.name, one.name)
            }
            if not wanted:
                continue
            systems = {
                "default": {(link.reference, link.passage) for link in one.links},
                "by-position": {(b.passage, a.passage) for a, b in level(one.fragment, original)},
            }
            for name, found in systems.items():
                told = Tally.of({a for a, _ in found}, {a for a, _ in wanted})
                figures[story.set][name].append((Tally.of(found, wanted).f1, told.f1))
            verdicts += [(k.confidence, (k.reference, k.passage) in wanted) for k in one.links]
            sure += [any(b == id for _, b in wanted) for id in one.surely_added]
    scores = {
        name: {
            method: {
                m: round(fmean(v), 3)
                for m, v in zip(("link", "told"), zip(*rows, strict=True), strict=True)
            }
            for method, rows in methods.items()
        }
        for name, methods in figures.items()
    }
    return RetellingReport(
        scores, {"links": bands(verdicts)}, {"passages": len(sure), "linked": sum(sure)}
    )
