"""What one sentence says of how two of its events are connected."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from storystitch.lang import en
from storystitch.learned.features import hashed
from storystitch.learned.protocols import Features
from storystitch.model.reports import Dependency
from storystitch.plot.mention_row import Row
from storystitch.plot.mention_table import MentionTable
from storystitch.support.vectors import dots

Path = tuple[Dependency, ...]

_WIDTH = 2048


class Signal(NamedTuple):
    """A word that states a cause outright. `rising` if the first mention is the cause."""

    text: str
    rising: bool


class _Cue(NamedTuple):
    """A causal word just above a mention in the parse."""

    text: str
    gives_effect: bool
    path: Path
    """From the phrase that it heads up to the root."""


class _Route(NamedTuple):
    """The way through the parse between two mentions: up from each to the word where they meet."""

    first: Path
    top: Dependency
    second: Path


def sentence_pairs(story: MentionTable) -> list[tuple[int, int]]:
    """Return the pairs of eligible rows that share a sentence, the earlier first."""
    rows = story.rows
    return [(a, b) for a, b in story.neighbours() if rows[a].eligible and rows[b].eligible]


def features(story: MentionTable, pairs: Sequence[tuple[int, int]]) -> Features:
    a, b = np.array(pairs, np.intp).reshape(-1, 2).T
    rows, meanings = story.rows, story.meanings
    likeness = dots(meanings.lemma, a, meanings.lemma, b)
    names = (
        [*_names(rows[i], rows[j]), f"apart {min(j - i, 5)}", f"alike {int(5 * alike)}"]
        for (i, j), alike in zip(pairs, likeness, strict=True)
    )
    return {"first": meanings.head[a], "second": meanings.head[b], "route": hashed(names, _WIDTH)}


def signal(first: Row, second: Row) -> Signal | None:
    """Return the word, such as "sparked" or "because", by which one mention causes the other."""
    text = first.passage.text
    for below, other in ((second, first), (first, second)):
        cue = _cue_above(below.report.path, text)
        if cue and other.report.path and _is_other_end(other.report.path, cue):
            return Signal(cue.text, rising=cue.gives_effect == (below is second))
    return None


def _cue_above(path: Path, text: str) -> _Cue | None:
    while len(path) > 1 and path[0].relation == "conj":
        path = path[1:]
    if len(path) < 2:
        return None
    relation = path[0].relation
    if relation == "advcl:because":
        return _Cue("because", False, path)
    if relation.startswith(("dobj", "ccomp", "xcomp")) and _is_causing(path[1], text):
        return _Cue(_word_at(path[1], text), True, path[1:])
    if relation != "pobj" or len(path) < 3:
        return None
    for height in (1, 2):
        if path[height].lemma in en.BECAUSE:
            return _Cue(_word_at(path[height], text), False, path[height:])
    phrase, word = (path[2].lemma, path[1].lemma), _word_at(path[2], text)
    if phrase == ("result", "of"):
        return _Cue(word, False, path[3:])
    if phrase in en.CAUSED_BY or (phrase[1] == "by" and _is_causing(path[2], text)):
        return _Cue(word, False, path[2:])
    return _Cue(word, True, path[2:]) if phrase in en.CAUSING_PHRASES else None


def _is_other_end(path: Path, cue: _Cue) -> bool:
    """The cue's subject, what it hangs on, or the subject that it shares with that."""
    subject_of = path[1].start if len(path) > 1 and path[0].relation.startswith("nsubj") else None
    if cue.path and subject_of == cue.path[0].start:
        return cue.path[0].relation != "advcl:because"
    if len(cue.path) < 2:
        return False
    relation, governor = cue.path[0].relation, cue.path[1].start
    if relation in ("advcl", "conj") and subject_of == governor:
        return True
    hangs_on = ("acl", "advcl", "advcl:because", "amod", "prep", "relcl")
    return relation in hangs_on and path[0].start == governor


def _is_causing(word: Dependency, text: str) -> bool:
    return word.lemma in en.CAUSING_VERBS or (
        word.lemma in en.CAUSING_WITH_OFF and _word_at(word, text).endswith(" off")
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
    connectives = en.CONNECTIVES.findall(between)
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
