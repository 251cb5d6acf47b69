"""A person's rulings, which outrank every score and outlive every re-stitch."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from storystitch.model.fragments import Passage
from storystitch.model.refs import MentionRef, PassageRef, Span, content_id

CorrectionKind = Literal[
    "link", "unlink", "before", "exclude", "rename", "split", "join", "date", "move",
    "unite", "part", "name", "confirm", "dismiss", "parallel",
]  # fmt: skip

ON_CHARACTERS = ("unite", "part", "name")
ON_DIFFERENCES = ("confirm", "dismiss")
ON_WORDS = ON_CHARACTERS + ON_DIFFERENCES
"""The kinds whose references name any words of a passage, and that leave the events alone."""


@dataclass(frozen=True, slots=True)
class Correction:
    """A ruling as it is written down: `a` and `b` are references such as `Mark 14:1@12`.

    link, unlink, before: `a` tells the same as `b`, does not, or comes before it.
    parallel: the passages `a` and `b` tell the same moment, and stay where they are.
    exclude: `a` stays off the timeline.
    rename: the episode that holds `a` is called `title`.
    split: a new episode starts at `a`.
    join: the episodes from `a` to `b` are one.
    date: `a` happened at the time `title`.
    move: `a` is told out of order, and happened just before or after `b`, as `title` says.
    unite, part: the words `a` and `b` stand for one character, or for two.
    name: the character that `a` stands for is called `title`.
    confirm, dismiss: the words `a` and `b` disagree, or do not.
    """

    kind: CorrectionKind
    a: str
    b: str = ""
    title: str = ""
    seen: str = ""
    """A digest of the text that was ruled on, to notice when it changes. Empty if unknown."""

    @property
    def id(self) -> str:
        return content_id(self.kind, self.a, self.b, self.title)[:8]

    def __str__(self) -> str:
        rest = (self.title, self.b) if self.kind == "move" else (self.b, self.title)
        return " ".join(filter(None, (self.kind, self.a, *rest)))


@dataclass(frozen=True, slots=True)
class Selection:
    """What a reference names: consecutive passages of one fragment, or a mention in one."""

    passages: tuple[PassageRef, ...]
    mention: MentionRef | None = None
    """For a correction on words, any span."""

    @property
    def fragment(self) -> str:
        return self.passages[0].fragment

    def mentions(self, passage: Callable[[PassageRef], Passage]) -> list[MentionRef]:
        """Return its mentions in text order, given a way to look up its passages."""
        told = (MentionRef(*p, m.start, m.end) for p in self.passages for m in passage(p).mentions)
        return [self.mention] if self.mention else list(told)


@dataclass(frozen=True, slots=True)
class Ruling:
    """A correction whose references were found in the story."""

    correction: Correction
    a: Selection
    b: Selection | None = None

    @property
    def order(self) -> tuple[Selection, Selection] | None:
        """The earlier and the later side. Within one telling, a move needs no step of its own."""
        kind, across = self.correction.kind, self.b and self.b.fragment != self.a.fragment
        if self.b is None or not (kind == "before" or (kind == "move" and across)):
            return None
        return (self.b, self.a) if self.correction.title == "after" else (self.a, self.b)

    @property
    def spans(self) -> list[Span]:
        return [side.mention for side in (self.a, self.b) if side and side.mention]


@dataclass(frozen=True, slots=True)
class Suspended:
    """A correction that is kept but was not applied, and why."""

    correction: Correction
    reason: str
    impossible: bool = False
    """It contradicts the tellings' order or an earlier correction; its text has not changed."""
