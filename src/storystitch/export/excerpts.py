"""Which words of the sources stand under which episode."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median_low

from storystitch.lang import en
from storystitch.model import Mention, MentionRef, Passage, PassageRef, TimelineData
from storystitch.support.citations import cite, place
from storystitch.support.display import one_line

_PAUSE = re.compile(r"""[,;:.!?—،؛][)\]"'”’]*\s+""")
_LONGEST_QUESTION = 300


@dataclass(frozen=True, slots=True, eq=False)
class Excerpt:
    """A passage as one episode holds it: whole, or the part up to where the next episode starts."""

    ref: PassageRef
    column: int
    """Of its telling among the others."""
    index: int
    """Of the passage in its telling."""
    start: int
    text: str
    whole: bool
    episode: int | None
    """An index into the timeline's episodes; None for text that is not on the timeline."""
    mentions: tuple[MentionRef, ...]
    positions: tuple[int, ...]
    """Where on the story path its events are."""
    locator: str | None = None
    question: str | None = None
    """What it answers, if it opens an answer."""

    @property
    def asked(self) -> str:
        """The words to print before it. "No, sir" says nothing by itself."""
        return f"{asked(self.question)} " if self.question else ""

    @property
    def citation(self) -> str:
        return cite(self.ref, self.locator)

    @property
    def place(self) -> str:
        """Its citation in a column that already names its telling."""
        return place(self.ref.passage, self.locator)

    @property
    def telling(self) -> str:
        return self.ref.fragment

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def middle(self) -> int:
        return median_low(self.positions or (0,))


def asked(question: str, width: int = _LONGEST_QUESTION) -> str:
    """Set a question off as another's words. A long one keeps its end, which does the asking.

    >>> asked("Now, think back. Was it lit?", 14)
    '(Q. …Was it lit?)'
    """
    text = one_line(question)
    return f"(Q. {text if len(text) <= width else '…' + text[-width:].partition(' ')[2]})"


def excerpts(timeline: TimelineData) -> Iterator[Excerpt]:
    """Yield the text of every telling, in its own order.

    A narrative passage that runs across episodes is cut between them, so that each word appears
    once. A news sentence touches events far apart in any order, so each episode gets all of it.
    """
    position = {ref: n for n, event in enumerate(timeline.events) for ref in event.mentions}
    episode_at = [n for n, episode in enumerate(timeline.episodes) for _ in episode.events]
    episode_of = {ref: episode_at[n] for ref, n in position.items()}
    divide = _repeat if timeline.kind == "news" else _cut
    for column, fragment in enumerate(timeline.fragments):
        for index, passage in enumerate(fragment.passages):
            ref = PassageRef(fragment.name, passage.id)
            mentions = {MentionRef(*ref, m.start, m.end): m for m in passage.mentions}
            if episode_of.keys().isdisjoint(mentions):
                where, spoken = (ref, column, index, 0), (passage.locator, passage.question)
                yield Excerpt(*where, passage.text, True, None, (*mentions,), (), *spoken)
                continue
            for episode, start, end, held in divide(passage, mentions, episode_of):
                yield Excerpt(
                    ref,
                    column,
                    index,
                    start,
                    passage.text[start:end],
                    end - start == len(passage.text),
                    episode,
                    held,
                    tuple(position[m] for m in held if m in position),
                    passage.locator,
                    None if start else passage.question,
                )


_Part = tuple[int, int, int, tuple[MentionRef, ...]]


def _repeat(
    passage: Passage, mentions: Mapping[MentionRef, Mention], episode_of: Mapping[MentionRef, int]
) -> Iterator[_Part]:
    for episode in sorted({episode_of[m] for m in mentions if m in episode_of}):
        held = tuple(m for m in mentions if episode_of.get(m) == episode)
        yield episode, 0, len(passage.text), held


def _cut(
    passage: Passage, mentions: Mapping[MentionRef, Mention], episode_of: Mapping[MentionRef, int]
) -> Iterator[_Part]:
    placed = [m for m in mentions if m in episode_of]
    runs = [list(run) for _, run in groupby(placed, episode_of.__getitem__)]
    cuts = [_clause_start(passage.text, a[-1], mentions[b[0]]) for a, b in pairwise(runs)]
    bounds = pairwise([0, *sorted(cuts), len(passage.text)])
    for run, (start, end) in zip(runs, bounds, strict=True):
        held = tuple(
            m for m in mentions if m in run or (m not in placed and start <= m.start < end)
        )
        yield episode_of[run[0]], start, end, held


def _clause_start(text: str, previous: MentionRef, mention: Mention) -> int:
    """Find a place to cut between two mentions that leaves the second with its subject."""
    earliest = min(previous.end, mention.start)
    latest = min([mention.start, *(r.start for r in mention.roles if r.start >= earliest)])
    if pauses := list(_PAUSE.finditer(text, earliest, latest)):
        return pauses[-1].end()
    joining = en.JOINING_WORDS.search(text, earliest, latest)
    return joining.start() if joining else latest
