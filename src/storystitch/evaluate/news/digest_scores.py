"""Scoring digests against labelled developments."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from storystitch.errors import InputError
from storystitch.evaluate.narrative.gold import read_labels
from storystitch.evaluate.tally import Tally
from storystitch.ingest.files import read
from storystitch.model import DigestLine, Fragment


@dataclass(frozen=True)
class LabelledDevelopment:
    date: str
    passages: frozenset[str]


@dataclass(frozen=True)
class _Labels:
    developments: tuple[LabelledDevelopment, ...]


class DevelopingStory(NamedTuple):
    name: str
    articles: list[Fragment]
    developments: tuple[LabelledDevelopment, ...]


class Line(NamedTuple):
    passage: str
    date: str | None


def developing_stories(root: Path) -> list[DevelopingStory]:
    stories = [
        DevelopingStory(
            path.parent.name,
            read(path.with_name("fragments.jsonl")),
            read_labels(path, _Labels).developments,
        )
        for path in sorted(root.rglob("gold.json"))
    ]
    if not stories:
        raise InputError(f"{root} holds no story: a folder with fragments.jsonl and gold.json.")
    return stories


def listed(digest: Iterable[DigestLine]) -> list[Line]:
    return [Line(line.quote.passage, line.date) for line in digest if line.listed]


def headlines(articles: Iterable[Fragment]) -> list[Line]:
    """The baseline: each article's first passage, on the day of its publication."""
    return [Line(article.passages[0].id, article.date) for article in articles]


def hits(
    lines: Iterable[Line], developments: Sequence[LabelledDevelopment], *, dated: bool
) -> list[bool]:
    """Tell which lines state a development that no earlier line has, and if `dated`, its date."""
    left, found = list(developments), []
    for line in lines:
        stated = [one for one in left if line.passage in one.passages]
        stated = [one for one in stated if not dated or (line.date or "").startswith(one.date)]
        found.append(bool(stated))
        if stated:
            left.remove(stated[0])
    return found


def score_digests(digests: Iterable[tuple[DevelopingStory, Sequence[Line]]]) -> dict[str, Tally]:
    tallies = {"chosen": Tally(), "dated": Tally()}
    for story, lines in digests:
        for name in tallies:
            right = sum(hits(lines, story.developments, dated=name == "dated"))
            tallies[name] += Tally.counted(right, len(lines), len(story.developments))
    return tallies
