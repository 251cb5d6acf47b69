"""Who is who: characters down, tellings across, and what each telling calls them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from storystitch.export.printed_table import ABSENT, UNSURE, Cell, Table, citing
from storystitch.export.synopsis import DOUBTFUL_BELOW
from storystitch.model import Character, Span, TimelineData
from storystitch.support.display import one_line, percent, some_of

_MOST_NAMES = 3


@dataclass(frozen=True, slots=True)
class Part:
    """A character in one telling."""

    called: tuple[str, ...]
    """Its names and descriptions there, commonest first."""
    first: Span
    """Where it first goes by the commonest."""

    def __str__(self) -> str:
        return some_of(self.called, _MOST_NAMES)


@dataclass(frozen=True, slots=True)
class CastRow:
    character: Character
    parts: dict[str, Part]
    """By telling, for those that have the character."""

    @property
    def doubtful(self) -> bool:
        confidence = self.character.confidence
        return confidence is not None and confidence < DOUBTFUL_BELOW

    @property
    def sure(self) -> str:
        """How far to trust that the tellings mean one character. Empty where only one has it."""
        confidence = self.character.confidence
        said = [
            "confirmed" * self.character.confirmed,
            percent(confidence) if confidence is not None and confidence < 1 else "",
        ]
        return ", ".join(filter(None, said))


def cast_rows(timeline: TimelineData) -> list[CastRow]:
    """Return a row for each character, the largest parts first."""
    return [CastRow(character, _parts(timeline, character)) for character in timeline.characters]


def cast_table(timeline: TimelineData) -> list[list[str]]:
    """Return a header and then the rows as text, with a dash where a telling has no such part."""
    tellings = [fragment.name for fragment in timeline.fragments]
    rows = (
        [row.character.name, row.sure, *(str(row.parts.get(name, "–")) for name in tellings)]
        for row in cast_rows(timeline)
    )
    return [["Character", "Sure", *tellings], *rows]


def cited_cast(timeline: TimelineData) -> Table:
    """Return the same with a citation in each cell, and a sign for doubt."""
    tellings = [fragment.name for fragment in timeline.fragments]

    def cells(row: CastRow) -> Iterator[Cell]:
        heading = row.character.name + (f" ({row.sure})" if row.sure else "")
        yield Cell(heading, sign=UNSURE if row.doubtful else None)
        for part in map(row.parts.get, tellings):
            yield Cell(str(part), citing(timeline, part.first)) if part else Cell(sign=ABSENT)

    key = (
        "What each telling calls a character, commonest first. "
        "A percentage is how sure the least certain join of two tellings is."
    )
    signs = {
        UNSURE: f"under {percent(DOUBTFUL_BELOW)}, so the row may hold more than one character.",
        ABSENT: "nobody was found to play this part.",
    }
    rows = [list(cells(row)) for row in cast_rows(timeline)]
    return Table("Cast", ["Character", *tellings], rows, key, signs)


def _parts(timeline: TimelineData, character: Character) -> dict[str, Part]:
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    first: dict[tuple[str, str], Span] = {}
    for appearance in sorted(character.appearances, key=lambda one: one.pronoun):
        telling, called = appearance.at.fragment, one_line(appearance.called)
        uses[telling][called] += 1
        first.setdefault((telling, called), appearance.at)
    tellings = (telling for telling in timeline.columns if telling in uses)
    ranked = {telling: [name for name, _ in uses[telling].most_common()] for telling in tellings}
    return {name: Part(tuple(called), first[name, called[0]]) for name, called in ranked.items()}
