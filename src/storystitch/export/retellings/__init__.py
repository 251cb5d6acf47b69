"""A comparison of retellings with their original: as JSON, as tables, and as a heat map."""

import json
import os
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict
from typing import Any

from storystitch.errors import InputError
from storystitch.export import formats
from storystitch.model import ComparisonData
from storystitch.support.attributes import picked

FORMATS = ("json", "csv", "xlsx", "html")


def format_for(path: str | os.PathLike[str] | None, format: str | None = None) -> str:
    with suppress(InputError):
        if (name := formats.format_for(path, format)) in FORMATS:
            return name
    raise InputError(
        f"A comparison cannot be written as {format or path}. Choose from {', '.join(FORMATS)}."
    )


def render(comparison: ComparisonData, format: str) -> bytes:
    if format == "json":
        return (json.dumps(to_dict(comparison), ensure_ascii=False, indent=1) + "\n").encode()
    from storystitch.export.retellings import heat_map, score_tables  # Slow to import.

    writers = {"csv": score_tables.as_csv, "xlsx": score_tables.as_xlsx, "html": heat_map.render}
    return writers[format](comparison)


def to_dict(comparison: ComparisonData) -> dict[str, Any]:
    every = comparison.reference, *(one.fragment for one in comparison.retellings)
    return {
        "format": 1,
        "reference": comparison.reference.name,
        "settings": deepcopy(dict(comparison.settings)),
        "notices": list(comparison.notices),
        "links": [asdict(link) for one in comparison.retellings for link in one.links],
        "retellings": [
            picked(one, "name coverage order")
            | {name: list(ids) for name, ids in picked(one, "omitted added surely_added").items()}
            for one in comparison.retellings
        ],
        "fragments": [
            {"name": one.name, "passages": [picked(p, "id text") for p in one.passages]}
            for one in every
        ],
    }


def to_rows(comparison: ComparisonData) -> list[dict[str, Any]]:
    rows = []
    for one in comparison.retellings:
        best = one.surest()
        for position, unit in enumerate(comparison.reference.passages, 1):
            link = best.get(unit.id)
            rows.append(
                {
                    "retelling": one.name,
                    "reference": unit.id,
                    "position": position,
                    "told": bool(link),
                }
                | {"passage": link and link.passage, "confidence": link and link.confidence}
            )
    return rows
