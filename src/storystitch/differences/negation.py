"""One telling denying what another affirms."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from storystitch.differences.particulars import Clash, Particular, Span
from storystitch.lang import en
from storystitch.model import Mention, Passage

_ENDS_IN_QUESTION = re.compile(r"[^.!?;]*\?")
_CLAUSE_END = re.compile(r"[,;:.!?]")


def negations(
    tellings: tuple[str, str], a: Passage, b: Passage, merged: Iterable[tuple[Mention, Mention]]
) -> Iterator[Clash]:
    """Compare merged mentions, and like verbs too, since a denial is never merged by machine."""
    if not any(mention.negated for mention in (*a.mentions, *b.mentions)):
        return
    told_a, told_b = ({(m.lemma, m.negated) for m in passage.mentions} for passage in (a, b))
    alike = [
        (x, y)
        for x, y in product(a.mentions, b.mentions)
        if x.lemma == y.lemma
        and x.mode == y.mode
        and (x.lemma, x.negated) not in told_b
        and (y.lemma, y.negated) not in told_a
        and _same_cast(_cast(a, x), _cast(b, y))
    ]
    for x, y in (*merged, *alike):
        if x.negated != y.negated and _is_plain(a.text, x) and _is_plain(b.text, y):
            yield Clash(_polarity(tellings[0], a, x), _polarity(tellings[1], b, y))


def _cast(passage: Passage, mention: Mention) -> set[str]:
    roles = [role for role in mention.roles if role.label in ("agent", "patient")]
    named = {w.lemma for w in passage.words for r in roles if r.start <= w.start < r.end}
    return named | {role.text.casefold() for role in roles}


def _same_cast(a: set[str], b: set[str]) -> bool:
    return not a.isdisjoint(b) or not (a or b)


def _is_plain(text: str, mention: Mention) -> bool:
    """A question denies nothing, and "they deny that it sank" affirms nothing."""
    if _ENDS_IN_QUESTION.match(text, mention.end):
        return False
    return mention.negated or not en.DENIAL.search(_CLAUSE_END.split(text[: mention.start])[-1])


def _polarity(telling: str, passage: Passage, mention: Mention) -> Particular:
    """Mark a denied event together with the word that denies it, if that is near."""
    start, end = mention.start, mention.end
    if mention.negated:
        denials = en.DENIAL.finditer(passage.text, max(start - 40, 0), end + 20)
        if nearest := min(denials, key=lambda d: abs(d.start() - mention.start), default=None):
            word_start = passage.text.rfind(" ", 0, nearest.start() + 1) + 1
            start, end = min(start, word_start), max(end, nearest.end())
    span = Span(telling, passage.id, start, end)
    return Particular("negation", span, frozenset([mention.negated]))
