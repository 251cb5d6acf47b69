"""A fragment under construction, which every format fills, so that all obey the same rules."""

import logging
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from storystitch.errors import InputError
from storystitch.ingest.files.omissions import Reason
from storystitch.ingest.files.source_files import NoText, Source
from storystitch.model import Fragment, Mention, Passage, Word
from storystitch.support import limits

log = logging.getLogger(__name__)


class Imprint(NamedTuple):
    """When, where and by whom a document says that it was published."""

    date: str | None = None
    url: str | None = None
    outlet: str | None = None


@dataclass(slots=True)
class Draft:
    source: Source
    name: str
    date: str | None = None
    url: str | None = None
    outlet: str | None = None
    passages: list[Passage] = field(default_factory=list)
    _places: dict[str, str] = field(default_factory=dict)
    _runs_on: bool = False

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

        `place` is where it starts, as `places.place_at` writes it. Give a verse its number as `id`:
        `14:1`, or `6a`. The locator follows from those, unless the source states one.
        """
        limits.PASSAGE_LENGTH.check(len(text), f"{self.source}, {place}: the passage")
        limits.PASSAGES.check(len(self.passages) + 1, self.source)
        if id in self._places:
            raise InputError(
                f"{self.source}, {place}: duplicate id {id!r} in fragment {self.name!r}, first "
                f"used at {self._places[id]}. Give each passage an id of its own."
            )
        if id:
            self._places[id] = place
        passage = Passage(id, text, mentions or (), mentions is not None, words)
        self.passages.append(
            replace(
                passage, speaker=speaker or None, question=question or None, locator=locator or None
            )
        )

    def add_heading(self, text: str, place: str, level: int = 1) -> None:
        """Open a section, which runs to the next heading of the same or a smaller level."""
        self.source.leave_out(text, place, Reason.HEADING)

    def note_run_on(self, place: str) -> None:
        if not self._runs_on:
            log.warning(
                "%s, %s: the text has no sentence ends, so it was cut into passages by guess. "
                "Punctuate it for a better result.",
                self.source,
                place,
            )
        self._runs_on = True

    def fragment(self) -> Fragment:
        """Finish the fragment. A passage with no id gets `NAME:N`, N being its position."""
        if not self.passages:
            raise NoText(f"{self.source} is empty: it holds no text to read.")
        passages = tuple(
            passage if passage.id else replace(passage, id=self._free_id(n))
            for n, passage in enumerate(self.passages, start=1)
        )
        return Fragment(self.name, passages, self.date, self.url, outlet=self.outlet)

    def _free_id(self, position: int) -> str:
        id = f"{self.name}:{position}"
        while id in self._places:
            id += "a"
        return id
