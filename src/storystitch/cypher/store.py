"""Transactions on stories, over a connection."""

from collections.abc import Callable
from typing import TypeVar

from storystitch.cypher import story_node
from storystitch.cypher.connection import Connection
from storystitch.cypher.transaction import Transaction

T = TypeVar("T")


class Store:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._prepared = False

    def transact(self, story: str, work: Callable[[Transaction], T]) -> T:
        """Run `work` in one transaction. It may be run again, so it must have no other effect."""
        if not self._prepared:
            story_node.prepare(self.connection)
            self._prepared = True
        return self.connection.write(lambda transaction: work(Transaction(transaction, story)))

    def locked(self, story: str, work: Callable[[Transaction, story_node.Header], T]) -> T:
        """Run `work` in one transaction that holds the lock of a story that exists."""
        return self.transact(story, lambda tx: work(tx, story_node.lock(tx)))
