"""Naming an episode in its own words."""

import re
from collections.abc import Sequence

import numpy as np

from storystitch.encoder import unit
from storystitch.model import Event, Mention
from storystitch.stitcher.matching.passages import Passages
from storystitch.text import shorten

_LONGEST = 60
_PRONOUNS = {
    *("i", "me", "we", "us", "you", "ye", "thou", "thee", "he", "him", "she", "her", "it"),
    *("they", "them", "who", "whom", "which", "what", "that", "this", "these", "those", "some"),
}
_NEED_A_COMPLEMENT = {"become", "bring", "get", "give", "make", "put", "see", "seem", "take"}
_QUESTION = re.compile(r"[^.!]*\?")
_BREAK = re.compile(r"""[,;:.!?"“”()—]|(?:^|\s)['’‘]""")
_AUXILIARIES = re.compile(
    r"(?:\s+(?:is|are|was|were|be|been|has|have|had|did|do|does|will|shall|would|not|\w+ly))*\s+"
)


def title(passages: Passages, events: Sequence[Event]) -> str:
    """Return the clause that is most typical of the episode and can best stand alone."""
    told = [(ref, len(event.mentions)) for event in events for ref in event.mentions]
    rows = [passages.index[ref.passage_ref] for ref, _ in told]
    theme = unit(passages.meaning[sorted(set(rows))].sum(axis=0))
    best_merit, best = -np.inf, ""
    for (ref, tellings), row in zip(told, rows, strict=True):
        passage = passages.passages[row]
        mention = next(m for m in passage.mentions if (m.start, m.end) == (ref.start, ref.end))
        words, fitness = _clause(mention, passage.text)
        merit = passages.meaning[row] @ theme + 0.1 * np.log(tellings) + fitness
        if merit > best_merit:
            best_merit, best = merit, words
    best = shorten(best, _LONGEST)
    return best[:1].upper() + best[1:]


def _clause(mention: Mention, text: str) -> tuple[str, float]:
    """Return the text from the mention's subject to its complement, and how well it reads."""
    if mention.form != "verb":
        return _BREAK.split(text.lstrip("\"“‘'("))[0] or text, -0.2
    subject, subject_fitness = _subject(mention, text)
    complement = _complement(mention, text)
    clause = subject + mention.text + complement
    words = clause.lower().split()
    return clause, (
        subject_fitness
        + 0.3 * bool(complement)
        + 0.15 * (mention.mode == "happens" and not mention.quoted)
        - 0.25 * sum(word in _PRONOUNS for word in words)
        - 0.3 * mention.reporting
        - 0.6 * bool(_QUESTION.match(text, mention.end))
        - 0.6 * (not complement and mention.lemma in _NEED_A_COMPLEMENT)
        - 0.2 * mention.text.endswith("ing")
        - 0.2 * (len(clause) > _LONGEST or len(words) < 3)
        - 0.3 * _repeats_itself(words)
        - 0.6 * bool(_BREAK.search(clause))
    )


def _subject(mention: Mention, text: str) -> tuple[str, float]:
    """Return the words up to the verb. A subject that stands right before it is the safest."""
    core = [role for role in mention.roles if role.label in ("agent", "patient")]
    role = next((role for role in reversed(core) if role.end <= mention.start), None)
    if role is None:
        return "not " * mention.negated, -0.5 * mention.negated
    name, gap = role.referent or role.text, text[role.end : mention.start]
    if _AUXILIARIES.fullmatch(gap):
        return name + gap, 0.4
    if gap.endswith(" and ") and role.label == "agent" and mention.mode == "happens":
        return f"{name} ", 0.3 - mention.negated
    return f"{name} {'not ' * mention.negated}", -0.5 * mention.negated


def _complement(mention: Mention, text: str) -> str:
    end, words = mention.end, ""
    following = [role for role in mention.roles if role.start >= mention.end][:2]
    for role in following:
        gap = text[end : role.start]
        if len(gap.split()) > 2 or _BREAK.search(gap):
            break
        end, words = role.end, words + gap + (role.referent or role.text)
        if role.text.lower() not in _PRONOUNS and following[-1].label != "patient":
            break
    return words


def _repeats_itself(words: list[str]) -> bool:
    long = [word for word in words if len(word) > len("the")]
    return len(set(long)) < len(long)
