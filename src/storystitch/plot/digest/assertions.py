"""What each sentence of an article chiefly asserts, and when that happened."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from storystitch.lang import en
from storystitch.model import (
    Fragment,
    Mention,
    MentionRef,
    Passage,
    PassageRef,
    Report,
    Span,
)
from storystitch.times import comparing
from storystitch.times.own_times import own_times

_Form = Literal["headline", "sentence", "caption"]
_FULL_STOP = re.compile(r"[.!?…][\W_]*$")
_CLAUSES = ("ccomp", "conj", "parataxis")


@dataclass(frozen=True, slots=True, eq=False)
class Assertion:
    """A headline, a sentence, or a part of one that a semicolon sets off."""

    quote: Span
    text: str
    passage: Passage
    article: int
    published: str | None
    form: _Form
    """A caption is anything below the headline that does not end as a sentence does."""
    place: int
    """0 for the headline and the lead, and then one more for each sentence."""
    mentions: tuple[Mention, ...]
    main: Mention
    """What it says happened. In "police said that he fled", that is the flight."""
    date: str | None
    """When that happened, no finer than a day. For a plan, when it was made known."""
    known_by: str | None
    """The day on which it was said, or else published."""
    prospective: bool
    corrected: bool = False
    """A person set its date."""

    @property
    def looks_back(self) -> bool:
        """It is in the pluperfect, so it came before what else is told of its day."""
        aspect = en.ASPECT.search(self.passage.text, self.quote.start, self.main.start)
        return aspect is not None and aspect.lastgroup == "pluperfect"

    def ref(self, mention: Mention) -> MentionRef:
        return MentionRef(*self.quote.passage_ref, mention.start, mention.end)


def assertions(
    articles: Sequence[Fragment],
    excluded: Container[PassageRef],
    corrected: Mapping[MentionRef, str],
) -> list[Assertion]:
    """`corrected` holds the dates that a person gave to mentions."""
    found: list[Assertion] = []
    for number, article in enumerate(articles):
        for passage, form, place in _layout(article):
            if (article.name, passage.id) not in excluded:
                found += _read(passage, article, number, form, place)
    return [_as_corrected(row, corrected.get(row.ref(row.main))) for row in found]


def report_of(mention: Mention) -> Report:
    return mention.report or Report()


def _layout(article: Fragment) -> Iterator[tuple[Passage, _Form, int]]:
    body = [one for one in article.passages if not one.boilerplate]
    punctuated = any(_FULL_STOP.search(one.text) for one in body)
    place = 0
    for passage in body:
        if not passage.mentions:
            continue
        if _FULL_STOP.search(passage.text) or not punctuated:
            yield passage, "sentence", place
            place += 1
        elif passage is body[0]:
            yield passage, "headline", 0
        else:
            yield passage, "caption", place + 1


def _read(
    passage: Passage, article: Fragment, number: int, form: _Form, place: int
) -> Iterator[Assertion]:
    published = _day(article.date)
    for start, end in _parts(passage):
        mentions = tuple(one for one in passage.mentions if start <= one.start < end)
        top = min(mentions, key=_depth)
        main = _content(top, mentions)
        date, said = (_date_of(one, passage) for one in (main, top))
        prospective = _looks_ahead(main, mentions) or _is_after(date, published)
        if prospective and (main is not top or _is_after(date, published)):
            date = None if _is_after(said, published) else said
        elif top.lemma in en.ANNOUNCING_VERBS:
            date = date or said
        yield Assertion(
            Span(article.name, passage.id, start, end),
            passage.text[start:end],
            passage,
            number,
            published,
            form,
            place,
            mentions,
            main,
            date,
            _known_by(mentions, passage, published),
            prospective,
        )


def _as_corrected(row: Assertion, date: str | None) -> Assertion:
    return replace(row, date=_day(date), corrected=True) if date else row


def _parts(passage: Passage) -> list[tuple[int, int]]:
    """Cut at semicolons, if each part then has a clause with a subject of its own."""
    cuts = [(0, 0), *(one.span() for one in re.finditer(r";\s+", passage.text))]
    ends = [*cuts, (len(passage.text), 0)]
    parts = [(before[1], after[0]) for before, after in pairwise(ends)]
    clauses = [one for one in passage.mentions if _is_clause(one)]
    whole = all(
        any(start <= role.start < one.start < end for one in clauses for role in one.roles)
        for start, end in parts
    )
    return parts if whole and _FULL_STOP.search(passage.text) else [(0, len(passage.text))]


def _is_clause(mention: Mention) -> bool:
    """It is the verb of a main clause, or of what one reports."""
    links = (_relation(word.relation) for word in report_of(mention).path[:-1])
    return mention.form == "verb" and not mention.quoted and all(one in _CLAUSES for one in links)


def _depth(mention: Mention) -> tuple[bool, int]:
    path = report_of(mention).path
    return len(path) > 1 and mention.form != "verb", len(path)


def _content(top: Mention, mentions: Sequence[Mention]) -> Mention:
    """Return what is reported, where the main verb only reports it."""
    said = [one for one in _below(top, mentions, "ccomp") if one.form == "verb"]
    return _content(min(said, key=_depth), mentions) if top.reporting and said else top


def _below(above: Mention, mentions: Sequence[Mention], relation: str) -> Iterator[Mention]:
    """Yield the mentions of a clause that hangs on another mention by this relation."""
    head = [word.start for word in report_of(above).path[:1]]
    for mention in mentions:
        steps = pairwise(report_of(mention).path)
        if any([up.start] == head and _relation(word.relation) == relation for word, up in steps):
            yield mention


def _relation(label: str) -> str:
    return label.partition(":")[0]


def _looks_ahead(main: Mention, mentions: Sequence[Mention]) -> bool:
    intended = _below(main, mentions, "xcomp") if main.lemma in en.LOOKS_AHEAD else ()
    return any(report_of(one).tense == "future" for one in (main, *intended)) or (
        main.mode == "foretold"
    )


def _known_by(mentions: Sequence[Mention], passage: Passage, published: str | None) -> str | None:
    said = (_date_of(one, passage) for one in mentions if one.reporting and _is_clause(one))
    days = filter(None, [*said, published])
    return min(days, key=lambda day: comparing.ordinals(day)[1], default=None)


def _date_of(mention: Mention, passage: Passage) -> str | None:
    return _day(next((time.value for time in own_times(mention, passage)), None))


def _day(value: str | None) -> str | None:
    return value and value.partition("T")[0]


def _is_after(date: str | None, published: str | None) -> bool:
    return bool(date and published) and (
        comparing.ordinals(date)[0] > comparing.ordinals(published)[1]
    )
