"""A table as a scholar prints it, with citations and a legend."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from storystitch.model import PassageRef, Span, TimelineData
from storystitch.support.citations import cite_in
from storystitch.support.display import one_line


class Sign(NamedTuple):
    symbol: str
    name: str


UNSURE, ABSENT = Sign("?", "unsure"), Sign("–", "absent")


class Citation(NamedTuple):
    ref: PassageRef | Span
    text: str


def citing(timeline: TimelineData, *refs: PassageRef | Span) -> list[Citation]:
    return [Citation(ref, cite_in(timeline, ref)) for ref in refs]


@dataclass(frozen=True, slots=True)
class Cell:
    words: str = ""
    sources: Sequence[Citation] = ()
    sign: Sign | None = None
    stressed: bool = False
    below: Sequence["Cell"] = ()
    """Further entries in the same cell, each on a line of its own."""
    about: Sequence[PassageRef | Span] = ()
    """What it quotes and leaves to another entry to cite."""

    @property
    def entries(self) -> list["Cell"]:
        return [self, *self.below]

    @property
    def grounds(self) -> list[Sequence[PassageRef | Span]]:
        """It falls with the tellings of its sources, and with those of what it is about."""
        return [refs for refs in ([one.ref for one in self.sources], self.about) if refs]

    @property
    def quoting(self) -> str | None:
        """The telling whose words these are."""
        return self.sources[0].ref.fragment if self.sources else None

    @property
    def said(self) -> str:
        return one_line(f"{self.sign.symbol if self.sign else ''} {self.words}")

    @property
    def citation(self) -> str:
        return one_line(f"[{', '.join(one.text for one in self.sources)}]") if self.sources else ""

    def __str__(self) -> str:
        return "\n".join(f"{entry.said} {entry.citation}".strip() for entry in self.entries)


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    """The first cell of each is its heading."""
    key: str
    """How to read a cell that has no sign."""
    signs: Mapping[Sign, str]
    widths: Sequence[int] = ()
    """In characters. Without them, the columns after the first are tellings, all alike."""

    @property
    def legend(self) -> list[str]:
        return [self.key, *(f"{s.symbol} {s.name}: {said}" for s, said in self.signs.items())]

    def as_text(self) -> Iterator[list[str]]:
        """A spreadsheet has no margin for a legend, so its corner names the signs."""
        corner, *columns = self.columns
        signs = ", ".join(f"{sign.symbol} {sign.name}" for sign in self.signs)
        yield [f"{corner} ({signs})", *columns]
        yield from (list(map(str, row)) for row in self.rows)
