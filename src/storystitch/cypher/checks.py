"""The graph's invariants, checked in Cypher."""

from dataclasses import dataclass

from storystitch.cypher.statements import sections
from storystitch.cypher.story_node import Header
from storystitch.cypher.transaction import Transaction


@dataclass(frozen=True)
class Violation:
    check: str
    meaning: str
    offenders: list[str]

    def __str__(self) -> str:
        more = f", and {len(self.offenders) - 3} more" if self.offenders[3:] else ""
        return f"{self.meaning.removesuffix('.')}: {', '.join(self.offenders[:3])}{more}"


def violations(tx: Transaction, header: Header) -> list[Violation]:
    given = {"stitched": list(header.stitched), "narrative": header.kind == "narrative"}
    return [
        Violation(name, section.summary, offenders)
        for name, section in sections("checks").items()
        if (offenders := [str(found) for [found] in tx.run(f"checks.{name}", **given)])
    ]
