"""A row for each retelling and a column for each passage of the original, ready for statistics."""

from collections.abc import Callable, Iterator
from itertools import chain, repeat

from storystitch.errors import OutputError
from storystitch.export.csv_writer import csv_file
from storystitch.export.edition import provenance
from storystitch.export.xlsx_writer import Sheet, workbook
from storystitch.model import ComparisonData, Link

_SCORES = ["retelling", "coverage", "order", "passages", "added", "surely_added"]
_MOST_COLUMNS = 16_384  # Excel's.


def as_csv(comparison: ComparisonData) -> bytes:
    return csv_file(_table(comparison, _told))


def as_xlsx(comparison: ComparisonData) -> bytes:
    units = {unit.id: unit.text for unit in comparison.reference.passages}
    if len(units) + len(_SCORES) > _MOST_COLUMNS:
        raise OutputError(f"Excel has no room for {len(units):,} columns. Write CSV instead.")
    linked = "retelling passage reference confidence confirmed text original"
    links: list[list[object]] = [[*linked.split(), "locator", "reference_locator"]]
    unmatched: list[list[object]] = [["retelling", "passage", "surely_added", "text", "locator"]]
    in_original = {unit.id: unit.locator for unit in comparison.reference.passages}
    for one in comparison.retellings:
        text = {passage.id: passage.text for passage in one.fragment.passages}
        at = {passage.id: passage.locator for passage in one.fragment.passages}
        links += [
            [
                one.name,
                k.passage,
                k.reference,
                k.confidence,
                k.confirmed,
                text[k.passage],
                units[k.reference],
                at[k.passage],
                in_original[k.reference],
            ]
            for k in one.links
        ]
        unmatched += [[one.name, id, id in one.surely_added, text[id], at[id]] for id in one.added]
    about = [["Original", comparison.reference.name], ["Provenance", made_with(comparison)]]
    return workbook(
        comparison.reference.name,
        Sheet("Told", _table(comparison, _told), chain([20], repeat(12)), wrap=False),
        Sheet(
            "Confidence",
            _table(comparison, lambda link: link and link.confidence),
            chain([20], repeat(12)),
            wrap=False,
        ),
        Sheet("Links", links, [*[14] * 5, 60, 60]),
        Sheet("Added", unmatched, [14, 14, 14, 100]),
        Sheet("Original", [["reference", "text"], *units.items()], [14, 120]),
        Sheet("About", [*about, *(["Notice", notice] for notice in comparison.notices)], [14, 120]),
    )


def made_with(comparison: ComparisonData) -> str:
    settings = dict(comparison.settings)
    corrections = settings.pop("corrections")
    return provenance(settings, corrections)


def _told(link: Link | None) -> int:
    return int(link is not None)


def _table(
    comparison: ComparisonData, cell: Callable[[Link | None], object]
) -> Iterator[list[object]]:
    units = [unit.id for unit in comparison.reference.passages]
    yield [*_SCORES, *units]
    for one in comparison.retellings:
        sizes = map(len, (one.fragment.passages, one.added, one.surely_added))
        yield [one.name, one.coverage, one.order, *sizes, *map(cell, map(one.surest().get, units))]
