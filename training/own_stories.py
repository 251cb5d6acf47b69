"""The project's own labelled stories, in the notation that `stories/README.md` describes."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from storystitch.evaluate.narrative.gold import GoldStory, Labels
from storystitch.model import Fragment, Passage

FOLDER = Path(__file__).parent / "stories"
_MARK = re.compile(r"/\d+")


def own_stories() -> list[GoldStory]:
    return [_story(path) for path in sorted(FOLDER.glob("*.txt"))]


def as_retellings(stories: Iterable[GoldStory]) -> list[GoldStory]:
    """Take each telling of our own stories as the original. The corpora have none so short."""
    return [
        replace(story, labels=replace(story.labels, reference=original.name))
        for story in stories
        if story.folder.parent == FOLDER
        for original in story.fragments
    ]


def _story(path: Path) -> GoldStory:
    fragments, events = [], defaultdict(list)
    for telling, text in enumerate(path.read_text(encoding="utf-8").strip().split("\n\n")):
        passages = []
        for number, line in enumerate(text.splitlines()):
            passages.append(Passage(f"{telling}:{number}", _MARK.sub("", line)))
            for word in re.finditer(r"(\w+)/(\d+)", line):
                offset = len(_MARK.sub("", line[: word.start()]))
                events[word[2]].append((passages[-1].id, offset, word[1]))
        fragments.append(Fragment(str(telling), tuple(passages)))
    links = {(a[0], b[0]) for words in events.values() for a, b in combinations(words, 2)}
    labels = Labels("event", links=tuple(sorted(links)))
    return GoldStory(path.with_suffix(""), fragments, labels, list(events.values()))
