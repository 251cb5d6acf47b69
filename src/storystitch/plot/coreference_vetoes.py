"""What tells two events apart, however alike they sound."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Literal, TypeVar

from storystitch.lang import en
from storystitch.model import Fragment, Passage
from storystitch.plot import tolls
from storystitch.plot.article_likeness import Likeness
from storystitch.plot.implied_dates import implied_dates
from storystitch.plot.mention_row import NAMES, Row
from storystitch.plot.mention_table import MentionTable
from storystitch.times import comparing

_Fact = TypeVar("_Fact")
_Voice = Literal["aside", "dated", "near an aside", "undated"]


@dataclass(frozen=True)
class VetoSettings:
    deep: int = 4  # Sentences. A far-off date that comes no sooner is an aside, and not the story.
    growth: float = 5000  # No toll is revised by a larger factor.
    remeasured: float = 1.15  # Nor is a magnitude by more than this.
    synonymous: float = 0.7
    convincing: float = 0.2  # As much as one date, in the first sentences of a very like article.


@dataclass(slots=True)
class _Facts:
    """Each is counted, and the majority decides, since any one may have been misread."""

    articles: Counter[int] = field(default_factory=Counter)
    outcomes: Counter[str] = field(default_factory=Counter)
    """Death or injury."""
    negated: Counter[bool] = field(default_factory=Counter)
    dates: Counter[str] = field(default_factory=Counter)
    voices: Counter[_Voice] = field(default_factory=Counter)
    over_by: Counter[str] = field(default_factory=Counter)
    """The dates of the articles that tell it in the past tense."""
    areas: Counter[str] = field(default_factory=Counter)
    """The names of where its counts were made."""
    settings: Counter[str] = field(default_factory=Counter)
    """The names that open the articles of its counts."""
    objects: Counter[str] = field(default_factory=Counter)
    local: Counter[bool] = field(default_factory=Counter)
    partial: Counter[bool] = field(default_factory=Counter)
    magnitudes: Counter[float] = field(default_factory=Counter)
    units: Counter[str] = field(default_factory=Counter)
    counts: Counter[float] = field(default_factory=Counter)

    def note(self, row: Row, voice: _Voice, implied: str | None, article: Fragment) -> None:
        report = row.report
        self.articles[row.article] += 1
        if outcome := en.TOLLS.get(row.lemma):
            self.outcomes[outcome] += 1
        self.negated[row.mention.negated] += 1
        self.voices[voice] += 1
        if date := implied or row.date:
            self.dates[date.partition("T")[0]] += 3 if row.states_its_date else 1
        if row.published and report.tag in ("VBD", "VBN") and report.tense == "past":
            self.over_by[row.published] += 1
        if row.mention.form == "verb":
            self.objects.update(en.UNITS.get(w.lemma, w.lemma) for w in row.words_in("patient"))
        self.magnitudes.update(one.value for one in report.figures if one.unit == "magnitude")
        if count := tolls.count_of(row):
            area = tolls.area_names(row, article)
            self.units[count.unit] += 1
            self.counts[count.value] += 1
            self.partial[count.partial] += 1
            self.local[bool(area)] += 1
            self.areas.update(area)
            if not tolls.recalled(row):
                self.settings.update(tolls.setting_of(article))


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
        voices, self._settings = _voices(story, settings), settings
        self._openings = [_names(tolls.opening(article)) for article in story.articles]
        self._names = [_names(article.passages) for article in story.articles]
        self._facts = {number: _Facts() for number in groups}
        for number, members in groups.items():
            for member in members:
                row = story.rows[member]
                article = story.articles[row.article]
                self._facts[number].note(row, voices[member], implied.get(member), article)

    def allows(self, a: int, b: int) -> bool:
        these, those = self._facts[a], self._facts[b]
        return not (
            _usual(these.negated) != _usual(those.negated)
            or self._are_set_apart(_usual(these.articles), _usual(those.articles))
            or _is_of_another_time(these, those)
            or _is_of_another_time(those, these)
            or _are_different_tolls(these, those, self._settings.growth)
            or _befalls_other_things(these, those)
            or _befalls_other_things(those, these)
            or _are_far_apart(these.magnitudes, those.magnitudes, self._settings.remeasured)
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
    far_off = {index for index, row in enumerate(story.rows) if tolls.recalled(row)}
    digressing = {
        (story.rows[i].article, story.rows[i].sentence + n) for i in far_off for n in (0, 1)
    }
    voices: list[_Voice] = []
    for index, row in enumerate(story.rows):
        if row.states_its_date or index in far_off:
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
    """A total may be revised. A part is only ever the same part, with the same count."""
    if these.outcomes and those.outcomes and _usual(these.outcomes) != _usual(those.outcomes):
        return True
    if these.counts.keys() & those.counts.keys():
        return False
    if any(one.counts and not one.partial[False] for one in (these, those)):
        return True
    return bool(these.counts and those.counts) and (
        _is_counted_elsewhere(these, those)
        or _is_counted_elsewhere(those, these)
        or _are_far_apart(these.counts, those.counts, growth)
        or _usual(these.units) != _usual(those.units)
    )


def _befalls_other_things(counted: _Facts, other: _Facts) -> bool:
    """A count of damaged houses is no figure for damaged roads."""
    things = {unit for unit in counted.units if unit.isalpha() and unit != "people"}
    return bool(things and other.objects) and not (other.counts or things & other.objects.keys())


def _is_counted_elsewhere(these: _Facts, those: _Facts) -> bool:
    known = those.areas.keys() | those.settings.keys()
    return not these.local[False] and bool(known) and known.isdisjoint(these.areas)


def _are_far_apart(these: Counter[float], those: Counter[float], factor: float) -> bool:
    if not (these and those):
        return False
    less, more = sorted((_usual(these), _usual(those)))
    return more > factor * max(less, 1)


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


def _names(passages: Iterable[Passage]) -> frozenset[str]:
    words = (word for passage in passages for word in passage.words)
    return frozenset(word.lemma.lower() for word in words if word.kind in NAMES)
