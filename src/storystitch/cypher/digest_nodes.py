"""The listed lines of a digest as nodes, for queries. The Story node holds the whole digest."""

from typing import Any

from storystitch.cypher.guarded_merges import Refused
from storystitch.cypher.packing import fields
from storystitch.cypher.transaction import Transaction
from storystitch.model import DigestLine, Fragment, TimelineData
from storystitch.support.outlets import link_to, outlet_of


def write(tx: Transaction, timeline: TimelineData) -> None:
    """Draw them on a story that has none yet."""
    if not timeline.digest:
        return
    _require_whole(timeline)
    fragments = {fragment.name: fragment for fragment in timeline.fragments}
    listed = (line for line in timeline.digest if line.listed)
    rows = [_row(tx, timeline, fragments, *one) for one in enumerate(listed)]
    tx.each("digest_nodes.create_lines", rows)


def _require_whole(timeline: TimelineData) -> None:
    lengths = {(f.name, p.id): len(p.text) for f in timeline.fragments for p in f.passages}
    for line in timeline.digest or ():
        quoted = 0 <= line.quote.start <= line.quote.end <= lengths.get(line.quote.passage_ref, -1)
        if not (quoted and all(ref in lengths for ref in line.tellings)):
            raise Refused("its digest quotes words that the story has not")


def _row(
    tx: Transaction,
    timeline: TimelineData,
    fragments: dict[str, Fragment],
    position: int,
    line: DigestLine,
) -> dict[str, Any]:
    own = {"position": position, "text": timeline.words(line.quote), "events": list(line.events)}
    tellings = [
        {
            "passage": tx.key(*ref),
            "properties": {
                "position": n,
                "outlet": outlet_of(fragments[ref.fragment]),
                "url": link_to(fragments[ref.fragment]),
            },
        }
        for n, ref in enumerate(line.tellings)
    ]
    return {"line": fields(line, "date dating rank prospective") | own, "tellings": tellings}
