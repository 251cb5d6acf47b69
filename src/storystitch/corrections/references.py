"""References to passages and mentions: `ID`, `FRAGMENT#ID`, `ID@START`, `ID@WORD` and `ID..ID`."""

import difflib
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from storystitch.corrections.fingerprints import Fingerprints
from storystitch.errors import InputError
from storystitch.model import Fragment, Mention, MentionRef, Passage, PassageRef, Selection
from storystitch.support.citations import cite
from storystitch.support.display import some_of

# Quoting settles what nothing else can, such as a mention in `1` beside a passage called `1@0`.
_STRING = r'"(?:[^"\\]|\\.)*+"'
_QUOTED = re.compile(rf"({_STRING})#({_STRING})(?:@(.+)|\.\.({_STRING}))?")
_FORMS = "Write ID, FRAGMENT#ID, ID@START or ID..ID; `storystitch show` gives the ids."


class References:
    """Reads and writes the references of one story, each in constant time."""

    def __init__(self, fragments: Iterable[Fragment]) -> None:
        self._fragments = {fragment.name: fragment for fragment in fragments}
        self._positions: dict[PassageRef, int] = {}
        self._spellings: defaultdict[str, list[PassageRef]] = defaultdict(list)
        self._citations: defaultdict[str, list[PassageRef]] = defaultdict(list)
        for name, fragment in self._fragments.items():
            for position, passage in enumerate(fragment.passages):
                ref = PassageRef(name, passage.id)
                self._positions[ref] = position
                self._spellings[_folded(passage.id)].append(ref)
                self._spellings[_folded(f"{name}#{passage.id}")].append(ref)
                located = f"{name} {passage.locator or passage.id}"
                for citation in {cite(ref), cite(ref, passage.locator), located}:
                    self._citations[_folded(citation)].append(ref)
                self._citations[_folded(f"{name}:{passage.id}")].append(ref)

    @cached_property
    def fingerprints(self) -> Fingerprints:
        return Fingerprints(self._fragments.values())

    @property
    def fragments(self) -> list[Fragment]:
        return list(self._fragments.values())

    def follow(self, fingerprint: str) -> Selection | None:
        """Return what has that fingerprint now, or None if it has changed or gone."""
        found = self.fingerprints.find(fingerprint)
        if found and (span := found.mention):
            there = self._mentions_at(span.passage_ref, f"{span.start}-{span.end}")
            return found if found in there else None
        return found

    def select(self, reference: str) -> Selection:
        """Return what a reference names. Raises InputError if it is mistyped or ambiguous."""
        match self.readings(reference):
            case [only]:
                return only
            case []:
                raise InputError(self._why_not(_folded(reference)))
            case several:
                choices = [repr(self.write(selection)) for selection in several]
                raise InputError(f"{reference!r} is ambiguous. Write one of {some_of(choices)}.")

    def write(self, target: Selection | PassageRef | MentionRef, *, lasting: bool = False) -> str:
        """Return the shortest reference that names `target` alone.

        A `lasting` one also names the fragment, since one added later may use the same id.
        So does one whose id is a bare number, which a reader could not place.
        """
        selection = target if isinstance(target, Selection) else self.selection(target)
        first, last = selection.passages[0], selection.passages[-1]
        names_fragment = re.match(rf"{re.escape(first.fragment)}\W", first.passage)
        mention = f"@{self._offsets(selection.mention)}" if selection.mention else ""
        short = first.passage + (f"..{last.passage}" if last != first else mention)
        spellings = [short] if names_fragment or not (lasting or first.passage.isdigit()) else []
        for spelling in [*spellings, f"{first.fragment}#{short}"]:
            if self.readings(spelling) == [selection]:
                return spelling
        name, start, end = (json.dumps(s, ensure_ascii=False) for s in (*first, last.passage))
        return f"{name}#{start}" + (f"..{end}" if last != first else mention)

    def selection(self, ref: PassageRef | MentionRef) -> Selection:
        if isinstance(ref, MentionRef):
            return Selection((ref.passage_ref,), ref)
        return Selection((ref,))

    def fragment(self, name: str) -> Fragment:
        return self._fragments[name]

    def passage(self, ref: PassageRef) -> Passage:
        return self._fragments[ref.fragment].passages[self._positions[ref]]

    def _offsets(self, ref: MentionRef) -> str:
        starting_there = sum(m.start == ref.start for m in self.passage(ref.passage_ref).mentions)
        return f"{ref.start}-{ref.end}" if starting_there > 1 else str(ref.start)

    def readings(self, reference: str) -> list[Selection]:
        """Return what a reference can mean. An id taken whole wins over one taken apart."""
        typed = _folded(reference)
        readings = (
            self._quoted(reference.strip())
            or [Selection((ref,)) for ref in self._named(typed)]
            or [
                selection
                for head, tail in _cuts(typed, "@")
                for ref in self._named(head)
                for selection in self._mentions_at(ref, tail)
            ]
            or [s for first, last in self._ends(typed) for s in self._range(first, last)]
        )
        return list(dict.fromkeys(readings))

    def _named(self, typed: str) -> list[PassageRef]:
        return self._spellings.get(typed) or self._citations.get(typed, [])

    def _quoted(self, reference: str) -> list[Selection]:
        if found := _QUOTED.fullmatch(reference):
            name, id, at, last_id = found.groups()
            with suppress(json.JSONDecodeError):
                first, last = (
                    PassageRef(json.loads(name), json.loads(i or id)) for i in (id, last_id)
                )
                if first in self._positions and last in self._positions:
                    return self._mentions_at(first, at) if at else self._range(first, last)
        return []

    def _mentions_at(self, ref: PassageRef, at: str) -> list[Selection]:
        mentions = self.passage(ref).mentions
        found = [m for m in mentions if at in (str(m.start), f"{m.start}-{m.end}")]
        found = found or [m for m in mentions if _folded(m.text).casefold() == at.casefold()]
        return [Selection((ref,), _address(ref, mention)) for mention in found]

    def _ends(self, typed: str) -> Iterator[tuple[PassageRef, PassageRef]]:
        for head, tail in (cut for mark in ("..", "–", "-") for cut in _cuts(typed, mark)):
            lasts = {ref.fragment: ref for ref in self._named(tail)}
            for first in self._named(head):
                if last := lasts.get(first.fragment) or self._completed(tail, like=first):
                    yield first, last

    def _completed(self, tail: str, like: PassageRef) -> PassageRef | None:
        """In `Mark 14:1–5`, the 5 is short for an id like the first."""
        cuts = [found.end() for found in re.finditer(r"\W", like.passage)]
        refs = (PassageRef(like.fragment, like.passage[:cut] + tail) for cut in reversed(cuts))
        return next((ref for ref in refs if tail and ref in self._positions), None)

    def _range(self, first: PassageRef, last: PassageRef) -> list[Selection]:
        run = self._fragments[first.fragment].passages[
            self._positions[first] : self._positions[last] + 1
        ]
        return [Selection(tuple(PassageRef(first.fragment, p.id) for p in run))] if run else []

    def _why_not(self, typed: str) -> str:
        for first, last in self._ends(typed):
            forwards = self.write(self._range(last, first)[0])
            return f"The range {typed!r} runs backwards. Did you mean {forwards!r}?"
        for head, _ in _cuts(typed, "@"):
            if passages := self._named(head):
                return self._not_in(typed, head, passages)
        for head, tail in _cuts(typed, ".."):
            if self._named(head) and self._named(tail):
                return f"The range {typed!r} must start and end in one fragment."
            return self._no_passage(tail if self._named(head) else head)
        return self._no_passage(typed.rpartition("@")[0] or typed)

    def _not_in(self, typed: str, head: str, passages: list[PassageRef]) -> str:
        listed = [
            f"{self.write(_address(ref, mention))!r} ({mention.text[:30]})"
            for ref in passages
            for mention in self.passage(ref).mentions
        ]
        choices = f"Its mentions are {some_of(listed, 12)}" if listed else "It has none"
        return f"{typed!r} names no mention in passage {head!r}. {choices}."

    def _no_passage(self, typed: str) -> str:
        if fragment := self._fragments.get(typed):
            whole = Selection(tuple(PassageRef(typed, p.id) for p in fragment.passages))
            return f"{typed!r} is a fragment. To name all of it, write {self.write(whole)!r}."
        probe = typed.casefold()
        known = self._citations | self._spellings
        spellings = {spelling.casefold(): refs for spelling, refs in known.items()}
        close = difflib.get_close_matches(probe[:200], spellings, n=3)
        close = close[:1] if probe in spellings else close
        guesses = dict.fromkeys(repr(self.write(r)) for c in close for r in spellings[c][:3])
        advice = f"Did you mean {' or '.join(list(guesses)[:3])}?" if guesses else _FORMS
        return f"The story has no passage {typed!r}. {advice}"


def _folded(reference: str) -> str:
    return " ".join(unicodedata.normalize("NFC", reference).split())


def _cuts(text: str, mark: str) -> Iterator[tuple[str, str]]:
    """Yield each way to cut the text in two at the mark, since an id may hold the mark too."""
    for found in re.finditer(f"(?={re.escape(mark)})", text):
        yield text[: found.start()].strip(), text[found.start() + len(mark) :].strip()


def _address(passage: PassageRef, mention: Mention) -> MentionRef:
    return MentionRef(*passage, mention.start, mention.end)
