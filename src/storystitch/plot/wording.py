"""What one sentence says of how two of its events are connected."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

import numpy as np
from scipy import sparse

from storystitch.encoder import Vectors
from storystitch.learned import hashed
from storystitch.model.news import Dependency
from storystitch.plot.story import Row, Story

_WIDTH = 2048
_FARTHEST = 12  # Mentions apart, so that a sentence without end costs no more than its length.
_CONNECTIVES = re.compile(
    r"\b(?:after|before|following|when|while|as|because|since|during|amid|and|but|for|of|in|by|to"
    r"|from|with|over|on|that|which|who|where|if|until|then|said)\b|[,;:\"]"
)
_CAUSING_VERBS = {"cause", "force", "ignite", "prompt", "provoke", "spark", "trigger", "unleash"}
_CAUSING_PHRASES = {("lead", "to"), ("result", "in"), ("contribute", "to")}
_CAUSING_WITH_OFF = {"set", "touch"}
_CAUSED_BY = {("result", "from"), ("result", "of"), ("stem", "from"), ("blame", "on")}
_BECAUSE = {"because", "due"}


class Signal(NamedTuple):
    """A word that states a cause outright. `rising` if the first mention is the cause."""

    text: str
    rising: bool


class _Route(NamedTuple):
    """The way through the parse between two mentions: up from each to the word where they meet."""

    first: tuple[Dependency, ...]
    top: Dependency
    second: tuple[Dependency, ...]


def sentence_pairs(story: Story) -> list[tuple[int, int]]:
    """Return the pairs of eligible rows that share a sentence, the earlier first."""
    rows = story.rows
    eligible = (index for index, row in enumerate(rows) if row.eligible)
    return [
        (a, b)
        for _, sentence in groupby(eligible, key=lambda i: (rows[i].article, rows[i].sentence))
        for a, b in combinations(sentence, 2)
        if b - a <= _FARTHEST
    ]


def features(story: Story, pairs: Sequence[tuple[int, int]]) -> tuple[Vectors, sparse.csr_array]:
    a, b = np.array(pairs, np.intp).reshape(-1, 2).T
    rows, meanings = story.rows, story.meanings
    measured = np.hstack([meanings.head[a], meanings.head[b]])
    likeness = np.einsum("ij,ij->i", meanings.lemma[a], meanings.lemma[b])
    names = (
        [*_names(rows[i], rows[j]), f"apart {min(j - i, 5)}", f"alike {int(5 * alike)}"]
        for (i, j), alike in zip(pairs, likeness, strict=True)
    )
    return measured, hashed(names, _WIDTH)


def signal(first: Row, second: Row) -> Signal | None:
    """Return the word, such as "sparked" or "because", by which one mention causes the other."""
    route = _route(first, second)
    if route is None:
        return None
    for mine, theirs, is_first in (
        (route.second, route.first, False),
        (route.first, route.second, True),
    ):
        found = _signal_above((*mine, route.top), first.passage.text)
        if found and len(theirs) <= 2 and len(mine) <= found[2] + 2:
            word, is_effect, _ = found
            if theirs or word.start != route.top.start or word.lemma not in _CAUSING_VERBS:
                return Signal(_word_at(word, first.passage.text), is_effect != is_first)
    return None


def _signal_above(path: Sequence[Dependency], text: str) -> tuple[Dependency, bool, int] | None:
    """Find a causal word just over a mention: the word, if the mention is its effect, its height."""
    while path[0].relation == "conj" and len(path) > 1 and not _is_causing(path[1], text):
        path = path[1:]
    own, above = path[0], path[1:4]
    relation = own.relation.partition(":")[0]
    if own.relation == "advcl:because" and above:
        start = text.lower().rfind("because", 0, own.start)
        return Dependency(start, "because", "mark"), False, 0
    if not above:
        return None
    if relation in ("dobj", "ccomp", "xcomp", "nsubjpass") and _is_causing(above[0], text):
        return above[0], True, 1
    if relation != "pobj":
        return None
    for height, word in enumerate(above[:2], 1):
        if word.lemma in _BECAUSE:
            return word, False, height
    phrase = (above[1].lemma, above[0].lemma) if len(above) > 1 else None
    if phrase in _CAUSING_PHRASES or phrase in _CAUSED_BY:
        return above[1], phrase in _CAUSING_PHRASES, 2
    if phrase and above[0].lemma == "by" and _is_causing(above[1], text):
        return above[1], False, 2
    return None


def _is_causing(word: Dependency, text: str) -> bool:
    return word.lemma in _CAUSING_VERBS or (
        word.lemma in _CAUSING_WITH_OFF and _word_at(word, text).endswith(" off")
    )


def _word_at(word: Dependency, text: str) -> str:
    match = re.match(r"\w*(?: off\b)?", text[word.start : word.start + 40])
    return match[0] if match else word.lemma


def _route(first: Row, second: Row) -> _Route | None:
    heights = {word.start: height for height, word in enumerate(second.report.path)}
    for height, word in enumerate(first.report.path):
        if word.start in heights:
            return _Route(
                first.report.path[:height], word, second.report.path[: heights[word.start]]
            )
    return None


def _names(first: Row, second: Row) -> Iterator[str]:
    between = first.passage.text[first.ref.end : second.ref.start].lower()
    connectives = _CONNECTIVES.findall(between)
    yield f"words {len(between.split()).bit_length()}"
    yield f"tags {first.report.tag} {second.report.tag}"
    yield f"last {connectives[-1:]} {second.mention.form}"
    yield from {f"between {word}" for word in connectives}
    for side, row in (("first", first), ("second", second)):
        relation = row.report.path[0].relation if row.report.path else ""
        yield from (f"{side} {one}" for one in (row.report.tag, row.report.event_class, relation))
        yield f"{side} {row.mention.negated} {row.mention.mode}"
    yield f"dates {bool(first.date and second.date)} {first.date == second.date}"
    if cue := signal(first, second):
        yield from ("signal", f"signal {cue.rising}")
    route = _route(first, second)
    if route is None:
        yield "no route"
        return
    up, down = _steps(route.first), _steps(route.second)
    yield f"route {up} {down}"
    yield f"turn {up[-1:]} {down[-1:]}"
    yield f"shape {min(len(up), 3)} {min(len(down), 3)}"
    yield f"length {min(len(up) + len(down), 6)}"
    yield from {f"up {step}" for step in up} | {f"down {step}" for step in down}


def _steps(words: Sequence[Dependency]) -> list[str]:
    """A preposition and its object make one step, named for the preposition."""
    return [
        word.lemma if word.relation in ("prep", "agent") else word.relation
        for word in words
        if word.relation not in ("pobj", "pcomp")
    ]
