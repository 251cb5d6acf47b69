"""Naming an episode in its own words."""

from collections.abc import Sequence

import numpy as np

from storystitch.encoder import unit
from storystitch.model import Event, Mention
from storystitch.stitcher.matching.passages import Passages
from storystitch.stitcher.wording import clip

_LONGEST = 60
_PRONOUNS = {
    *("i", "me", "we", "us", "you", "ye", "thou", "thee", "he", "him", "she", "her", "it"),
    *("they", "them", "who", "whom", "which", "what", "that", "this", "these", "those", "some"),
}


def title(passages: Passages, events: Sequence[Event]) -> str:
    """Return the clause that is most typical of the episode and can best stand alone."""
    told = [(ref, len(event.mentions)) for event in events for ref in event.mentions]
    rows = [passages.index[ref.passage_ref] for ref, _ in told]
    unique = sorted(set(rows))
    theme = unit(passages.meaning[unique].sum(axis=0))
    best_merit, best = -np.inf, ""
    for (ref, tellings), row in zip(told, rows, strict=True):
        passage = passages.passages[row]
        mention = next(m for m in passage.mentions if (m.start, m.end) == (ref.start, ref.end))
        words = _clause(mention, passage.text)
        merit = passages.meaning[row] @ theme + 0.1 * np.log(tellings) + _fitness(mention, words)
        if merit > best_merit:
            best_merit, best = merit, words
    best = clip(best, _LONGEST)
    return best[:1].upper() + best[1:]


def _clause(mention: Mention, text: str) -> str:
    """Return the text from the mention's subject to its first complement."""
    if mention.form == "passage":
        return text
    core = [role for role in mention.roles if role.label in ("agent", "patient")]
    subject = next((role for role in reversed(core) if role.end <= mention.start), None)
    following = [role for role in mention.roles if role.start >= mention.end]
    end, words = mention.end, mention.text
    for role in following[:2]:
        gap = text[end : role.start]
        if len(gap.split()) > 2 or any(mark in gap for mark in ',;:.!?"“()'):
            break
        end, words = role.end, words + gap + (role.referent or role.text)
        if role.text.lower() not in _PRONOUNS:
            break
    if subject is None:
        return "not " * mention.negated + words
    gap = text[subject.end : mention.start]
    if (
        len(gap.split()) > 3
        or not gap.replace(" ", "a").replace("’", "a").isalpha()
        or " and " in gap
    ):
        gap = " not " if mention.negated else " "
    return (subject.referent or subject.text) + gap + words


def _fitness(mention: Mention, clause: str) -> float:
    core = [role for role in mention.roles if role.label in ("agent", "patient")]
    words = clause.lower().split()
    has_subject = any(role.end <= mention.start for role in core)
    return (
        0.3 * has_subject
        + 0.25 * (not clause.endswith(mention.text))
        + 0.15 * (mention.mode == "happens" and not mention.quoted)
        - 0.25 * sum(word in _PRONOUNS for word in words)
        - 0.3 * (mention.reporting or mention.form != "verb")
        - 0.3 * mention.text.endswith("ing")
        - 0.2 * (len(clause) > _LONGEST or len(words) < 3)
    )
