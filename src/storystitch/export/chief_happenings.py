"""The few happenings that sum up a long chronology."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from math import log, sqrt

from storystitch.export.chronology_rows import Happening
from storystitch.lang import en
from storystitch.model import Passage

_PLAIN_VERBS = en.NEED_A_COMPLEMENT | en.MOVING_VERBS | en.REPORTING_VERBS
_USUAL_LENGTH = 8
"""In content words. A longer sentence gains little by its length alone."""


def chief_happenings(happenings: Sequence[Happening], most: int) -> list[Happening]:
    """Choose one for each landmark, then one from each episode, then the next best."""
    weights = [
        (3 * topical + _standing(one)) * _eventfulness(one.told.passage)
        for one, topical in zip(happenings, _topicality(happenings), strict=True)
    ]
    ranked = sorted((n for n, weight in enumerate(weights) if weight), key=lambda n: -weights[n])
    landmarks = _landmarks(happenings)
    marked = _best_of_each((key, n) for n in ranked for key in landmarks[n])[: most // 2]
    reached = {happenings[n].episode for n in marked}
    episodes = _best_of_each((happenings[n].episode, n) for n in ranked)
    others = (n for n in episodes if happenings[n].episode not in reached)
    chosen = list(dict.fromkeys([*marked, *others, *ranked]))[:most]
    return [happenings[n] for n in sorted(chosen)]


def _best_of_each(ranked: Iterable[tuple[object, int]]) -> list[int]:
    best: dict[object, int] = {}
    for key, n in ranked:
        best.setdefault(key, n)
    return list(dict.fromkeys(best.values()))


def _standing(happening: Happening) -> float:
    others = sum(one.confidence for one in happening.statements[1:])
    return others + bool(_day(happening)) + 2 * happening.time_disputed


def _eventfulness(passage: Passage) -> float:
    """What anyone could have seen counts most, then the witness's own acts, then all else."""
    agents = [
        [role.text.lower() for role in one.roles if role.label == "agent"]
        for one in passage.mentions
        if one.form != "passage" and one.mode == "happens" and not (one.negated or one.reporting)
    ]
    if not agents:
        return 0.3
    return 1 if any(map(en.SPEAKER_OR_HEARER.isdisjoint, agents)) else 0.6


def _landmarks(happenings: Sequence[Happening]) -> list[list[str]]:
    """Witnesses find their way by named days, and by what they count: "the third shot"."""
    counters = defaultdict(set)
    for statement in (one for happening in happenings for one in happening.statements):
        counters[_counted(statement.passage)].add(statement.ref.fragment)
    shared = {words for words, tellings in counters.items() if len(tellings) > 1}
    marks = ((_day(one), _counted(one.told.passage)) for one in happenings)
    return [list(filter(None, [day, words * (words in shared)])) for day, words in marks]


def _counted(passage: Passage) -> str:
    """A sentence that counts several things, or is timed by one, does not tell of it."""
    found = [(a, b) for a, b in pairwise(passage.words) if a.lemma.lower() in en.FIRST_FEW]
    if len(found) != 1:
        return ""
    [(ordinal, thing)] = found
    if not en.TIME_PREPOSITIONS.isdisjoint(passage.text[: ordinal.start].lower().split()[-2:]):
        return ""
    return f"{ordinal.lemma.lower()} {thing.lemma}" * (thing.start == ordinal.end + 1)


def _day(happening: Happening) -> str:
    timing = happening.event.timing
    return (timing.date or "").partition("T")[0] if timing and happening.firmness else ""


def _topicality(happenings: Sequence[Happening]) -> list[float]:
    """Score each row from 0 to 1 by the words that several witnesses use in its episode."""
    everywhere = Counter(w for one in happenings for s in one.statements for w in _words(s.passage))
    scores = []
    for _, group in groupby(happenings, lambda one: one.episode):
        rows = list(group)
        users: dict[str, Counter[str]] = defaultdict(Counter)
        for statement in (one for row in rows for one in row.statements):
            for word in _words(statement.passage):
                users[word][statement.ref.fragment] += 1
        weight = {
            word: (sum(map(sqrt, by.values())) - sqrt(max(by.values())))
            * log(1 + len(happenings) / everywhere[word])
            for word, by in users.items()
        }
        for words in (_words(row.told.passage) for row in rows):
            total = sum(weight[word] for word in words)
            scores.append(total / sqrt(max(len(words), _USUAL_LENGTH)))
    highest = max(scores, default=0) or 1
    return [score / highest for score in scores]


def _words(passage: Passage) -> list[str]:
    return sorted({word.lemma for word in passage.words if word.kind != "pronoun"} - _PLAIN_VERBS)
