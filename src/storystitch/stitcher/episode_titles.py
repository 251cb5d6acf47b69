"""Naming an episode in its own words."""

import re
from collections.abc import Sequence

import numpy as np

from storystitch.graph.passages import Passages
from storystitch.lang import en
from storystitch.model import Event, Mention, Passage
from storystitch.support.display import shorten
from storystitch.support.vectors import unit

_LONGEST = 60
_WORTH = (0, 0, 0.3, 0.5, 0.6)  # Of a clause with so many content words.
_QUESTION = re.compile(r"[^.!]*\?")


def title(passages: Passages, events: Sequence[Event]) -> str:
    """Return the clause that is most typical of the episode and can best stand alone."""
    told = [(ref, len(event.mentions)) for event in events for ref in event.mentions]
    told.sort(key=lambda one: passages.index[one[0].passage_ref])  # Ties must not go by name.
    rows = [passages.index[ref.passage_ref] for ref, _ in told]
    theme = unit(passages.meaning[sorted(set(rows))].sum(axis=0))
    best_merit, best = -np.inf, ""
    for (ref, tellings), row in zip(told, rows, strict=True):
        passage = passages.passages[row]
        mention = next(m for m in passage.mentions if (m.start, m.end) == (ref.start, ref.end))
        words, fitness = _clause(mention, passage.text)
        typical = 1.5 * passages.meaning[row] @ theme + 0.2 * np.log(tellings)
        merit = typical + fitness + _WORTH[min(_substance(words, passage), 4)]
        if merit > best_merit:
            best_merit, best = merit, words
    best = shorten(best, _LONGEST)
    return best[:1].upper() + best[1:]


def _substance(clause: str, passage: Passage) -> int:
    """Count the content words, since "He gave up" is a fine clause but names nothing."""
    content = {passage.text[w.start : w.end] for w in passage.words if w.kind != "pronoun"}
    return len(content.intersection(re.findall(r"\w+", clause)))


def _clause(mention: Mention, text: str) -> tuple[str, float]:
    """Return the text from the mention's subject to its clause's end, and how well it reads."""
    if mention.form != "verb":
        phrases = [one.strip() for one in en.CLAUSE_BREAK.split(text)]
        return max(phrases, key=lambda one: (mention.text in one, len(one))) or text, -0.7
    subject, subject_fitness = _subject(mention, text)
    room = _LONGEST - len(subject + mention.text)
    complement, complement_fitness = _complement(mention, text, room)
    clause = subject + mention.text + complement
    words = clause.lower().split()
    return clause, (
        subject_fitness
        + complement_fitness
        + 0.15 * (mention.mode == "happens" and not mention.quoted)
        - 0.15 * sum(word in en.NAMELESS for word in words)
        - 0.3 * mention.reporting
        - 0.6 * bool(_QUESTION.match(text, mention.end))
        - 0.2 * mention.text.endswith("ing")
        - 0.2 * (room < 0)
        - 0.3 * _repeats_itself(words)
        - 0.6 * bool(en.CLAUSE_BREAK.search(clause))
    )


def _subject(mention: Mention, text: str) -> tuple[str, float]:
    """Return the words up to the verb. A subject that stands right before it is the safest."""
    core = (role for role in mention.roles if role.label in ("agent", "patient"))
    before = (role for role in core if role.end <= mention.start)
    role = max(before, key=lambda role: role.end, default=None)
    denial = "not " * mention.negated
    if role is None:
        return denial, _standing(text, mention.start) - 0.2 - mention.negated
    name, gap = role.referent or role.text, text[role.end : mention.start]
    standing = _standing(text, role.start) - 0.15 * (name.lower() in en.NAMELESS)
    if en.AUXILIARIES.fullmatch(gap):
        return name + gap, standing + 0.4
    inflected = mention.text != mention.lemma
    shared = gap.endswith(" and ") and role.label == "agent" and inflected
    return f"{name} {denial}", standing + (0.35 if shared else -0.4) - mention.negated


def _standing(text: str, start: int) -> float:
    """Return how well a clause that starts here stands without the words before it."""
    before = text[max(start - _LONGEST, 0) : start]
    return (
        -0.6
        if en.CLAUSE_GOVERNED.search(before)
        else 0
        if en.CLAUSE_OPENED.search(before)
        else -0.2
    )


def _complement(mention: Mention, text: str, room: int) -> tuple[str, float]:
    """Return the rest of the clause, word for word, or as many whole roles as there is room for."""
    end = next(
        found.start()
        for found in en.CLAUSE_END.finditer(text, mention.end)
        if not en.JOINS_CLAUSES.match(found[0])
        or not any(role.start < found.start() < role.end for role in mention.roles)
    )
    ends = (end, *(role.end for role in mention.roles))
    kept = max((at for at in ends if at <= min(end, mention.end + room)), default=0)
    words = text[mention.end : kept].rstrip()
    wholeness = -0.2 if en.CLAUSE_GOES_ON.match(text, kept) else 0.15 * (kept == end)
    return words, wholeness + (0.15 if words else -0.6 * (mention.lemma in en.NEED_A_COMPLEMENT))


def _repeats_itself(words: list[str]) -> bool:
    long = [word for word in words if len(word) > len("the")]
    return len(set(long)) < len(long)
