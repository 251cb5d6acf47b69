"""Making corrections, and finding what each applies to."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import get_args

from storystitch.corrections.fingerprints import FINGERPRINT
from storystitch.corrections.references import References
from storystitch.corrections.word_references import WordReferences
from storystitch.errors import InputError
from storystitch.model import (
    Correction,
    CorrectionKind,
    Fragment,
    MentionRef,
    PassageRef,
    Ruling,
    Selection,
    Suspended,
    content_id,
)
from storystitch.model.correction import ON_CHARACTERS, ON_DIFFERENCES, ON_WORDS
from storystitch.support.display import some_of

log = logging.getLogger(__name__)

Story = Iterable[Fragment] | References
Target = str | PassageRef | MentionRef

_TAKES_TWO = (
    "link",
    "parallel",
    "unlink",
    "before",
    "join",
    "move",
    "unite",
    "part",
    *ON_DIFFERENCES,
)
_TAKES_TITLE = ("rename", "name")
_SEEN = re.compile(rf"(?P<stamp>r[0-9a-f]{{6}}):(?P<fingerprint>{FINGERPRINT.pattern})")


def make(
    kind: CorrectionKind, a: Target, b: Target = "", *, title: str = "", fragments: Story
) -> Correction:
    """Return a correction that records what it was made on, or raise InputError."""
    story, title = readers(fragments)(kind), " ".join(title.split())
    check_form(kind, has_a=bool(a), has_b=bool(b), title=title)
    selections = [
        story.select(target) if isinstance(target, str) else story.selection(target)
        for target in (a, b)
        if target
    ]
    return _recorded(kind, selections, title, story)


def adopt(corrections: Iterable[Correction], fragments: Story) -> list[Correction]:
    """Record each correction afresh, under the references that it has today, and drop repeats.

    A repeated one keeps its last place. One whose words have changed is kept as it is.
    A mistyped one raises InputError.
    """
    reader = readers(fragments)
    adopted = []
    for correction in corrections:
        story = reader(correction.kind)
        was_seen = all(fingerprint for _, fingerprint in _sides(correction))
        try:
            selections = _locate(correction, story)
        except InputError:
            if not was_seen:
                raise
            adopted.append(correction)
        else:
            adopted.append(_recorded(correction.kind, selections, correction.title, story))
    return list(dict.fromkeys(reversed(adopted)))[::-1]


def resolve(
    corrections: Iterable[Correction], fragments: Story
) -> tuple[list[Ruling], list[Suspended]]:
    """Sort corrections into those whose words are still there and those that must wait."""
    reader = readers(fragments)
    rulings, suspended = [], []
    moves: dict[str, str] = {}
    for correction in corrections:
        story = reader(correction.kind)
        try:
            selections = _locate(correction, story)
        except InputError as error:
            suspended.append(Suspended(correction, str(error)))
            continue
        if objection := _objection(correction.kind, selections, correction.title, story):
            suspended.append(Suspended(correction, objection, impossible=True))
        else:
            moves.update(_moves(correction, selections, story))
            rulings.append(Ruling(correction, *selections))
    if moves:
        listing = some_of([f"{was!r} to {now!r}" for was, now in moves.items()])
        log.warning("Corrections follow their words, which have moved: %s.", listing)
    return rulings, suspended


def check_form(kind: str, *, has_a: bool, has_b: bool, title: str) -> None:
    """Raise InputError unless a correction has just the parts that its kind takes."""
    kinds = get_args(CorrectionKind)
    if kind not in kinds:
        raise InputError(f"{kind!r} is not a kind of correction. Use one of {', '.join(kinds)}.")
    if not has_a or has_b != (kind in _TAKES_TWO):
        parts = "two references, a and b" if kind in _TAKES_TWO else "one reference, a"
        raise InputError(f"{kind} takes {parts}.")
    if kind == "move":
        if title not in ("before", "after"):
            raise InputError("move takes the title before or after: where a goes, next to b.")
    elif kind == "date":
        # The patterns of times take long to compile.
        from storystitch.times.corrected_dates import period_of
        from storystitch.times.statements import typed_time

        if not period_of(title):
            typed_time(title)
    elif bool(title.strip()) != (kind in _TAKES_TITLE):
        raise InputError(f"{kind} takes {'a' if kind in _TAKES_TITLE else 'no'} title.")


def readers(fragments: Story) -> Callable[[CorrectionKind], References]:
    """Return a function that gives, for a kind of correction, the references that it is made in."""
    story = fragments if isinstance(fragments, References) else References(fragments)
    words = cache(lambda: WordReferences(story.fragments))
    return lambda kind: words() if kind in ON_WORDS else story


def _recorded(
    kind: CorrectionKind, selections: list[Selection], title: str, story: References
) -> Correction:
    if objection := _objection(kind, selections, title, story):
        raise InputError(objection)
    written = [story.write(selection, lasting=True) for selection in selections]
    seen = " ".join(
        f"{_stamp(reference)}:{story.fingerprints.take(selection)}"
        for reference, selection in zip(written, selections, strict=True)
    )
    return Correction(kind, written[0], written[1] if written[1:] else "", title, seen)


def _stamp(reference: str) -> str:
    """Tie a fingerprint to its reference, so that one retyped in the CSV means what it says."""
    return f"r{content_id(reference)[:6]}"


def _sides(correction: Correction) -> list[tuple[str, str | None]]:
    """Pair each reference with the fingerprint of what it named, where that is known."""
    check_form(
        correction.kind, has_a=bool(correction.a), has_b=bool(correction.b), title=correction.title
    )
    fingerprints = {}
    for part in correction.seen.split():
        if not (found := _SEEN.fullmatch(part)):
            raise InputError(
                f"The seen value of {correction.kind} {correction.a!r} is damaged. "
                "Empty it to apply the correction to the text as it is now."
            )
        fingerprints[found["stamp"]] = found["fingerprint"]
    return [(ref, fingerprints.get(_stamp(ref))) for ref in (correction.a, correction.b) if ref]


def _locate(correction: Correction, story: References) -> list[Selection]:
    return [
        _follow(reference, fingerprint, story) if fingerprint else story.select(reference)
        for reference, fingerprint in _sides(correction)
    ]


def _follow(reference: str, fingerprint: str, story: References) -> Selection:
    if selection := story.follow(fingerprint):
        return selection
    is_there = bool(story.readings(reference))
    change = "has changed since the correction was made" if is_there else "is not in the story"
    raise InputError(f"{reference!r} {change}. Restore it, make the correction again, or undo it.")


def _moves(
    correction: Correction, selections: list[Selection], story: References
) -> Iterator[tuple[str, str]]:
    for reference, selection in zip((correction.a, correction.b), selections, strict=False):
        if selection not in story.readings(reference):
            yield reference, story.write(selection)


def _objection(kind: str, selections: list[Selection], title: str, story: References) -> str | None:
    """Say why no story could honour the correction, whatever its order."""
    if kind in ("exclude", "move") and any(selection.mention for selection in selections):
        return f"{kind} takes whole passages. Leave out the @ and what follows it."
    if kind == "parallel" and any(one.mention or one.passages[1:] for one in selections):
        return "parallel takes two whole passages. For mentions or ranges, use link."
    news = story.fragment(selections[0].fragment).analysed_as == "news"
    if kind == "move" and news:
        return "move is for narratives and testimony. To order news, use date or before."
    if kind == "date":
        from storystitch.times.corrected_dates import news_date
        from storystitch.times.statements import typed_time

        try:
            (news_date if news else typed_time)(title)
        except InputError as error:
            return str(error)
    if kind in ON_WORDS and not all(selection.mention for selection in selections):
        return f"{kind} takes words, and not whole passages. Write ID@WORDS or ID@START-END."
    if len(selections) < 2:
        return None
    a, b = selections
    if kind == "link" and bool(a.mention) != bool(b.mention):
        return "link joins two mentions or two passages. Use @ on both sides, or on neither."
    fragment = story.fragment(a.passages[0].fragment)
    if kind == "join" or fragment.name != b.passages[0].fragment:
        return None
    both = f"{story.write(a)!r} and {story.write(b)!r}"
    # An article returns to one event many times; a narrative tells each once, in order.
    if kind == "parallel" or not (news or kind in ("before", "move", *ON_CHARACTERS)):
        return f"{kind} compares two fragments, but {both} are both in {fragment.name!r}."
    overlap = a == b if a.mention and b.mention else not set(a.passages).isdisjoint(b.passages)
    return f"{kind} needs two separate parts of the story, but {both} overlap." if overlap else None
