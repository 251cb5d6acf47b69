"""The graph's invariants, checked in Cypher."""

from dataclasses import dataclass

from storystitch.cypher.packing import unpack
from storystitch.cypher.statements import sections
from storystitch.cypher.story_node import Header
from storystitch.cypher.transaction import Transaction
from storystitch.model import TimelineData


@dataclass(frozen=True)
class Violation:
    check: str
    meaning: str
    offenders: list[str]

    def __str__(self) -> str:
        more = f", and {len(self.offenders) - 3} more" if self.offenders[3:] else ""
        return f"{self.meaning.removesuffix('.')}: {', '.join(self.offenders[:3])}{more}"


def violations(tx: Transaction, header: Header) -> list[Violation]:
    moved = unpack(TimelineData, header.timeline).out_of_order if header.timeline else ()
    given = {
        "stitched": list(header.stitched),
        "in_order": header.kind != "news",
        "moved": [list(ref) for ref in moved],
    }
    return [
        Violation(name, section.summary, offenders)
        for name, section in sections("checks").items()
        if (offenders := [str(found) for [found] in tx.run(f"checks.{name}", **given)])
    ]
