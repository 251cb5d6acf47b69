"""The timeline that users get: its data, and the ways to export it."""

from collections.abc import Iterable
from dataclasses import fields
from os import PathLike
from typing import TYPE_CHECKING, Any

from storystitch import export
from storystitch.model import TimelineData

if TYPE_CHECKING:
    from networkx import DiGraph


class Timeline(TimelineData):
    """One story, stitched. Every mention is in exactly one event, placed or unplaced."""

    def to_dict(self) -> dict[str, Any]:
        """Return the timeline as the JSON export holds it."""
        from storystitch.export.json_document import to_dict

        return to_dict(self)

    def to_rows(self) -> list[dict[str, Any]]:
        """Return a flat record for each mention, in story order, ready for a DataFrame."""
        from storystitch.export.csv_writer import to_rows

        return to_rows(self)

    def to_networkx(self) -> "DiGraph[str]":
        """Return a node for each event. Edges say whether they are `next`, `then` or `causes`."""
        from storystitch.export.graphml import to_networkx

        return to_networkx(self)

    def export(
        self,
        path: str | PathLike[str],
        *,
        format: str | None = None,
        title: str | None = None,
        motifs: str | PathLike[str] | Iterable[str] | None = None,
        top: int | None = None,
    ) -> None:
        """Write a file in the format that its suffix names, unless `format` names another.

        `motifs` are the rows of the motif table: a list, or a text file with one on each line.
        `top` is the number of lines in a digest.
        """
        found = None
        if motifs is not None:
            from storystitch.app.motif_lists import read_motifs, search

            found = search(read_motifs(motifs, export.format_for(path, format)), self)
        export.write(self, path, format, title=title, motifs=found, top=top)

    def _repr_html_(self) -> str:
        from storystitch.export.page import framed

        return framed(self)


def public(data: TimelineData) -> Timeline:
    return Timeline(**{field.name: getattr(data, field.name) for field in fields(data)})
