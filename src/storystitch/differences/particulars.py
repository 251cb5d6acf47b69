"""The numbers, names, places and times in a passage, and the slots that they fill."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from storystitch.lang import en
from storystitch.model import MentionRef, Passage, Word
from storystitch.times.finding import clock_times

DifferenceKind = Literal["number", "name", "place", "time", "negation"]

_WITHIN_CLAUSE = re.compile(r"[^,;:.!?]{,40}")
_WORDS = re.compile(r"[^\W\d_]+|[,;:.!?]")


Span = MentionRef
"""Any words in a passage are addressed as a mention is."""


@dataclass(frozen=True, slots=True)
class Particular:
    kind: DifferenceKind
    span: Span
    values: frozenset[Hashable]
    """Two agree if one has all the other's: "Simon Peter" and "Peter", not "Simon Magus"."""
    slots: tuple[Hashable, ...] = ()
    lead_in: str = ""
    """The small word or the mark before a name."""
    amount: float = 0
    """The value of a plain cardinal number."""
    counts: str = ""
    """The noun after a number."""

    def agrees_with(self, other: "Particular") -> bool:
        same_noun = self.counts == other.counts or not (self.counts and other.counts)
        return same_noun and self.answers(other)

    def answers(self, other: "Particular") -> bool:
        return self.values <= other.values or other.values <= self.values


class Clash(NamedTuple):
    a: Particular
    b: Particular


def particulars(fragment: str, passage: Passage) -> list[Particular]:
    words = [
        word for word in passage.words if word.kind != "pronoun" and word.lemma not in en.PARTICLES
    ]
    clock = list(_clock_times(fragment, passage))
    numbers = (
        number
        for number in _numbers(fragment, passage, words)
        if not any(time.span.start <= number.span.start < time.span.end for time in clock)
    )
    return [
        *_names(fragment, passage, words),
        *numbers,
        *clock,
        *_calendar_words(fragment, passage, words),
    ]


def _names(fragment: str, passage: Passage, words: Sequence[Word]) -> Iterator[Particular]:
    text = passage.text
    runs: list[list[int]] = []
    for n, word in enumerate(words):
        if word.kind not in ("name", "place") or word.lemma.lower() in en.CALENDAR_WORDS:
            continue
        if runs and text[words[runs[-1][-1]].end : word.start] in (" ", "-"):
            runs[-1].append(n)
        else:
            runs.append([n])
    for run in runs:
        parts = [words[n] for n in run]
        start, end = parts[0].start, parts[-1].end
        previous = words[run[0] - 1] if run[0] else None
        lead_in = _lead_in(text[previous.end if previous else 0 : start])
        if start <= 1 and text[end : end + 1] in (",", "!"):  # "Behold," passes for a name.
            continue
        slots = [("name after", previous.lemma, lead_in)] if previous and lead_in.isalpha() else []
        if lead_in in en.DIRECTIONS:
            verbs = [m for m in passage.mentions if m.end <= start and m.form == "verb"]
            if verbs and _WITHIN_CLAUSE.fullmatch(text, verbs[-1].end, start):
                slots.append(("name after", verbs[-1].lemma, lead_in))
        said = frozenset(text[part.start : part.end].casefold().rstrip(".") for part in parts)
        yield Particular(
            "place" if any(part.kind == "place" for part in parts) else "name",
            Span(fragment, passage.id, start, end),
            said - en.TITLES or said,
            tuple(dict.fromkeys(slots)),
            lead_in,
        )


def _lead_in(gap: str) -> str:
    """Return the small word or the mark that a gap between content words ends with."""
    last = next((w for w in reversed(_WORDS.findall(gap.lower())) if w not in en.ARTICLES), "")
    return en.SAME_PREPOSITION.get(last, last)


def _numbers(fragment: str, passage: Passage, words: Sequence[Word]) -> Iterator[Particular]:
    text = passage.text
    for match in en.NUMERAL.finditer(text):
        start, end = match.span()
        value, ordinal, counts_times = en.read_numeral(match[0])
        previous = next((w.lemma for w in reversed(words) if w.end <= start), None)
        following = next((w for w in words if w.start >= end), None)
        counted = following if following and text[end : following.start] in (" ", "-") else None
        noun = counted.lemma if counted else ""
        span = Span(fragment, passage.id, start, end)
        slots: list[Hashable] = [("count of", noun, ordinal)] if noun else []
        if counts_times or (noun == "time" and not ordinal):
            yield Particular("number", span, frozenset([value]), ("how often",), counts="time")
        elif counted and noun in en.TIME_UNITS:
            slots.append(("so many", value, ordinal))
            span = span._replace(end=counted.end)
            yield Particular("time", span, frozenset([(value, noun)]), tuple(slots))
        else:
            if value != 1:  # Alone, "one" and "first" seldom count anything.
                slots.append(("number after", previous, ordinal))
            amount = 0 if ordinal else value
            yield Particular(
                "number", span, frozenset([value]), tuple(slots), amount=amount, counts=noun
            )


def _clock_times(fragment: str, passage: Passage) -> Iterator[Particular]:
    for start, end, value in clock_times(passage.text):
        span = Span(fragment, passage.id, start, end)
        yield Particular("time", span, frozenset([value]), ("clock",))


def _calendar_words(fragment: str, passage: Passage, words: Sequence[Word]) -> Iterator[Particular]:
    for word in words:
        lemma = word.lemma.lower()
        if lemma in en.CALENDAR_WORDS and (word.kind == "time" or lemma not in en.ALSO_OTHER_WORDS):
            slot, meaning = en.CALENDAR_WORDS[lemma]
            span = Span(fragment, passage.id, word.start, word.end)
            yield Particular("time", span, frozenset([meaning]), (slot,))
