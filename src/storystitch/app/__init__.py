"""The use cases: stitch, store, correct and explain."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from neo4j import Driver

    from storystitch.app.database import Database


def connect(driver: "Driver | None" = None, *, database: str | None = None) -> "Database":
    """Return the store of stories, to be used in a `with` block.

    It is on the server that NEO4J_URI names, or else on the local one, which is started if need
    be. Or it is wherever your own `driver` leads, which is left open. `database` outranks
    NEO4J_DATABASE.
    """
    from storystitch.app.database import Database
    from storystitch.cypher.connection import Connection, open_connection

    if driver is None:
        return Database(open_connection(database), owns_driver=True)
    return Database(Connection(driver, database), owns_driver=False)
