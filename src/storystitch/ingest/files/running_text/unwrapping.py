"""Joining wrapped lines and broken words, and leaving apart the lines that a writer ended."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, pairwise

import regex

from storystitch.ingest.files.running_text.line_layout import BREAK, Line, is_closed, was_ended
from storystitch.lang import en
from storystitch.lang.languages import language
from storystitch.model.fragments import ENGLISH

_BROKEN = re.compile(r"(\w+)[-‐]\n(\w+)")
_UNSPACED = regex.compile(
    r"[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Thai}\uff01-\uff5e“”]{2}"
)
_NARROWEST_WRAP = 40


@cache
def _dictionary(code: str) -> Container[str]:
    from spellchecker import SpellChecker

    is_known = code in SpellChecker.languages()
    return SpellChecker(language=code).word_frequency.dictionary if is_known else ()


class Joined:
    """Lines as one text, which knows the line that each of its characters came from."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self.text = "".join(pieces)
        self.ends = list(accumulate(map(len, pieces)))
        self.read_to = 0

    def line_at(self, offset: int) -> int:
        return bisect_right(self.ends, offset)

    def lines_of(self, part: str) -> tuple[int, int]:
        """Return the first and last line of the next part. Ask for the parts in order."""
        start = self.text.index(part, self.read_to)
        self.read_to = start + len(part)
        return self.line_at(start), self.line_at(self.read_to - 1)


class Unwrapper:
    """Joins wrapped lines. The whole text decides whether a hyphen at a line's end is a word's."""

    def __init__(self, lines: Sequence[Line], code: str) -> None:
        self._lines, self.language = lines, code

    def paragraphs(self, lines: Sequence[Line], *, may_be_notes: bool) -> Iterator[Sequence[Line]]:
        """Part the lines of a block where one was ended on purpose with no full stop."""
        texts = [line.text for line in lines]
        # A headline over a date is too short a block to show where lines wrap.
        width, start = max(map(len, texts)) if is_closed(texts[-1]) else self._width, 0
        are_notes = may_be_notes and self._are_notes(texts)
        for n, (above, text) in enumerate(pairwise(texts), start=1):
            if are_notes or (not is_closed(above) and was_ended(above, text, width)):
                yield lines[start:n]
                start = n
        yield lines[start:]

    def _are_notes(self, lines: Sequence[str]) -> bool:
        """Tell lines that each say a thing, with no stops, from a poem and from wrapped speech."""
        if any(line[-1] in ",;-" for line in lines):
            return False
        start_afresh = all(line[0].isupper() or line[0].isdigit() for line in lines)
        if 2 * sum(line[-1].isalnum() for line in lines) <= len(lines):
            openers = {b.partition(" ")[0] for a, b in pairwise(lines) if not is_closed(a)}
            is_plain = bool(openers) and openers <= en.SENTENCE_OPENERS - {"I"}
            return start_afresh and is_plain and len(lines) > 2
        width = max(map(len, lines))
        needed = (len(line) + 1 + len(below.partition(" ")[0]) for line, below in pairwise(lines))
        had_room = sum(length < 0.9 * width for length in needed)
        are_ragged = width < _NARROWEST_WRAP or had_room >= len(lines) / 4
        if not lines[-1][-1].isalnum():
            return start_afresh and are_ragged and len(lines) > 3
        is_all_there_is = len(lines) > 2 or not self._has_stops
        return is_all_there_is and (are_ragged or (start_afresh and not lines[0].isupper()))

    def join(self, lines: Sequence[str]) -> Joined:
        pieces = [self._piece(line, below) for line, below in pairwise(lines)]
        return Joined([*pieces, lines[-1].removesuffix(BREAK)])

    def _piece(self, line: str, below: str) -> str:
        """Return a line as it stands in the joined text."""
        if line.endswith(BREAK):
            return line[:-1]
        if _UNSPACED.fullmatch(line[-1:] + below[:1]):
            return line
        broken = line.endswith(("-", "‐")) and _BROKEN.search(f"{line[-40:]}\n{below[:40]}")
        if not broken:
            return line if re.search(r"\S(?:—|--)$", line[-3:]) else f"{line} "
        if self._is_one_word(broken[1], broken[2]):
            return line[:-1]
        hangs = self._hangs(broken[2]) and below[len(broken[2]) :][:1] == " "
        return f"{line} " if hangs else line

    def _hangs(self, word: str) -> bool:
        """Tell the word after a hyphen such as that of "two- and three-masted"."""
        is_english = self.language == ENGLISH
        return word in (en.AFTER_A_HANGING_HYPHEN if is_english else language(self.language).joins)

    def _is_one_word(self, head: str, tail: str) -> bool:
        """Go by the text's own spelling, then by a dictionary, then by the text's compounds."""
        if not (head.isalpha() and (tail.islower() or (head + tail).isupper())):
            return False
        head, tail = head.lower(), tail.lower()
        if f"{head}-{tail}" in self._words:
            return False
        if head + tail in self._words or (
            self.language == ENGLISH and en.WORD_ENDING.fullmatch(tail)
        ):
            return True
        if head + tail in (known := _dictionary(self.language)):
            return True
        are_words = self._hangs(tail) or (head in known and tail in known)
        return not are_words and self._parts_of_compounds.isdisjoint((f"{head}-", f"-{tail}"))

    @cached_property
    def _width(self) -> int:
        return max(len(line.text) for line in self._lines)

    @cached_property
    def _has_stops(self) -> bool:
        return any(is_closed(line.text) for line in self._lines)

    @cached_property
    def _words(self) -> set[str]:
        return {w for line in self._lines for w in re.findall(r"\w+(?:-\w+)*", line.text.lower())}

    @cached_property
    def _parts_of_compounds(self) -> set[str]:
        split = (word.split("-") for word in self._words if "-" in word)
        return {part for halves in split for part in (f"{halves[0]}-", f"-{halves[-1]}")}
