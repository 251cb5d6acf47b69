"""What a telling in another language than English offers as a title: its own words, unbroken."""

import regex

from storystitch.model import Mention, Passage

_PAUSE = regex.compile(r"[\p{Terminal_Punctuation}—](?!\d)")
_LOOSE_ENDS = regex.compile(r"^[\p{P}\s]+|[\p{P}\s]+$")
_SHORTEST = 12


def own_clause(mention: Mention, passage: Passage, longest: int) -> tuple[str, float]:
    """Return the mention's clause, or else the opening of its passage, and its flaws."""
    text = passage.text
    start, end = mention.clause or (0, _opening(text, longest))
    subjects = [r for r in mention.roles if r.label in ("agent", "patient")][:1]
    named = any(
        start <= role.start <= word.start < role.end <= end
        for role in subjects
        for word in passage.words
    )
    words = _LOOSE_ENDS.sub("", text[start:end]) or text
    flaws = {
        "speech": 2.0 * (mention.quoted or any(mark in text[:end] for mark in '"«»„“「')),
        "only reports": 1.2 * mention.reporting,
        "does not happen": 0.6 * (mention.mode != "happens"),
        "nobody": 1.5 * (not named),
        "mid-sentence": 0.8 * bool(start),
        "cut short": 0.4 * (not _PAUSE.match(text, end)),
        "too long": 1.0 * (len(words) > longest),
        "too short": 1.0 * (len(words.encode()) < _SHORTEST),
    }
    return words, sum(flaws.values())


def _opening(text: str, longest: int) -> int:
    """Return the last pause that there is room for, unless that leaves next to nothing."""
    pauses = (found.start() for found in _PAUSE.finditer(text, 0, longest + 1))
    last = max(pauses, default=0)
    return last if len(text[:last].encode()) >= 2 * _SHORTEST else len(text)
