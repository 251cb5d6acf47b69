"""Reaching Neo4j, running transactions, and saying plainly what went wrong."""

import asyncio
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from storystitch.errors import DatabaseError, InputError

T = TypeVar("T")

_CONNECT_SECONDS = 5
_RETRY_SECONDS = 5
_SCHEMES = {name + tls for name in ("bolt", "neo4j") for tls in ("", "+s", "+ssc")}
# After one of these, Neo4j accepts no transaction until it is restarted.
_CANNOT_WRITE = {
    f"Neo.DatabaseError.Transaction.Transaction{what}"
    for what in ("LogError", "CommitFailed", "StartFailed")
}
_OUT_OF_MEMORY = {
    "Neo.TransientError.General.MemoryPoolOutOfMemoryError",
    "Neo.TransientError.General.OutOfMemoryError",
    "Neo.ClientError.General.TransactionOutOfMemoryError",
}
_OWN_ADVICE = "Check NEO4J_URI and that the server is running, or unset it to use the local one."
_LOCAL_ADVICE = "Run the command again, which restarts it."


@dataclass(frozen=True)
class Connection:
    driver: neo4j.Driver
    database: str | None
    where: str = "Neo4j"
    """The server, as messages name it."""
    if_unreachable: str = "Check that the server is running."
    if_refused: str = "Check the driver's user name and password."
    if_too_large: str = "Raise the server's heap and its limits on transaction memory."
    reset: Callable[[], None] | None = None
    """Ends a server of ours that can no longer write, so that the next command starts it afresh."""
    ran_out_of_memory: Callable[[], bool] = lambda: False
    """Tells whether that is why a server of ours has gone."""

    @contextmanager
    def session(self, *, read_only: bool = False) -> Iterator[neo4j.Session]:
        with (
            self.explained(),
            self.driver.session(
                database=self.database,
                default_access_mode=neo4j.READ_ACCESS if read_only else neo4j.WRITE_ACCESS,
                # In a cluster, a read then sees this driver's earlier writes.
                bookmark_manager=self.driver.execute_query_bookmark_manager,
                notifications_min_severity="OFF",
            ) as session,
        ):
            yield session

    def write(self, work: Callable[[neo4j.ManagedTransaction], T]) -> T:
        """Run `work` in a transaction, again after a deadlock or a change of leader."""

        def attempt(transaction: neo4j.ManagedTransaction) -> T:
            with interruptible():
                return work(transaction)

        with self.session() as session:
            return session.execute_write(attempt)

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn the driver's errors into ours."""
        try:
            yield
        except _Interrupted:
            raise KeyboardInterrupt from None
        except UnicodeEncodeError as error:
            raise InputError(f"{error.object[:60]!r} is not valid Unicode text.") from None
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            if self.reset and getattr(error, "code", None) in _CANNOT_WRITE:
                self.reset()
                raise DatabaseError(
                    f"Could not save to {self.where}, most likely because its disk is full. The "
                    f"story is whole. Make room. {self.if_unreachable}"
                ) from error
            raise DatabaseError(self._describe(error)) from error

    def _describe(self, error: exceptions.Neo4jError | exceptions.DriverError) -> str:
        no_room = (
            "A story is saved in one transaction, which must fit in Neo4j's heap, as must a "
            f"query's work. {self.if_too_large}"
        )
        match error:
            case exceptions.IncompleteCommit():
                advice = no_room if self.ran_out_of_memory() else self.if_unreachable
                return (
                    f"Lost {self.where} while saving, so the story is either wholly as it "
                    f"was or wholly changed. {advice}"
                )
            case _ if getattr(error, "code", None) in _OUT_OF_MEMORY or self.ran_out_of_memory():
                return f"Out of memory in {self.where}. Nothing was changed. {no_room}"
            case exceptions.DriverError():
                return f"Cannot reach {self.where}. Nothing was changed. {self.if_unreachable}"
            case _ if error.code in (
                "Neo.ClientError.Security.Unauthorized",
                "Neo.ClientError.Security.AuthenticationRateLimit",
            ):
                return f"Wrong user name or password for {self.where}. {self.if_refused}"
            case _ if error.code == "Neo.ClientError.Database.DatabaseNotFound":
                return f"No database {self.database!r} in {self.where}. Check NEO4J_DATABASE."
            case _:
                return f"Neo4j says: {error.message}"


class _Interrupted(asyncio.CancelledError):
    """Ctrl-C, in the one form at which the driver drops its connection and does not wait."""


@contextmanager
def interruptible() -> Iterator[None]:
    """Let Ctrl-C end a transaction at once. For use inside `Connection.session`."""
    try:
        yield
    except KeyboardInterrupt:
        raise _Interrupted from None


def own_server(variables: Mapping[str, str] = os.environ) -> str | None:
    """Return the address of the user's own server, or None if the local one is to be used."""
    uri = variables.get("NEO4J_URI", "").strip()
    if "@" in uri:
        raise InputError(
            "NEO4J_URI holds a user name or password. Move them to NEO4J_USERNAME and "
            "NEO4J_PASSWORD."
        )
    return uri or None


def begin_starting() -> None:
    """Have the local server, if it is the one to be used, start while other work is done."""
    if not own_server():
        from storystitch.cypher.local import home, server

        server.begin_starting(home.Home.locate())


def open_connection(database: str | None, variables: Mapping[str, str] = os.environ) -> Connection:
    """Connect to the server that the environment names, or else to the local one."""
    uri = own_server(variables)
    connection = _to_own(uri, database, variables) if uri else _to_local(database)
    try:
        with connection.explained():
            connection.driver.verify_connectivity()
    except BaseException:
        connection.driver.close()
        raise
    return connection


def _to_own(uri: str, database: str | None, variables: Mapping[str, str]) -> Connection:
    password = variables.get("NEO4J_PASSWORD")
    auth = (variables.get("NEO4J_USERNAME") or "neo4j", password) if password else None
    try:
        if urlsplit(uri).scheme not in _SCHEMES or not urlsplit(uri).hostname:
            raise ValueError(uri)
        driver = _driver(uri, auth)
    except (exceptions.ConfigurationError, ValueError) as error:
        raise InputError(
            f"NEO4J_URI is {uri!r}, which is not an address like neo4j://HOST:7687."
        ) from error
    return Connection(
        driver,
        database or variables.get("NEO4J_DATABASE") or None,
        where=f"Neo4j at {uri}",
        if_unreachable=_OWN_ADVICE,
        if_refused="Check NEO4J_USERNAME and NEO4J_PASSWORD.",
    )


def _to_local(database: str | None) -> Connection:
    from storystitch.cypher.local import home, server

    running = server.start(home.Home.locate())
    return Connection(
        _driver(running.uri, (server.USER, running.home.password())),
        database or "neo4j",
        where="the local Neo4j",
        if_unreachable=_LOCAL_ADVICE,
        if_refused=f"If you changed the password, put the new one in {running.home.password_file}.",
        if_too_large=(
            f"The heap is {running.heap_megabytes:,} MB. Type `storystitch db stop`, set "
            f"STORYSTITCH_HEAP to more, such as {2 * running.heap_megabytes}m, and try again."
        ),
        reset=running.kill,
        ran_out_of_memory=running.ran_out_of_memory,
    )


def _driver(uri: str, auth: tuple[str, str] | None) -> neo4j.Driver:
    return neo4j.GraphDatabase.driver(
        uri,
        auth=auth,
        telemetry_disabled=True,
        connection_timeout=_CONNECT_SECONDS,
        connection_acquisition_timeout=2 * _CONNECT_SECONDS,
        max_transaction_retry_time=_RETRY_SECONDS,
    )
