"""Running every method over a folder of labelled stories."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from storystitch.errors import InputError, SetupError
from storystitch.evaluate.narrative.baselines import METHODS, with_episodes
from storystitch.evaluate.narrative.gold import GoldStory, read_gold
from storystitch.evaluate.narrative.measures import Comparison, GroupScore, Scores
from storystitch.evaluate.narrative.reliability import (
    Band,
    bands,
    merge_verdicts,
    parallel_verdicts,
)
from storystitch.ingest.analysis import analyse
from storystitch.model import TimelineData

_log = logging.getLogger(__name__)

Stitched = Sequence[tuple[GoldStory, TimelineData]]


@dataclass
class Report:
    scores: dict[str, dict[str, dict[str, float]]] = field(default_factory=dict)
    """By set, then method, then measure."""
    events: dict[str, list[GroupScore]] = field(default_factory=dict)
    """The default method's per-event table, for each story labelled by episode."""
    reliability: dict[str, list[Band]] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    """The methods that could not run, and why."""

    def add(self, method: str, stitched: Stitched) -> None:
        by_set: defaultdict[str, Scores] = defaultdict(Scores)
        for story, timeline in stitched:
            by_set[story.set].add(timeline, story)
        for name, scores in by_set.items():
            self.scores.setdefault(name, {})[method] = scores.figures()

    def add_details(self, stitched: Stitched) -> None:
        for story, timeline in stitched:
            if story.labels.grain == "episode":
                self.events[f"{story.set}/{story.folder.name}"] = Comparison(
                    timeline, story
                ).groups()
        for name, verdicts in (("parallels", parallel_verdicts), ("merges", merge_verdicts)):
            self.reliability[name] = bands(
                verdict for story, timeline in stitched for verdict in verdicts(timeline, story)
            )


def compare(folder: Path, methods: Iterable[str] = ()) -> Report:
    """Score the named methods, or else every one whose extra is installed."""
    asked = list(methods)
    if unknown := [method for method in asked if method not in METHODS]:
        raise InputError(f"There is no method {unknown[0]!r}. Choose from: {', '.join(METHODS)}.")
    stories = [(story, analyse(story.fragments)) for story in read_gold(folder)]
    report = Report()
    for method in asked or METHODS:
        _log.info("Stitching with %s", method)
        try:
            stitched = [(story, METHODS[method](fragments)) for story, fragments in stories]
        except SetupError as error:
            if asked or method == "default":
                raise
            _log.warning("%s is left out. %s", method, error)
            report.skipped[method] = str(error)
            continue
        report.add(method, stitched)
        if method == "default":
            report.add_details(stitched)
        else:
            report.add(f"{method}+episodes", [(one, with_episodes(t)) for one, t in stitched])
    return report
