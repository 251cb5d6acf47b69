"""The columns by which a network picks, of all an article's dates, that of an event."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import islice
from math import log, log1p

from storystitch.ingest.news.attribution import is_reporting
from storystitch.ingest.news.sentence_dating import (
    Columns,
    Dated,
    Told,
    connective_of,
    event_columns,
    tense_against,
)
from storystitch.ingest.news.syntax import clause_of, tense_of
from storystitch.lang import en
from storystitch.times.comparing import gap, ordinals

Beliefs = Mapping[Told, Mapping[Dated, float]]

_MOST_RECALLED = 3  # Dates given elsewhere to the same word.
_DEEPEST = 12


class DatesInContext:
    """An article's times, with what the first network made of each in its own sentence."""

    def __init__(self, times: Sequence[Dated], beliefs: Beliefs, published: str | None) -> None:
        self._times, self._beliefs, self._published = times, beliefs, published
        self._sentences = [one.sentence for one in times]
        self._on: dict[Hashable, list[Dated]] = defaultdict(list)
        for one in times:
            self._on[day_of(one)].append(one)
        self._of_word: dict[str, dict[Hashable, float]] = defaultdict(dict)
        self._of_main_clause: dict[Dated, float] = defaultdict(float)
        for event, own in beliefs.items():
            for dated, belief in own.items():
                days = self._of_word[_word(event)]
                days[day_of(dated)] = max(belief, days.get(day_of(dated), 0))
                if event.head.dep_ in ("ROOT", "ccomp") and event.event_class != "reporting":
                    self._of_main_clause[dated] = max(belief, self._of_main_clause[dated])

    def candidates(self, event: Told) -> Iterator[tuple[Dated, Columns]]:
        """Yield one time for each day that the event might be on, with the columns for it.

        A later sentence's time is none of them: it may as well open a look back. Nor is an earlier
        one's, for what "had happened" by then.
        """
        own = self._beliefs.get(event, {})
        at = bisect_left(self._sentences, event.sentence)
        recalled = self._of_word.get(_word(event), {})
        likeliest = sorted(recalled, key=lambda day: -recalled[day])[:_MOST_RECALLED]
        traits = event_columns(event)
        chosen: dict[Hashable, Dated] = {}
        for dated in (
            *sorted(own, key=lambda one: -own[one]),
            *reversed(self._times[max(at - 3, 0) : at]),
            *self._times[:1],
            *(self._on[day][0] for day in likeliest),
        ):
            if dated in own or (dated.sentence < event.sentence and not traits["pluperfect"]):
                chosen.setdefault(day_of(dated), dated)
        for dated in chosen.values():
            yield dated, self._columns(event, traits, dated, at)

    def _columns(self, event: Told, traits: Columns, dated: Dated, at: int) -> Columns:
        own, day, head = self._beliefs.get(event, {}), day_of(dated), event.head
        recalled = self._of_word.get(_word(event), {})
        above = [head, *islice(head.ancestors, _DEEPEST)]
        connectives = {connective_of(one) for one in above}
        first, last = ordinals(dated.day)
        age = gap(dated.day, self._published) if dated.day and self._published else 0
        last_named = self._times[at - 1].sentence if at else -1
        apart = {
            "apart": 1,
            "sentences_apart": log1p(event.sentence - dated.sentence),
            "in_the_sentence_before": dated.sentence == event.sentence - 1,
            "named_last": dated.sentence == last_named,
            "named_first": day == day_of(self._times[0]),
            "share_of_times": len(self._on[day]) / len(self._times),
            "of_the_same_word": recalled.get(day, 0),
            "of_the_same_noun": recalled.get(day, 0) * (head.pos_ != "VERB"),
            "same_word_elsewhen": max((p for d, p in recalled.items() if d != day), default=0),
            "own_sentence_dated": bool(own),
            "sets_a_scene": self._of_main_clause.get(dated, 0),
            "fronted": dated.use.fronted,
            "attributive": dated.use.attributive,
            "in_a_main_clause": dated.use.main,
            "of_saying": is_reporting(clause_of(dated.root)),
            "both_of_saying": is_reporting(clause_of(dated.root)) and is_reporting(head),
            "same_tense": tense_of(head) == dated.use.tense,
            "long_ago": min(log1p(max(age, 0)), 6),
            "longer_than_a_day": last > first,
            "main_verb": head.dep_ == "ROOT",
            "at_another_time": bool(connectives & en.ELSEWHEN),
            "a_reason": bool(connectives & en.GIVES_A_REASON),
            "relative": any(one.dep_ in ("relcl", "acl", "appos") for one in above),
            "said": any(map(is_reporting, above[1:])),
            "pronoun_subject": any(
                one.dep_ in ("nsubj", "nsubjpass") and one.pos_ == "PRON"
                for one in clause_of(head).lefts
            ),
            **traits,
            **tense_against(event, dated, self._published),
        }
        belief = min(max(own.get(dated, 0.5), 0.01), 0.99)
        return {
            "own_sentence_logit": log(belief / (1 - belief)),
            "own_sentence_elsewhen": max(
                (p for d, p in own.items() if day_of(d) != day), default=0
            ),
            # What places a time from another sentence says nothing of one from the event's own.
            **{name: value * (dated not in own) for name, value in apart.items()},
        }


def day_of(dated: Dated) -> Hashable:
    """Times on one day are alike. Unresolved ones are alike if their words are."""
    return dated.day or dated.time.text.lower()


def _word(event: Told) -> str:
    lemma = event.head.lemma_.lower()
    return en.TOLLS.get(lemma, lemma)
