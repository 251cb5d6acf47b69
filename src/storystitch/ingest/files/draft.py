"""A fragment under construction, which every format fills, so that all obey the same rules."""

import logging
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from storystitch.errors import InputError
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.parts import Entry, take
from storystitch.ingest.files.source_files import NoText, Source
from storystitch.lang.detection import guess_language
from storystitch.model import Fragment, Mention, Passage, Word
from storystitch.model.fragments import ENGLISH
from storystitch.support import limits

log = logging.getLogger(__name__)


class Imprint(NamedTuple):
    """When, where and by whom a document says that it was published."""

    date: str | None = None
    url: str | None = None
    outlet: str | None = None
    language: str | None = None


@dataclass(slots=True)
class Draft:
    source: Source
    name: str
    date: str | None = None
    url: str | None = None
    outlet: str | None = None
    language: str | None = None
    """As the file states it: a code, or a tag such as `de-AT`."""
    passages: list[Passage] = field(default_factory=list)
    _entries: list[Entry] = field(default_factory=list)
    """The passages and the headings, in order."""
    _run_on: set[int] = field(default_factory=set)

    def add(
        self,
        text: str,
        place: str,
        *,
        id: str = "",
        mentions: tuple[Mention, ...] | None = None,
        words: tuple[Word, ...] = (),
        speaker: str = "",
        question: str = "",
        locator: str = "",
    ) -> None:
        """Add a passage, with its text as given. For text to be split, see `prose.add_prose`.

        `place` is where it is, as `place_at` and `locator_range` write it. Give a verse its number
        as `id`: `14:1`, or `6a`. Its locator is the one given, or else its id, or else its place.
        """
        limits.PASSAGE_LENGTH.check(len(text), f"{self.source}, {place}: the passage")
        limits.PASSAGES.check(len(self.passages) + 1, self.source)
        self._entries.append(Entry(text, place, id=id, locator=locator))
        passage = Passage(id, text, mentions or (), mentions is not None, words)
        self.passages.append(
            replace(
                passage,
                speaker=speaker or None,
                question=question or None,
                locator=locator or id or place,
            )
        )

    def add_heading(self, text: str, place: str, level: int = 1, is_printed: bool = True) -> None:
        """Open a section, which runs to the next heading of the same or a smaller level.

        One that is not printed is only a name from the markup, by which the section is asked for.
        """
        self._entries.append(Entry(text, place, heading=level))
        if is_printed:
            self.source.leave_out(text, place, Reason.HEADING)

    def language_of(self, texts: Sequence[str]) -> str:
        """Return the language by whose rules to split some of its text."""
        stated = self.source.languages.chosen(self.name, self.language)
        return stated or guess_language(texts).code or ENGLISH

    def note_run_on(self) -> None:
        """Record that the last passage was cut from unpunctuated text by guess."""
        self._run_on.add(len(self._entries) - 1)

    def fragment(self) -> Fragment:
        """Finish the source's part. A passage with no id gets `NAME:N`, N being its position."""
        if not self.passages:
            raise NoText(f"{self.source} is empty: it holds no text to read.")
        wanted = take(self.source, self._entries, self.source.part)
        told = (n for n, entry in enumerate(self._entries) if not entry.heading)
        by_entry = dict(zip(told, self.passages, strict=True))
        kept = {n: by_entry[n] for n in wanted if n in by_entry}
        if guessed := self._run_on.intersection(kept):
            log.warning(
                "%s, %s: the text has no sentence ends, so it was cut into passages by guess. "
                "Punctuate it for a better result.",
                self.source,
                self._entries[min(guessed)].place,
            )
        taken = self._distinct_ids(self._entries[n] for n in kept)
        passages = tuple(
            passage if passage.id else replace(passage, id=self._free_id(n, taken))
            for n, passage in enumerate(kept.values(), start=1)
        )
        return Fragment(
            self.name, passages, self.date, self.url, outlet=self.outlet, language=self.language
        )

    def _distinct_ids(self, entries: Iterable[Entry]) -> Container[str]:
        places: dict[str, str] = {}
        for entry in entries:
            if entry.id in places:
                raise InputError(
                    f"{self.source}, {entry.place}: duplicate id {entry.id!r} in fragment "
                    f"{self.name!r}, first used at {places[entry.id]}. Give each passage an id of "
                    "its own, or take one book of several with --part."
                )
            if entry.id:
                places[entry.id] = entry.place
        return places

    def _free_id(self, position: int, taken: Container[str]) -> str:
        id = f"{self.name}:{position}"
        while id in taken:
            id += "a"
        return id
