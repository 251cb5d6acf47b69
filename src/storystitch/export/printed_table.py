"""A table as a scholar prints it, with citations and a legend."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from storystitch.model import PassageRef, Span
from storystitch.support.citations import cite
from storystitch.support.display import one_line


class Sign(NamedTuple):
    symbol: str
    name: str


UNSURE, ABSENT = Sign("?", "unsure"), Sign("–", "absent")


@dataclass(frozen=True, slots=True)
class Cell:
    words: str = ""
    sources: Sequence[PassageRef | Span] = ()
    sign: Sign | None = None
    stressed: bool = False

    @property
    def citation(self) -> str:
        return f"[{', '.join(map(cite, self.sources))}]" if self.sources else ""

    def __str__(self) -> str:
        return one_line(f"{self.sign.symbol if self.sign else ''} {self.words} {self.citation}")


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    """The first cell of each is its heading."""
    key: str
    """How to read a cell that has no sign."""
    signs: Mapping[Sign, str]

    @property
    def legend(self) -> list[str]:
        return [self.key, *(f"{s.symbol} {s.name}: {said}" for s, said in self.signs.items())]

    def as_text(self) -> Iterator[list[str]]:
        """A spreadsheet has no margin for a legend, so its corner names the signs."""
        corner, *columns = self.columns
        signs = ", ".join(f"{sign.symbol} {sign.name}" for sign in self.signs)
        yield [f"{corner} ({signs})", *columns]
        yield from (list(map(str, row)) for row in self.rows)
