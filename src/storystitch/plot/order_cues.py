"""What an article's words say of how late each of its mentions happened."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from storystitch.lang import en
from storystitch.learned.features import by_column, hashed
from storystitch.learned.protocols import Features
from storystitch.model import Fragment, Passage
from storystitch.model.reports import Dependency
from storystitch.plot.mention_row import Row
from storystitch.plot.mention_table import MentionTable
from storystitch.times import comparing

_CONTEXT = (
    "own_age", "own_age_sign", "dated", "nearby_age", "nearby_age_sign", "nearby", "carried_age",
    "progress", "undated_progress", "in_opening", "leads", "like_opening",
)  # fmt: skip
"""The columns that depend on when the article was written, and on what was news that day."""

_WORDING = ("in_sentence", "depth", "earlier_word", "later_word")
_WIDTH = 2048
_OPENING = 2  # Passages: the headline and the lead.
_CARRIED = 2  # Passages over which a time may still hold.
_OLDEST_NEWS = math.log1p(8)  # Days. An opening that names an older date is giving background.
_REACH = 40  # Characters.
_FAR = 300


def mention_features(story: MentionTable) -> Features:
    articles = {number: _Article(story.articles[number]) for number in set(story.article.tolist())}
    meanings = story.meanings
    return {
        **by_column(_CONTEXT, [articles[row.article].context(row) for row in story.rows]),
        **by_column(_WORDING, list(map(_wording, story.rows))),
        "head": meanings.head,
        "lemma": meanings.lemma,
        "clause": meanings.clause,
        "grammar": hashed(map(_grammar, story.rows), _WIDTH),
    }


def out_of_context(features: Features) -> Features:
    return features | {name: np.zeros_like(features[name]) for name in _CONTEXT}


def pair_features(story: MentionTable, pairs: Sequence[tuple[int, int]]) -> Features:
    """Describe how a sentence joins two of its mentions, given in text order."""
    joints = (_joint(story.rows[a], story.rows[b]) for a, b in pairs)
    return {"told_first": np.ones(len(pairs), np.float32), "joint": hashed(joints, _WIDTH)}


def takes_place(subject: Row, verb: Row) -> bool:
    """Tell whether two mentions are one happening, as in "the storm struck"."""
    path = subject.report.path
    is_subject = len(path) > 1 and path[0].relation == "nsubj" and path[1:] == verb.report.path
    return is_subject and path[1].lemma in en.TAKING_PLACE_VERBS


class _Article:
    """An age is the logarithm of the days before the article, less that of its own news."""

    def __init__(self, article: Fragment) -> None:
        body = [passage for passage in article.passages if not passage.boilerplate]
        self._place = {passage.id: place for place, passage in enumerate(body)}
        times = [_times(passage) for passage in body]
        # With no date, an article is taken to be written on the last day that it names.
        self._written = comparing.ordinals(article.date)[1] or max(
            (comparing.ordinals(value)[0] for some in times for _, value in some), default=0
        )
        opening = next(filter(None, times[: _OPENING + 1]), [])
        news = min((self._days_old(value) for _, value in opening), key=abs, default=math.log(2))
        self._times, self._news = times, min(max(news, 0), _OLDEST_NEWS)
        self._opening = {lemma for passage in body[:_OPENING] for lemma in _lemmas(passage)}
        self._overlap = [len(own & self._opening) / (1 + len(own)) for own in map(_lemmas, body)]

    def context(self, row: Row) -> tuple[float, ...]:
        place = self._place.get(row.passage.id)
        if place is None:
            return (0,) * len(_CONTEXT)
        own = nearby = carried = 0.0
        times, before = self._times[place], self._times[max(place - _CARRIED, 0) : place]
        if row.date:
            own = self._age(row.date)
        elif times:
            nearby = self._age(min(times, key=lambda one: abs(one[0] - row.ref.start))[1])
        elif any(before):
            carried = self._age([*chain(*before)][-1][1])
        progress, opens = place / len(self._place), place < _OPENING
        return (
            *(own / 2, math.tanh(own), bool(row.date)),
            *(nearby / 2, math.tanh(nearby), bool(times and not row.date), carried / 2),
            *(progress, progress * (not row.date), opens, opens and len(row.report.path) == 1),
            0 if opens else 2 * self._overlap[place],
        )

    def _age(self, value: str) -> float:
        return self._days_old(value) - self._news

    def _days_old(self, value: str) -> float:
        start, end = comparing.ordinals(value)
        middle = (start + min(end, self._written)) / 2 if start <= self._written else start
        return math.copysign(math.log1p(abs(self._written - middle)), self._written - middle)


def _times(passage: Passage) -> list[tuple[int, str]]:
    dates = (time for time in passage.times if time.type in ("DATE", "TIME"))
    return [(time.start, time.value) for time in dates if time.value]


def _lemmas(passage: Passage) -> set[str]:
    return {word.lemma.lower() for word in passage.words if word.kind != "time"}


def _wording(row: Row) -> tuple[float, ...]:
    return (
        row.ref.start / len(row.passage.text),
        math.log(len(row.report.path) or 1),
        _nearness(en.EARLIER_ON, row),
        _nearness(en.LATER_ON, row),
    )


def _nearness(words: re.Pattern[str], row: Row) -> float:
    """A hint counts wherever it is in the sentence, and double beside the mention."""
    at = row.ref.start
    found = words.finditer(row.passage.text, max(at - _FAR, 0), at + _FAR)
    return max((1 + math.exp(-abs(one.start() - at) / _REACH) for one in found), default=0)


def _grammar(row: Row) -> Iterator[str]:
    mention, report, text = row.mention, row.report, row.passage.text
    yield from (f"tag {report.tag}", f"tense {report.tense} {mention.form}", f"mode {mention.mode}")
    yield f"class {report.event_class}"
    if mention.form == "verb":
        yield f"aspect {_aspect(text, mention.start)}"
    elif en.DEFINITE.search(text, max(mention.start - _REACH, 0), mention.start):
        yield "definite"
    flags = {"quoted": mention.quoted, "figure": report.figures, "credited": report.speaker}
    yield from (name for name, is_so in flags.items() if is_so)
    if not (path := report.path):
        return
    yield f"relation {path[0].relation}"
    yield f"main aspect {_aspect(text, path[-1].start)}"
    while len(path) > 1 and path[0].relation == "conj":
        path = path[1:]
    yield f"shared relation {path[0].relation}"
    if len(path) > 1 and path[0].relation in ("pobj", "pcomp"):
        yield f"preposition {path[1].lemma}"
    elif len(path) > 1:
        yield f"{path[0].relation} of {path[1].lemma}"
    yield from (f"under {one}" for one in sorted(_openers(path)))
    relations = {word.relation.partition(":")[0] for word in path}
    yield from (f"within {one}" for one in ("relcl", "acl", "ccomp") if one in relations)


def _aspect(text: str, verb: int) -> str | None:
    found = en.ASPECT.search(text, max(verb - _REACH, 0), verb)
    return found.lastgroup if found else None


def are_ordered_outright(a: Row, b: Row) -> bool:
    """Tell whether one sentence joins two mentions by "after", "before" or the like."""
    unshared = ([w for w in x.report.path if w not in y.report.path] for x, y in ((a, b), (b, a)))
    return a.passage is b.passage and any(map(_openers, unshared))


def _openers(path: Sequence[Dependency]) -> set[str]:
    """Tell whether the way up from a mention passes "after", "before" or the like."""
    words = {word.lemma for word in path[1:]} | {w.relation.partition(":")[2] for w in path}
    kinds = {"earlier": en.OPENS_THE_EARLIER, "later": en.OPENS_THE_LATER}
    return {kind for kind, openers in kinds.items() if words & openers}


def _joint(first: Row, second: Row) -> Iterator[str]:
    between = first.passage.text[first.ref.end : second.ref.start].lower()
    connectives = en.CONNECTIVES.findall(between)
    yield f"tags {first.report.tag} {second.report.tag}"
    yield f"last {connectives[-1:]} {second.mention.form}"
    yield from sorted({f"between {word}" for word in connectives})
    shared = set(first.report.path) & set(second.report.path)
    turns = []
    for side, row in (("first", first), ("second", second)):
        own = [word for word in row.report.path if word not in shared]
        steps = [
            word.lemma if word.relation in ("prep", "agent") else word.relation
            for word in own
            if word.relation not in ("pobj", "pcomp")
        ]
        turns.append(steps[-1:])
        yield from sorted({f"{side} by {step}" for step in steps})
        yield from (f"{side} under {one}" for one in sorted(_openers(own)))
    yield f"turn {turns}"
