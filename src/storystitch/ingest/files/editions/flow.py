"""Running text that markup divides, gathered in document order and then made into passages."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from string import ascii_lowercase
from typing import NamedTuple

from storystitch.ingest.files.draft import Draft
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.parts import NoSuchPart
from storystitch.ingest.files.places import place_at, place_under
from storystitch.ingest.files.running_text.line_layout import RAISED_DIGITS, Line, tidy
from storystitch.ingest.files.running_text.note_marks import without_marks
from storystitch.ingest.files.running_text.sentences import split_sentences
from storystitch.ingest.files.running_text.unwrapping import Unwrapper
from storystitch.ingest.files.source_files import NoText, Source
from storystitch.model import Fragment
from storystitch.support import limits
from storystitch.support.citations import locator_range

WRAP = "\u2028"
"""The end of a printed line, across which a word may be hyphenated."""

_LONGEST_VERSE = 1_500
_LONGEST_PIECE = 500
_UNSPACED_SCRIPT = r"[\u0e00-\u109f\u1780-\u17ff\u2e80-\uffff]"
_WORDS_MEET = re.compile(rf"[\w.,;:!?”](?!{_UNSPACED_SCRIPT})[\w“]")


class Unit(NamedTuple):
    """A verse, which is one passage, or a paragraph, whose sentences are lettered after its id."""

    id: str = ""
    is_verse: bool = False
    locator: str = ""


class _Heading(NamedTuple):
    text: str
    place: str
    level: int
    is_printed: bool


@dataclass(slots=True)
class _Block:
    unit: Unit
    speaker: str = ""
    question: str = ""
    pieces: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    position: object = None

    @property
    def lines(self) -> list[str]:
        typed = "".join(self.pieces).replace(f"\xad{WRAP}", "").split(WRAP)
        return [line for line in map(tidy, typed) if line]


class Flow:
    """A reader keeps the position up to date, opens units, and writes the text that it meets."""

    def __init__(self, source: Source, name: str = "", language: str | None = None) -> None:
        # What lies outside a part is worked out from places, and those repeat in a file's texts.
        self.source = replace(source, omissions=[])
        self.name, self.language = name, language
        self.divisions: tuple[tuple[str, str], ...] = ()
        """The kind and number of each, outermost first: book 2, chapter 14."""
        self.title = ""
        """Of the division, where that has no number."""
        self.at: dict[str, str] = {}
        """The verse, page, paragraph and line, as far as they are known."""
        self.speaker = self.question = ""
        self._parts: list[_Block | _Heading] = []
        self._block = _Block(Unit())
        self._after_note = False

    @property
    def place(self) -> str:
        numbers = ", ".join(filter(None, (*map(" ".join, self.divisions), place_at(**self.at))))
        return place_under("" if self.at.get("page") else self.title, numbers)

    @property
    def unit(self) -> Unit:
        return self._block.unit

    @property
    def lines(self) -> list[str]:
        return [line for part in self._parts if isinstance(part, _Block) for line in part.lines]

    def cite(self, number: str, within: str = "") -> str:
        """Put the numbers of the divisions before one that lacks them: `Mark 14:3`, `2.14:3`."""
        above = ""
        for own in (*(own for _, own in self.divisions), *filter(None, [within])):
            above = _qualified(above, own, "." if above[-1:].isdigit() else " ")
        return _qualified(above, number, ":")

    def open(self, unit: Unit = Unit()) -> None:
        self._block = _Block(unit)

    def open_verse(self, number: str) -> None:
        """Start a verse, or with no number end one."""
        self.at["verse"] = number.replace("-", "–")
        self.open(Unit(self.cite(number), True, self.cite(number)) if number else Unit())

    def end_paragraph(self) -> None:
        """What has an id runs on through the end of a paragraph or of a line of poetry."""
        if self.unit.id:
            self.write(" ")
        else:
            self.open()

    def write(self, text: str | None) -> None:
        block = self._block
        if not text or not (block.pieces or tidy(text)):
            return
        if self._after_note and block.pieces and _WORDS_MEET.match(block.pieces[-1][-1:] + text[0]):
            text = f" {text}"
        self._after_note = False
        if not block.pieces:
            block.speaker, block.question = self.speaker, self.question
            self._parts.append(block)
        # Where each word is an element, writing out its place would take most of the time.
        position = self.title, self.divisions, *self.at.items()
        if position == block.position and len(block.pieces[-1]) < _LONGEST_PIECE:
            block.pieces[-1] += text
        else:
            block.pieces.append(text)
            block.places.append(self.place)
            block.position = position

    def trim(self, characters: str) -> None:
        """Take those characters off the end of what was written."""
        pieces = self._block.pieces
        for n in reversed(range(len(pieces))):
            pieces[n] = pieces[n].rstrip(characters)
            if pieces[n]:
                break

    def heading(self, text: str, level: int, is_printed: bool = True) -> None:
        if title := tidy(text):
            self._parts.append(_Heading(title, self.place, level, is_printed))

    def leave_out(self, text: str, reason: Reason) -> None:
        if text.strip():
            self.source.leave_out(text, self.place, reason)

    def note(self, text: str) -> None:
        """Leave out a note in a Bible, whose converters drop the space after it."""
        self.leave_out(text, Reason.FOOTNOTE)
        self._after_note = True

    def fragment(self, name: str) -> Fragment:
        draft, texts = Draft(self.source, name, language=self.language), self.lines
        limits.TEXT_LENGTH.check(sum(map(len, texts)), self.source)
        unwrapper = Unwrapper([Line(text, "") for text in texts], draft.language_of(texts))
        used: Counter[str] = Counter()
        for part in self._parts:
            if isinstance(part, _Heading):
                draft.add_heading(part.text, part.place, part.level, is_printed=part.is_printed)
            elif lines := part.lines:
                for id, text, place in self._passages(
                    part, unwrapper.join(lines).text, unwrapper.language
                ):
                    used[id] += 1
                    draft.add(
                        text,
                        place,
                        id=f"{id} ({used[id]})" if id and used[id] > 1 else id,
                        locator=part.unit.locator or place,
                        speaker=part.speaker,
                        question=part.question,
                    )
        return draft.fragment()

    def _passages(self, block: _Block, text: str, language: str) -> Iterator[tuple[str, str, str]]:
        """Yield the id, the text and the place of each."""
        id, is_whole = block.unit.id, block.unit.is_verse and len(text) <= _LONGEST_VERSE
        sentences = [text] if is_whole else split_sentences(text, language)
        # Spaces and hyphens have changed since the pieces were written, so letters are counted.
        ends, start = list(accumulate(_letters(tidy(piece)) for piece in block.pieces)), 0
        for n, sentence in enumerate(sentences):
            end = start + _letters(sentence)
            spanned = (
                bisect_right(ends, at, hi=len(ends) - 1) for at in (start, max(end - 1, start))
            )
            first, last = (block.places[piece] for piece in spanned)
            lines = [Line(sentence, first if first == last else locator_range(first, last))]
            if not set(sentence).isdisjoint(RAISED_DIGITS):
                lines = without_marks(self.source, lines)
            for line in lines:
                yield id + _lettered(n) if id and len(sentences) > 1 else id, line.text, line.place
            start = end


def _qualified(above: str, number: str, joint: str) -> str:
    has_it = not above or number.startswith((f"{above}.", f"{above}:"))
    return number if has_it else above + joint + number


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def _lettered(n: int) -> str:
    """
    >>> _lettered(0), _lettered(25), _lettered(26)
    ('a', 'z', 'aa')
    """
    return (_lettered(n // 26 - 1) if n > 25 else "") + ascii_lowercase[n % 26]


def fragments_of(source: Source, flows: Sequence[Flow], prefix: str = "") -> list[Fragment]:
    """Name a file's only text after the file, and each of several by its own name or number."""
    filled = [flow for flow in flows if flow.lines]
    if not filled:
        raise NoText(f"{source} is empty: it holds no text to read.")
    limits.FRAGMENTS.check(len(filled), source)
    names = Counter(flow.name for flow in filled)
    fragments, misses = [], []
    for n, flow in enumerate(filled, start=1):
        name = prefix + flow.name if flow.name and names[flow.name] == 1 else f"{source.name} {n}"
        try:
            fragments.append(flow.fragment(name if len(filled) > 1 else source.name))
        except NoSuchPart as miss:
            misses.append(miss)
            words = " ".join([*flow.lines, *(one.text for one in flow.source.omissions)])
            flow.source.omissions.clear()
            flow.source.leave_out(words, f"fragment {name}", Reason.OUTSIDE_PART)
    if not fragments:
        raise misses[0]
    source.omissions.extend(one for flow in flows for one in flow.source.omissions)
    return fragments
