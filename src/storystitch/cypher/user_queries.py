"""Running a user's Cypher so that it can change nothing and cannot run for ever."""

import math
import re
from collections.abc import Mapping
from typing import Any

from neo4j.exceptions import ClientError
from neo4j.graph import Node, Path, Relationship

from storystitch.cypher import cookbook
from storystitch.cypher.connection import Connection, interruptible
from storystitch.errors import InputError

_READ_ONLY = "A query may only read. Change a story with storystitch's other commands."
_PACKED = ("data", "timeline")
# These change no data, so EXPLAIN calls them reads.
_MEDDLING = ("TerminateTransactions",)


def run(
    connection: Connection, cypher: str, parameters: Mapping[str, Any], timeout: float
) -> list[dict[str, Any]]:
    if not 0 < timeout < math.inf:
        raise InputError(f"timeout must be a number of seconds above 0, not {timeout}.")
    text, given = _expand(cypher.strip(), parameters), dict(parameters)
    with (
        connection.session(read_only=True) as session,
        session.begin_transaction(timeout=timeout) as tx,
        interruptible(),
    ):
        try:
            _require_read_only(tx.run(f"EXPLAIN {text}", given).consume())
            rows = [_plain(dict(record)) for record in tx.run(text, given)]
        except OverflowError as error:
            raise InputError(f"A parameter is too large for Neo4j: {error}") from error
        except ClientError as error:
            if "TransactionTimedOut" in error.code:
                raise InputError(
                    f"The query timed out after {timeout:g} s. Narrow it, or raise --timeout."
                ) from error
            if error.code == "Neo.ClientError.Statement.AccessMode":
                raise InputError(_READ_ONLY) from error
            raise
        tx.rollback()
        return rows


def _expand(cypher: str, parameters: Mapping[str, Any]) -> str:
    """Return the Cypher of a recipe, if a single word was given. No query is a single word."""
    if not re.fullmatch(r"[\w-]*", cypher):
        return cypher
    recipe = cookbook.recipe(cypher)
    if missing := [name for name in recipe.parameters if name not in parameters]:
        flags = " ".join(f"--param {name}=..." for name in missing)
        raise InputError(f"The query {cypher!r} needs {flags.replace('param story=', 'story ')}")
    return recipe.cypher


def _plain(value: Any) -> Any:
    """Turn nodes and relationships into their properties, and a path into a list of both."""
    match value:
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return _plain([value.start_node, *(part for step in steps for part in step)])
        case Node() if value.labels & {"Storystitch", "StorystitchRemoval"}:
            return {name: found for name, found in value.items() if name not in _PACKED}
        case Node() | Relationship() | dict():
            return {name: _plain(found) for name, found in value.items()}
        case list():
            return list(map(_plain, value))
        case _:
            return value


def _require_read_only(explained: Any) -> None:
    if explained.query_type != "r" or _meddles(explained.plan or {}):
        raise InputError(_READ_ONLY)


def _meddles(plan: Mapping[str, Any]) -> bool:
    return plan.get("operatorType", "").startswith(_MEDDLING) or any(
        map(_meddles, plan.get("children", ()))
    )
