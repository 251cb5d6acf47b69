"""Bringing a set of edges or nodes from what is stored to what is wanted, by their difference."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from storystitch.cypher.guarded_merges import Refused
from storystitch.cypher.transaction import Transaction

Row = dict[str, Any]


def links(tx: Transaction, type: str, old: Sequence[Row], new: Sequence[Row]) -> list[Row]:
    """Delete the edges that differ between the nodes keyed `a` and `b`. Return those to create."""
    before, after = _by_ends(old), _by_ends(new)
    going = [ends for ends, rows in before.items() if after.get(ends) != rows]
    deleted = tx.each("revising.delete_links", going, type=type)
    require_as_stored(deleted, sum(len(before[ends]) for ends in going))
    return [row for ends, rows in after.items() if before.get(ends) != rows for row in rows]


def nodes(tx: Transaction, label: str, old: Sequence[Row], new: Sequence[Row]) -> list[Row]:
    """Update the nodes that keep their id and edges, discard the rest, and return those to create.

    A row has the node's `properties`, with its position, and describes its edges under other keys.
    """
    waiting = {_identity(row): row for row in new}
    changes: dict[str, Row | bool] = {}
    stay = set()
    for row in old:
        was, now = row["properties"], waiting.pop(_identity(row), None)
        if now is not None:
            stay.add(id(now))
        if now != row:
            changes[str(was["position"])] = now["properties"] if now else False
    if changes:
        require_as_stored(tx.run("revising.nodes", label=label, changes=changes)[0], len(changes))
    return [row for row in new if id(row) not in stay]


def changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> Row:
    """Return what `+=` needs to make the one set of properties the other."""
    return {name: new.get(name) for name in {*old, *new} if old.get(name) != new.get(name)}


def require_as_stored(counts: Sequence[int], expected: int) -> None:
    if sum(counts) != expected:
        raise Refused("the graph is not as it was stored")


def _identity(row: Row) -> bytes:
    return msgspec.json.encode(row | {"properties": row["properties"].get("id")})


def _by_ends(rows: Sequence[Row]) -> dict[tuple[str, str], list[Row]]:
    found = defaultdict(list)
    for row in rows:
        found[row["a"], row["b"]].append(row)
    return found
