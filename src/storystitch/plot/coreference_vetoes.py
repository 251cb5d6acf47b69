"""What tells two events apart, however alike they sound."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import islice
from typing import Literal, TypeVar

from storystitch.lang import en
from storystitch.model import Fragment, Passage
from storystitch.plot.article_likeness import Likeness
from storystitch.plot.implied_dates import implied_dates
from storystitch.plot.mention_table import NAMES, MentionTable, Row
from storystitch.times import comparing

_Fact = TypeVar("_Fact")
_Voice = Literal["aside", "dated", "near an aside", "undated"]


@dataclass(frozen=True)
class VetoSettings:
    deep: int = 4  # Sentences. A far-off date that comes no sooner is an aside, and not the story.
    far_off: int = 30  # Days.
    growth: float = 5000  # No toll is revised by a larger factor.
    contrasted: float = 0.15  # The share of the rarer word's uses that stand beside the other.
    synonymous: float = 0.7
    convincing: float = 0.2  # As much as one date, in the first sentences of a very like article.


@dataclass(slots=True)
class _Facts:
    """Each is counted, and the majority decides, since any one may have been misread."""

    articles: Counter[int] = field(default_factory=Counter)
    words: Counter[int] = field(default_factory=Counter)
    negated: Counter[bool] = field(default_factory=Counter)
    dates: Counter[str] = field(default_factory=Counter)
    voices: Counter[_Voice] = field(default_factory=Counter)
    over_by: Counter[str] = field(default_factory=Counter)
    """The dates of the articles that tell it in the past tense."""
    areas: Counter[frozenset[str]] = field(default_factory=Counter)
    units: Counter[str] = field(default_factory=Counter)
    counts: Counter[float] = field(default_factory=Counter)

    def note(
        self, row: Row, word: int, voice: _Voice, implied: str | None, setting: frozenset[str]
    ) -> None:
        report = row.report
        self.articles[row.article] += 1
        self.words[word] += 1
        self.negated[row.mention.negated] += 1
        self.voices[voice] += 1
        if date := row.date or implied:
            self.dates[date.partition("T")[0]] += 3 if row.date else 1  # Stated, or implied.
        if row.published and report.tag in ("VBD", "VBN") and report.tense == "past":
            self.over_by[row.published] += 1
        tolls = [figure for figure in report.figures if figure.unit != "magnitude"]
        self.units.update(toll.unit for toll in tolls)
        self.counts.update(toll.value for toll in tolls)
        if tolls and (area := _area_counted(row, setting)):
            self.areas[area] += 1


class Vetoes:
    """Keeps the facts of each group of rows, by the group's number."""

    def __init__(
        self,
        story: MentionTable,
        articles: Likeness,
        groups: Mapping[int, Sequence[int]],
        settings: VetoSettings,
    ) -> None:
        implied = implied_dates(story, articles, settings.synonymous, settings.convincing)
        voices, self._growth = _voices(story, settings), settings.growth
        self._openings = [_names(_opening(article)) for article in story.articles]
        self._names = [_names(article.passages) for article in story.articles]
        self._contrasted = _contrasted(story, settings)
        self._facts = {number: _Facts() for number in groups}
        for number, members in groups.items():
            for member in members:
                row, word = story.rows[member], int(story.lemma[member])
                setting = self._openings[row.article]
                self._facts[number].note(row, word, voices[member], implied.get(member), setting)

    def allows(self, a: int, b: int) -> bool:
        these, those = self._facts[a], self._facts[b]
        return not (
            _usual(these.negated) != _usual(those.negated)
            or frozenset((_usual(these.words), _usual(those.words))) in self._contrasted
            or self._are_set_apart(_usual(these.articles), _usual(those.articles))
            or _is_of_another_time(these, those)
            or _is_of_another_time(those, these)
            or _are_different_tolls(these, those, self._growth)
        )

    def join(self, a: int, b: int, joined: int) -> None:
        these, those = self._facts.pop(a), self._facts.pop(b)
        names = (one.name for one in fields(_Facts))
        self._facts[joined] = _Facts(*(getattr(these, n) + getattr(those, n) for n in names))

    def _are_set_apart(self, a: int, b: int) -> bool:
        """Two articles, neither of which names anyone or anywhere that the other opens with."""
        here, there = self._openings[a], self._openings[b]
        return bool(here and there) and not (here & self._names[b] or there & self._names[a])


def _usual(votes: Counter[_Fact]) -> _Fact:
    return max(votes, key=votes.__getitem__)


def _voices(story: MentionTable, settings: VetoSettings) -> list[_Voice]:
    far_off = {
        index
        for index, row in enumerate(story.rows)
        if row.date and row.published and comparing.gap(row.date, row.published) > settings.far_off
    }
    digressing = {
        (story.rows[i].article, story.rows[i].sentence + n) for i in far_off for n in (0, 1)
    }
    voices: list[_Voice] = []
    for index, row in enumerate(story.rows):
        if row.date:
            voices.append(
                "aside" if index in far_off and row.sentence >= settings.deep else "dated"
            )
        else:
            voices.append(
                "near an aside" if (row.article, row.sentence) in digressing else "undated"
            )
    return voices


def _is_of_another_time(these: _Facts, those: _Facts) -> bool:
    if (
        these.dates
        and those.dates
        and not comparing.agree(_usual(these.dates), _usual(those.dates))
    ):
        return True
    return _is_aside_from(these, those) or _is_told_too_soon(these, those)


def _are_different_tolls(these: _Facts, those: _Facts, growth: float) -> bool:
    if not (these.counts and those.counts) or these.counts.keys() & those.counts.keys():
        return False
    elsewhere = these.areas and those.areas and not _usual(these.areas) & _usual(those.areas)
    fewer, more = sorted((_usual(these.counts), _usual(those.counts)))
    return (
        bool(elsewhere)
        or more > growth * max(fewer, 1)
        or _usual(these.units) != _usual(those.units)
    )


def _is_aside_from(recalled: _Facts, told: _Facts) -> bool:
    """The riots that an article recalls near its end are not the riots of its story."""
    only_recalled = recalled.voices["aside"] and not recalled.voices["dated"]
    undated = told.voices.keys().isdisjoint(("aside", "dated")) and _usual(told.voices) == "undated"
    return bool(only_recalled) and undated


def _is_told_too_soon(told: _Facts, dated: _Facts) -> bool:
    """What Tuesday's paper tells as past did not happen on Thursday."""
    if told.voices["dated"] or not (told.over_by and dated.dates):
        return False
    return comparing.ordinals(_usual(dated.dates))[0] > comparing.ordinals(min(told.over_by))[1] + 1


def _contrasted(story: MentionTable, settings: VetoSettings) -> set[frozenset[int]]:
    """Words that articles set side by side, as "killed" and "injured", name different events."""
    lemmas, vectors = story.lemma.tolist(), story.meanings.lemma
    uses = Counter(lemmas)
    met = {
        (story.rows[a].ref.passage_ref, frozenset((lemmas[a], lemmas[b])))
        for a, b in story.neighbours()
        if vectors[a] @ vectors[b] < settings.synonymous
    }
    meetings = Counter(pair for _, pair in met)
    return {
        pair
        for pair, n in meetings.items()
        if n >= settings.contrasted * min(uses[w] for w in pair)
    }


def _opening(article: Fragment) -> Iterator[Passage]:
    """Yield the headlines and the first sentence, which say where the whole story is set."""
    for passage in islice((one for one in article.passages if not one.boilerplate), 3):
        yield passage
        if passage.text.rstrip("\"”' ").endswith("."):
            return


def _names(passages: Iterable[Passage]) -> frozenset[str]:
    words = (word for passage in passages for word in passage.words)
    return frozenset(word.lemma.lower() for word in words if word.kind in NAMES)


def _area_counted(row: Row, setting: frozenset[str]) -> frozenset[str]:
    """Return the names of the area that a toll is for: its own, or else the whole story's."""
    localities = en.LOCALITY.finditer(row.passage.text)
    if nearest := min(localities, key=lambda one: abs(one.start() - row.ref.end), default=None):
        own = frozenset((nearest[1] or nearest[2]).lower().split()) - {"in", "the"}
        return own - setting or own
    own = frozenset(word.lemma.lower() for word in row.words_in("place") if word.kind in NAMES)
    return own - setting or setting
