"""The words of a passage on which another telling could disagree."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Literal, NamedTuple

from storystitch.lang import en
from storystitch.model import Character, Passage, Span
from storystitch.support.folding import folded
from storystitch.times.clocks import Clock
from storystitch.times.finding import clock_times

Sort = Literal[
    "number", "time", "name", "place", "direction", "being", "noun", "adjective", "verb", "answer"
]

SEXES = frozenset(("HE", "SHE"))  # Among the words of a name, for "Mr." and "Mrs."
_NEAR = 25  # Characters, from a denial to its verb.
_NOT_A_FACT = ("intj", "npadvmod")
_LASTING = ("name", "place", "being", "noun", "adjective")


class Particular(NamedTuple):
    span: Span
    sort: Sort
    value: Hashable
    """Two with the same value say the same."""
    rivals: Hashable
    """Only two with the same `rivals` can disagree: a weekday with a weekday, not with a month."""
    term: int
    """Its position among the passage's terms."""
    word: str = ""
    """The word whose meaning is compared, where values do not settle it."""
    character: Character | None = None
    negated: bool = False
    whole_answer: bool = False

    @property
    def claim(self) -> Hashable:
        """A thing or a being is the same all through its telling. A number or an act is not."""
        return (self.span.fragment, self.value) if self.sort in _LASTING else self.span


def particulars(
    telling: str, passage: Passage, playing: Mapping[int, Character]
) -> list[Particular]:
    """`playing` has the character that ends at each offset."""
    terms = passage.terms or ()
    found: list[Particular] = []
    for start, end, sort, value, rivals in _values(passage) if terms else ():
        if not any(one.span.start < end and start < one.span.end for one in found):
            distances = [max(term.start - end, start - term.end, -1) for term in terms]
            # Of the terms that it covers, the last is the head.
            head = min(reversed(range(len(terms))), key=distances.__getitem__)
            span, whole = Span(telling, passage.id, start, end), len(terms) == 1
            answers = whole and bool(passage.question)
            found.append(Particular(span, sort, value, rivals, head, whole_answer=answers))
    taken = [range(one.span.start, one.span.end) for one in found]
    for number, term in enumerate(terms):
        if not any(term.start in some for some in taken):
            span = Span(telling, passage.id, term.start, term.end)
            found += _of_term(span, passage, number, playing.get(term.end))
    return found


def _values(passage: Passage) -> Iterator[tuple[int, int, Sort, Hashable, Hashable]]:
    """Yield what is compared by value. Where two overlap, the earlier counts."""
    text, terms = passage.text, passage.terms or ()
    for start, end, clock in clock_times(text):
        yield start, end, "time", clock, "clock"
    if passage.question and (said := en.DENIES.match(text) or en.AFFIRMS.match(text)):
        words = len(said[0].partition(",")[0].rstrip(".;! "))
        yield 0, words, "answer", said.re is en.AFFIRMS, "answer"
    for found in en.SAID_YES_OR_NO.finditer(text):
        yield *found.span(1), "answer", found[1].lower() != "no", "answer"
    for found in en.NUMERAL.finditer(text):
        value, ordinal, counts_times = en.read_numeral(found[0])
        counted = next((term for term in terms if term.start == found.end() + 1), None)
        unit = counted.lemma if counted else ""
        if counted and unit in en.TIME_UNITS:
            yield found.start(), counted.end, "time", (value, unit), ("period", ordinal)
        elif counted and unit == "time" and not ordinal:
            yield found.start(), counted.end, "number", value, (True, ordinal)
        elif en.YEAR_ALONE.fullmatch(found[0]) and not (counted and counted.plural):
            yield *found.span(), "time", value, "year"
        elif value != 1:  # Alone, "one", "once" and "first" seldom count anything.
            yield *found.span(), "number", value, (counts_times, ordinal)
    timed = {word.start for word in passage.words if word.kind == "time"}
    for term in terms:
        if term.lemma in en.CALENDAR_WORDS:
            if term.start in timed or term.lemma not in en.ALSO_OTHER_WORDS:
                slot, meaning = en.CALENDAR_WORDS[term.lemma]
                yield term.start, term.end, "time", meaning, slot
        elif term.lemma in en.DIRECTIONS and term.part != "verb":
            yield term.start, term.end, "direction", term.lemma, en.DIRECTIONS[term.lemma]
        elif term.lemma in en.TIME_UNITS:
            amount = "some" if term.plural else 1
            yield term.opening, term.end, "time", (amount, term.lemma), ("period", False)


def _of_term(
    span: Span, passage: Passage, number: int, character: Character | None
) -> Iterator[Particular]:
    term = (passage.terms or ())[number]
    word = folded(term.lemma)
    if term.part == "verb":
        yield from _of_verb(span, passage, number)
    elif term.part in ("pronoun", "number") or en.NOBODY_IN_PARTICULAR.fullmatch(word):
        return
    elif term.part == "name" and word.split()[-1] not in en.BEINGS | en.THINGS:
        is_place = any(
            w.kind == "place" and term.start <= w.start < term.end for w in passage.words
        )
        aliases = (w for w in passage.words if w.kind == "pronoun" and w.start <= term.start)
        word = next((folded(w.lemma) for w in aliases if w.end >= term.end), word)
        parts = frozenset(word.replace(".", "").replace("-", " ").split())
        if term.relation not in _NOT_A_FACT:  # "Behold," passes for a name.
            sort: Sort = "place" if is_place and not character else "name"
            sex = {en.SEX[title].upper() for title in parts & en.TITLES & en.SEX.keys()}
            yield Particular(
                span, sort, (parts - en.TITLES or parts) | sex, "name", number, "", character
            )
    elif term.relation not in _NOT_A_FACT:
        sort = "adjective" if term.part == "adjective" else "being" if character else "noun"
        yield Particular(span, sort, word, "word", number, word, character)


def _of_verb(span: Span, passage: Passage, number: int) -> Iterator[Particular]:
    """A question denies nothing, nor does "not until". "They deny it sank" affirms nothing."""
    text = passage.text
    mention = next((m for m in passage.mentions if m.start <= span.start < m.end), None)
    if not mention or mention.form != "verb" or en.ENDS_IN_A_QUESTION.match(text, span.end):
        return
    clause = max(text.rfind(mark, 0, span.start) for mark in ",;:.!?") + 1
    denials = list(en.DENIAL.finditer(text, clause, span.start))
    if denials:
        is_near = span.start - denials[-1].start() < _NEAR
        if not (mention.negated and is_near) or en.EXCEPTION_FOLLOWS.match(text, span.end):
            return
        span = span._replace(start=text.rfind(" ", 0, denials[-1].start() + 1) + 1)
    elif mention.negated:
        if not (after := en.DENIAL.search(text, span.end, span.end + _NEAR)):
            return
        span = span._replace(end=after.end())
    value = mention.lemma, mention.negated
    yield Particular(span, "verb", value, "verb", number, mention.lemma, negated=mention.negated)


def could_clash(a: Particular, b: Particular) -> bool:
    """A being stands only against a being, and a denial only against what it denies."""
    is_like = a.rivals == b.rivals and (a.sort == "being") == (b.sort == "being")
    return is_like and (a.negated == b.negated or a.word == b.word)


def settles(a: Particular, b: Particular) -> bool:
    """If their passages tell one moment, these fill one slot wherever they stand in them."""
    return a.rivals == "clock" or (
        a.sort in ("number", "answer") and (a.whole_answer or b.whole_answer)
    )


def say_the_same(a: Particular, b: Particular) -> bool:
    """ "Peter" says the same as "Simon Peter", and "golden" as "gold"."""
    if isinstance(a.value, frozenset) and isinstance(b.value, frozenset):
        x, y = a.value - SEXES, b.value - SEXES
        return (x <= y or y <= x) and not a.value | b.value >= SEXES
    if isinstance(a.value, Clock) and isinstance(b.value, Clock):
        return a.value.allows(b.value)
    if a.rivals == b.rivals == "word":
        short, long = sorted((a.word.replace("-", ""), b.word.replace("-", "")), key=len)
        return long.startswith(short) and long.removeprefix(short) in en.ADJECTIVE_ENDINGS
    return a.value == b.value and a.rivals == b.rivals
