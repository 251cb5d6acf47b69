"""The project's own labelled stories, in the notation that `stories/README.md` describes."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from storystitch.evaluate.narrative.gold import GoldStory, Labels
from storystitch.model import Fragment, Passage

FOLDER = Path(__file__).parent / "stories"
TRANSLATIONS = FOLDER.with_name("translations")
_MARK = re.compile(r"/\d+")


class Telling(NamedTuple):
    number: str
    """A translation has that of its original."""
    language: str
    lines: list[str]


def own_stories() -> list[GoldStory]:
    return [_story(path.with_suffix(""), _tellings(path)) for path in _files(FOLDER)]


def translated_stories() -> list[GoldStory]:
    """Return our own stories with their translations beside them."""
    translations = defaultdict(list)
    for path in _files(TRANSLATIONS):
        for heading, *lines in _blocks(path):
            story, number = heading.split()
            translations[story].append(Telling(number, path.stem, lines))
    return [
        _story(TRANSLATIONS / path.stem, [*_tellings(path), *translations[path.stem]])
        for path in _files(FOLDER)
    ]


def as_retellings(stories: Iterable[GoldStory]) -> list[GoldStory]:
    """Take each telling of our own stories as the original. The corpora have none so short."""
    return [
        replace(story, labels=replace(story.labels, reference=original.name))
        for story in stories
        if story.folder.parent in (FOLDER, TRANSLATIONS)
        for original in story.fragments
    ]


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.txt"))


def _blocks(path: Path) -> list[list[str]]:
    return [text.splitlines() for text in path.read_text(encoding="utf-8").strip().split("\n\n")]


def _tellings(path: Path) -> list[Telling]:
    return [Telling(str(number), "en", lines) for number, lines in enumerate(_blocks(path))]


def _story(folder: Path, tellings: Iterable[Telling]) -> GoldStory:
    fragments, events, versions = [], defaultdict(list), defaultdict(list)
    for number, language, lines in tellings:
        name, passages = number if language == "en" else f"{number}-{language}", []
        for place, line in enumerate(lines):
            passages.append(Passage(f"{name}:{place}", _MARK.sub("", line)))
            versions[f"{number}:{place}"].append(passages[-1].id)
            for word in re.finditer(r"(\w+)/(\d+)", line):
                offset = len(_MARK.sub("", line[: word.start()]))
                events[word[2]].append((passages[-1].id, offset, word[1]))
        fragments.append(Fragment(name, tuple(passages), language=language))
    sharing = [[id for at, *_ in words for id in versions.get(at, ())] for words in events.values()]
    links = {pair for ids in (*sharing, *versions.values()) for pair in combinations(ids, 2)}
    labels = Labels("event", links=tuple(sorted(links)))
    return GoldStory(folder, fragments, labels, list(events.values()))
