"""A transaction on one story."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import neo4j

from storystitch.cypher.statements import statement
from storystitch.model import content_id

_BATCH = 5000


@dataclass(frozen=True)
class Transaction:
    """Runs named statements, giving each the story's name as $story and its key as $key."""

    neo4j: neo4j.ManagedTransaction | neo4j.Transaction
    story: str
    _keys: dict[tuple[object, ...], str] = field(default_factory=dict)

    def key(self, *address: object) -> str:
        """Return the key of the story, or of the fragment, passage or mention at an address."""
        if address not in self._keys:
            self._keys[address] = content_id(self.story, *address)
        return self._keys[address]

    def run(self, name: str, /, **parameters: Any) -> list[Any]:
        """Return the statement's records."""
        given = {"story": self.story, "key": self.key()} | parameters
        return list(self.neo4j.run(statement(name), given))

    def value(self, name: str, /, **parameters: Any) -> Any:
        """Return the one value of a statement that always has one."""
        [[value]] = self.run(name, **parameters)
        return value

    def each(self, name: str, rows: Sequence[Any], /, **parameters: Any) -> list[Any]:
        """Run a statement on $rows, a batch at a time, and return the values of all batches."""
        return [
            record[0]
            for start in range(0, len(rows), _BATCH)
            for record in self.run(name, rows=rows[start : start + _BATCH], **parameters)
        ]
