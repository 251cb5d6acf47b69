"""The table of retellings by passages as one page, with no script. A cell opens its words."""

from collections import Counter

from storystitch.export.retellings.score_tables import made_with
from storystitch.export.templating import environment, static
from storystitch.export.writing import Writing
from storystitch.model import ComparisonData


def render(comparison: ComparisonData) -> bytes:
    page = environment().get_template("heat_map.html")
    retold = (one.fragment for one in comparison.retellings)
    return page.render(
        comparison=comparison,
        units={unit.id: unit for unit in comparison.reference.passages},
        column={unit.id: number for number, unit in enumerate(comparison.reference.passages, 1)},
        told_by=Counter(unit for one in comparison.retellings for unit in one.surest()),
        writing={one.name: Writing.of(one) for one in (comparison.reference, *retold)},
        provenance=made_with(comparison),
        style=static("page.css", "heat_map.css"),
    ).encode()
