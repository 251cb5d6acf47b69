"""Reading labelled stories: a folder of `fragments.jsonl`, `gold.json` and `mentions.json`."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from storystitch.errors import InputError
from storystitch.ingest.files import read
from storystitch.model import Fragment

_Shape = TypeVar("_Shape")


@dataclass(frozen=True)
class Group:
    passages: list[str]
    label: str = ""


@dataclass(frozen=True)
class Part:
    names: dict[str, list[str]]
    """What each telling calls whoever plays it."""


@dataclass(frozen=True)
class Disagreement:
    a: str
    b: str
    words: tuple[str, str]


@dataclass(frozen=True)
class Labels:
    grain: Literal["event", "episode"]
    ordered: bool = False
    groups: tuple[Group, ...] = ()
    links: tuple[tuple[str, str], ...] = ()
    reference: str | None = None
    """The fragment that the others retell, if there is one."""
    cast: tuple[Part, ...] = ()
    differences: tuple[Disagreement, ...] = ()
    agreements: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class GoldStory:
    folder: Path
    fragments: list[Fragment]
    labels: Labels
    events: list[list[tuple[str, int, str]]]
    """Words that name one event, each as passage id, offset and spelling."""

    @property
    def set(self) -> str:
        return self.folder.parent.name

    @cached_property
    def telling(self) -> dict[str, str]:
        """The fragment's name for each passage id."""
        return {p.id: fragment.name for fragment in self.fragments for p in fragment.passages}

    @cached_property
    def group(self) -> dict[str, int]:
        return {id: n for n, group in enumerate(self.labels.groups) for id in group.passages}

    def retold(self) -> tuple[Fragment, list[Fragment]]:
        """Return the original, and its retellings."""
        named = {fragment.name: fragment for fragment in self.fragments}
        if self.labels.reference not in named or not self.labels.links:
            raise InputError(
                f'{self.folder / "gold.json"} needs links, and a fragment named as "reference".'
            )
        return named.pop(self.labels.reference), list(named.values())

    def is_labelled(self, passage: str) -> bool:
        return bool(self.labels.links) or passage in self.group

    def matches(self, a: str, b: str) -> bool:
        """Tell whether two labelled passages are linked, or in one group."""
        if self.labels.links:
            return frozenset((a, b)) in self._links
        return self.group[a] == self.group[b]

    @cached_property
    def _links(self) -> frozenset[frozenset[str]]:
        return frozenset(map(frozenset, self.labels.links))


def read_gold(root: Path) -> list[GoldStory]:
    """Read every labelled story at or below `root`. Sibling stories make a set."""
    folders = sorted(path.parent for path in root.absolute().rglob("gold.json"))
    if not folders:
        raise InputError(
            f"{root} holds no gold.json. Each story is a folder with fragments.jsonl and gold.json."
        )
    return [_read_story(folder) for folder in folders]


def _read_story(folder: Path) -> GoldStory:
    labels, words = read_labels(folder / "gold.json", Labels), folder / "mentions.json"
    events = read_labels(words, list[list[tuple[str, int, str]]]) if words.exists() else []
    story = GoldStory(folder, read(folder / "fragments.jsonl"), labels, events)
    ids = Counter(passage.id for fragment in story.fragments for passage in fragment.passages)
    named = [*story.group, *(id for link in labels.links for id in link)]
    named += [id for event in events for id, _, _ in event]
    grouped = Counter(id for group in labels.groups for id in group.passages)
    for faulty, fault in (
        ([id for id, count in ids.items() if count > 1], "is in two fragments; ids must be unique"),
        ([id for id in named if id not in ids], "is labelled, but not in fragments.jsonl"),
        ([id for id, count in grouped.items() if count > 1], "is in two groups; keep one or none"),
    ):
        if faulty:
            raise InputError(f"{folder}: the passage {faulty[0]!r} {fault}.")
    if bool(labels.groups) == bool(labels.links):
        raise InputError(f"{folder / 'gold.json'} must hold either groups or links.")
    if labels.links and (labels.ordered or labels.grain == "episode"):
        raise InputError(f"{folder / 'gold.json'}: order and episodes need groups, not links.")
    return story


def read_labels(path: Path, shape: type[_Shape]) -> _Shape:
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=shape)
    except (OSError, UnicodeError, msgspec.MsgspecError) as error:
        raise InputError(f"{path} cannot be read as labels: {error}.") from error
