"""What a batch notes on a Story node, so that the next one can skip it."""

from collections.abc import Sequence

from storystitch.cypher import story_node
from storystitch.cypher.transaction import Transaction


def current(tx: Transaction) -> dict[str, str]:
    """Return the fingerprint of each story that is stitched, from the fragments a batch left."""
    return dict(tx.run("batch_receipts.current"))


def begin(
    names: Sequence[str], tx: Transaction, header: story_node.Header
) -> tuple[list[str], list[str]]:
    """Void the receipt. Return the fragments not named: those that a batch stored, and others."""
    stored = tx.value("batch_receipts.fragments") or ()
    unnamed = [name for name in header.digests if name not in names]
    gone = [name for name in unnamed if name in stored]
    story_node.update(tx, batch_fingerprint=None, batch_fragments=[*names, *gone])
    return gone, [name for name in unnamed if name not in stored]


def finish(
    names: Sequence[str], fingerprint: str, tx: Transaction, header: story_node.Header
) -> None:
    digests = [header.digests.get(name, "") for name in names]
    story_node.update(
        tx, batch_fingerprint=fingerprint, batch_fragments=names, batch_digests=digests
    )
