"""Short, readable names for mentions and events, in the tellings' own words."""

from collections.abc import Iterable, Sequence

from storystitch.model import Mention, MentionRef, Passage
from storystitch.support.citations import beside_id, cite
from storystitch.support.display import shorten

_LONGEST_ROLE = 40
_LONGEST_LABEL = 80
_PATH_ENDS = 4


def phrase(mention: Mention, text: str) -> str:
    """Return who did what to whom, as in "Moses threw his staff"."""
    if mention.form == "passage":
        return shorten(mention.text, _LONGEST_LABEL)
    if mention.clause:
        return shorten(text[slice(*mention.clause)], _LONGEST_LABEL + _LONGEST_ROLE)
    core = [role for role in mention.roles if role.label in ("agent", "patient")]
    outside = [role for role in core if role.end <= mention.start or role.start >= mention.end]
    before = [role for role in outside if role.start < mention.start][-1:]
    after = [role for role in outside if role.start > mention.start][:1]
    if mention.form == "noun":
        before = after = []
    subject, complement = (
        [shorten(role.referent or role.text, _LONGEST_ROLE) for role in roles]
        for roles in (before, after)
    )
    # "Fled up the hill" is not "fled the hill".
    between = [word for role in after for word in text[mention.end : role.start].split()]
    joining = between if len(between) == 1 and between[0].isalpha() else []
    words = [*subject, *["not"] * mention.negated, mention.text, *joining, *complement]
    return shorten(" ".join(words), _LONGEST_LABEL + _LONGEST_ROLE)


def label(told: Iterable[tuple[Mention, str]]) -> str:
    """Return the phrase that says most, given each mention with its passage's text."""

    def fullness(in_passage: tuple[Mention, str]) -> tuple[int, int]:
        mention, _ = in_passage
        core = [r.referent or r.text for r in mention.roles if r.label in ("agent", "patient")]
        return sum(len(words) > len("they") for words in core), len(core)

    return phrase(*max(told, key=fullness))


def quote(ref: MentionRef, passage: Passage) -> str:
    mention = next(m for m in passage.mentions if (m.start, m.end) == (ref.start, ref.end))
    locator = None if beside_id(passage.id, passage.locator) else passage.locator
    return f"“{phrase(mention, passage.text)}” ({cite(ref, locator)})"


def path_lines(events: Sequence[Sequence[str]]) -> str:
    """Lay out a path of events, each given as its quoted mentions, one to a line.

    A long path keeps its ends and a few of its shared events, which are what join the tellings.
    """
    middle = range(_PATH_ENDS, len(events) - _PATH_ENDS)
    shared = [position for position in middle if len(events[position]) > 1]
    shown = set(shared[:_PATH_ENDS] + shared[-_PATH_ENDS:])
    lines, skipped = [], 0
    for position, quotes in enumerate(events):
        if position in middle and position not in shown:
            skipped += 1
            continue
        if skipped:
            lines.append(f"  → … {skipped} more")
        lines.append(f"  {'→' if position else ' '} {' = '.join(quotes)}")
        skipped = 0
    return "\n".join(lines)
