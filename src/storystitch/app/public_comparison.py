"""The comparison that users get: its data, and the ways to export it."""

from os import PathLike
from pathlib import Path
from typing import Any

from storystitch.export import retellings
from storystitch.model import ComparisonData
from storystitch.support.atomic_writes import write_whole


class Comparison(ComparisonData):
    """Retellings, each judged alone against one original."""

    def to_dict(self) -> dict[str, Any]:
        """Return the comparison as the JSON export holds it."""
        return retellings.to_dict(self)

    def to_rows(self) -> list[dict[str, Any]]:
        """Return a flat record for each retelling and passage of the original, for a DataFrame."""
        return retellings.to_rows(self)

    def export(self, path: str | PathLike[str], *, format: str | None = None) -> None:
        """Write JSON, CSV, XLSX or a page, by the file's suffix unless `format` names one."""
        write_whole(Path(path), retellings.render(self, retellings.format_for(path, format)))
